package dev.jtblgen.codegen.internal.described;

import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.Linkage;
import dev.jtblgen.ir.Position;
import dev.jtblgen.mc.machine.Directive;
import dev.jtblgen.mc.machine.MachineDescription;
import java.util.regex.Pattern;

/** Spells the names of globals for the assembler. */
final class Symbols {
  private static final Pattern PLAIN = Pattern.compile("[A-Za-z_.][\\w.$]*");

  /** LLVM's mark for a name that takes no prefix. */
  private static final String VERBATIM = "\1";

  private final MachineDescription machine;

  Symbols(MachineDescription machine) {
    this.machine = machine;
  }

  String of(Global global) {
    String name = global.name();
    if (name.startsWith(VERBATIM)) {
      return quoted(name.substring(VERBATIM.length()), global.position());
    }
    // The extra dot keeps a private name apart from the labels of blocks.
    String prefix =
        global.linkage() == Linkage.PRIVATE
            ? machine.directive(Directive.PRIVATE_PREFIX) + (name.startsWith("BB") ? "." : "")
            : machine.directive(Directive.GLOBAL_PREFIX);
    return quoted(prefix + name, global.position());
  }

  String ofRoutine(String name) {
    return quoted(machine.directive(Directive.GLOBAL_PREFIX) + name, Position.NONE);
  }

  static String quoted(String name, Position place) {
    if (PLAIN.matcher(name).matches() && !name.equals(".")) {
      return name;
    }
    if (name.isEmpty()
        || name.chars()
            .anyMatch(each -> each == '"' || each == '\\' || Character.isISOControl(each))) {
      throw new IrException(place, "assembly cannot spell this name");
    }
    return '"' + name + '"';
  }
}
