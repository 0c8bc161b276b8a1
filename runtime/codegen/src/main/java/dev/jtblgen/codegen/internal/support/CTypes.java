package dev.jtblgen.codegen.internal.support;

import dev.jtblgen.codegen.internal.graph.ScalarTypes;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.text.IrReader;
import dev.jtblgen.mc.machine.MachineDescription;

/** C's types on one machine, as types of the IR. */
record CTypes(MachineDescription machine) {
  Type.Int integer() {
    return new Type.Int(ScalarTypes.cInt(machine.pointer()).bits());
  }

  /** Reads IR in which {@code $name}, {@code $int} and {@code $size} are left open. */
  IrModule instantiate(String template, String name) {
    return IrReader.read(
        name,
        template
            .replace("$name", name)
            .replace("$int", integer().toString())
            .replace("$size", machine.pointer().toString()));
  }
}
