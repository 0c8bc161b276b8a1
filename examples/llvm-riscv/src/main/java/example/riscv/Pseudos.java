package example.riscv;

import static dev.jtblgen.mc.hooks.Numbers.field;
import static dev.jtblgen.mc.hooks.Numbers.isSigned;
import static dev.jtblgen.mc.hooks.Numbers.isUnsigned;
import static dev.jtblgen.mc.hooks.Numbers.signExtend;
import static example.riscv.Base.make;
import static example.riscv.Base.number;
import static example.riscv.Base.x;

import dev.jtblgen.mc.hooks.AssemblySettings;
import dev.jtblgen.mc.hooks.OperandScanner;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.Opcode;
import dev.jtblgen.mc.instruction.OperandDescriptor;
import dev.jtblgen.mc.instruction.OperandType;
import dev.jtblgen.mc.instruction.Relocation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** Labels, and the instructions that only the assembler has. */
interface Pseudos extends Base {
  @Override
  default void configure(AssemblySettings settings) {
    settings.compressionOptions("rvc", "norvc");
    settings.relocation(new Relocation("%hi(", ")", false, Pseudos::high));
    settings.relocation(new Relocation("%lo(", ")", false, Pseudos::low));
    settings.relocation(new Relocation("%pcrel_hi(", ")", true, Pseudos::high));
    settings.relocation(new Relocation("%pcrel_lo(", ")", true, Pseudos::low));
  }

  private static long high(long value) {
    return field(value - low(value), 12, 20);
  }

  private static long low(long value) {
    return signExtend(value, 12);
  }

  @Override
  default OptionalLong valueOfLabel(OperandDescriptor operand, long label, long address) {
    return operand.type() instanceof OperandType.Immediate kind
            && kind.name().matches("(bare_)?simm\\d+_lsb0(_jal)?|.*_symbol")
        ? OptionalLong.of(label - address)
        : OptionalLong.empty();
  }

  @Override
  default Optional<List<MachineOperand>> parseBareSymbol(OperandScanner scanner) {
    return scanner.address().map(List::of);
  }

  @Override
  default Optional<List<MachineOperand>> parseCallSymbol(OperandScanner scanner) {
    Optional<List<MachineOperand>> callee = parseBareSymbol(scanner);
    scanner.accept("@plt");
    return callee;
  }

  @Override
  default Optional<List<MachineOperand>> parsePseudoJumpSymbol(OperandScanner scanner) {
    return parseBareSymbol(scanner);
  }

  @Override
  default Optional<List<MachineInstruction>> expand(MachineInstruction pseudo) {
    MachineOperand first = pseudo.operand(0);
    int last = pseudo.operands().size() - 1;
    int width = isArch64Bit() ? 64 : 32;
    String name = pseudo.opcode().name().substring("Pseudo".length());
    return Optional.ofNullable(
        switch (name) {
          case "LI", "LAImm", "LLAImm" -> constant(first, pseudo.immediate(1));
          case "LA", "LLA" -> near(RISCVOpcode.ADDI, first, first, pseudo.immediate(1));
          case "CALL" -> near(RISCVOpcode.JALR, x(1), x(1), pseudo.immediate(0));
          case "CALLReg" -> near(RISCVOpcode.JALR, first, first, pseudo.immediate(1));
          case "TAIL" -> near(RISCVOpcode.JALR, ZERO, x(6), pseudo.immediate(0));
          case "Jump" -> near(RISCVOpcode.JALR, ZERO, first, pseudo.immediate(1));
          case "LB", "LBU", "LH", "LHU", "LW", "LWU", "LD" ->
              near(named(name), first, first, pseudo.immediate(1));
          case "SB", "SH", "SW", "SD", "FLH", "FLW", "FLD", "FSH", "FSW", "FSD" ->
              near(named(name), pseudo.operand(1), first, pseudo.immediate(last));
          case "SEXT_B" -> extension(pseudo, RISCVOpcode.SRAI, width - 8);
          case "SEXT_H" -> extension(pseudo, RISCVOpcode.SRAI, width - 16);
          case "ZEXT_H" -> extension(pseudo, RISCVOpcode.SRLI, width - 16);
          case "ZEXT_W" -> extension(pseudo, RISCVOpcode.SRLI, width - 32);
          case "VMSGE_VI" -> lessOne(pseudo, RISCVOpcode.VMSGT_VI, null);
          case "VMSLT_VI" -> lessOne(pseudo, RISCVOpcode.VMSLE_VI, null);
          case "VMSGEU_VI" -> lessOne(pseudo, RISCVOpcode.VMSGTU_VI, RISCVOpcode.VMSEQ_VV);
          case "VMSLTU_VI" -> lessOne(pseudo, RISCVOpcode.VMSLEU_VI, RISCVOpcode.VMSNE_VV);
          case "VMSGE_VX", "VMSGE_VX_M" -> notLess(pseudo, RISCVOpcode.VMSLT_VX);
          case "VMSGEU_VX", "VMSGEU_VX_M" -> notLess(pseudo, RISCVOpcode.VMSLTU_VX);
          default -> null;
        });
  }

