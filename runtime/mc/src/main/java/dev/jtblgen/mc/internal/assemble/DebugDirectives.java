package dev.jtblgen.mc.internal.assemble;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Runs {@code .file}, {@code .loc} and the {@code .cfi} directives, which give an object its debug
 * information. An image ignores them, and a listing repeats them. Those that would change the
 * program's behaviour, such as {@code .cfi_personality}, are refused.
 */
final class DebugDirectives {
  /** Safe to ignore in an image, which has no symbol table, no line table and no code folding. */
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

  private final Unit unit;
  private final DebugLines lines = new DebugLines();
  private @Nullable DebugFrames frames;

  DebugDirectives(Unit unit) {
    this.unit = unit;
  }

  /** Reads the arguments, or returns false if the directive is none of these. */
  boolean read(String name, int start, Cursor cursor) {
    boolean isObject = unit.output == Output.OBJECT;
    String rule = name.startsWith(FRAME_PREFIX) ? name.substring(FRAME_PREFIX.length()) : "";
    if (name.equals(".file") && cursor.peek() == '"') {
      unit.fileName = cursor.string();
      cursor.at = cursor.end;
    } else if (name.equals(".cfi_personality") || name.equals(".cfi_lsda")) {
      if (unit.output != Output.LISTING) {
        String output = isObject ? "an object" : "an image";
        throw new SourceError(start, cursor.at, output + " has no tables for exceptions");
      }
      cursor.at = cursor.end;
    } else if (isObject && name.equals(".file")) {
      lines.files.read(unit, cursor);
    } else if (isObject && name.equals(".loc")) {
      lines.read(start, unit, cursor);
    } else if (isObject && FRAME_RULES.contains(rule) && unit.table.frames.isPresent()) {
      frames = frames != null ? frames : new DebugFrames(unit, unit.table.frames.get());
      frames.read(rule, start, cursor);
    } else if (RECORDS.contains(name) || FRAME_RULES.contains(rule)) {
      cursor.at = cursor.end;
    } else {
      return name.equals(".addrsig");
    }
    return true;
  }

  /** Appends the sections of debug information, once all code is in place. */
  void finish() {
    lines.write(unit, unit.table.elf.is64Bit ? Long.BYTES : Integer.BYTES);
    if (frames != null) {
      frames.write();
    }
  }
}
