package dev.jtblgen.ptx.internal;

import dev.jtblgen.codegen.spi.AssemblyText;
import dev.jtblgen.codegen.spi.MachineBlock;
import dev.jtblgen.codegen.spi.MachineFunction;
import dev.jtblgen.codegen.spi.Region;
import dev.jtblgen.mc.asm.AsmStream;
import dev.jtblgen.mc.asm.AsmWriter;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.SourcePosition;
import dev.jtblgen.mc.registry.TargetTables;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * The text between a function's braces. The text depends on no other function, so the thread that
 * compiled the function prints it.
 *
 * @param symbols the symbols that the instructions refer to
 * @param requirements each instruction that needs a later PTX than all earlier instructions do
 * @param dropped the instructions that later versions of PTX lack, each with its last version
 * @param lines the offsets in the text at which the source line changes
 */
record FunctionBody(
    String text,
    List<String> symbols,
    List<Requirement> requirements,
    List<Requirement> dropped,
    List<LineTable.Line> lines) {
  private static final int FIRST_VERSION_WITH_WIDE_REGISTERS = 83;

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
    List<Requirement> requirements = new ArrayList<>();
    int wideRegisters = countWideRegisters(function);
    if (wideRegisters > 0) {
      out.text("\t.reg .b128 " + AssemblyPrinter.WIDE + "<" + wideRegisters + ">;\n");
      requirements.add(new Requirement(FIRST_VERSION_WITH_WIDE_REGISTERS, ".reg .b128"));
    }
    out.text("\n");
    int start = out.length();
    List<LineTable.Line> lines = new ArrayList<>();
    Set<String> rolled = NoUnrollLoops.labels(function.source());
    List<String> symbols = new ArrayList<>();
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
        // Instructions before the first known source line are attributed to that line.
        addLine(instruction, lines.isEmpty() ? start : out.length(), lines);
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
    return new FunctionBody(out.toString(), symbols, requirements, dropped, lines);
  }

  private static int countWideRegisters(MachineFunction function) {
    int count = 0;
    for (MachineBlock block : function.blocks()) {
      for (MachineInstruction each : block.instructions()) {
        if (!each.operands().isEmpty() && each.operand(0) instanceof AssemblyText text) {
          for (AssemblyText.Registers wide : AssemblyPrinter.wideOperands(text)) {
            count = Math.max(count, wide.first() + 1);
          }
        }
      }
    }
    return count;
  }

  private static void addLine(
      MachineInstruction instruction, int offset, List<LineTable.Line> lines) {
    SourcePosition position = instruction.position().orElse(null);
    SourcePosition origin = position == null ? null : position.origin().orElse(null);
    if (origin != null
        && !origin.file().isEmpty()
        && (lines.isEmpty() || !lines.get(lines.size() - 1).isAt(origin))) {
      lines.add(new LineTable.Line(offset, origin));
    }
  }

  private static void addSymbols(MachineInstruction instruction, List<String> symbols) {
    List<MachineOperand> operands = instruction.operands();
    for (int at = 0; at < operands.size(); at++) {
      if (operands.get(at) instanceof MachineOperand.Symbolic address) {
        symbols.add(address.symbol().name());
      } else if (operands.get(at) instanceof AssemblyText text) {
        for (AssemblyText.Piece piece : text.pieces()) {
          if (piece instanceof AssemblyText.Address address) {
            symbols.add(address.symbol().name());
          }
        }
      }
    }
  }
}
