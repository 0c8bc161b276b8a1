package dev.jtblgen.model.internal.pattern;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.model.internal.instruction.Instruction;
import dev.jtblgen.model.internal.instruction.Operand;
import dev.jtblgen.model.internal.instruction.OperandList;
import java.util.List;
import java.util.Optional;

/**
 * Checks that the instruction for a {@code post_inc} or a {@code pre_inc} gives back the pointer.
 */
final class IncrementCheck {
  private static final String TAG = "increment";

  private IncrementCheck() {}

  static boolean isIncrement(Tree tree) {
    return tree.isGeneric("POST_INCREMENT", "PRE_INCREMENT");
  }

  static void check(
      Tree source, Tree result, Result.Emit emit, ResultBuilder.Target target, Site site) {
    for (Tree increment : source.all().stream().filter(IncrementCheck::isIncrement).toList()) {
      String name = "'" + increment.operator().name() + "'";
      if (source.all().stream().noneMatch(each -> isAccessAt(each, increment))) {
        throw site.error(
            TAG, name + " must be the address of a load or a store, as in (load (post_inc $p, 4))");
      }
      Tree pointer = increment.operands().get(0);
      if (pointer.kind() != Tree.Kind.ANYTHING || pointer.names().isEmpty()) {
        throw site.error(TAG, "the pointer of " + name + " must be a variable, such as GPR:$p");
      }
      int input = emit.inputs().indexOf(new Result.Variable(pointer.names().get(0)));
      if (emit.isStandard() || input < 0) {
        throw site.error(
            TAG, pointer.label() + " must be an input of the outermost instruction of the result");
      }
      checkTie(requireNonNull(target.instructions().get(result.operator())), input, source, site);
    }
  }

  private static boolean isAccessAt(Tree access, Tree address) {
    List<Tree> operands = access.operands();
    boolean isOfMemorySpace =
        access.kind() == Tree.Kind.NODE
            && (access.operator().isSubclassOf("LoadFrom")
                || access.operator().isSubclassOf("StoreTo"));
    return (access.isGeneric("LOAD", "STORE") || isOfMemorySpace)
        && operands.get(operands.size() - 1).equals(address);
  }

  private static void checkTie(Instruction instruction, int input, Tree source, Site site) {
    OperandList operands = instruction.operands();
    Operand pointer = operands.inputs().get(input);
    if (pointer.tiedTo().isEmpty()) {
      throw site.error(
          TAG,
          ("'%s' must give back the pointer that it moves: add an output, such as $moved, and"
                  + " let Constraints = \"$moved = $%s\"")
              .formatted(instruction.name(), pointer.name()));
    }
    if (TypeInference.hasValue(source)
        && pointer.tiedTo().equals(Optional.of(operands.flat().get(0).name()))) {
      throw site.error(
          TAG,
          "the first output of '%s' must be the value; put the moved pointer after the value"
              .formatted(instruction.name()));
    }
  }
}
