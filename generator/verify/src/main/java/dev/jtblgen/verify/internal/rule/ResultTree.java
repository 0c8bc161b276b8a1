package dev.jtblgen.verify.internal.rule;

import static dev.jtblgen.mc.ValueType.I64;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.Operation;
import dev.jtblgen.model.internal.instruction.Instruction;
import dev.jtblgen.model.internal.instruction.Operand;
import dev.jtblgen.model.internal.instruction.OperandEnum;
import dev.jtblgen.model.internal.pattern.Result;
import dev.jtblgen.model.internal.register.RegisterModel;
import dev.jtblgen.verify.internal.code.MatchedNode;
import dev.jtblgen.verify.internal.logic.Expr;
import dev.jtblgen.verify.internal.logic.ExprPool;
import dev.jtblgen.verify.internal.logic.Obligation;
import dev.jtblgen.verify.internal.logic.UndecidedException;
import dev.jtblgen.verify.internal.machine.Allocation;
import dev.jtblgen.verify.internal.machine.Executor;
import dev.jtblgen.verify.internal.machine.Invocation;
import dev.jtblgen.verify.internal.machine.OperandValue;
import dev.jtblgen.verify.internal.machine.OperandValue.Origin;
import dev.jtblgen.verify.internal.machine.RegisterRoles;
import dev.jtblgen.verify.internal.machine.State;
import dev.jtblgen.verify.internal.machine.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs the right-hand side of a pattern: a tree of instructions, from the leaves up. */
final class ResultTree {
  /** More than any register has, for a value that {@code IMPLICIT_DEF} leaves open. */
  private static final int ANY_WIDTH = 1024;

  /** The outputs of an instruction that has run. */
  interface Outputs {
    OperandValue contents(int output);

    Expr value(int output, ValueType type);
  }

  private final Context context;
  private final Target target;
  private final State state;
  private final Obligation obligation;
  private final ExprPool pool;
  private final SourceTree source;
  private final Optional<Allocation> variation;
  private @Nullable String whyPartial;

  /** {@code variation} takes the place of the plain allocation of its instruction. */
  ResultTree(Context context, State state, SourceTree source, Optional<Allocation> variation) {
    this.context = context;
    this.target = context.target();
    this.state = state;
    this.obligation = state.obligation();
    this.pool = obligation.pool();
    this.source = source;
    this.variation = variation;
  }

  /** Fails if only a pattern said what some instruction does, which leaves the flags unknown. */
  void requireWholeState() {
    if (whyPartial != null) {
      throw new UndecidedException(whyPartial);
    }
  }

  Outputs run(Result.Emit root, RegisterRoles.Use use) {
    return run(root, use, Optional.of(source.root().type()));
  }

  private Outputs run(Result.Emit emit, RegisterRoles.Use use, Optional<ValueType> type) {
    if (emit.isStandard()) {
      return only(standard(emit));
    }
    Instruction instruction = target.instruction(emit.opcode());
    List<Operand> places = instruction.operands().inputs();
    List<Allocation> choices = context.allocations().of(instruction);
    boolean isUnknown =
        choices.isEmpty()
            && context.ownPatterns(instruction).isEmpty()
            && instruction.steps().isEmpty();
    if (isUnknown && instruction.flags().contains("IS_MOVE_REG") && places.size() == 1) {
      return only(value(emit.inputs().get(0)));
    } else if (isUnknown) {
      throw new UndecidedException(context.allocations().whyNone(instruction));
    }
    List<OperandValue> inputs = new ArrayList<>();
    for (int at = 0; at < places.size(); at++) {
      Result input = emit.inputs().get(at);
      inputs.add(
          places.get(at).kind() instanceof Operand.Kind.Immediate
              ? immediate(input)
              : value(input));
    }
    if (choices.isEmpty()) {
      whyPartial = context.allocations().whyNone(instruction);
      return instruction.steps().isEmpty()
          ? new PatternMeaning(context, state, instruction).apply(inputs, type)
          : only(new PatternSteps(context, state, instruction).apply(inputs));
    }
    Allocation chosen =
        variation.filter(it -> it.opcode().equals(emit.opcode())).orElse(choices.get(0));
    Invocation invocation = new Invocation(state, chosen, inputs);
    invocation.run(context.roles(), use);
    return new Outputs() {
      @Override
      public OperandValue contents(int output) {
        return new OperandValue.Contents(invocation.contents(output));
      }

      @Override
      public Expr value(int output, ValueType wanted) {
        return invocation.valueOf(output, wanted);
      }
    };
  }

  private Outputs only(OperandValue value) {
    return new Outputs() {
      @Override
      public OperandValue contents(int output) {
        return value;
      }

      @Override
      public Expr value(int output, ValueType type) {
        return state.inRegister(state.valueOf(value), type.bits()).as(type);
      }
    };
  }

  /** An operand that is in a register. */
  private OperandValue value(Result input) {
    if (input instanceof Result.Emit emit) {
      return run(emit, RegisterRoles.Use.PLAIN, Optional.empty()).contents(0);
    }
    if (input instanceof Result.Register register) {
      return new OperandValue.InRegister(register.name());
    }
    return subjectOf(input)
        .<OperandValue>map(it -> new OperandValue.Computed(it.requireValue()))
        .orElseGet(() -> immediate(input));
  }

