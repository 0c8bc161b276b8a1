package dev.jtblgen.iss.internal.translate;

import static dev.jtblgen.mc.ValueType.I32;
import static dev.jtblgen.mc.ValueType.I64;
import static org.objectweb.asm.Opcodes.I2L;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IAND;
import static org.objectweb.asm.Opcodes.ICONST_1;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFGE;
import static org.objectweb.asm.Opcodes.IFGT;
import static org.objectweb.asm.Opcodes.IFLE;
import static org.objectweb.asm.Opcodes.IFLT;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.IF_ICMPEQ;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.IMUL;
import static org.objectweb.asm.Opcodes.INEG;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.IOR;
import static org.objectweb.asm.Opcodes.ISHL;
import static org.objectweb.asm.Opcodes.ISHR;
import static org.objectweb.asm.Opcodes.ISUB;
import static org.objectweb.asm.Opcodes.IUSHR;
import static org.objectweb.asm.Opcodes.IXOR;
import static org.objectweb.asm.Opcodes.LCMP;
import static org.objectweb.asm.Opcodes.LCONST_0;
import static org.objectweb.asm.Opcodes.LMUL;
import static org.objectweb.asm.Opcodes.LNEG;
import static org.objectweb.asm.Opcodes.LSUB;

import dev.jtblgen.iss.internal.value.Bits;
import dev.jtblgen.iss.internal.value.Kernel;
import dev.jtblgen.iss.internal.value.Kernels;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.behaviour.Term;
import dev.jtblgen.mc.select.Condition;
import dev.jtblgen.mc.select.Operation;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;

/**
 * Writes the code that pushes a term. The common operations are inline and have no branch, so that
 * the JVM never compiles a region again because a value changed. The others call their kernel.
 */
final class TermWriter {
  private final Bytecode out;
  private final Constants constants;
  private final Variables variables;
  private final AccessWriter accesses;

  TermWriter(Bytecode out, Constants constants, Variables variables, AccessWriter accesses) {
    this.out = out;
    this.constants = constants;
    this.variables = variables;
    this.accesses = accesses;
  }

  void push(Term term) {
    if (term instanceof Term.Constant constant) {
      out.push(constant.value().bits().longValue(), term.type());
    } else if (term instanceof Term.Read read) {
      variables.read(read.cell());
    } else if (term instanceof Term.Local local) {
      variables.access(ILOAD, local);
    } else if (term instanceof Term.Load load) {
      accesses.load(load.space(), load.type(), load.address().type(), () -> push(load.address()));
    } else if (term instanceof Term.Apply apply) {
      if (!Kernels.isOnIntegers(apply) || !inline(apply)) {
        callKernel(apply);
      }
    } else {
      throw new IllegalArgumentException("a running program has no " + term);
    }
  }

  /** Jumps if the truth of a term is {@code sense}. */
  void branch(Term term, boolean sense, Label target) {
    Condition condition = integerCondition(term);
    if (condition == null) {
      push(term);
      if (Bytecode.isLong(term.type())) {
        out.emit(LCONST_0, LCMP);
      }
      out.visitJumpInsn(sense ? IFNE : IFEQ, target);
      return;
    }
    List<Term> operands = ((Term.Apply) term).operands();
    ValueType type = operands.get(0).type();
    for (Term operand : operands.subList(0, 2)) {
      push(operand);
      if (condition.isSigned()) {
        out.spreadSign(type.bits(), type);
      } else if (isOrder(condition) && type.bits() == Bytecode.room(type)) {
        out.operate(IADD, 1L << (type.bits() - 1), type);
      }
    }
    int test = test(sense ? condition : condition.inverse(false));
    if (Bytecode.isLong(type)) {
      out.emit(LCMP);
    }
    out.visitJumpInsn(Bytecode.isLong(type) ? test : test - IFEQ + IF_ICMPEQ, target);
  }

  /** The condition of a comparison of integers whose outcome is not always the same. */
  private static @Nullable Condition integerCondition(Term term) {
    Condition condition =
        term instanceof Term.Apply apply
                && apply.operation() == Operation.SETCC
                && Kernels.isOnIntegers(apply)
            ? Kernels.condition(apply)
            : null;
    return condition == Condition.SETO || condition == Condition.SETUO ? null : condition;
  }

  private static boolean isOrder(Condition condition) {
    return condition.holdsFor(-1) != condition.holdsFor(1);
  }

  private static int test(Condition condition) {
    boolean ifEqual = condition.holdsFor(0);
    if (!isOrder(condition)) {
      return ifEqual ? IFEQ : IFNE;
    }
    return condition.holdsFor(-1) ? (ifEqual ? IFLE : IFLT) : (ifEqual ? IFGE : IFGT);
  }

  private void callKernel(Term.Apply apply) {
    constants.push(out, Kernels.of(apply), Kernel.class);
    for (int index = 0; index < 3; index++) {
      if (index < apply.operands().size()) {
        push(apply.operands().get(index));
        out.toLong(apply.operands().get(index).type());
      } else {
        out.emit(LCONST_0);
      }
    }
    out.call(INVOKEINTERFACE, Kernel.class, "apply", "(JJJ)J");
    out.fromLong(apply.type());
  }

