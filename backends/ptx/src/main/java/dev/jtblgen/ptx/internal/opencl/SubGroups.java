package dev.jtblgen.ptx.internal.opencl;

import dev.jtblgen.codegen.spi.RefusalException;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Use;
import dev.jtblgen.mc.subtarget.Subtarget;
import dev.jtblgen.ptx.PtxProcessor;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the calls of OpenCL's sub-group functions. A sub-group is a warp. */
final class SubGroups {
  private static final int FIRST_WITH_SHUFFLES = 30;
  private static final Pattern MANGLED = Pattern.compile("_Z([1-9]\\d)(\\w+)");

  private SubGroups() {}

  /** Replaces each call by IR. A declaration that is none of OpenCL's overloads is left alone. */
  static void expand(IrModule module, Subtarget subtarget) {
    int processor = PtxProcessor.of(subtarget).architectureNumber();
    for (IrFunction callee : module.functions()) {
      Matcher mangled = MANGLED.matcher(callee.name());
      if (!callee.isDeclaration() || !callee.name().contains("sub_group") || !mangled.matches()) {
        continue;
      }
      String rest = mangled.group(2);
      int length = Math.min(Integer.parseInt(mangled.group(1)), rest.length() - 1);
      String name = rest.substring(0, length);
      boolean isSigned = "htjm".indexOf(rest.charAt(length)) < 0;
      for (Use use : callee.uses()) {
        Instruction call = use.user();
        if (!call.is(Opcode.CALL) || use.index() != 0) {
          continue;
        }
        if (processor < FIRST_WITH_SHUFFLES && name.startsWith("sub_group_")) {
          throw RefusalException.limit(
              call.position(),
              "the processor '%s' has no '%s', which needs sm_30"
                  .formatted(subtarget.processor(), name));
        }
        new SubGroupCall(module, call, isSigned, processor).replace(name);
      }
    }
  }
}