  private Optional<MatchedNode> subjectOf(Result input) {
    if (input instanceof Result.Variable variable) {
      return Optional.of(source.bound(variable.name()));
    }
    return input instanceof Result.Part part
        ? Optional.of(source.bound(SourceTree.part(part.name(), part.index())))
        : Optional.empty();
  }

  private OperandValue immediate(Result input) {
    MatchedNode subject = subjectOf(input).orElse(null);
    if (subject != null) {
      Operation operation = subject.operation().orElse(Operation.REGISTER);
      if (operation == Operation.GLOBAL_ADDRESS || subject.type().bits() == 0) {
        return new OperandValue.Immediate(
            subject.requireValue().unsigned(Long.SIZE), Origin.ADDRESS);
      }
      return operation == Operation.CONSTANT || operation == Operation.CONSTANT_FP
          ? new OperandValue.Immediate(subject.number(), Origin.NUMBER)
          : new OperandValue.Computed(subject.requireValue());
    }
    if (input instanceof Result.Relocated part) {
      return new Executor(state)
          .relocated(part.relocation(), immediate(part.whole()), state.control().here());
    }
    return input instanceof Result.Emit || input instanceof Result.Register
        ? value(input)
        : new OperandValue.Immediate(number(input), Origin.NUMBER);
  }

  private Expr number(Result input) {
    if (input instanceof Result.Transformed it) {
      return target
          .java()
          .transform(it.transform().body(), source.bound(it.variable()), obligation);
    }
    if (input instanceof Result.Computed it) {
      return target
          .java()
          .transform("return " + it.expression() + "\n;", source.root(), obligation);
    }
    return pool.constant(I64, fixedNumber(input, target).orElseThrow());
  }

  /** The value of a literal or of a case. */
  static Optional<Long> fixedNumber(Result input, Target target) {
    if (input instanceof Result.Case chosen) {
      return target.model().instructions().orElseThrow().enumerations().stream()
          .filter(each -> each.name().equals(chosen.enumeration()))
          .flatMap(each -> each.cases().stream())
          .filter(each -> each.name().equals(chosen.constant()))
          .map(OperandEnum.Case::value)
          .findFirst();
    }
    return input instanceof Result.Literal literal
        ? Optional.of(literal.value())
        : Optional.empty();
  }

  private OperandValue standard(Result.Emit emit) {
    source.tree().all().map(TypedTree::type).forEach(this::requirePacked);
    List<Result> inputs = emit.inputs();
    Expr open = pool.fresh(ValueType.integer(ANY_WIDTH));
    return switch (emit.opcode()) {
      case "IMPLICIT_DEF" -> new OperandValue.Contents(open);
      case "EXTRACT_SUBREG" -> {
        RegisterModel.Range range = rangeOf(inputs.get(1));
        Expr whole = state.valueOf(value(inputs.get(0)));
        Expr enough =
            state.inRegister(whole, Math.max(whole.width(), range.offset() + range.size()));
        yield new OperandValue.Contents(enough.slice(range.offset(), range.size()));
      }
      case "INSERT_SUBREG" ->
          new OperandValue.Contents(inserted(state.valueOf(value(inputs.get(0))), inputs, 1));
      case "REG_SEQUENCE" -> {
        Expr whole =
            open.unsigned(
                (int) target.registerClass(((Result.InClass) inputs.get(0)).name()).size());
        for (int at = 1; at < inputs.size(); at += 2) {
          whole = inserted(whole, inputs, at);
        }
        yield new OperandValue.Contents(whole);
      }
      default -> value(inputs.get(0));
    };
  }

  /**
   * The bits of a sub-register are known only if a vector's lanes lie side by side in the register,
   * as they do in memory.
   */
  private void requirePacked(ValueType type) {
    boolean isSpread =
        type.isVector()
            && target.model().registers().orElseThrow().classes().stream()
                .anyMatch(
                    it -> it.types().contains(type.toString()) && it.size() >= 2L * type.bits());
    if (isSpread) {
      throw new UndecidedException("nothing says where a register has the lanes of a " + type);
    }
  }

  /**
   * Inserts the input at {@code index} into {@code whole}, at the sub-register that the next input
   * names.
   */
  private Expr inserted(Expr whole, List<Result> inputs, int index) {
    RegisterModel.Range range = rangeOf(inputs.get(index + 1));
    int end = range.offset() + range.size();
    Expr enough = state.inRegister(whole, Math.max(whole.width(), end));
    List<Expr> parts = new ArrayList<>();
    if (range.offset() > 0) {
      parts.add(enough.unsigned(range.offset()));
    }
    parts.add(state.inRegister(state.valueOf(value(inputs.get(index))), range.size()));
    if (end < enough.width()) {
      parts.add(enough.slice(end, enough.width() - end));
    }
    return pool.join(parts);
  }

  private RegisterModel.Range rangeOf(Result index) {
    return target.range(((Result.Index) index).name());
  }
}
