package dev.jtblgen.codegen.internal.assembly;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterClass;
import dev.jtblgen.mc.register.SubRegisterIndex;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The registers that hold one operand, as {@code count} words of one type, the lowest first.
 *
 * @param registerClass null if the registers are fixed
 * @param fixed one register for each word, or empty
 * @param parts if the words are parts of one register, the index of each; otherwise empty
 */
record OperandRegisters(
    ValueType word,
    int count,
    @Nullable RegisterClass registerClass,
    List<Register> fixed,
    List<SubRegisterIndex> parts) {

  static OperandRegisters of(ValueType word, int count, RegisterClass registerClass) {
    return new OperandRegisters(word, count, registerClass, List.of(), List.of());
  }

  static OperandRegisters of(ValueType word, List<Register> fixed) {
    return new OperandRegisters(word, fixed.size(), null, fixed, List.of());
  }

  int registerCount() {
    return parts.isEmpty() ? count : 1;
  }

  int bits() {
    return count * word.bits();
  }
}
