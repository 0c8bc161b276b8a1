package dev.jtblgen.codegen.internal.transform;

import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Turns the constant expressions among operands into instructions, inside aggregates too. */
public final class ConstantExpressions {
  private ConstantExpressions() {}

  /** Returns whether there were any. */
  public static boolean lower(IrFunction function) {
    boolean changed = false;
    for (Instruction user : function.referrers()) {
      if (usesExpression(user)) {
        lower(user);
        changed = true;
      }
    }
    return changed;
  }

  private static boolean usesExpression(Instruction user) {
    for (int i = 0; i < user.operandCount(); i++) {
      if (holdsExpression(user.operand(i))) {
        return true;
      }
    }
    return false;
  }

  private static void lower(Instruction user) {
    // The entries of a phi for one predecessor must stay equal.
    Map<BasicBlock, Value> onEdge = user.is(Opcode.PHI) ? new HashMap<>() : Map.of();
    for (int i = 0; i < user.operandCount(); i++) {
      if (!(user.operand(i) instanceof Constant constant && holdsExpression(constant))) {
        continue;
      }
      if (user.is(Opcode.PHI)) {
        BasicBlock from = user.incomingBlock(i / 2);
        Value value = onEdge.get(from);
        if (value == null) {
          IrBuilder builder = IrBuilder.before(from.terminator());
          builder.setPosition(user.position());
          value = build(constant, builder);
          onEdge.put(from, value);
        }
        user.setOperand(i, value);
      } else {
        user.setOperand(i, build(constant, IrBuilder.before(user)));
      }
    }
  }

  private static boolean holdsExpression(Value constant) {
    if (constant instanceof Constant.Aggregate aggregate) {
      for (Constant element : aggregate.elements()) {
        if (holdsExpression(element)) {
          return true;
        }
      }
    }
    return constant instanceof Constant.Expression;
  }

  private static Value build(Constant constant, IrBuilder builder) {
    if (constant instanceof Constant.Expression expression) {
      Constant first = expression.operands().get(0);
      // Left over from typed pointers, and it would make a direct call indirect.
      if (expression.opcode() == Opcode.BITCAST && first.type().equals(expression.type())) {
        return build(first, builder);
      }
      Instruction instruction = toInstruction(expression);
      for (int i = 0; i < instruction.operandCount(); i++) {
        instruction.setOperand(i, build(expression.operands().get(i), builder));
      }
      return builder.insert(instruction);
    }
    return constant instanceof Constant.Aggregate aggregate && holdsExpression(aggregate)
        ? assemble(aggregate, builder)
        : constant;
  }

  private static Value assemble(Constant.Aggregate aggregate, IrBuilder builder) {
    List<Constant> plain = new ArrayList<>();
    for (Constant element : aggregate.elements()) {
      plain.add(holdsExpression(element) ? new Constant.Undef(element.type()) : element);
    }
    Value whole = new Constant.Aggregate(aggregate.type(), plain);
    for (int i = 0; i < plain.size(); i++) {
      Constant element = aggregate.elements().get(i);
      if (holdsExpression(element)) {
        Value member = build(element, builder);
        whole =
            aggregate.type() instanceof Type.Vector
                ? builder.insertElement(whole, member, Constant.Int.of(Type.I32, i))
                : builder.insertValue(whole, member, i);
      }
    }
    return whole;
  }

  /** An instruction that computes the same value, not yet in any block. */
  public static Instruction toInstruction(Constant.Expression expression) {
    Instruction instruction =
        new Instruction(expression.opcode(), expression.type(), expression.operands());
    instruction.setFlags(expression.flags());
    instruction.setElementType(expression.elementType());
    if (expression.predicate() != null) {
      instruction.setPredicate(expression.predicate());
    }
    return instruction;
  }
}
