package dev.jtblgen.codegen.internal.firmware;

import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.internal.graph.Variable;
import dev.jtblgen.codegen.internal.legalize.Legality;
import dev.jtblgen.codegen.internal.lower.MachineLowering;
import dev.jtblgen.codegen.internal.pipeline.Compilation;
import dev.jtblgen.codegen.internal.transform.IrPipeline;
import dev.jtblgen.codegen.internal.transform.SwitchTarget;
import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Linkage;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.machine.MachineDescription;
import dev.jtblgen.mc.select.AddressSpace;
import dev.jtblgen.mc.select.MemoryAccess;
import dev.jtblgen.mc.select.Operation;

/**
 * Tells the lowering of switches which comparisons, masks and tables a machine's patterns allow.
 */
final class SwitchSupport implements SwitchTarget {
  private final Compilation context;
  private final MachineDescription machine;
  private final Legality legality;
  private final ComputedJumps labels;
  private final boolean canJumpToRegister;

  SwitchSupport(
      Compilation context,
      MachineDescription machine,
      ComputedJumps labels,
      boolean canJumpToRegister) {
    this.context = context;
    this.machine = machine;
    this.legality = context.pipeline().legality();
    this.labels = labels;
    this.canJumpToRegister = canJumpToRegister;
  }

  @Override
  public int comparedBits(int bits) {
    for (int width = Byte.SIZE; width <= machine.pointer().bits(); width *= 2) {
      if (width >= bits && legality.coversBinary(Operation.ADD, ValueType.integer(width))) {
        return width;
      }
    }
    return bits;
  }

  @Override
  public int maskBits() {
    return legality.coversBinary(Operation.SRL, machine.pointer()) ? machine.pointer().bits() : 0;
  }

  /**
   * Where a pointer to code is not its address, the code may lie beyond what a pointer reaches, and
   * a linker would need a stub for each case. So such a machine gets no jump tables.
   */
  @Override
  public boolean allowsTables(IrFunction function) {
    String forbids = function.attributes().function().value("no-jump-tables");
    return (forbids == null || forbids.equals("false"))
        && machine.codePointers().isEmpty()
        && !function.hasAttribute("naked")
        && function.linkage() != Linkage.AVAILABLE_EXTERNALLY
        && context.layout().data().pointerBits(function.addressSpace()) >= machine.pointer().bits()
        && canJumpToRegister
        && canJumpThroughTable();
  }

  private boolean canJumpThroughTable() {
    ValueType word = machine.pointer();

    try {
      context
          .pipeline()
          .select(
              graph -> {
                GraphNode offset = graph.apply(Operation.SHL, graph.read(new Variable(word)), 1);
                GraphNode entry = graph.apply(Operation.ADD, graph.symbol(word, "table"), offset);
                MemoryAccess access =
                    new MemoryAccess(AddressSpace.GENERIC, word, word.bytes(), false);
                graph.perform(MachineLowering.INDIRECT_JUMP, graph.load(word, entry, access));
              });
      return true;
    } catch (IrException noPattern) {
      return false;
    }
  }

  @Override
  public Constant addressOf(BasicBlock block) {
    Routines.mark(block.function(), IrPipeline.JUMPS_TO_ADDRESSES);
    return labels.symbolFor(block.function(), block);
  }
}
