package dev.jtblgen.codegen.internal.transform;

import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Predicate;
import dev.jtblgen.ir.Type;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.Condition;
import dev.jtblgen.mc.select.Operation;
import org.jspecify.annotations.Nullable;

/** Maps an IR instruction to the generic operation that it computes. */
public final class GenericOperations {
  private GenericOperations() {}

  /** Null unless the opcode is arithmetic, a comparison or a conversion of numbers. */
  public static @Nullable Operation of(Opcode opcode) {
    return switch (opcode) {
      case ADD -> Operation.ADD;
      case SUB -> Operation.SUB;
      case MUL -> Operation.MUL;
      case UDIV -> Operation.UDIV;
      case SDIV -> Operation.SDIV;
      case UREM -> Operation.UREM;
      case SREM -> Operation.SREM;
      case SHL -> Operation.SHL;
      case LSHR -> Operation.SRL;
      case ASHR -> Operation.SRA;
      case AND -> Operation.AND;
      case OR -> Operation.OR;
      case XOR -> Operation.XOR;
      case FNEG -> Operation.FNEG;
      case FADD -> Operation.FADD;
      case FSUB -> Operation.FSUB;
      case FMUL -> Operation.FMUL;
      case FDIV -> Operation.FDIV;
      case FREM -> Operation.FREM;
      case TRUNC -> Operation.TRUNCATE;
      case ZEXT -> Operation.ZERO_EXTEND;
      case SEXT -> Operation.SIGN_EXTEND;
      case FPTRUNC -> Operation.FP_ROUND;
      case FPEXT -> Operation.FP_EXTEND;
      case FPTOUI -> Operation.FP_TO_UINT;
      case FPTOSI -> Operation.FP_TO_SINT;
      case UITOFP -> Operation.UINT_TO_FP;
      case SITOFP -> Operation.SINT_TO_FP;
      case ICMP, FCMP -> Operation.SETCC;
      default -> null;
    };
  }

  /** Null for the two predicates that ignore their operands. */
  public static @Nullable Condition of(Predicate predicate) {
    return switch (predicate) {
      case FCMP_FALSE, FCMP_TRUE -> null;
      case FCMP_OEQ -> Condition.SETOEQ;
      case FCMP_OGT -> Condition.SETOGT;
      case FCMP_OGE -> Condition.SETOGE;
      case FCMP_OLT -> Condition.SETOLT;
      case FCMP_OLE -> Condition.SETOLE;
      case FCMP_ONE -> Condition.SETONE;
      case FCMP_ORD -> Condition.SETO;
      case FCMP_UNO -> Condition.SETUO;
      case FCMP_UEQ -> Condition.SETUEQ;
      case FCMP_UNE -> Condition.SETUNE;
      case FCMP_UGT, UGT -> Condition.SETUGT;
      case FCMP_UGE, UGE -> Condition.SETUGE;
      case FCMP_ULT, ULT -> Condition.SETULT;
      case FCMP_ULE, ULE -> Condition.SETULE;
      case EQ -> Condition.SETEQ;
      case NE -> Condition.SETNE;
      case SGT -> Condition.SETGT;
      case SGE -> Condition.SETGE;
      case SLT -> Condition.SETLT;
      case SLE -> Condition.SETLE;
    };
  }

  /** Null unless the type is an integer, or a float of at most 64 bits. */
  static @Nullable ValueType of(Type type) {
    if (type instanceof Type.Int integer) {
      return ValueType.integer(integer.bits());
    }
    if (type == Type.FLOAT || type == Type.DOUBLE) {
      return type == Type.FLOAT ? ValueType.F32 : ValueType.F64;
    }
    return type == Type.HALF ? ValueType.F16 : type == Type.BFLOAT ? ValueType.named("bf16") : null;
  }

  static boolean isCommutative(Opcode opcode) {
    Operation operation = of(opcode);
    return operation != null && operation.isCommutative();
  }
}
