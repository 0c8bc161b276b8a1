package dev.jtblgen.codegen.internal.intrinsics;

import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.Flag;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Metadata;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Predicate;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One call that is being expanded: its arguments, checked as they are asked for, and a builder. */
final class IntrinsicCall {
  /** The result of an expansion that gives no value. */
  static final Value NOTHING = new Constant.Undef(Type.VOID);

  final IrBuilder builder;
  final DataLayout layout;

  private final IrModule module;
  private final Instruction call;
  private final List<Value> arguments;

  /** The block that starts with the call, once the expansion has needed a branch. */
  private @Nullable BasicBlock rest;

  IntrinsicCall(IrModule module, DataLayout layout, Instruction call) {
    this.module = module;
    this.layout = layout;
    this.call = call;
    this.arguments = call.arguments();
    this.builder = IrBuilder.before(call);
  }

  Type type() {
    return call.type();
  }

  List<Value> arguments() {
    return arguments;
  }

  Value argument(int index) {
    require(index >= 0 && index < arguments.size());
    return arguments.get(index);
  }

  /** An argument that must have this type. */
  Value argument(int index, Type type) {
    require(argument(index).type().equals(type));
    return argument(index);
  }

  /** An argument that is one integer. */
  Value integer(int index) {
    require(argument(index).type() instanceof Type.Int);
    return argument(index);
  }

  Value pointer(int index) {
    require(argument(index).type() instanceof Type.Pointer);
    return argument(index);
  }

  /** An argument that is a constant from {@code least} to {@code most}. */
  int constant(int index, int least, int most) {
    if (integer(index) instanceof Constant.Int number) {
      BigInteger value = least < 0 ? number.signed() : number.value();
      if (value.bitLength() < Integer.SIZE
          && value.intValue() >= least
          && value.intValue() <= most) {
        return value.intValue();
      }
    }
    throw refuse(
        "argument %d of '%s' must be a constant from %d to %d"
            .formatted(index + 1, call.callee(), least, most));
  }

  /** An argument that is a string of metadata. */
  String text(int index) {
    if (argument(index) instanceof Metadata.Operand operand
        && operand.metadata() instanceof Metadata.Text text) {
      return text.text();
    }
    throw refuse("argument %d of '%s' must be a string".formatted(index + 1, call.callee()));
  }

  /** The alignment that the call states for a pointer argument. */
  long alignment(int index, long otherwise) {
    long stated = call.attributes().parameter(index).alignment();
    return stated == 0 ? otherwise : stated;
  }

  /** The length of a type that must be a vector. */
  int length(Type type) {
    require(type instanceof Type.Vector);
    return ((Type.Vector) type).length();
  }

  /** The width of a type that must be an integer or a vector of integers. */
  int bits(Type type) {
    require(type.scalar() instanceof Type.Int);
    return ((Type.Int) type.scalar()).bits();
  }

  void require(boolean typesFit) {
    if (!typesFit) {
      throw refuse("'" + call.callee() + "' cannot have the type '" + call.signature() + "'");
    }
  }

  IrException refuse(String reason) {
    return new IrException(call.position(), reason);
  }

  IrException unsupported() {
    return refuse("the intrinsic '" + call.callee() + "' is not supported");
  }

  static Constant number(long value) {
    return Constant.Int.of(Type.I32, value);
  }

  /**
   * The lanes of a vector. A splat gives the same value for each lane, and a constant gives
   * constants.
   */
  List<Value> lanes(Value vector) {
    int count = length(vector.type());
    if (vector instanceof Instruction shuffle
        && shuffle.is(Opcode.SHUFFLEVECTOR)
        && Collections.frequency(shuffle.indices(), 0) == count) {
      return Collections.nCopies(count, builder.extractElement(vector, number(0)));
    }
    List<Value> lanes = new ArrayList<>();
    for (int at = 0; at < count; at++) {
      Value known = vector instanceof Constant constant ? Constant.member(constant, at) : null;
      lanes.add(known != null ? known : builder.extractElement(vector, number(at)));
    }
    return lanes;
  }

