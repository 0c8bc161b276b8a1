package example.loongarch;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.asm.AsmStream;
import dev.jtblgen.mc.hooks.Numbers;
import dev.jtblgen.mc.hooks.OperandScanner;
import dev.jtblgen.mc.hooks.Operands;
import dev.jtblgen.mc.instruction.InstructionDescriptor;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.OperandDescriptor;
import dev.jtblgen.mc.instruction.OperandType;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** What LLVM's description of LoongArch leaves to C++, but for its pseudo-instructions. */
final class Hooks implements LoongArchHooks {
  @Override
  public Optional<List<MachineOperand>> decodeUImmOperand(long bits, int width) {
    return Operands.of(bits);
  }

  @Override
  public Optional<List<MachineOperand>> decodeUImmOperand(long bits, int width, int offset) {
    return Operands.of(bits + offset);
  }

  @Override
  public Optional<List<MachineOperand>> decodeSImmOperand(long bits, int width) {
    return decodeSImmOperand(bits, width, 0);
  }

  @Override
  public Optional<List<MachineOperand>> decodeSImmOperand(long bits, int width, int zeros) {
    return Operands.of(Numbers.signExtend(bits, width) << zeros);
  }

  @Override
  public OptionalLong getImmOpValueAsr(MachineInstruction instruction, int index, int zeros) {
    return OptionalLong.of(instruction.immediate(index) >> zeros);
  }

  @Override
  public OptionalLong getImmOpValueSub1(MachineInstruction instruction, int index) {
    return OptionalLong.of(instruction.immediate(index) - 1);
  }

  @Override
  public void printOperand(MachineInstruction line, int index, String modifier, AsmStream out) {
    if (line.operand(index) instanceof MachineOperand.PhysicalRegister each) {
      out.text("$");
      out.text(
          LoongArchRegisterInfo.TABLE.name(each.register(), LoongArchRegisterNames.RegAliasName));
    } else {
      out.operand(line.operand(index));
    }
  }

  @Override
  public Optional<MachineOperand> parseOperand(OperandScanner scanner) {
    boolean isRegister = !(scanner.expected().type() instanceof OperandType.Immediate);
    return scanner.accept("$") == isRegister ? scanner.operand() : Optional.empty();
  }

  @Override
  public void printAtomicMemOp(MachineInstruction line, int index, String modifier, AsmStream out) {
    printOperand(line, index, modifier, out);
  }

  /** An offset of 0 may follow the register. */
  @Override
  public Optional<List<MachineOperand>> parseAtomicMemOp(OperandScanner scanner) {
    return parseOperand(scanner)
        .filter(it -> !scanner.accept(",") || scanner.accept("0"))
        .map(List::of);
  }

  @Override
  public Optional<List<MachineOperand>> parseImmediate(OperandScanner scanner) {
    return parseOperand(scanner).map(List::of);
  }

  @Override
  public Optional<List<MachineOperand>> parseSImm26Operand(OperandScanner scanner) {
    return parseImmediate(scanner);
  }

  @Override
  public OptionalLong valueOfLabel(OperandDescriptor operand, long label, long address) {
    return operand.type() instanceof OperandType.Immediate kind
            && (kind.type().equals(ValueType.OTHER) || kind.name().equals("simm26_symbol"))
        ? OptionalLong.of(label - address)
        : OptionalLong.empty();
  }

  @Override
  public Optional<String> faultOf(MachineInstruction instruction) {
    String name = instruction.opcode().name();
    int last = instruction.operands().size() - 1;
    if (name.startsWith("BSTR") && instruction.immediate(last - 1) < instruction.immediate(last)) {
      return Optional.of("cannot have its highest bit below its lowest");
    }
    // llvm-mc 19 does not hold amadd.b and amxor_db to this.
    if (name.startsWith("AM")
        && !name.equals("AMADD_B")
        && !name.startsWith("AMXOR__DB")
        && overwritesASource(instruction)) {
      return Optional.of("cannot write a register that it reads");
    }
    // With r0 or r1, these would be the bits of a plain read or write.
    if (name.endsWith("CSRXCHG")
        && List.of(LoongArchRegister.R0, LoongArchRegister.R1).contains(instruction.register(2))) {
      return Optional.of("cannot have its mask in $zero or $ra");
    }
    return Optional.empty();
  }

  private static boolean overwritesASource(MachineInstruction instruction) {
    InstructionDescriptor descriptor =
        LoongArchInstructionInfo.TABLE.describe(instruction.opcode());
    return instruction.register(0) != LoongArchRegister.R0
        && List.of("rk", "rj").stream()
            .map(source -> instruction.operand(descriptor.operandIndex(source).orElseThrow()))
            .anyMatch(instruction.operand(0)::equals);
  }
}
