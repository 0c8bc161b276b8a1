package dev.jtblgen.tools.internal.cc;

import dev.jtblgen.mc.board.StartUp.VectorTable;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.machine.MachineDescription;
import dev.jtblgen.mc.stream.Section;
import dev.jtblgen.mc.stream.Streamer;
import dev.jtblgen.mc.stream.TextStreamer;
import java.util.List;
import java.util.stream.Collectors;

/** The tables that a processor reads on a reset or an interrupt. */
record VectorTables(RunTimeIr ir, List<VectorTable> tables) {
  private static final String STACK = "__stack";

  static String sectionOf(VectorTable table) {
    return ".vectors.%x".formatted(table.address());
  }

  String assembly() {
    MachineDescription machine = ir.platform().machine();
    TextStreamer out = new TextStreamer(machine, ir.platform().tables());
    for (VectorTable table : tables) {
      out.section(new Section(Section.Kind.CODE, sectionOf(table)));
      table.symbols().forEach(symbol -> entry(table, symbol, out));
    }
    return out.text();
  }

  private void entry(VectorTable table, String name, Streamer out) {
    MachineDescription machine = ir.platform().machine();
    MachineOperand.Symbol symbol =
        new MachineOperand.Symbol(name.equals(STACK) ? name : ir.platform().symbolOf(name));
    if (table.jump().isPresent()) {
      ir.printable(MachineInstruction.of(table.jump().get(), symbol)).forEach(out::instruction);
    } else {
      out.address(
          machine.codePointers().isEmpty() || name.equals(STACK)
              ? symbol
              : new MachineOperand.Relocated(machine.codePointers().get(), symbol),
          machine.pointer().bytes());
    }
  }

  /** The body of a module with a weak definition of each handler; empty if there is none. */
  String defaultHandlers() {
    String aliases =
        tables.stream()
            .flatMap(table -> table.symbols().stream())
            .filter(name -> !name.equals(StartUpCode.ENTRY) && !name.equals(STACK))
            .distinct()
            .map("@\"%s\" = weak alias void (), $code @__unhandled_interrupt\n"::formatted)
            .collect(Collectors.joining());
    return aliases.isEmpty()
        ? ""
        : aliases
            + """
            declare void @abort()
            define void @__unhandled_interrupt() noreturn {
              call void @abort()
              unreachable
            }
            """;
  }
}
