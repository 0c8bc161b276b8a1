package dev.jtblgen.mc.registry;

import dev.jtblgen.mc.MissingHookException;
import dev.jtblgen.mc.asm.AsmStream;
import dev.jtblgen.mc.call.CallState;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.select.Node;
import dev.jtblgen.mc.select.Selection;
import java.util.List;

/**
 * The hooks of a description that has a {@code BackEnd}. Each call names its hook, so that one
 * implementation serves every generated copy of the description. It must be thread-safe.
 */
public interface NamedHooks {
  /** A {@code PrintMethod}: prints the operand that starts at {@code index}. */
  default void print(
      String hook, MachineInstruction instruction, int index, String modifier, AsmStream out) {
    throw new MissingHookException(hook);
  }

  /** A {@code SelectFunc}: the operands that a node becomes, or none if it does not match. */
  default List<Selection> select(String hook, Node node) {
    throw new MissingHookException(hook);
  }

  /** A {@code CCCustom}: places the current argument, or returns false. */
  default boolean place(String hook, CallState call) {
    throw new MissingHookException(hook);
  }
}
