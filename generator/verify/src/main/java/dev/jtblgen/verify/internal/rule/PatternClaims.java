package dev.jtblgen.verify.internal.rule;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.Operation;
import dev.jtblgen.model.internal.instruction.Operand;
import dev.jtblgen.model.internal.instruction.OperandList;
import dev.jtblgen.model.internal.machine.FlagModel;
import dev.jtblgen.model.internal.pattern.Result;
import dev.jtblgen.verify.internal.code.MatchedNode;
import dev.jtblgen.verify.internal.logic.Expr;
import dev.jtblgen.verify.internal.logic.Memory;
import dev.jtblgen.verify.internal.logic.Obligation;
import dev.jtblgen.verify.internal.logic.UndecidedException;
import dev.jtblgen.verify.internal.machine.Allocation;
import dev.jtblgen.verify.internal.machine.Flags;
import dev.jtblgen.verify.internal.machine.RegisterRoles;
import dev.jtblgen.verify.internal.machine.State;
import dev.jtblgen.verify.internal.machine.Target;
import dev.jtblgen.verify.internal.rule.CarryNode.Chain;
import dev.jtblgen.verify.internal.rule.CarryNode.Convention;
import dev.jtblgen.verify.internal.rule.Context.Instance;
import dev.jtblgen.verify.internal.solver.Prover;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Claims that the instructions of a pattern do what its source does, and no more. Thread-safe. */
final class PatternClaims {
  private static final String THREAD_ADDRESS = "RunTime::ThreadAddress";
  private static final String THREAD_POINTER = "RunTime::ThreadPointer";

  private final Context context;
  private final Target target;
  private final CallClaims calls;
  private final Map<Chain, Optional<Convention>> conventions = new ConcurrentHashMap<>();

  PatternClaims(Context context) {
    this.context = context;
    this.target = context.target();
    this.calls = new CallClaims(context);
  }

  /** Whether a node has no meaning other than the one that its pattern gives it. */
  static boolean definesNode(String name) {
    return name.equals(THREAD_POINTER);
  }

  Obligation of(Instance rule, Optional<Allocation> variation) {
    if (CallClaims.covers(rule.tree())) {
      return calls.of(rule, variation);
    }
    Optional<Convention> carry =
        CarryNode.named(rule.tree().name())
            .flatMap(node -> conventions.computeIfAbsent(node.chain, this::conventionOf));
    return new Claims(rule, variation, carry).make();
  }

  /** The carry flag and its polarity under which most patterns of a chain are right. */
  private Optional<Convention> conventionOf(Chain chain) {
    List<Instance> links =
        context.patternsFor(
            name -> CarryNode.named(name).filter(it -> it.chain == chain).isPresent());
    return links.stream()
        .filter(link -> CarryNode.named(link.tree().name()).orElseThrow().takesCarry())
        .flatMap(link -> flagsReadBy(link.result()))
        .distinct()
        .sorted()
        .flatMap(flag -> Stream.of(new Convention(flag, false), new Convention(flag, true)))
        .map(each -> Map.entry(each, links.stream().filter(link -> isRight(link, each)).count()))
        .max(Comparator.comparingLong(Map.Entry::getValue))
        .map(Map.Entry::getKey);
  }

  private Stream<String> flagsReadBy(Result result) {
    if (!(result instanceof Result.Emit emit)) {
      return Stream.empty();
    }
    List<String> uses = emit.isStandard() ? List.of() : target.instruction(emit.opcode()).uses();
    return Stream.concat(
        Flags.among(uses, target).stream(), emit.inputs().stream().flatMap(this::flagsReadBy));
  }

  private boolean isRight(Instance link, Convention convention) {
    return Prover.seemsTrue(
        () -> new Claims(link, Optional.empty(), Optional.of(convention)).make());
  }

  /** The claims of one case. */
  private final class Claims {
    private final Obligation obligation = new Obligation();
    private final State state = new State(target, obligation);
    private final Instance rule;
    private final Optional<Convention> convention;
    private final SourceTree source;
    private final MatchedNode root;
    private final ResultTree selected;

    Claims(Instance rule, Optional<Allocation> variation, Optional<Convention> convention) {
      this.rule = rule;
      this.convention = convention;
      this.source = new SourceTree(rule.tree(), state, new Memory(target.isBigEndian()), Map.of());
      this.root = source.root();
      this.selected = new ResultTree(context, state, source, variation);
    }

