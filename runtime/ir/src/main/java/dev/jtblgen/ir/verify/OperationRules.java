package dev.jtblgen.ir.verify;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.Definition;
import dev.jtblgen.ir.Flag;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Types;
import dev.jtblgen.ir.Value;
import dev.jtblgen.ir.internal.Syntax;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** The type rules of the operations that may be instructions or constant expressions. */
final class OperationRules {
  private final DataLayout layout;
  private final Definition owner;
  private final Opcode opcode;
  private final Type type;
  private final List<? extends Value> operands;

  OperationRules(
      DataLayout layout,
      Definition owner,
      Opcode opcode,
      Type type,
      List<? extends Value> operands) {
    this.layout = layout;
    this.owner = owner;
    this.opcode = opcode;
    this.type = type;
    this.operands = operands;
  }

  void check(Set<Flag> flags, Type elementType) {
    if (!flags.isEmpty()) {
      // In a fixed order, so that the message is the same on every run.
      for (Flag flag : EnumSet.copyOf(flags)) {
        if (!allows(flag)) {
          throw fault("cannot have the flag '" + Syntax.keyword(flag) + "' here");
        }
      }
    }
    switch (opcode) {
      case ICMP, FCMP -> comparison();
      case SELECT -> select();
      case GETELEMENTPTR -> address(elementType);
      case EXTRACTELEMENT, INSERTELEMENT -> lane();
      default -> {
        if (opcode.isCast()) {
          cast();
        } else if (opcode.isBinary() || opcode == Opcode.FNEG) {
          arithmetic();
        }
      }
    }
  }

  private boolean allows(Flag flag) {
    if (flag.isFastMath()) {
      return switch (opcode) {
        case FCMP, FPTRUNC, FPEXT -> true;
        case PHI, SELECT, CALL -> holdsFloats(type);
        default -> opcode.isFloatingArithmetic();
      };
    }
    return switch (opcode) {
      case ADD, SUB, MUL, SHL, TRUNC -> flag == Flag.NUW || flag == Flag.NSW;
      case UDIV, SDIV, LSHR, ASHR -> flag == Flag.EXACT;
      case OR -> flag == Flag.DISJOINT;
      case ZEXT, UITOFP -> flag == Flag.NNEG;
      case ICMP -> flag == Flag.SAMESIGN;
      case GETELEMENTPTR -> flag == Flag.INBOUNDS || flag == Flag.NUSW || flag == Flag.NUW;
      case LOAD, STORE, ATOMICRMW -> flag == Flag.VOLATILE;
      case CMPXCHG -> flag == Flag.VOLATILE || flag == Flag.WEAK;
      case CALL -> flag == Flag.TAIL || flag == Flag.MUSTTAIL || flag == Flag.NOTAIL;
      case ALLOCA -> flag == Flag.INALLOCA;
      case LANDINGPAD -> flag == Flag.CLEANUP;
      default -> false;
    };
  }

  private static boolean holdsFloats(Type type) {
    return Types.isAggregate(type)
        ? Types.memberCount(type) > 0 && holdsFloats(Types.member(type, 0))
        : type.scalar() instanceof Type.Floating;
  }

  IrException fault(String reason) {
    return Verifier.fault(owner, "'" + opcode.keyword() + "' " + reason);
  }

  void count(int expected) {
    if (operands.size() != expected) {
      throw fault("needs " + expected + " operands, not " + operands.size());
    }
  }

  Type operand(int index) {
    if (index >= operands.size()) {
      throw fault("has too few operands");
    }
    return operands.get(index).type();
  }

  /** Fails, naming what was needed and the type that was found. */
  void need(boolean condition, String what, Type found) {
    if (!condition) {
      throw fault("needs " + what + ", not '" + found + "'");
    }
  }

  void same(Type expected, Type found) {
    if (!expected.equals(found)) {
      throw fault("needs '" + expected + "' here, not '" + found + "'");
    }
  }

  private void arithmetic() {
    count(opcode == Opcode.FNEG ? 1 : 2);
    boolean floating = opcode.isFloatingArithmetic();
    need(
        floating ? type.scalar() instanceof Type.Floating : type.scalar() instanceof Type.Int,
        floating ? "floating-point operands" : "integer operands",
        type);
    for (int i = 0; i < operands.size(); i++) {
      same(type, operand(i));
    }
  }

