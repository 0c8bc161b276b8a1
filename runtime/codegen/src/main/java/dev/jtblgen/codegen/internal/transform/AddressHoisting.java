package dev.jtblgen.codegen.internal.transform;

import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.analysis.ControlFlow;
import dev.jtblgen.ir.internal.analysis.DominatorTree;
import dev.jtblgen.ir.internal.analysis.Dominators;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Hoists an address that several blocks compute to their common dominator. An unrolled tile guards
 * each of its accesses with a branch, and a guarded block that holds only the access can be
 * predicated.
 */
final class AddressHoisting {
  private AddressHoisting() {}

  static void run(ControlFlow flow) {
    List<BasicBlock> blocks = flow.reversePostOrder();
    DominatorTree dominators = Dominators.of(flow).tree();
    Map<List<Object>, Instruction> firsts = new HashMap<>();
    for (BasicBlock block : blocks) {
      for (Instruction each : block.instructions()) {
        if (!isPartOfAddress(each)) {
          continue;
        }
        Instruction first =
            firsts.putIfAbsent(
                List.of(each.opcode(), each.type(), each.elementType(), each.operands()), each);
        if (first != null) {
          int above = flow.number(first.block());
          while (!dominators.dominates(above, flow.number(block))) {
            above = dominators.parent(above);
          }
          // The operands dominate both blocks, and so the end of this one.
          if (above != flow.number(first.block())) {
            first.moveBefore(blocks.get(above).terminator());
          }
          CommonSubexpressions.merge(first, each);
        }
      }
    }
  }

  /** A constant offset costs nothing, as it goes into the access. */
  private static boolean isPartOfAddress(Instruction instruction) {
    return switch (instruction.opcode()) {
      case GETELEMENTPTR ->
          instruction.operands().stream().skip(1).anyMatch(it -> !(it instanceof Constant));
      case SEXT, ZEXT ->
          instruction.uses().stream().anyMatch(it -> it.user().is(Opcode.GETELEMENTPTR));
      default -> false;
    };
  }
}