  /** The lanes of an argument that is a mask of this length. */
  List<Value> mask(int index, int count) {
    return lanes(argument(index, new Type.Vector(count, Type.I1)));
  }

  /** Which lanes are enabled by the mask and the explicit length that end the arguments. */
  List<Value> activeLanes(int count) {
    return below(mask(arguments.size() - 2, count), argument(arguments.size() - 1, Type.I32));
  }

  /** A mask with the lanes from {@code limit} on turned off. */
  List<Value> below(List<Value> mask, Value limit) {
    List<Value> active = new ArrayList<>();
    for (Value lane : mask) {
      int at = active.size();
      Value isBelow =
          limit instanceof Constant.Int known
              ? Constant.Int.of(Type.I1, at < known.unsignedLong() ? 1 : 0)
              : builder.compare(Predicate.UGT, limit, number(at));
      active.add(isBelow.equals(Constant.TRUE) ? lane : select(lane, isBelow, Constant.FALSE));
    }
    return active;
  }

  Value select(Value test, Value ifTrue, Value ifFalse) {
    if (test instanceof Constant.Int known) {
      return known.isOne() ? ifTrue : ifFalse;
    }
    return builder.select(test, ifTrue, ifFalse);
  }

  Value vectorOf(List<Value> lanes) {
    Value vector = new Constant.Poison(new Type.Vector(lanes.size(), lanes.get(0).type()));
    for (int at = 0; at < lanes.size(); at++) {
      vector = builder.insertElement(vector, lanes.get(at), number(at));
    }
    return vector;
  }

  /** Gives an instruction the fast-math flags of the call. */
  Instruction withFlags(Instruction instruction) {
    for (Flag flag : call.flags()) {
      if (flag.isFastMath()) {
        instruction.addFlag(flag);
      }
    }
    return instruction;
  }

  /** Calls an intrinsic whose type is that of its first argument. */
  Instruction intrinsic(String family, Value... operands) {
    return intrinsic(family, operands[0].type(), List.of(operands));
  }

  Instruction intrinsic(String family, Type result, List<Value> operands) {
    Set<String> parts = new LinkedHashSet<>(List.of("llvm." + family, suffix(result)));
    for (Value operand : operands) {
      parts.add(suffix(operand.type()));
    }
    return builder.call(module, String.join(".", parts), result, operands);
  }

  private String suffix(Type type) {
    if (type instanceof Type.Vector vector) {
      return "v" + vector.length() + suffix(vector.element());
    }
    if (type instanceof Type.Floating format) {
      return (format == Type.BFLOAT ? "bf" : "f") + format.bits();
    }
    return type instanceof Type.Pointer pointer ? "p" + pointer.addressSpace() : "i" + bits(type);
  }

  /**
   * Runs {@code body} only if the condition holds, and gives the body's value or else {@code
   * otherwise}.
   */
  Value when(Value condition, Supplier<Value> body, Value otherwise) {
    if (condition instanceof Constant && !(condition instanceof Constant.Expression)) {
      return condition.equals(Constant.TRUE) ? body.get() : otherwise;
    }
    BasicBlock before = openBlock();
    BasicBlock after = before.addBlockAfter("lane.after");
    BasicBlock taken = before.addBlockAfter("lane.active");
    builder.branch(condition, taken, after);
    builder.moveToEnd(taken);
    Value value = body.get();
    BasicBlock last = builder.block();
    builder.branch(after);
    builder.moveToEnd(after);
    if (otherwise.equals(NOTHING)) {
      return NOTHING;
    }
    Instruction joined = builder.phi(otherwise.type());
    joined.addIncoming(value, last);
    joined.addIncoming(otherwise, before);
    return joined;
  }

  /** Moves the builder to the end of a block that has no terminator yet, and returns the block. */
  BasicBlock openBlock() {
    if (rest == null) {
      BasicBlock first = call.block();
      rest = first.splitAt(call, "expanded");
      builder.moveToEnd(first);
    }
    return builder.block();
  }

  void replaceWith(Value result) {
    require(result.type().equals(call.type()));
    if (rest != null) {
      builder.branch(rest);
    }
    call.replaceWith(result);
  }
}
