package dev.jtblgen.ir.verify;

import dev.jtblgen.ir.AtomicOperation;
import dev.jtblgen.ir.Atomicity;
import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.InlineAsm;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Types;
import dev.jtblgen.ir.Value;
import dev.jtblgen.ir.internal.Syntax;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The type rules of one instruction. */
final class InstructionRules {
  private final Instruction instruction;
  private final Type type;
  private final DataLayout layout;
  private final OperationRules rules;

  InstructionRules(Instruction instruction, DataLayout layout) {
    this.instruction = instruction;
    this.type = instruction.type();
    this.layout = layout;
    this.rules =
        new OperationRules(layout, instruction, instruction.opcode(), type, instruction.operands());
  }

  void check() {
    rules.check(instruction.flags(), instruction.elementType());
    if (Long.bitCount(instruction.alignment()) > 1) {
      throw rules.fault("needs an alignment that is a power of two");
    }
    switch (instruction.opcode()) {
      case RET ->
          rules.same(
              instruction.block().function().signature().result(),
              instruction.operandCount() == 0 ? Type.VOID : rules.operand(0));
      case BR -> branch();
      case SWITCH -> cases();
      case INDIRECTBR, VA_ARG -> pointer(0);
      case CALL, INVOKE -> call();
      case CALLBR -> {
        if (!(instruction.callee() instanceof InlineAsm)) {
          throw rules.fault("needs inline assembly");
        }
        call();
      }
      case PHI -> phi();
      case SHUFFLEVECTOR -> shuffle();
      case EXTRACTVALUE, INSERTVALUE -> member();
      case ALLOCA -> {
        rules.need(rules.operand(0) instanceof Type.Int, "an integer count", rules.operand(0));
        sized(instruction.elementType());
      }
      case LOAD, STORE, CMPXCHG, ATOMICRMW -> access();
      case FENCE -> ordering(Atomicity.Ordering.ACQUIRE, Atomicity.Ordering.NOT_ATOMIC);
      case FREEZE -> {
        rules.need(!(type instanceof Type.Special), "a value", type);
        rules.same(type, rules.operand(0));
      }
      case LANDINGPAD, RESUME -> {
        if (instruction.block().function().personality() == null) {
          throw rules.fault("needs a function with a personality");
        }
      }
      default -> {}
    }
  }

  private void pointer(int index) {
    rules.need(rules.operand(index) instanceof Type.Pointer, "a pointer", rules.operand(index));
  }

  private void sized(Type held) {
    rules.need(layout.isSized(held), "a type with a size", held);
  }

  private void label(int index) {
    Type found = rules.operand(index);
    rules.need(instruction.operand(index) instanceof BasicBlock, "a label", found);
  }

  private void branch() {
    if (instruction.operandCount() == 1) {
      label(0);
      return;
    }
    rules.count(3);
    rules.same(Type.I1, rules.operand(0));
    label(1);
    label(2);
  }

  private void cases() {
    rules.need(rules.operand(0) instanceof Type.Int, "an integer", rules.operand(0));
    label(1);
    Set<Constant.Int> seen = new HashSet<>();
    for (int i = 2; i < instruction.operandCount(); i += 2) {
      rules.same(rules.operand(0), rules.operand(i));
      if (!(instruction.operand(i) instanceof Constant.Int value)) {
        throw rules.fault("needs a number for each case");
      }
      if (!seen.add(value)) {
        throw rules.fault("has the case " + value.signed() + " twice");
      }
      label(i + 1);
    }
  }

  private void phi() {
    rules.need(!(type instanceof Type.Special), "values", type);
    for (int i = 0; i < instruction.operandCount(); i += 2) {
      rules.same(type, rules.operand(i));
      label(i + 1);
    }
  }

  private void shuffle() {
    Type source = rules.operand(0);
    rules.need(source instanceof Type.Vector, "vectors", source);
    rules.same(source, rules.operand(1));
    rules.same(new Type.Vector(instruction.indices().size(), source.scalar()), type);
    for (int lane : instruction.indices()) {
      if (lane < -1 || lane >= 2 * Types.memberCount(source)) {
        throw rules.fault("picks lane " + lane + " of " + 2 * Types.memberCount(source));
      }
    }
  }

  private void member() {
    Type member = Types.memberAt(rules.operand(0), instruction.indices());
    if (member == null || instruction.indices().isEmpty()) {
      throw rules.fault("names no member of '" + rules.operand(0) + "'");
    }
    rules.same(member, instruction.is(Opcode.INSERTVALUE) ? rules.operand(1) : type);
  }

