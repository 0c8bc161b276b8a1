package dev.jtblgen.codegen.internal.described;

import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.Linkage;
import dev.jtblgen.ir.Position;
import dev.jtblgen.mc.machine.Directive;
import dev.jtblgen.mc.machine.MachineDescription;
import dev.jtblgen.mc.stream.TextStreamer;

/** Gives globals the names that they have in a symbol table. */
final class Symbols {
  /** LLVM's mark for a name that takes no prefix. */
  private static final String VERBATIM = "\1";

  private final MachineDescription machine;

  Symbols(MachineDescription machine) {
    this.machine = machine;
  }

  String of(Global global) {
    String name = global.name();
    if (name.startsWith(VERBATIM)) {
      return checked(name.substring(VERBATIM.length()), global.position());
    }
    // The extra dot keeps a private name apart from the labels of blocks.
    String prefix =
        global.linkage() == Linkage.PRIVATE
            ? machine.directive(Directive.PRIVATE_PREFIX) + (name.startsWith("BB") ? "." : "")
            : machine.directive(Directive.GLOBAL_PREFIX);
    return checked(prefix + name, global.position());
  }

  String ofRoutine(String name) {
    return checked(machine.directive(Directive.GLOBAL_PREFIX) + name, Position.NONE);
  }

  /** The name, unless assembly has no way to write it. */
  static String checked(String name, Position place) {
    if (!TextStreamer.canSpell(name)) {
      throw new IrException(place, "assembly cannot spell this name");
    }
    return name;
  }
}
