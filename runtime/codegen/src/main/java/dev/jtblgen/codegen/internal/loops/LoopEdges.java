package dev.jtblgen.codegen.internal.loops;

import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Splits the edges into and out of loops, which makes preheaders and dedicated exits. Hoisted code
 * then has a place, and the phis after a loop are not assigned in each iteration. The edges of a
 * computed jump are not split.
 */
final class LoopEdges {
  private LoopEdges() {}

  /** Returns whether any block was added. */
  static boolean split(Loops loops) {
    // Every edge is found first, since a new block is in no loop.
    Map<BasicBlock, List<BasicBlock>> entries = new LinkedHashMap<>();
    Map<BasicBlock, BasicBlock> exits = new LinkedHashMap<>();
    for (Loop loop : loops.innerFirst()) {
      List<BasicBlock> sources = loop.header().predecessors();
      sources.removeIf(loop::contains);
      if (loop.preheader() == null && sources.stream().allMatch(LoopEdges::hasPlainEdges)) {
        entries.put(loop.header(), sources);
      }
      for (BasicBlock block : loop.ownBlocks()) {
        for (BasicBlock target :
            hasPlainEdges(block) ? block.successors() : List.<BasicBlock>of()) {
          if (!loop.contains(target) && target.first().is(Opcode.PHI)) {
            exits.put(block, target);
          }
        }
      }
    }
    exits.forEach(
        (source, target) -> {
          if (!entries.getOrDefault(target, List.of()).contains(source)) {
            insert(List.of(source), target);
          }
        });
    entries.forEach((header, sources) -> insert(sources, header));
    return !exits.isEmpty() || !entries.isEmpty();
  }

  static boolean hasPlainEdges(BasicBlock block) {
    Instruction last = block.terminator();
    return last.is(Opcode.BR)
        && (last.operandCount() == 1 || !last.operand(1).equals(last.operand(2)));
  }

  /** Leads the edges from some blocks to a target through one new block. */
  static void insert(List<BasicBlock> sources, BasicBlock target) {
    BasicBlock between = sources.get(0).addBlockAfter("");
    IrBuilder builder = new IrBuilder(between);
    builder.setPosition(sources.get(0).terminator().position());
    for (Instruction phi : target.phis()) {
      List<Value> values = sources.stream().map(phi::incomingValueFor).toList();
      sources.forEach(source -> phi.removeIncoming(phi.incomingIndex(source)));
      Value merged = values.get(0);
      if (values.stream().distinct().count() > 1) {
        Instruction choice = builder.phi(phi.type());
        for (int at = 0; at < values.size(); at++) {
          choice.addIncoming(values.get(at), sources.get(at));
        }
        merged = choice;
      }
      phi.addIncoming(merged, between);
    }
    for (BasicBlock source : sources) {
      Instruction branch = source.terminator();
      branch.setOperand(branch.operands().indexOf(target), between);
    }
    builder.branch(target);
  }
}
