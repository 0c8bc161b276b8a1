package dev.jtblgen.codegen.internal.transform;

import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Predicate;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Lowers each switch to a balanced tree of comparisons. */
final class Switches {
  /** Up to this many ranges are tested one after another. */
  private static final int LINEAR = 3;

  /** Consecutive cases, as signed numbers, with one target. */
  private record Range(BigInteger low, BigInteger high, BasicBlock target) {}

  private final Value value;
  private final IrBuilder builder;
  private final OutgoingEdges edges;
  private final BasicBlock otherwise;

  private Switches(Instruction instruction, BasicBlock otherwise) {
    BasicBlock block = instruction.block();
    this.value = instruction.operand(0);
    this.otherwise = otherwise;
    this.builder = new IrBuilder(block);
    builder.setPosition(instruction.position());
    this.edges = new OutgoingEdges(block);
  }

  /** Returns whether there was a switch. An impossible default may be left unreachable. */
  static boolean lower(IrFunction function) {
    boolean changed = false;
    for (BasicBlock block : function.blocks()) {
      Instruction instruction = block.terminator();
      if (instruction.is(Opcode.SWITCH)) {
        BasicBlock otherwise = (BasicBlock) instruction.operand(1);
        if (otherwise.first().is(Opcode.UNREACHABLE)) {
          otherwise = (BasicBlock) instruction.operand(instruction.operandCount() - 1);
        }
        List<Range> ranges = ranges(instruction, otherwise);
        new Switches(instruction, otherwise).search(ranges);
        changed = true;
      }
    }
    return changed;
  }

  private static List<Range> ranges(Instruction instruction, BasicBlock otherwise) {
    Map<BigInteger, BasicBlock> cases = new TreeMap<>();
    for (int i = 2; i < instruction.operandCount(); i += 2) {
      if (instruction.operand(i + 1) instanceof BasicBlock target && target != otherwise) {
        cases.put(((Constant.Int) instruction.operand(i)).signed(), target);
      }
    }
    List<Range> ranges = new ArrayList<>();
    for (var entry : cases.entrySet()) {
      BigInteger low = entry.getKey();
      Range last = ranges.isEmpty() ? null : ranges.get(ranges.size() - 1);
      if (last != null
          && last.target() == entry.getValue()
          && last.high().add(BigInteger.ONE).equals(low)) {
        low = ranges.remove(ranges.size() - 1).low();
      }
      ranges.add(new Range(low, entry.getKey(), entry.getValue()));
    }
    return ranges;
  }

  private void search(List<Range> ranges) {
    if (ranges.isEmpty()) {
      edges.restore(builder.branch(otherwise));
    } else if (ranges.size() > LINEAR) {
      int middle = ranges.size() / 2;
      BasicBlock above = builder.block().addBlockAfter("case.above");
      BasicBlock below = builder.block().addBlockAfter("case.below");
      builder.branch(
          builder.compare(Predicate.SLT, value, number(ranges.get(middle).low())), below, above);
      builder.moveToEnd(below);
      search(ranges.subList(0, middle));
      builder.moveToEnd(above);
      search(ranges.subList(middle, ranges.size()));
    } else {
      for (int i = 0; i < ranges.size(); i++) {
        Range range = ranges.get(i);
        BasicBlock next =
            i == ranges.size() - 1 ? otherwise : builder.block().addBlockAfter("case.next");
        edges.restore(builder.branch(contains(range), range.target(), next));
        builder.moveToEnd(next);
      }
    }
  }

  private Value contains(Range range) {
    if (range.low().equals(range.high())) {
      return builder.compare(Predicate.EQ, value, number(range.low()));
    }
    Value distance = builder.binary(Opcode.SUB, value, number(range.low()));
    return builder.compare(Predicate.ULE, distance, number(range.high().subtract(range.low())));
  }

  private Constant number(BigInteger number) {
    return new Constant.Int((Type.Int) value.type(), number);
  }
}
