package example.riscv;

import static dev.jtblgen.mc.hooks.Numbers.field;
import static dev.jtblgen.mc.hooks.Numbers.signExtend;
import static example.riscv.Base.make;
import static example.riscv.Base.number;
import static example.riscv.Base.x;

import dev.jtblgen.mc.hooks.Operands;
import dev.jtblgen.mc.instruction.InstructionDescriptor;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.Opcode;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;

/** Operands to bits and back, and the combinations that the processor forbids. */
@SuppressWarnings("MissingOverride") // No version of LLVM has all of these hooks.
interface Bits extends Base {
  default OptionalLong getImmOpValue(MachineInstruction instruction, int index) {
    return OptionalLong.of(instruction.immediate(index));
  }

  default Optional<List<MachineOperand>> decodeUImmOperand(long bits, int width) {
    return bits >> width == 0 ? Operands.of(bits) : Optional.empty();
  }

  default Optional<List<MachineOperand>> decodeUImmNonZeroOperand(long bits, int width) {
    return bits == 0 ? Optional.empty() : decodeUImmOperand(bits, width);
  }

  default Optional<List<MachineOperand>> decodeSImmOperand(long bits, int width) {
    return Operands.of(signExtend(bits, width));
  }

  default Optional<List<MachineOperand>> decodeSImmNonZeroOperand(long bits, int width) {
    return bits == 0 ? Optional.empty() : decodeSImmOperand(bits, width);
  }

  default Optional<List<MachineOperand>> decodeCLUIImmOperand(long bits) {
    return Operands.of(field(signExtend(bits, 6), 0, 20));
  }

  default Optional<List<MachineOperand>> decodeFRMArg(long bits) {
    return bits == 5 || bits == 6 ? Optional.empty() : Operands.of(bits);
  }

  default Optional<List<MachineOperand>> decodeVMaskReg(long bits) {
    return Optional.of(List.of(bits == 0 ? MASK : NO_MASK));
  }

  default OptionalLong getVMaskReg(MachineInstruction instruction, int index) {
    return OptionalLong.of(instruction.operand(index) instanceof MachineOperand.NoRegister ? 1 : 0);
  }

  default Optional<MachineInstruction> decodeCSSPushPopchk(Opcode opcode, long bits) {
    return Optional.of(make(opcode, x(bits >> 7)));
  }

  default Optional<MachineInstruction> decodeRVCInstrRdRs1ImmZero(Opcode opcode, long bits) {
    return Optional.of(make(opcode, x(bits >> 7), x(bits >> 7), number(0)));
  }

  default Optional<MachineInstruction> decodeRVCInstrRdRs1Rs2(Opcode opcode, long bits) {
    return Optional.of(make(opcode, ZERO, ZERO, x(bits >> 2)));
  }

  default Optional<MachineInstruction> decodeRVCInstrRdRs2(Opcode opcode, long bits) {
    return Optional.of(make(opcode, ZERO, x(bits >> 2)));
  }

  default OptionalLong getImmOpValueAsr1(MachineInstruction instruction, int index) {
    return OptionalLong.of(instruction.immediate(index) >> 1);
  }

  default Optional<List<MachineOperand>> decodeSImmOperandAndLsl1(long bits, int width) {
    return decodeSImmOperand(bits << 1, width);
  }

  default List<MachineOperand> impliedImmzero(Opcode opcode) {
    return List.of(number(0));
  }

  default Optional<MachineInstruction> decodeRVCInstrRdRs1UImm(Opcode opcode, long bits) {
    return Optional.of(make(opcode, ZERO, ZERO, number(shortImmediate(bits))));
  }

  default Optional<MachineInstruction> decodeRVCInstrRdSImm(Opcode opcode, long bits) {
    return Optional.of(make(opcode, ZERO, number(signExtend(shortImmediate(bits), 6))));
  }

  default OptionalLong getImmOpValueAsrN(MachineInstruction instruction, int index, int zeros) {
    return OptionalLong.of(instruction.immediate(index) >> zeros);
  }