    Obligation make() {
      source.conditions().forEach(obligation::assume);
      if (obligation.isExcluded()) {
        return obligation;
      }
      TypedTree tree = rule.tree();
      Optional<CarryNode> link =
          CarryNode.named(tree.name()).filter(it -> target.flags().isPresent());
      Optional<FlagModel.Comparison> comparison = ComparisonClaim.find(tree.name(), target);
      if (link.isPresent()) {
        claimLink(link.get());
      } else if (comparison.isPresent()) {
        ComparisonClaim claim = new ComparisonClaim(comparison.get(), state);
        run();
        selected.requireWholeState();
        claim.claim(root.operandValue(0), root.operandValue(1));
      } else if (tree.name().equals(THREAD_ADDRESS)) {
        claimThreadAddress();
      } else if (root.value().isPresent() || !source.memory().writes().isEmpty()) {
        claimValues(run());
      } else {
        claimEffect(tree);
        SideEffects.claimMemory(source.memory(), state);
        return obligation;
      }
      SideEffects.claimMemory(source.memory(), state);
      SideEffects.claimNext(state.control().here(), state);
      return obligation;
    }

    private ResultTree.Outputs run() {
      return selected.run(rule.result(), RegisterRoles.Use.PLAIN);
    }

    private void claimValues(ResultTree.Outputs outputs) {
      if (root.value().isPresent()) {
        source.claimValue(outputs.value(0, root.type()));
      }
      source
          .movedPointers()
          .forEach(
              (name, moved) ->
                  obligation.claimEqual(
                      "the moved pointer $" + name,
                      moved,
                      outputs.value(outputFor(name), moved.type())));
    }

    /** The output that is tied to the operand which takes a variable. */
    private int outputFor(String variable) {
      OperandList operands = target.instruction(rule.result().opcode()).operands();
      Operand input =
          operands.inputs().get(rule.result().inputs().indexOf(new Result.Variable(variable)));
      return operands.flat().stream()
          .map(Operand::name)
          .toList()
          .indexOf(input.tiedTo().orElseThrow());
    }

    private void claimEffect(TypedTree tree) {
      Operation operation = tree.operation().orElse(Operation.NAMED);
      if (!List.of(Operation.BR, Operation.BRCOND, Operation.TRAP, Operation.ATOMIC_FENCE)
          .contains(operation)) {
        throw Nodes.noMeaning(tree.shape());
      }
      run();
      Expr next = state.control().here();
      switch (operation) {
        case TRAP -> {
          Expr stops = state.control().stops();
          obligation.claimEqual("whether the program stops", stops.like(1), stops);
        }
        case BR -> SideEffects.claimNext(root.operandValue(0), state);
        case BRCOND ->
            SideEffects.claimNext(
                root.operandValue(0).isNotZero().select(root.operandValue(1), next), state);
        default -> {
          SideEffects.claimNext(next, state);
          obligation.leaveOpen("the order of accesses between threads is not modelled");
        }
      }
    }

    private void claimLink(CarryNode node) {
      Expr carry = obligation.pool().truth(false);
      if (node.takesCarry()) {
        carry =
            convention
                .orElseThrow(() -> new UndecidedException("no flag is known to hold the carry"))
                .read(state);
      }
      CarryNode.Outcome wanted =
          node.of(root.operands().stream().map(MatchedNode::requireValue).toList(), carry);
      ResultTree.Outputs outputs = run();
      selected.requireWholeState();
      obligation.claimEqual("the result", wanted.value(), outputs.value(0, root.type()));
      convention.ifPresent(
          kept ->
              obligation.claimEqual(
                  kept.flag() + ", which carries to the next word",
                  kept.isInverted() ? wanted.carry().not() : wanted.carry(),
                  state.read(kept.flag()).isNotZero()));
    }

    /** A variable lies at its offset from the thread pointer, or else from some fixed place. */
    private void claimThreadAddress() {
      ValueType type = root.type();
      Expr offset = root.operandValue(0);
      Instance origin =
          context.patternsFor(THREAD_POINTER::equals).stream().findFirst().orElse(rule);
      Map<String, Expr> atZero =
          rule.tree().operands().get(0).match().names().stream()
              .findFirst()
              .map(it -> Map.of(it, offset.like(0)))
              .orElse(Map.of());
      SourceTree base = new SourceTree(origin.tree(), state, source.memory(), atZero);
      Expr pointer =
          new ResultTree(context, state, base, Optional.empty())
              .run(origin.result(), RegisterRoles.Use.PLAIN)
              .value(0, type);
      obligation.claimEqual(
          "the result", pointer.apply(Operation.ADD, offset), run().value(0, type));
    }
  }
}
