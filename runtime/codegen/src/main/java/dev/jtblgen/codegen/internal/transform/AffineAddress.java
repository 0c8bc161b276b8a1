package dev.jtblgen.codegen.internal.transform;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Types;
import dev.jtblgen.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * An address in a loop that is an invariant plus a multiple of a counter, such as {@code
 * &a[2*i+k]}.
 */
final class AffineAddress {
  private static final int DEEPEST = 6;
  private static final long LARGEST_SCALE = 1 << 15;

  private final InnerLoop loop;
  private final DataLayout layout;
  private final Instruction counter;
  private final Instruction address;

  AffineAddress(InnerLoop loop, DataLayout layout, Instruction counter, Instruction address) {
    this.loop = loop;
    this.layout = layout;
    this.counter = counter;
    this.address = address;
  }

  /** The bytes by which the address grows with the counter; 0 if it does not have that form. */
  long scale() {
    return address.type() instanceof Type.Pointer pointer
            && counter.type().equals(layout.pointerInteger(pointer.addressSpace()))
        ? scaleOf(address, 0)
        : 0;
  }

  private long scaleOf(Value value, int depth) {
    if (value.equals(counter)) {
      return 1;
    }
    if (!(value instanceof Instruction step) || depth > DEEPEST) {
      return 0;
    }
    int at = -1;
    for (int each = 0; each < step.operandCount(); each++) {
      if (!loop.isInvariant(step.operand(each))) {
        if (at >= 0) {
          return 0;
        }
        at = each;
      }
    }
    long factor = at < 0 ? 0 : factorOf(step, at);
    if (factor == 0 || factor > LARGEST_SCALE || factor < -LARGEST_SCALE) {
      return 0;
    }
    long scale = factor * scaleOf(step.operand(at), depth + 1);
    return Math.abs(scale) <= LARGEST_SCALE ? scale : 0;
  }

  /** How much an instruction grows with one operand; 0 if not in proportion. */
  private long factorOf(Instruction step, int at) {
    return switch (step.opcode()) {
      case ADD -> 1;
      case SUB -> at == 0 ? 1 : -1;
      case MUL -> step.operand(1) instanceof Constant.Int factor ? factor.signedLong() : 0;
      case SHL ->
          step.operand(1) instanceof Constant.Int amount && amount.value().bitLength() <= 4
              ? 1L << amount.unsignedLong()
              : 0;
      case GETELEMENTPTR -> at == 0 ? 1 : sizeOfElement(step, at);
      default -> 0;
    };
  }

  private long sizeOfElement(Instruction step, int at) {
    Type type = step.elementType();
    for (int each = 2; each <= at; each++) {
      boolean isField = type instanceof Type.Struct;
      type = Types.member(type, isField ? ((Constant.Int) step.operand(each)).unsignedLong() : 0);
    }
    return layout.allocationSize(type);
  }

  /** The address for one value of the counter, computed before the loop. */
  Value at(Value count) {
    return copy(address, count);
  }

  private Value copy(Value value, Value count) {
    if (value.equals(counter)) {
      return count;
    }
    if (loop.isInvariant(value)) {
      return value;
    }
    Instruction step = (Instruction) value;
    List<Value> operands = new ArrayList<>(step.operands());
    operands.replaceAll(each -> copy(each, count));
    Instruction copy = step.copy(step.type(), operands);
    // The result may lie outside the object.
    copy.setFlags(Set.of());
    return loop.before().insert(copy);
  }

  /** Erases the address, which has no users, and the steps that served only it. */
  void erase() {
    Value value = address;
    while (value instanceof Instruction step && !step.hasUses() && !step.is(Opcode.PHI)) {
      value =
          step.operands().stream().filter(it -> !loop.isInvariant(it)).findFirst().orElseThrow();
      step.erase();
    }
  }
}
