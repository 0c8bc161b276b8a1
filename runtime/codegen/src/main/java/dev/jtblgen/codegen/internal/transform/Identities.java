package dev.jtblgen.codegen.internal.transform;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Predicate;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import dev.jtblgen.mc.select.BitValue;
import dev.jtblgen.mc.select.Operation;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Algebraic rules that make one instruction simpler. None relies on a flag or on poison. */
final class Identities {
  /** How far back a chain of insertions is searched for a member. */
  private static final int MAX_CHAIN = 256;

  private final Instruction instruction;
  private final Type type;
  private final DataLayout layout;

  Identities(Instruction instruction, DataLayout layout) {
    this.instruction = instruction;
    this.type = instruction.type();
    this.layout = layout;
  }

  /** A value to use instead, which may be a new instruction; null if no rule applies. */
  @Nullable Value simplify() {
    Opcode opcode = instruction.opcode();
    return switch (opcode) {
      case PHI -> phi();
      case SELECT -> select();
      case ICMP -> comparison();
      case EXTRACTVALUE -> extractValue();
      case EXTRACTELEMENT -> extractElement();
      case GETELEMENTPTR -> address();
      default -> opcode.isCast() ? cast() : opcode.isBinary() ? arithmetic() : null;
    };
  }

  private IrBuilder builder() {
    return IrBuilder.before(instruction);
  }

  private static @Nullable Instruction match(Value value, Opcode opcode) {
    return value instanceof Instruction candidate && candidate.is(opcode) ? candidate : null;
  }

  private @Nullable Value phi() {
    Value only = null;
    boolean undefined = false;
    for (int i = 0; i < instruction.incomingCount(); i++) {
      Value value = instruction.incomingValue(i);
      if (value instanceof Constant.Undef || value instanceof Constant.Poison) {
        undefined = true;
      } else if (!value.equals(instruction)) {
        if (only != null && !only.equals(value)) {
          return null;
        }
        only = value;
      }
    }
    if (only == null) {
      return new Constant.Undef(type);
    }
    // If some edges bring undef, the only other value may be an instruction that does not dominate
    // them.
    return undefined && only instanceof Instruction ? null : only;
  }

  private @Nullable Value select() {
    Value condition = instruction.operand(0);
    Value ifTrue = instruction.operand(1);
    Value ifFalse = instruction.operand(2);
    if (condition instanceof Constant.Int known) {
      return known.isOne() ? ifTrue : ifFalse;
    }
    if (ifTrue.equals(Constant.TRUE) && ifFalse.equals(Constant.FALSE)) {
      return condition;
    }
    return ifTrue.equals(ifFalse) ? ifTrue : null;
  }

  private @Nullable Value arithmetic() {
    Opcode opcode = instruction.opcode();
    Value left = instruction.operand(0);
    Value right = instruction.operand(1);
    Operation operation = requireNonNull(GenericOperations.of(opcode));
    if (operation.isCommutative() && left instanceof Constant && !(right instanceof Constant)) {
      return builder().insert(instruction.copy(type, List.of(right, left)));
    }
    if (left.equals(right)) {
      return operation.isIdempotent()
          ? left
          : operation.cancelsItself() ? Constant.zero(type) : null;
    }
    if (!(right instanceof Constant.Int constant)) {
      return null;
    }
    Value simple = withConstant(operation, left, constant);
    return simple != null ? simple : reassociate(operation, left, constant);
  }

  private @Nullable Value withConstant(Operation operation, Value left, Constant.Int right) {
    boolean power = right.value().bitCount() == 1;
    return switch (instruction.opcode()) {
      case SREM -> right.isOne() ? Constant.zero(type) : null;
      case UDIV ->
          power
              ? builder()
                  .binary(
                      Opcode.LSHR, left, Constant.integer(type, right.value().getLowestSetBit()))
              : null;
      case UREM ->
          power
              ? builder()
                  .binary(
                      Opcode.AND,
                      left,
                      new Constant.Int(right.type(), right.value().subtract(BigInteger.ONE)))
              : null;
      default -> {
        BitValue value = ScalarFolding.valueOf(right);
        yield operation.isIdentity(value) ? left : operation.isAbsorbing(value) ? right : null;
      }
    };
  }

  /** Joins the constants of {@code (x op a) op b}, and the negation of a comparison. */
  private @Nullable Value reassociate(Operation operation, Value left, Constant.Int right) {
    Opcode opcode = instruction.opcode();
    if (!(left instanceof Instruction inner) || inner.useCount() > 1) {
      return null;
    }
    if (opcode == Opcode.XOR && (inner.is(Opcode.ICMP) || inner.is(Opcode.FCMP))) {
      // A copy keeps the denormal mode.
      Instruction inverse = inner.copy(inner.type(), inner.operands());
      inverse.setPredicate(inner.predicate().inverse());
      return builder().insert(inverse);
    }
    if (operation.isAssociative()
        && inner.is(opcode)
        && inner.operand(1) instanceof Constant.Int first) {
      Constant joined = ScalarFolding.fold(instruction, List.of(first, right));
      return builder().binary(opcode, inner.operand(0), requireNonNull(joined));
    }
    return null;
  }