  /** Writes nothing and returns false if the operation has no inline form. */
  private boolean inline(Term.Apply apply) {
    return switch (apply.operation()) {
      case ADD -> binary(IADD, apply, true);
      case SUB -> binary(ISUB, apply, true);
      case MUL -> binary(IMUL, apply, true);
      case AND -> binary(IAND, apply, false);
      case OR -> binary(IOR, apply, false);
      case XOR -> binary(IXOR, apply, false);
      case SHL -> shift(ISHL, apply);
      case SRL -> shift(IUSHR, apply);
      case SRA -> shift(ISHR, apply);
      case MULHS -> productHigh(apply, true);
      case MULHU -> productHigh(apply, false);
      case ANY_EXTEND, BITCAST, TRUNCATE, ZERO_EXTEND -> convert(apply);
      case SIGN_EXTEND -> extendSign(apply, apply.operands().get(0).type());
      case SIGN_EXTEND_INREG ->
          apply.operands().get(1) instanceof Term.Constant narrow
              && extendSign(apply, narrow.type());
      case SELECT -> select(apply);
      case SETCC -> compare(apply);
      default -> false;
    };
  }

  private boolean binary(int opcode, Term.Apply apply, boolean mayCarry) {
    apply.operands().forEach(this::push);
    out.operate(opcode, apply.type());
    if (mayCarry) {
      out.cut(apply.type());
    }
    return true;
  }

  private boolean shift(int opcode, Term.Apply apply) {
    ValueType type = apply.type();
    Term amount = apply.operands().get(1);
    if (Long.compareUnsigned(greatest(amount), Bytecode.room(type)) >= 0) {
      return false;
    }
    push(apply.operands().get(0));
    if (opcode == ISHR) {
      out.spreadSign(type.bits(), type);
    }
    if (amount instanceof Term.Constant) {
      out.push((int) greatest(amount));
    } else {
      push(amount);
      out.convert(amount.type(), I32);
    }
    out.operate(opcode, type);
    if (opcode != IUSHR) {
      out.cut(type);
    }
    return true;
  }

  /** An unsigned number that a term never exceeds. */
  private static long greatest(Term term) {
    long bound = Bits.mask(term.type().bits());
    if (term instanceof Term.Constant constant) {
      return constant.value().bits().longValue();
    } else if (term instanceof Term.Apply apply
        && (apply.operation() == Operation.AND || apply.operation() == Operation.ZERO_EXTEND)
        && !term.type().isVector()) {
      for (Term operand : apply.operands()) {
        long other = greatest(operand);
        bound = Long.compareUnsigned(other, bound) < 0 ? other : bound;
      }
    }
    return bound;
  }

  private boolean productHigh(Term.Apply apply, boolean isSigned) {
    ValueType type = apply.type();
    if (Bytecode.isLong(type)) {
      return false;
    }
    pushAsLongs(apply, isSigned);
    out.emit(LMUL);
    out.shift(IUSHR, type.bits(), I64);
    out.convert(I64, type);
    return true;
  }

  private void pushAsLongs(Term.Apply apply, boolean isSigned) {
    for (Term operand : apply.operands().subList(0, 2)) {
      push(operand);
      if (isSigned) {
        out.toSignedLong(operand.type());
      } else {
        out.toLong(operand.type());
      }
    }
  }

  private boolean convert(Term.Apply apply) {
    Term operand = apply.operands().get(0);
    push(operand);
    out.convert(operand.type(), apply.type());
    return true;
  }

  private boolean extendSign(Term.Apply apply, ValueType narrow) {
    Term operand = apply.operands().get(0);
    push(operand);
    out.spreadSign(narrow.bits(), operand.type());
    if (Bytecode.isLong(apply.type()) && !Bytecode.isLong(operand.type())) {
      out.emit(I2L);
    }
    out.cut(apply.type());
    return true;
  }

  /** Computes {@code ((ifSet ^ ifClear) & -condition) ^ ifClear}. */
  private boolean select(Term.Apply apply) {
    ValueType type = apply.type();
    Term condition = apply.operands().get(0);
    if (condition.type().bits() != 1) {
      return false;
    }
    push(condition);
    out.convert(condition.type(), type);
    out.operate(INEG, type);
    push(apply.operands().get(1));
    push(apply.operands().get(2));
    out.duplicate(type);
    int ifClear = variables.spill(type);
    out.operate(IXOR, type);
    out.operate(IAND, type);
    out.variable(ILOAD, type, ifClear);
    out.operate(IXOR, type);
    return true;
  }

  /** Takes the outcome from the sign of a difference that cannot overflow. */
  private boolean compare(Term.Apply apply) {
    Condition condition = integerCondition(apply);
    ValueType type = apply.operands().get(0).type();
    if (condition == null || (isOrder(condition) && type.bits() == Long.SIZE)) {
      return false;
    }
    ValueType difference = isOrder(condition) ? I64 : type;
    if (isOrder(condition)) {
      pushAsLongs(apply, condition.isSigned());
      out.emit(LSUB);
      if (condition.holdsFor(1) != condition.holdsFor(0)) {
        out.emit(LNEG);
      }
    } else {
      apply.operands().subList(0, 2).forEach(this::push);
      out.operate(IXOR, type);
      out.duplicate(type);
      out.operate(INEG, type);
      out.operate(IOR, type);
    }
    out.shift(IUSHR, Bytecode.room(difference) - 1, difference);
    out.convert(difference, I32);
    if (condition.holdsFor(0)) {
      out.emit(ICONST_1, IXOR);
    }
    out.convert(ValueType.I1, apply.type());
    return true;
  }
}
