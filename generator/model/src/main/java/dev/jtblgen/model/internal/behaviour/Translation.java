package dev.jtblgen.model.internal.behaviour;

import static java.util.stream.Collectors.joining;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.model.internal.instruction.Instruction;
import dev.jtblgen.model.internal.instruction.OperandList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What is kept while one instruction, or one meaning, is translated. */
final class Translation {
  private static final int DEEPEST = 200;
  private static final int MOST_NODES = 20_000;

  final Processor processor;

  /** The operands, flat, that the steps name. */
  final Set<String> mentioned = new HashSet<>();

  /** The outputs that other instructions set for this one. */
  final Set<String> delegated = new HashSet<>();

  /** Whether a Pattern is being read, whose nodes mean what they do to the compiler. */
  boolean isInPattern;

  private final @Nullable Instruction instruction;
  private final Set<String> names = new HashSet<>();
  private final Set<Definition> expanding = new LinkedHashSet<>();
  private int depth;
  private int nodes;

  Translation(Processor processor, @Nullable Instruction instruction) {
    this.processor = processor;
    this.instruction = instruction;
    names.addAll(operandNames());
  }

  /** The instruction being translated. It is an error at {@code word} if there is none. */
  Instruction instruction(String word, Scope scope) {
    if (instruction == null) {
      throw scope.error(word, "'" + word + "' can only stand in what an instruction does");
    }
    return instruction;
  }

  List<String> operandNames() {
    return instruction == null
        ? List.of()
        : instruction.operands().groups().stream().map(OperandList.Group::name).toList();
  }

  /** A name like {@code wanted} that this instruction's behaviour has not used yet. */
  String fresh(String wanted) {
    String name = wanted;
    while (!names.add(name)) {
      name += "'";
    }
    return name;
  }

  /** Adds a step that keeps {@code value}, and returns the temporary. */
  Expr keep(String name, Expr value, List<Expr> steps) {
    Expr temporary = Expr.atom("%" + fresh(name), value.type());
    steps.add(Expr.step("let", temporary, value));
    return temporary;
  }

  /** Translates one node, within the limits on depth and size. */
  Item bounded(Scope scope, Supplier<Item> work) {
    if (++nodes > MOST_NODES || ++depth > DEEPEST) {
      throw scope.error(
          "pattern-size", "set", "the steps are too large once their fragments are expanded");
    }
    Item item = work.get();
    depth--;
    return item;
  }

  /** Translates the body of a fragment or a meaning, which must not lead back to itself. */
  Item inside(Definition record, Scope user, Supplier<Item> work) {
    if (!expanding.add(record)) {
      String cycle = expanding.stream().map(Definition::name).collect(joining(" -> "));
      throw user.error(
          "recursive-fragment",
          record.name(),
          "a fragment uses itself: " + cycle + " -> " + record.name());
    }
    Item item = work.get();
    expanding.remove(record);
    return item;
  }
}
