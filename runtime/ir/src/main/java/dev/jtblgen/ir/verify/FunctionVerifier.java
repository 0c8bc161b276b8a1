package dev.jtblgen.ir.verify;

import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.Definition;
import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Parameter;
import dev.jtblgen.ir.Position;
import dev.jtblgen.ir.Value;
import dev.jtblgen.ir.analysis.ControlFlow;
import dev.jtblgen.ir.internal.analysis.Dominators;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Checks the blocks of one function, and that each value is defined before it is used. */
final class FunctionVerifier {
  private static final int FEW_EDGES = 4;

  private final Verifier module;
  private final IrFunction function;
  private final DataLayout layout;

  FunctionVerifier(Verifier module, IrFunction function, DataLayout layout) {
    this.module = module;
    this.function = function;
    this.layout = layout;
  }

  void verify() {
    List<BasicBlock> blocks = function.blocks();
    for (BasicBlock block : blocks) {
      shape(block);
    }
    Dominators dominators = Dominators.of(ControlFlow.of(function));
    boolean[] isVisited = new boolean[function.numberLimit()];
    for (BasicBlock block : blocks) {
      phis(block);
      dominance(block, dominators, isVisited);
    }
  }

  private void shape(BasicBlock block) {
    if (block.isEmpty() || !block.terminator().opcode().isTerminator()) {
      throw Verifier.fault(block, "the block has no terminator");
    }
    for (Instruction each = block.first(); each != null; each = each.next()) {
      Instruction previous = each.previous();
      if (previous != null && previous.opcode().isTerminator()) {
        throw Verifier.fault(each, "an instruction cannot follow a terminator");
      }
      if (previous != null && each.is(Opcode.PHI) && !previous.is(Opcode.PHI)) {
        throw Verifier.fault(each, "a phi must stand at the start of its block");
      }
      for (int i = 0; i < each.operandCount(); i++) {
        if (each.operand(i) instanceof IrFunction callee && mayBeIntrinsic(each, i)) {
          module.requireInModule(each, callee);
        } else {
          operand(each, each.operand(i));
        }
      }
      new InstructionRules(each, layout).check();
    }
  }

  /**
   * An intrinsic has no address, so it can only be called, or attached to a call by Objective-C's
   * bundle.
   */
  private static boolean mayBeIntrinsic(Instruction user, int operand) {
    if (operand == 0) {
      return user.isCall();
    }
    int start = user.operandCount();
    for (int i = user.bundles().size() - 1; i >= 0; i--) {
      Instruction.Bundle bundle = user.bundles().get(i);
      start -= bundle.size();
      if (operand >= start) {
        return bundle.tag().equals("clang.arc.attachedcall");
      }
    }
    return false;
  }

  private void operand(Instruction user, Value value) {
    if (value instanceof Definition definition && !(value instanceof Global)) {
      if (!isLocal(definition)) {
        throw Verifier.fault(user, "'" + definition + "' is not in this function");
      }
    } else if (value instanceof Constant constant) {
      module.constant(user, constant);
    }
    if (value instanceof BasicBlock block
        && user.opcode().isTerminator()
        && block.equals(function.entry())) {
      throw Verifier.fault(user, "nothing may branch to the entry block");
    }
  }

  private boolean isLocal(Definition value) {
    if (value instanceof Instruction instruction) {
      return instruction.isAttached() && isLocal(instruction.block());
    }
    if (value instanceof BasicBlock block) {
      return block.isAttached() && block.function().equals(function);
    }
    return ((Parameter) value).function().equals(function);
  }

  private void phis(BasicBlock block) {
    if (!block.first().is(Opcode.PHI)) {
      return;
    }
    List<BasicBlock> predecessors = block.predecessors();
    Map<BasicBlock, Integer> edges = new HashMap<>();
    for (BasicBlock predecessor : predecessors) {
      edges.put(predecessor, edges.getOrDefault(predecessor, 0) + 1);
    }
    for (Instruction phi : block.phis()) {
      if (edges.size() == predecessors.size() && hasOneEntryForEach(phi, predecessors)) {
        continue;
      }
      Map<BasicBlock, Integer> unmatched = new HashMap<>(edges);
      Map<BasicBlock, Value> values = new HashMap<>();
      for (int i = 0; i < phi.incomingCount(); i++) {
        BasicBlock from = phi.incomingBlock(i);
        int left = unmatched.getOrDefault(from, 0);
        if (left == 0) {
          throw Verifier.fault(phi, "the phi has an entry for " + describe(from) + " with no edge");
        }
        unmatched.put(from, left - 1);
        Value earlier = values.put(from, phi.incomingValue(i));
        if (earlier != null && !earlier.equals(phi.incomingValue(i))) {
          throw Verifier.fault(phi, "the phi has different values for " + describe(from));
        }
      }
      for (BasicBlock predecessor : predecessors) {
        if (unmatched.getOrDefault(predecessor, 0) > 0) {
          throw Verifier.fault(phi, "the phi lacks an entry for " + describe(predecessor));
        }
      }
    }
  }

  /** A quick test for the usual phi, whose few predecessors are all different. */
  private static boolean hasOneEntryForEach(Instruction phi, List<BasicBlock> predecessors) {
    boolean matches =
        phi.incomingCount() == predecessors.size() && predecessors.size() <= FEW_EDGES;
    for (int i = 0; matches && i < predecessors.size(); i++) {
      matches = phi.incomingIndex(predecessors.get(i)) >= 0;
    }
    return matches;
  }

  private static void dominance(BasicBlock block, Dominators dominators, boolean[] isVisited) {
    if (!dominators.controlFlow().isReachable(block)) {
      return;
    }

    for (Instruction user = block.first(); user != null; user = user.next()) {
      for (int i = 0; i < user.operandCount(); i++) {
        if (user.operand(i) instanceof Instruction value) {
          boolean defined;
          if (user.is(Opcode.PHI)) {
            defined = dominators.dominates(value.block(), user.incomingBlock(i / 2));
          } else if (value.block().equals(block)) {
            defined = isVisited[value.number()];
          } else {
            defined = dominators.dominates(value.block(), block);
          }
          if (!defined) {
            throw Verifier.fault(user, describe(value) + " does not dominate this use");
          }
        }
      }
      isVisited[user.number()] = true;
    }
  }

  private static String describe(Definition value) {
    if (!value.name().isEmpty() || !value.position().isKnown()) {
      return "'" + value + "'";
    }
    String kind = value instanceof BasicBlock ? "the block" : "the value";
    Position place = value.position();
    return kind + (place.hasLine() ? " of line " + place.line() : " (" + place + ")");
  }
}
