package dev.jtblgen.ptx.internal;

import dev.jtblgen.codegen.spi.MachineBlock;
import dev.jtblgen.codegen.spi.MachineFunction;
import dev.jtblgen.codegen.spi.Region;
import dev.jtblgen.mc.asm.AsmStream;
import dev.jtblgen.mc.asm.AsmWriter;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.registry.TargetTables;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * What stands between a function's braces. It depends on no other function, so the thread that
 * compiled the function prints it.
 *
 * @param symbols what its instructions name
 * @param requirements the instructions that need a later PTX than all before them
 * @param dropped the instructions that later versions of PTX lack, each with its last version
 */
record FunctionBody(
    String text, List<String> symbols, List<Requirement> requirements, List<Requirement> dropped) {
  /** The version is a number such as 31, for 3.1. */
  record Requirement(int version, String instruction) {}

  static FunctionBody of(MachineFunction function, TargetTables tables) {
    AsmWriter writer = tables.asmWriter();
    AsmStream out = new AsmStream(tables.registers(), false);
    Region frame = function.frame();
    if (!frame.isEmpty()) {
      out.text("\t.local .align ").number(frame.alignment()).text(" .b8 ").text(Symbols.FRAME);
      out.text("[").number(Math.max(1, frame.size())).text("];\n");
    }
    for (String line : RegisterDeclarations.renumber(function, tables.registers())) {
      out.text("\t").text(line).text("\n");
    }
    out.text("\n");
    Set<String> rolled = RolledLoops.labels(function.source());
    List<String> symbols = new ArrayList<>();
    List<Requirement> requirements = new ArrayList<>();
    List<Requirement> dropped = new ArrayList<>();
    int version = 0;
    for (MachineBlock block : function.blocks()) {
      if (!block.label().isEmpty()) {
        out.text(block.label()).text(":\n");
      }
      if (rolled.contains(block.label())) {
        out.text("\t.pragma \"nounroll\";\n");
      }
      for (MachineInstruction instruction : block.instructions()) {
        writer.print(instruction, out.text("\t"));
        out.text("\n");
        addSymbols(instruction, symbols);
        int needed = (int) tables.instructions().field(instruction.opcode(), "MinVersion");
        if (needed > version) {
          version = needed;
          requirements.add(new Requirement(needed, writer.print(instruction)));
        }
        int last = (int) tables.instructions().field(instruction.opcode(), "MaxVersion");
        if (last != 0) {
          dropped.add(new Requirement(last, writer.print(instruction)));
        }
      }
    }
    return new FunctionBody(out.toString(), symbols, requirements, dropped);
  }

  private static void addSymbols(MachineInstruction instruction, List<String> symbols) {
    List<MachineOperand> operands = instruction.operands();
    for (int at = 0; at < operands.size(); at++) {
      if (operands.get(at) instanceof MachineOperand.Symbolic address) {
        symbols.add(address.symbol().name());
      }
    }
  }
}