  private void comparison() {
    count(2);
    Type scalar = operand(0).scalar();
    if (opcode == Opcode.FCMP) {
      need(scalar instanceof Type.Floating, "floating-point operands", operand(0));
    } else {
      need(
          scalar instanceof Type.Int || scalar instanceof Type.Pointer,
          "integers or pointers",
          operand(0));
    }
    same(operand(0), operand(1));
    same(Types.withScalar(operand(0), Type.I1), type);
  }

  private void select() {
    count(3);
    if (!operand(0).equals(Type.I1)) {
      same(Types.withScalar(type, Type.I1), operand(0));
    }
    need(!(type instanceof Type.Special), "values", type);
    same(type, operand(1));
    same(type, operand(2));
  }

  private void lane() {
    boolean inserts = opcode == Opcode.INSERTELEMENT;
    count(inserts ? 3 : 2);
    need(operand(0) instanceof Type.Vector, "a vector", operand(0));
    Type index = operand(inserts ? 2 : 1);
    need(index instanceof Type.Int, "an integer index", index);
    same(operand(0).scalar(), inserts ? operand(1) : type);
    if (inserts) {
      same(operand(0), type);
    }
  }

  private void address(Type elementType) {
    need(operand(0).scalar() instanceof Type.Pointer, "a pointer", operand(0));
    need(operands.size() == 1 || layout.isSized(elementType), "a type with a size", elementType);
    same(Types.addressType(operands), type);
    Type reached = elementType;
    for (int i = 1; i < operands.size(); i++) {
      Type index = operand(i);
      need(index.scalar() instanceof Type.Int, "integer indices", index);
      if (index instanceof Type.Vector) {
        same(Types.withScalar(type, index.scalar()), index);
      }
      if (i > 1) {
        reached = step(reached, operands.get(i));
      }
    }
  }

  private Type step(Type outer, Value index) {
    if (outer instanceof Type.Array || outer instanceof Type.Vector) {
      return Types.member(outer, 0);
    }
    if (!(outer instanceof Type.Struct)) {
      throw fault("cannot index into '" + outer + "'");
    }
    Value field =
        index instanceof Constant lanes && index.type() instanceof Type.Vector
            ? Constant.member(lanes, 0)
            : index;
    if (!(field instanceof Constant.Int number && number.type().equals(Type.I32))) {
      throw fault("needs a constant i32 to choose a field of '" + outer + "'");
    }
    if (number.unsignedLong() >= Types.memberCount(outer)) {
      throw fault("names field " + number.signedLong() + ", which '" + outer + "' lacks");
    }
    return Types.member(outer, number.unsignedLong());
  }

  private void cast() {
    count(1);
    Type source = operand(0);
    Type from = source.scalar();
    Type to = type.scalar();
    boolean integers = from instanceof Type.Int && to instanceof Type.Int;
    boolean floats = from instanceof Type.Floating && to instanceof Type.Floating;
    boolean pointers = from instanceof Type.Pointer && to instanceof Type.Pointer;
    long growth = Types.primitiveBits(type) - Types.primitiveBits(source);
    boolean valid =
        switch (opcode) {
          case TRUNC -> integers && growth < 0;
          case ZEXT, SEXT -> integers && growth > 0;
          case FPTRUNC -> floats && growth < 0;
          case FPEXT -> floats && growth > 0;
          case FPTOUI, FPTOSI -> from instanceof Type.Floating && to instanceof Type.Int;
          case UITOFP, SITOFP -> from instanceof Type.Int && to instanceof Type.Floating;
          case PTRTOINT, PTRTOADDR -> from instanceof Type.Pointer && to instanceof Type.Int;
          case INTTOPTR -> from instanceof Type.Int && to instanceof Type.Pointer;
          case ADDRSPACECAST -> pointers && !from.equals(to);
          default ->
              pointers
                  ? from.equals(to) && lanes(source) == lanes(type)
                  : growth == 0 && Types.primitiveBits(type) > 0;
        };
    if (!valid || (opcode != Opcode.BITCAST && !Types.withScalar(source, to).equals(type))) {
      throw fault("cannot convert '" + source + "' to '" + type + "'");
    }
  }

  private static int lanes(Type type) {
    return type instanceof Type.Vector vector ? vector.length() : 1;
  }
}
