package dev.jtblgen.codegen.spi;

import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Position;
import dev.jtblgen.mc.select.AddressSpace;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * The module that is being compiled, with what was asked for, and the shared transformations that a
 * back end's passes may run on it. Only jtblgen implements this interface.
 */
public interface ModuleContext {
  /** The compiler's own copy of the module, which passes change in place. */
  IrModule module();

  /** The module's types and address spaces, as the target sees them. */
  ModuleLayout layout();

  /** The level that was asked for, from 0 to 3. */
  int optimizationLevel();

  /** The values that the user gave for compile-time queries, such as {@code __nvvm_reflect}. */
  Map<String, Integer> reflection();

  /** Gives the user a warning. Call it only from a pass over the IR, or while printing. */
  void warn(Position place, String reason);

  /**
   * Runs a pass on each function that has a body, perhaps on several threads. See {@link
   * dev.jtblgen.ir.Workers#forEachDefinition} for what the pass may do.
   */
  void forEachFunction(Consumer<IrFunction> pass);

  /** Simplifies one function as -O1 does, whatever the level, and inlines nothing into it. */
  void optimize(IrFunction function);

  /**
   * Moves the variables of the space {@code from} that pass {@code test} to the space {@code to}.
   * Their users get a cast of the new address.
   */
  void moveVariables(AddressSpace from, AddressSpace to, Predicate<GlobalVariable> test);

  /**
   * Makes an access through a pointer into {@code wide} use the space {@code narrow}, if the
   * pointer can only have been cast from there. The module must have been optimized.
   */
  void inferAddressSpace(AddressSpace wide, AddressSpace narrow);

  /**
   * Separates the constant offsets of addresses, and merges neighbouring loads and stores into
   * accesses of up to 16 aligned bytes. The module must have been optimized.
   */
  void mergeAccesses();

  /** Whether the module's budget of code allows inlining every call into these functions. */
  boolean canInlineAllInto(List<IrFunction> roots);

  /**
   * Counts a copy of a function, which a pass is about to make, against the module's budget.
   *
   * @throws dev.jtblgen.ir.IrException at {@code place}, if the budget does not allow the copy
   */
  void budgetForCopy(IrFunction original, Position place);
}