  private void access() {
    rules.count(instruction.is(Opcode.LOAD) ? 1 : instruction.is(Opcode.CMPXCHG) ? 3 : 2);
    pointer(instruction.pointerIndex());
    Type held = instruction.accessType();
    sized(held);
    if (instruction.is(Opcode.CMPXCHG) || instruction.is(Opcode.ATOMICRMW)) {
      update(held);
    } else if (!instruction.atomicity().isAtomic()) {
      return;
    } else {
      boolean load = instruction.is(Opcode.LOAD);
      ordering(Atomicity.Ordering.UNORDERED, Atomicity.Ordering.ACQ_REL);
      ordering(
          Atomicity.Ordering.UNORDERED,
          load ? Atomicity.Ordering.RELEASE : Atomicity.Ordering.ACQUIRE);
      if (instruction.alignment() == 0) {
        throw rules.fault("needs an alignment when it is atomic");
      }
    }
    long bits = Types.isAggregate(held) ? 0 : layout.sizeInBits(held);
    rules.need(bits >= 8 && Long.bitCount(bits) == 1, "a power of two of bytes to be atomic", held);
  }

  private void update(Type held) {
    ordering(Atomicity.Ordering.MONOTONIC, Atomicity.Ordering.NOT_ATOMIC);
    boolean integer = held instanceof Type.Int;
    if (instruction.is(Opcode.CMPXCHG)) {
      rules.need(integer || held instanceof Type.Pointer, "an integer or a pointer", held);
      rules.same(held, rules.operand(2));
      Atomicity.Ordering failure = instruction.atomicity().failureOrdering();
      if (failure != Atomicity.Ordering.MONOTONIC
          && failure != Atomicity.Ordering.ACQUIRE
          && failure != Atomicity.Ordering.SEQ_CST) {
        throw rules.fault("cannot be '" + Syntax.keyword(failure) + "' on failure");
      }
    } else if (instruction.atomicOperation().isFloating()) {
      rules.need(held.scalar() instanceof Type.Floating, "a floating-point value", held);
    } else if (instruction.atomicOperation() == AtomicOperation.XCHG) {
      rules.need(held.equals(held.scalar()), "a scalar", held);
    } else {
      rules.need(integer, "an integer", held);
    }
  }

  private void ordering(Atomicity.Ordering weakest, Atomicity.Ordering forbidden) {
    Atomicity.Ordering ordering = instruction.atomicity().ordering();
    if (ordering.compareTo(weakest) < 0 || ordering == forbidden) {
      throw rules.fault("cannot be '" + Syntax.keyword(ordering) + "'");
    }
  }

  private void call() {
    pointer(0);
    rules.need(
        instruction.elementType() instanceof Type.Function,
        "a signature",
        instruction.elementType());
    Type.Function signature = instruction.signature();
    rules.same(signature.result(), type);
    List<Value> arguments = instruction.arguments();
    int fixed = signature.parameters().size();
    if (signature.variadic() ? arguments.size() < fixed : arguments.size() != fixed) {
      throw rules.fault("passes " + arguments.size() + " arguments to '" + signature + "'");
    }
    IrFunction callee = instruction.calledFunction();
    boolean intrinsic = callee != null && callee.isIntrinsic();
    for (int i = 0; i < arguments.size(); i++) {
      Type passed = arguments.get(i).type();
      rules.need(intrinsic || !(passed instanceof Type.Special), "values as arguments", passed);
      if (i < fixed) {
        rules.same(signature.parameters().get(i), passed);
      }
    }
    AttributeRules.check(layout, instruction, instruction.attributes(), type, arguments);
    if (callee != null && intrinsic) {
      IntrinsicRules.check(instruction, callee);
    } else if (instruction.callee() instanceof InlineAsm assembly) {
      constraints(assembly.constraints(), arguments.size());
    }
  }

  private void constraints(String constraints, int arguments) {
    int inputs = 0;
    int outputs = 0;
    int labels = 0;
    for (String constraint : constraints.split(",", -1)) {
      if (constraint.startsWith("!")) {
        labels++;
      } else if (constraint.startsWith("=") && !constraint.contains("*")) {
        outputs++;
      } else if (!constraint.isEmpty() && !constraint.startsWith("~")) {
        inputs++;
      }
    }
    if (labels
        != (instruction.is(Opcode.CALLBR) ? instruction.block().successors().size() - 1 : 0)) {
      throw rules.fault("of inline assembly needs one constraint '!i' for each label");
    }
    long results =
        type instanceof Type.Struct ? Types.memberCount(type) : type == Type.VOID ? 0 : 1;
    if (inputs != arguments || outputs != results) {
      throw rules.fault(
          "of inline assembly has %d arguments and %d results, but its constraints have %d and %d"
              .formatted(arguments, results, inputs, outputs));
    }
  }
}
