package dev.jtblgen.mc.internal.assemble;

import java.util.Set;

/**
 * The directives that change no byte of an image. A listing repeats them. The forms of them that
 * would change what a program does are refused.
 */
final class Annotations {
  /** An image has no table of symbols, lines or versions, and nothing in it is folded. */
  private static final Set<String> RECORDS = Set.of(".addrsig_sym", ".file", ".loc");

  /** Only a debugger reads a frame's layout, as long as no frame has a handler for exceptions. */
  private static final Set<String> FRAME_RULES =
      Set.of(
          ("adjust_cfa_offset b_key_frame def_cfa def_cfa_offset def_cfa_register endproc escape"
                  + " llvm_def_aspace_cfa mte_tagged_frame negate_ra_state negate_ra_state_with_pc"
                  + " offset register rel_offset remember_state restore restore_state return_column"
                  + " same_value sections signal_frame startproc undefined val_offset window_save")
              .split(" "));

  private static final String FRAME_PREFIX = ".cfi_";

  private Annotations() {}

  /** Reads the arguments, or returns false if the directive is none of these. */
  static boolean skip(String name, int start, Unit unit, Cursor cursor) {
    if (name.equals(".file") && cursor.peek() == '"') {
      unit.fileName = cursor.string();
      cursor.at = cursor.end;
    } else if (name.equals(".cfi_personality") || name.equals(".cfi_lsda")) {
      if (unit.output == Output.IMAGE) {
        throw new Fault(start, cursor.at, "an image has no tables for exceptions");
      }
      cursor.at = cursor.end;
    } else if (RECORDS.contains(name)
        || (name.startsWith(FRAME_PREFIX)
            && FRAME_RULES.contains(name.substring(FRAME_PREFIX.length())))) {
      cursor.at = cursor.end;
    } else {
      return name.equals(".addrsig");
    }
    return true;
  }
}