  private static Opcode named(String name) {
    return Stream.of(RISCVOpcode.values())
        .filter(it -> it.name().equals(name))
        .findAny()
        .orElseThrow();
  }

  /** An instruction whose address is {@code distance} from here, formed in {@code base}. */
  private static List<MachineInstruction> near(
      Opcode opcode, MachineOperand data, MachineOperand base, long distance) {
    return List.of(
        make(RISCVOpcode.AUIPC, base, number(high(distance))),
        make(opcode, data, base, number(low(distance))));
  }

  private static List<MachineInstruction> extension(
      MachineInstruction pseudo, Opcode back, int by) {
    MachineOperand result = pseudo.operand(0);
    return List.of(
        make(RISCVOpcode.SLLI, result, pseudo.operand(1), number(by)),
        make(back, result, result, number(by)));
  }

  /** No unsigned number is below 0, so that is decided by comparing the vector with itself. */
  private static List<MachineInstruction> lessOne(
      MachineInstruction pseudo, Opcode opcode, Opcode ifZero) {
    boolean isDecided = ifZero != null && pseudo.immediate(2) == 0;
    MachineOperand other = isDecided ? pseudo.operand(1) : number(pseudo.immediate(2) - 1);
    return List.of(
        make(
            isDecided ? ifZero : opcode,
            pseudo.operand(0),
            pseudo.operand(1),
            other,
            pseudo.operand(3)));
  }

  /** The comparison is inverted everywhere, or only where the mask is set. */
  private static List<MachineInstruction> notLess(MachineInstruction pseudo, Opcode less) {
    MachineOperand result = pseudo.operand(0);
    MachineOperand mask = pseudo.operands().size() > 3 ? pseudo.operand(3) : NO_MASK;
    return List.of(
        make(less, result, pseudo.operand(1), pseudo.operand(2), mask),
        mask.equals(MASK)
            ? make(RISCVOpcode.VMXOR_MM, result, result, MASK)
            : make(RISCVOpcode.VMNAND_MM, result, result, result));
  }

  /** Twelve bits at a time. For some constants llvm-mc finds a shorter way. */
  private List<MachineInstruction> constant(MachineOperand result, long given) {
    long value = !isArch64Bit() && isUnsigned(given, 32) ? (int) given : given;
    List<MachineInstruction> steps = new ArrayList<>();
    Opcode add = RISCVOpcode.ADDI;
    if (!isSigned(value, 32)) {
      int zeros = Long.numberOfTrailingZeros(value - low(value));
      if (!isArch64Bit()) {
        return null;
      }
      steps.addAll(constant(result, (value - low(value)) >> zeros));
      steps.add(make(RISCVOpcode.SLLI, result, result, number(zeros)));
    } else if (high(value) != 0) {
      steps.add(make(RISCVOpcode.LUI, result, number(high(value))));
      add = isArch64Bit() ? RISCVOpcode.ADDIW : add;
    }
    if (steps.isEmpty() || low(value) != 0) {
      steps.add(make(add, result, steps.isEmpty() ? ZERO : result, number(low(value))));
    }
    return steps;
  }
}
