package dev.jtblgen.codegen.internal.transform;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.ir.Attributes;
import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.Definition;
import dev.jtblgen.ir.Flag;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Parameter;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import dev.jtblgen.ir.analysis.ControlFlow;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Replaces calls in one function with copies of their callees. */
final class CallExpansion {
  private final IrModule module;
  private final IrFunction caller;
  private final DataLayout layout;
  private final boolean marksLifetimes;

  /**
   * The caller's alloca for each alloca and byval parameter of a callee. Two calls from one
   * function never overlap in time, so they share it, and the frame does not grow with their
   * number.
   */
  private final Map<Definition, Instruction> frame = new HashMap<>();

  private List<Instruction> copiedCalls = new ArrayList<>();

  CallExpansion(IrModule module, IrFunction caller, DataLayout layout, boolean marksLifetimes) {
    this.marksLifetimes = marksLifetimes;
    this.module = module;
    this.caller = caller;
    this.layout = layout;
  }

  /** Returns the copies of the direct calls that the callee makes. */
  List<Instruction> expand(Instruction call) {
    copiedCalls = new ArrayList<>();
    InlinedLocations locations = new InlinedLocations(call);
    IrFunction callee = requireNonNull(call.calledFunction());
    Map<Value, Value> copies = new HashMap<>();
    for (Parameter parameter : callee.arguments()) {
      copies.put(parameter, pass(call, parameter));
    }
    for (Instruction original : callee.instructions(Opcode.ALLOCA)) {
      if (Allocas.isInFrame(original)) {
        Instruction copy = frame.get(original);
        if (copy == null) {
          copy = onEntry().insert(original.copy(original.type(), original.operands()));
          copy.setDebugInfo(List.of());
          frame.put(original, copy);
        }
        locations.redeclare(original, copy);
        copies.put(original, copy);
        confine(copy, call, !Lifetimes.hasStart(original));
      }
    }
    if (callee.entry().terminator().is(Opcode.RET)) {
      copyBody(callee.entry(), IrBuilder.before(call), copies, locations);
      Instruction exit = callee.entry().terminator();
      if (exit.operandCount() > 0) {
        call.replaceAllUsesWith(copies.getOrDefault(exit.operand(0), exit.operand(0)));
      }
      call.erase();
    } else {
      expandBlocks(call, ControlFlow.of(callee).reversePostOrder(), copies, locations);
    }
    return copiedCalls;
  }

  /** Adds lifetime markers, so that an alloca of the callee is alive only during the call. */
  private void confine(Instruction alloca, Instruction call, boolean needsStart) {
    if (marksLifetimes) {
      if (needsStart) {
        Lifetimes.mark(module, IrBuilder.before(call), "start", alloca);
      }
      Lifetimes.mark(module, IrBuilder.before(requireNonNull(call.next())), "end", alloca);
    }
  }

  private void expandBlocks(
      Instruction call,
      List<BasicBlock> blocks,
      Map<Value, Value> copies,
      InlinedLocations locations) {
    BasicBlock last = call.block();
    BasicBlock rest = last.splitAt(call, call.name() + ".returned");
    Instruction result = call.type() == Type.VOID ? null : IrBuilder.before(call).phi(call.type());
    copies.put(blocks.get(0), last);
    for (BasicBlock block : blocks.subList(1, blocks.size())) {
      last = last.addBlockAfter(block.name());
      copies.put(block, last);
    }
    for (BasicBlock block : blocks) {
      IrBuilder builder = new IrBuilder((BasicBlock) requireNonNull(copies.get(block)));
      copyBody(block, builder, copies, locations);
      Instruction exit = block.terminator();
      if (!exit.is(Opcode.RET)) {
        Instruction copy = exit.copy(Type.VOID, operands(exit, copies));
        copy.setPosition(locations.move(exit.position()));
        builder.insert(copy);
        continue;
      }
      builder.setPosition(locations.move(exit.position()));
      builder.branch(rest);
      if (result != null) {
        result.addIncoming(operands(exit, copies).get(0), builder.block());
      }
    }
    for (BasicBlock block : blocks) {
      for (Instruction phi : block.phis()) {
        for (Value operand : operands(phi, copies)) {
          ((Instruction) requireNonNull(copies.get(phi))).addOperand(operand);
        }
      }
    }
    if (result != null) {
      call.replaceAllUsesWith(result);
    }
    call.erase();
  }

  /** Copies all but the terminator. Phis are left empty: their operands may come later. */
  private void copyBody(
      BasicBlock block, IrBuilder builder, Map<Value, Value> copies, InlinedLocations locations) {
    for (Instruction original : block.instructions()) {
      boolean isInFrame = original.is(Opcode.ALLOCA) && Allocas.isInFrame(original);
      if (!isInFrame && !original.opcode().isTerminator()) {
        Instruction copy =
            original.copy(
                original.type(), original.is(Opcode.PHI) ? List.of() : operands(original, copies));
        forgetFactsAboutTheCallee(copy);
        copy.setPosition(locations.move(original.position()));
        copies.put(original, builder.insert(copy));
        if (original.calledFunction() != null) {
          copiedCalls.add(copy);
        }
      }
    }
  }

  private static void forgetFactsAboutTheCallee(Instruction copy) {
    if (copy.has(Flag.TAIL) || copy.has(Flag.MUSTTAIL)) {
      Set<Flag> flags = EnumSet.copyOf(copy.flags());
      flags.removeAll(EnumSet.of(Flag.TAIL, Flag.MUSTTAIL));
      copy.setFlags(flags);
    }
    if (copy.metadata().containsKey("noalias")) {
      copy.setMetadata("noalias", null);
    }
  }

  private static List<Value> operands(Instruction original, Map<Value, Value> copies) {
    List<Value> operands = original.operands();
    for (int i = 0; i < operands.size(); i++) {
      operands.set(i, copies.getOrDefault(operands.get(i), operands.get(i)));
    }
    return operands;
  }

  private IrBuilder onEntry() {
    BasicBlock entry = caller.entry();
    return entry.isEmpty() ? new IrBuilder(entry) : IrBuilder.before(entry.first());
  }

  /** The argument, or for {@code byval} the address of a copy of what it points to. */
  private Value pass(Instruction call, Parameter parameter) {
    Value argument = call.operand(parameter.index() + 1);
    Attributes atCall = call.attributes().parameter(parameter.index());
    Attributes attributes = parameter.attributes().has("byval") ? parameter.attributes() : atCall;
    Type type = attributes.type("byval");
    if (type == null) {
      return argument;
    }
    Instruction copy = frame.get(parameter);
    if (copy == null || !copy.elementType().equals(type)) {
      long alignment = Math.max(attributes.alignment(), layout.alignment(type));
      copy = onEntry().alloca(type, alignment, layout.allocaAddressSpace());
      frame.put(parameter, copy);
    }
    confine(copy, call, true);
    IrBuilder builder = IrBuilder.before(call);
    builder.copyInto(module, copy, argument, Math.max(1, attributes.alignment()), layout);
    Type from = argument.type();
    return copy.type().equals(from) ? copy : builder.cast(Opcode.ADDRSPACECAST, copy, from);
  }
}
