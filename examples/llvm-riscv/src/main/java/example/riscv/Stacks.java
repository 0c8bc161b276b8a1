package example.riscv;

import dev.jtblgen.mc.asm.AsmStream;
import dev.jtblgen.mc.hooks.OperandScanner;
import dev.jtblgen.mc.hooks.Operands;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** The lists of registers and the frame sizes of Zcmp's pushes and pops. */
@SuppressWarnings("MissingOverride") // No version of LLVM has all of these hooks.
interface Stacks extends Base {
  /** What follows {@code ra} in each list. The first has the number 4. */
  List<String> SAVED =
      List.of(" s0 s0-s1 s0-s2 s0-s3 s0-s4 s0-s5 s0-s6 s0-s7 s0-s8 s0-s9 s0-s11".split(" "));

  int FIRST_LIST = 4;

  default Optional<List<MachineOperand>> decodeZcmpRlist(long bits) {
    return bits < FIRST_LIST ? Optional.empty() : Operands.of(bits);
  }

  default OptionalLong getRlistOpValue(MachineInstruction instruction, int index) {
    return OptionalLong.of(instruction.immediate(index));
  }

  default Optional<List<MachineOperand>> decodeZcmpSpimm(long bits) {
    return Operands.of(bits);
  }

  default void printRlist(MachineInstruction line, int index, String modifier, AsmStream out) {
    String saved = SAVED.get((int) line.immediate(index) - FIRST_LIST);
    out.text(saved.isEmpty() ? "{ra}" : "{ra, " + saved + "}");
  }

  default Optional<List<MachineOperand>> parseReglist(OperandScanner scanner) {
    if (!scanner.accept("{") || !scanner.accept("ra")) {
      return Optional.empty();
    }
    String saved = scanner.accept(",") ? scanner.name() : "";
    int index = SAVED.indexOf(scanner.accept("-") ? saved + "-" + scanner.name() : saved);
    return index >= 0 && scanner.accept("}") ? Operands.of(FIRST_LIST + index) : Optional.empty();
  }

  default void printStackAdj(MachineInstruction line, int index, String modifier, AsmStream out) {
    out.number(savedBytes(line.immediate(0)) + line.immediate(index));
  }

  default void printNegStackAdj(
      MachineInstruction line, int index, String modifier, AsmStream out) {
    printStackAdj(line, index, modifier, out.text("-"));
  }

  default Optional<List<MachineOperand>> parseZcmpStackAdj(OperandScanner scanner) {
    return scanner.earlier(0).orElseThrow() instanceof MachineOperand.Immediate list
            && scanner.expression().orElse(null) instanceof MachineOperand.Immediate total
        ? Operands.of(total.value() - savedBytes(list.value()))
        : Optional.empty();
  }

  default Optional<List<MachineOperand>> parseZcmpNegStackAdj(OperandScanner scanner) {
    return scanner.accept("-") ? parseZcmpStackAdj(scanner) : Optional.empty();
  }

  /** The registers of a list take a multiple of 16 bytes. The last list has two more. */
  private long savedBytes(long list) {
    long count = list == 15 ? 13 : list - 3;
    return (count * (isArch64Bit() ? 8 : 4) + 15) & -16;
  }
}
