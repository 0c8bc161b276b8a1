package dev.jtblgen.codegen.spi;

import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.mc.select.AddressSpace;
import java.util.List;
import java.util.Set;

/**
 * The hand-written part of a target, for the compilation of one module. The methods are first
 * called in the order in which they are declared.
 */
public interface Backend {
  /** The constructs that this back end implements, among those that are refused by default. */
  default Set<Construct> honours() {
    return Set.of();
  }

  /** Says which shared passes run, and adds the target's own. */
  void configure(Pipeline pipeline);

  /**
   * Whether the instruction for an {@code atomicrmw}, if the target has one, gives the IR's result.
   * If not, the update is done in a loop around compare-and-swap.
   */
  default boolean hasExactAtomic(Instruction update, AddressSpace space) {
    return true;
  }

  /** A lowering for one function. With one thread, the functions come in the module's order. */
  TargetLowering lowering(IrFunction function);

  /**
   * Completes a function after register allocation. Returns false to have the function lowered
   * again.
   */
  default boolean finish(MachineFunction function) {
    return true;
  }

  /** The text of the whole module. */
  String print(List<MachineFunction> functions);
}
