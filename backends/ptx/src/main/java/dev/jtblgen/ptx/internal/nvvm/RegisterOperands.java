package dev.jtblgen.ptx.internal.nvvm;

import dev.jtblgen.ir.Attributes;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Types;
import dev.jtblgen.ir.Value;
import java.util.ArrayList;
import java.util.List;

/**
 * Changes the types of intrinsics to those of PTX's registers. A half, a bfloat or a 32-bit vector
 * becomes an integer of the same size. A vector of wider elements becomes one operand for each
 * lane.
 */
final class RegisterOperands {
  /** No instruction takes a longer vector. */
  private static final int MOST_LANES = 128;

  private RegisterOperands() {}

  static void passAsRegisters(IrModule module) {
    for (IrFunction function : module.functions()) {
      if (function.hasUses() && function.name().startsWith(NvvmCalls.PREFIX)) {
        passAsRegisters(module, function);
      }
    }
  }

  static void passAsRegisters(IrModule module, IrFunction function) {
    Type result = function.signature().result();
    boolean changes = !resultOf(result).equals(result);
    for (Type parameter : function.signature().parameters()) {
      changes |= isNarrow(parameter) || isSplit(parameter);
    }
    List<Instruction> calls = changes ? NvvmCalls.of(function) : List.of();
    if (calls.isEmpty()) {
      return;
    }
    String name = NvvmCalls.name(function);
    NvvmCalls.freeName(function);
    for (Instruction call : calls) {
      IrBuilder builder = IrBuilder.before(call);
      List<Value> arguments = new ArrayList<>();
      for (Value argument : call.arguments()) {
        addRegisters(builder, argument, arguments);
      }
      Instruction made = NvvmCalls.make(module, builder, name, resultOf(result), arguments);
      if (call.hasAttribute("convergent")) {
        made.setAttributes(made.attributes().withFunction(Attributes.of("convergent")));
      }
      call.replaceWith(restore(builder, made, result));
    }
  }

  private static void addRegisters(IrBuilder builder, Value value, List<Value> registers) {
    if (!isSplit(value.type())) {
      registers.add(builder.reinterpret(value, asInteger(value.type())));
      return;
    }
    for (int lane = 0; lane < Types.memberCount(value.type()); lane++) {
      registers.add(builder.extractElement(value, Constant.integer(Type.I32, lane)));
    }
  }

  private static Type resultOf(Type type) {
    if (!(type instanceof Type.Struct || isSplit(type))) {
      return asInteger(type);
    }
    boolean changes = isSplit(type);
    Type[] fields = new Type[(int) Types.memberCount(type)];
    for (int index = 0; index < fields.length; index++) {
      fields[index] = asInteger(Types.member(type, index));
      changes |= isNarrow(Types.member(type, index));
    }
    return changes ? Type.Struct.of(fields) : type;
  }

  /** The value of the type {@code wanted} that a result in registers stands for. */
  private static Value restore(IrBuilder builder, Value result, Type wanted) {
    if (!(result.type() instanceof Type.Struct) || result.type().equals(wanted)) {
      return builder.reinterpret(result, wanted);
    }
    Value whole = new Constant.Poison(wanted);
    for (int index = 0; index < Types.memberCount(wanted); index++) {
      Value member =
          builder.reinterpret(builder.extractValue(result, index), Types.member(wanted, index));
      whole =
          isSplit(wanted)
              ? builder.insertElement(whole, member, Constant.integer(Type.I32, index))
              : builder.insertValue(whole, member, index);
    }
    return whole;
  }

  private static boolean isSplit(Type type) {
    return type instanceof Type.Vector
        && Types.primitiveBits(type.scalar()) >= Integer.SIZE
        && Types.memberCount(type) <= MOST_LANES;
  }

  private static boolean isNarrow(Type type) {
    long bits = Types.primitiveBits(type);
    return type instanceof Type.Vector
        ? bits == Integer.SIZE && !isSplit(type)
        : type instanceof Type.Floating && bits == Short.SIZE;
  }

  private static Type asInteger(Type type) {
    return isNarrow(type) ? new Type.Int((int) Types.primitiveBits(type)) : type;
  }
}