  default Optional<List<MachineOperand>> decodeSImmOperandAndLslN(long bits, int width, int zeros) {
    return decodeSImmOperand(bits << zeros, width);
  }

  default Optional<List<MachineOperand>> decodeUImmLog2XLenOperand(long bits) {
    return decodeUImmOperand(bits, isArch64Bit() ? 6 : 5);
  }

  default Optional<List<MachineOperand>> decodeUImmLog2XLenNonZeroOperand(long bits) {
    return bits == 0 ? Optional.empty() : decodeUImmLog2XLenOperand(bits);
  }

  default Optional<List<MachineOperand>> DecodeVMV0RegisterClass(long bits) {
    return bits == 0 ? decodeVMaskReg(bits) : Optional.empty();
  }

  default Optional<MachineInstruction> decodeRVCInstrRdSImm6(Opcode opcode, long bits) {
    return Optional.of(make(opcode, ZERO, number(signExtend(shortImmediate(bits), 6))));
  }

  default Optional<MachineInstruction> decodeRVCInstrRdCLUIImm(Opcode opcode, long bits) {
    return decodeCLUIImmOperand(shortImmediate(bits)).map(it -> make(opcode, ZERO, it.get(0)));
  }

  default Optional<MachineInstruction> decodeRVCInstrRdRs1UImmLog2XLenNonZero(
      Opcode opcode, long bits) {
    return decodeUImmLog2XLenNonZeroOperand(shortImmediate(bits))
        .map(it -> make(opcode, ZERO, ZERO, it.get(0)));
  }

  private static long shortImmediate(long bits) {
    return field(bits, 12, 1) << 5 | field(bits, 2, 5);
  }

  /** The lowest bits of any instruction give its length, whether or not it is known. */
  default int bytesToSkip(byte[] bytes, int start, int end) {
    int ones = Integer.numberOfTrailingZeros(~bytes[start]);
    int length = ones < 2 ? 2 : ones < 5 ? 4 : ones == 5 ? 6 : 8;
    if (ones > 6) {
      long more = end - start < 2 ? 7 : field(bytes[start + 1], 4, 3);
      length = more == 7 ? 1 : 10 + 2 * (int) more;
    }
    return length <= end - start ? length : 1;
  }

  default Optional<MachineInstruction> finishDecoding(MachineInstruction instruction, long bits) {
    return lacksRegister(instruction) ? Optional.empty() : Optional.of(instruction);
  }

  default Optional<String> faultOf(MachineInstruction instruction) {
    if (lacksRegister(instruction)) {
      return Optional.of("cannot name a register above x15 under the feature 'e'");
    }
    if (instruction.opcode() == RISCVOpcode.CM_MVSA01
        && instruction.operand(0).equals(instruction.operand(1))) {
      return Optional.of("cannot write one register twice");
    }
    int forbidden = RISCVInstructionInfo.rvvConstraint(instruction.opcode());
    if (((forbidden & 1) != 0 && writes(instruction, "vs2"))
        || ((forbidden & 2) != 0 && writes(instruction, "vs1"))) {
      return Optional.of("cannot write a vector register that it reads");
    }
    if ((forbidden & 4) != 0 && (writes(instruction, "vm") || writes(instruction, "v0"))) {
      return Optional.of("cannot write the mask that it reads");
    }
    return Optional.empty();
  }

  private static boolean writes(MachineInstruction instruction, String source) {
    InstructionDescriptor descriptor = RISCVInstructionInfo.TABLE.describe(instruction.opcode());
    OptionalInt index = descriptor.operandIndex(source);
    return index.isPresent()
        && instruction.operand(index.getAsInt()).equals(instruction.operand(0));
  }

  private boolean lacksRegister(MachineInstruction instruction) {
    return subtarget().has(RISCVFeature.FeatureStdExtE)
        && instruction.operands().stream()
            .anyMatch(
                it ->
                    it instanceof MachineOperand.PhysicalRegister each
                        && each.register().name().matches("X(1[6-9]|[23]\\d).*"));
  }
}
