package dev.jtblgen.verify.internal.rule;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.Operation;
import dev.jtblgen.model.internal.instruction.Instruction;
import dev.jtblgen.model.internal.pattern.Result;
import dev.jtblgen.model.internal.pattern.SelectionModel.Rule;
import dev.jtblgen.verify.internal.code.MatchedNode;
import dev.jtblgen.verify.internal.logic.Expr;
import dev.jtblgen.verify.internal.logic.Memory;
import dev.jtblgen.verify.internal.logic.Obligation;
import dev.jtblgen.verify.internal.logic.UndecidedException;
import dev.jtblgen.verify.internal.machine.OperandValue;
import dev.jtblgen.verify.internal.machine.State;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Uses an instruction's own {@code Pattern} as its behaviour. That needs no registers, so it serves
 * a description that has no encodings, or that says nothing of an instruction's flags.
 */
final class PatternMeaning {
  private record Reading(TypedTree tree, Map<String, Expr> variables) {}

  private final Context context;
  private final State state;
  private final Instruction instruction;

  PatternMeaning(Context context, State state, Instruction instruction) {
    this.context = context;
    this.state = state;
    this.instruction = instruction;
  }

  /** {@code type} is that of the result, where it is known. */
  ResultTree.Outputs apply(List<OperandValue> inputs, Optional<ValueType> type) {
    Reading reading = choose(inputs, type);
    SourceTree source = new SourceTree(reading.tree, state, state.memory(), reading.variables);
    Obligation obligation = state.obligation();
    Expr isCovered = obligation.pool().all(source.conditions());
    MatchedNode root = source.root();
    obligation.addGap(isCovered.not(), State.outsidePattern(instruction.name()));
    if (root.value().isEmpty()) {
      act(reading.tree, root);
      obligation.claimEqual(
          "whether '" + instruction.name() + "' is defined", isCovered.like(1), isCovered);
    }
    return new ResultTree.Outputs() {
      @Override
      public OperandValue contents(int output) {
        if (output > 0 || root.value().isEmpty()) {
          throw unknown();
        }
        Expr value = root.requireValue();
        if (reading.tree.is(Operation.ANY_EXTEND)) {
          obligation.leaveOpen(State.outsidePattern(instruction.name()));
        }
        return new OperandValue.Computed(
            isCovered.select(value, obligation.pool().fresh(value.type())));
      }

      @Override
      public Expr value(int output, ValueType wanted) {
        Expr value = state.valueOf(contents(output));
        if (value.width() != wanted.bits()) {
          throw otherTypes();
        }
        return value.as(wanted);
      }
    };
  }

  private void act(TypedTree tree, MatchedNode root) {
    if (tree.is(Operation.BRCOND)) {
      state.control().jump(root.operandValue(0).isNotZero(), root.operandValue(1));
    } else if (tree.is(Operation.BR)) {
      state.control().jump(state.obligation().pool().truth(true), root.operandValue(0));
    } else if (!tree.is(Operation.STORE)) {
      throw unknown();
    }
  }

  /** The one typing of the pattern that has the types of the inputs. */
  private Reading choose(List<OperandValue> inputs, Optional<ValueType> type) {
    List<Rule<Result>> forms = context.ownPatterns(instruction);
    if (forms.isEmpty() || !instruction.steps().isEmpty()) {
      throw unknown();
    }
    Rule<Result> rule = forms.get(0);
    List<Result> places = ((Result.Emit) rule.result()).inputs();
    Map<String, OperandValue> given = new HashMap<>();
    for (int at = 0; at < inputs.size(); at++) {
      bind(places.get(at), inputs.get(at), given);
    }
    Map<String, Expr> variables = new HashMap<>();
    given.forEach((name, actual) -> variables.put(name, state.valueOf(actual)));
    List<TypedTree> trees = new ArrayList<>(context.typings().of(rule.match()));
    trees.removeIf(tree -> !takes(tree, given) || !isMatchable(tree, variables));
    if (trees.stream().anyMatch(tree -> type.equals(Optional.of(tree.type())))) {
      trees.removeIf(tree -> !type.equals(Optional.of(tree.type())));
    }
    if (trees.size() != 1) {
      throw otherTypes();
    }
    return new Reading(trees.get(0), variables);
  }

  private void bind(Result place, OperandValue input, Map<String, OperandValue> given) {
    if (place instanceof Result.Variable variable) {
      given.put(variable.name(), input);
    } else if (place instanceof Result.Part part) {
      given.put(SourceTree.part(part.name(), part.index()), input);
    } else {
      Optional<Long> fixed = ResultTree.fixedNumber(place, context.target());
      if (fixed.isEmpty() || !state.valueOf(input).isEqualTo(fixed.get()).isTrue()) {
        throw new UndecidedException(
            "the Pattern of '" + instruction.name() + "' is for other operands");
      }
    }
  }

  /** Registers do not know types, so a value of the same width will do. */
  private boolean takes(TypedTree tree, Map<String, OperandValue> given) {
    return tree.all()
        .allMatch(
            node ->
                node.match().names().stream()
                    .map(name -> given.getOrDefault(name, given.get(SourceTree.part(name, 0))))
                    .allMatch(
                        it ->
                            it == null
                                || it instanceof OperandValue.Immediate
                                || state.valueOf(it).width() == node.type().bits()));
  }

  /** Whether the predicates allow these types, such as that of the memory. */
  private boolean isMatchable(TypedTree tree, Map<String, Expr> variables) {
    return new SourceTree(tree, state, new Memory(false), variables)
        .conditions().stream().noneMatch(Expr::isZero);
  }

  private UndecidedException unknown() {
    return new UndecidedException(context.allocations().whyNone(instruction));
  }

  private UndecidedException otherTypes() {
    return new UndecidedException(
        "the Pattern of '"
            + instruction.name()
            + "' does not say what it does with these types or numbers");
  }
}