  private @Nullable Value comparison() {
    Predicate predicate = instruction.predicate();
    Value left = instruction.operand(0);
    Value right = instruction.operand(1);
    if (left.equals(right)) {
      boolean holds = requireNonNull(GenericOperations.of(predicate)).holdsFor(0);
      return Constant.splat(type, ScalarFolding.truth(holds));
    }
    if (left instanceof Constant && !(right instanceof Constant)) {
      return builder().compare(predicate.swapped(), right, left);
    }
    if (!(right instanceof Constant.Int constant && constant.isZero())
        || (predicate != Predicate.EQ && predicate != Predicate.NE)) {
      return null;
    }
    if (left.type().equals(Type.I1)) {
      return predicate == Predicate.NE ? left : builder().binary(Opcode.XOR, left, Constant.TRUE);
    }
    // C widens every condition to an int, and then tests that.
    if (left instanceof Instruction widened
        && (widened.is(Opcode.ZEXT) || widened.is(Opcode.SEXT))
        && widened.operand(0).type().equals(Type.I1)) {
      return builder().compare(predicate, widened.operand(0), Constant.FALSE);
    }
    return null;
  }

  private @Nullable Value cast() {
    if (instruction.operand(0).type().equals(type)) {
      return instruction.operand(0);
    }
    if (!(instruction.operand(0) instanceof Instruction inner && inner.opcode().isCast())) {
      return null;
    }
    Opcode opcode = instruction.opcode();
    Value source = inner.operand(0);
    boolean widened = inner.is(Opcode.ZEXT) || inner.is(Opcode.SEXT);
    boolean roundTrip = source.type().equals(type);
    boolean lossless = layout.sizeInBits(inner.type()) >= layout.sizeInBits(type);
    return switch (opcode) {
      case TRUNC ->
          widened || inner.is(opcode)
              ? builder().resize(source, type, inner.is(Opcode.SEXT))
              : null;
      case ZEXT, SEXT ->
          inner.is(opcode) || inner.is(Opcode.ZEXT)
              ? builder().cast(inner.opcode(), source, type)
              : null;
      case BITCAST -> inner.is(opcode) ? builder().cast(opcode, source, type) : null;
      case INTTOPTR -> inner.is(Opcode.PTRTOINT) && roundTrip && lossless ? source : null;
      case PTRTOINT -> inner.is(Opcode.INTTOPTR) && roundTrip && lossless ? source : null;
      default -> null;
    };
  }

  private @Nullable Value address() {
    for (int i = 1; i < instruction.operandCount(); i++) {
      if (!(instruction.operand(i) instanceof Constant.Int index && index.isZero())) {
        return null;
      }
    }
    return instruction.operand(0);
  }

  private @Nullable Value extractValue() {
    List<Integer> path = instruction.indices();
    Value whole = instruction.operand(0);
    for (int i = 0; i < MAX_CHAIN; i++) {
      Instruction insert = match(whole, Opcode.INSERTVALUE);
      if (insert == null) {
        return i == 0 ? null : builder().extractValue(whole, path.toArray(new Integer[0]));
      }
      int shared = Math.min(path.size(), insert.indices().size());
      if (path.subList(0, shared).equals(insert.indices().subList(0, shared))) {
        if (shared < insert.indices().size()) {
          return null;
        }
        Integer[] rest = path.subList(shared, path.size()).toArray(new Integer[0]);
        return rest.length == 0
            ? insert.operand(1)
            : builder().extractValue(insert.operand(1), rest);
      }
      whole = insert.operand(0);
    }
    return null;
  }

  private @Nullable Value extractElement() {
    Value vector = instruction.operand(0);
    List<Integer> lane = ConstantFolding.lane(vector, instruction.operand(1));
    for (int i = 0; i < MAX_CHAIN && !lane.isEmpty(); i++) {
      Instruction insert = match(vector, Opcode.INSERTELEMENT);
      List<Integer> written =
          insert == null ? List.of() : ConstantFolding.lane(vector, insert.operand(2));
      if (insert == null || written.isEmpty()) {
        return i == 0 ? null : builder().extractElement(vector, instruction.operand(1));
      }
      if (written.equals(lane)) {
        return insert.operand(1);
      }
      vector = insert.operand(0);
    }
    return null;
  }
}
