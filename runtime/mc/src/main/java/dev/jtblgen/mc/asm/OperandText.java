package dev.jtblgen.mc.asm;

import dev.jtblgen.mc.instruction.ImmediateRange;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.OperandType;
import dev.jtblgen.mc.instruction.RegisterList;
import dev.jtblgen.mc.register.RegisterInfo;
import java.math.BigDecimal;

/** The text of the operands whose number stands for something else: lists and floats. */
final class OperandText {
  private OperandText() {}

  static boolean isSpecial(OperandType type) {
    ImmediateRange range = type.declaredRange();
    return range != null
        && (range.registerList().isPresent() || ((OperandType.Immediate) type).type().isFloat());
  }

  static String of(OperandType type, MachineOperand operand, RegisterInfo registers) {
    long bits =
        operand instanceof MachineOperand.FloatImmediate number
            ? number.bits()
            : ((MachineOperand.Immediate) operand).value();
    RegisterList list = type.registerList();
    if (list != null) {
      return list.spell(bits, registers);
    }
    double value =
        ((OperandType.Immediate) type).type().bits() == Float.SIZE
            ? Float.intBitsToFloat((int) bits)
            : Double.longBitsToDouble(bits);
    if (value == 0 || !Double.isFinite(value)) {
      return Double.toString(value);
    }
    // The exact digits are the same in every JDK, and for an assembler that reads more bits.
    String digits = new BigDecimal(value).toPlainString();
    return digits.contains(".") ? digits : digits + ".0";
  }
}
