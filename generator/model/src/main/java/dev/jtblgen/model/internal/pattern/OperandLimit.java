package dev.jtblgen.model.internal.pattern;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.Value;
import dev.jtblgen.model.internal.instruction.BitLayout;
import dev.jtblgen.model.internal.instruction.Instruction;
import dev.jtblgen.model.internal.instruction.Operand;
import dev.jtblgen.model.internal.instruction.OperandEnum;
import dev.jtblgen.model.internal.instruction.OperandList;
import dev.jtblgen.model.internal.instruction.PseudoStep;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * An immediate operand that a number reaches, and that does not take every number.
 *
 * @param addend what the steps of pseudo-instructions add to the number on its way to the operand
 * @param range the declared range, or else what the cases or the bits in {@code Inst} allow
 */
record OperandLimit(Instruction instruction, Operand operand, long addend, Operand.Range range) {
  /** The limits on one flat operand: its own, and those of the steps that it is passed to. */
  static List<OperandLimit> of(Instruction owner, int index, Map<String, Instruction> byName) {
    List<OperandLimit> limits = new ArrayList<>();
    collect(owner, index, 0, byName, limits);
    return limits;
  }

  /** The enumeration whose cases are the only numbers that the operand takes. */
  Optional<OperandEnum> enumeration() {
    return ((Operand.Kind.Immediate) operand.kind()).enumeration();
  }

  /** Whether only the width of a field is known, and not whether the processor sign-extends it. */
  boolean isSignless() {
    return operand.range().isEmpty() && enumeration().isEmpty();
  }

  private static void collect(
      Instruction owner,
      int index,
      long addend,
      Map<String, Instruction> byName,
      List<OperandLimit> limits) {
    Operand operand = owner.operands().flat().get(index);
    if (!(operand.kind() instanceof Operand.Kind.Immediate immediate)) {
      return;
    }
    immediate
        .range()
        .or(() -> immediate.enumeration().map(OperandLimit::rangeOfCases))
        .or(() -> rangeOfField(owner, index))
        // The range of a label limits a distance, which only the assembler knows.
        .filter(range -> range.origin().isEmpty())
        .ifPresent(range -> limits.add(new OperandLimit(owner, operand, addend, range)));
    for (PseudoStep step : owner.steps()) {
      for (int at = 0; at < step.sources().size(); at++) {
        PseudoStep.Source source = step.sources().get(at);
        long total = addend;
        while (source instanceof PseudoStep.Sum sum) {
          total += sum.addend();
          source = sum.whole();
        }
        if (source instanceof PseudoStep.Copied copied && copied.operand() == index) {
          collect(requireNonNull(byName.get(step.opcode())), at, total, byName, limits);
        }
      }
    }
  }

  private static Operand.Range rangeOfCases(OperandEnum enumeration) {
    var values =
        enumeration.cases().stream().mapToLong(OperandEnum.Case::value).summaryStatistics();
    return range(values.getMin(), values.getMax(), 1);
  }

  /** What the assembler accepts: a number that fits the field, written signed or unsigned. */
  private static Optional<Operand.Range> rangeOfField(Instruction owner, int index) {
    long stored = 0;
    if (!hasHooks(owner, owner.operands().flat().get(index).type())) {
      for (Value bit : BitLayout.of(owner.record()).map(BitLayout::bits).orElse(List.of())) {
        if (bit instanceof Value.FieldBit part && isNameOf(part.field(), index, owner.operands())) {
          stored |= 1L << part.index();
        }
      }
    }
    int width = Long.SIZE - Long.numberOfLeadingZeros(stored);
    return stored == 0
        ? Optional.empty()
        : Optional.of(
            range(
                -1L << (width - 1),
                -1L >>> Math.max(1, Long.SIZE - width),
                Long.lowestOneBit(stored)));
  }

  private static boolean isNameOf(String field, int index, OperandList operands) {
    return operands.find(field).filter(it -> it.first() == index && it.count() == 1).isPresent();
  }

  /** Whether Java may change the number before it reaches its field, or it may be an address. */
  private static boolean hasHooks(Instruction owner, Definition type) {
    return !owner.record().findString("PostEncoderMethod").orElse("").isEmpty()
        || !type.findString("EncoderMethod").orElse("").isEmpty()
        || !type.findString("PrintMethod").orElse("").matches("|printOperand")
        || type.findDef("Type").filter(it -> it.name().equals("OtherVT")).isPresent();
  }

  static Operand.Range range(long least, long most, long multipleOf) {
    return new Operand.Range(least, most, multipleOf, OptionalInt.empty(), Optional.empty());
  }
}
