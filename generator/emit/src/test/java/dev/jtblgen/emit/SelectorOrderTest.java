package dev.jtblgen.emit;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.stream.Collectors.joining;

import dev.jtblgen.lang.LoadResult;
import dev.jtblgen.lang.TableGen;
import dev.jtblgen.lang.source.Span;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.registry.DescribedTarget;
import dev.jtblgen.mc.select.Node;
import dev.jtblgen.mc.select.Operation;
import dev.jtblgen.mc.select.PatternSelector;
import dev.jtblgen.model.internal.TargetReader;
import dev.jtblgen.model.internal.pattern.Match;
import dev.jtblgen.model.internal.pattern.Result;
import dev.jtblgen.model.internal.pattern.SelectionModel.Rule;
import dev.jtblgen.model.internal.pattern.Shape;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** However the selector dispatches, it picks what trying every pattern in order would pick. */
final class SelectorOrderTest {
  private static final List<String> TYPES = List.of("i16", "i32", "i64");
  private static final List<String> OPERATIONS = List.of("add", "sub", "shl");
  private static final List<String> INTRINSICS = List.of("one", "one_i32", "two", "any", "any_i32");
  private static final String PRELUDE =
      """
      include "llvm/Target/Target.td"
      def Fast : SubtargetFeature<"fast", "IsFast", "true", "">;
      def IsFast : Predicate<"subtarget.isFast()">;
      def IsSlow : Predicate<"!subtarget.isFast()">;
      def R : Register<"r">;
      foreach type = [i16, i32, i64] in
        def "GPR" # type : RegisterClass<"Toy", [type], type.Size, (add R)>;
      class Plain : Intrinsic<[llvm_i32_ty], [llvm_i32_ty, llvm_i32_ty], [IntrNoMem]>;
      def int_one : Plain;
      def int_one_i32 : Plain;
      def int_two : Plain;
      def int_any : Intrinsic<[llvm_anyint_ty], [LLVMMatchType<0>, LLVMMatchType<0>], [IntrNoMem]>;
      def int_any_i32 : Plain;
      class Toyish<RegisterClass registers, dag inputs> : Instruction {
        let OutOperandList = (outs registers:$d);
        let InOperandList = inputs;
        let AsmString = "x";
        let hasSideEffects = false;
      }
      def Toy : Target;
      """;

  private record Target(PatternSelector selector, List<Rule<Result>> rules) {}

  private final Random random = new Random();

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void aloneAndOverAnother(int seed) throws ReflectiveOperationException {
    random.setSeed(seed);
    Target base = target("BASE", 150);
    Target own = target("OWN", 30);
    // The sort is stable, so of two equally good rules the extension's stays first.
    List<Rule<Result>> both =
        Stream.concat(own.rules().stream(), base.rules().stream())
            .sorted(
                Comparator.<Rule<Result>>comparingLong(rule -> -rule.complexity())
                    .thenComparingInt(Rule::cost))
            .toList();
    PatternSelector layered = own.selector().over(base.selector());
    List<String> chosen = new ArrayList<>();
    for (int count = 0; count < 3_000; count++) {
      Node node = graph(ValueType.named(pick(TYPES)), 0);
      assertWithMessage("graph %s", count)
          .that(FakeNode.show(base.selector().select(node)))
          .isEqualTo(firstMatch(base.rules(), node));
      chosen.add(firstMatch(both, node));
      assertWithMessage("graph %s", count)
          .that(FakeNode.show(layered.select(node)))
          .isEqualTo(chosen.get(count));
    }
    assertThat(chosen.stream().map(it -> it.split(" ", -1)[0]).distinct().count()).isAtLeast(25);
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private Target target(String prefix, int patterns) throws ReflectiveOperationException {
    String text =
        PRELUDE
            + IntStream.range(0, patterns).mapToObj(i -> pattern(prefix + i)).collect(joining());
    LoadResult loaded = TableGen.loader().loadString("Toy.td", text);
    Span start = new Span(loaded.recordsOrThrow().rootFile(), 0, 0);
    TargetReader.Outcome outcome =
        TargetReader.read(loaded.records(), start, Set.of(TargetReader.Part.EVERYTHING));
    assertThat(outcome.diagnostics().stream().filter(it -> it.isError()).toList()).isEmpty();
    Class<?> provider = Compiled.of(Descriptions.generate(loaded).classes()).type("ToyProvider");
    DescribedTarget target = (DescribedTarget) provider.getConstructor().newInstance();
    return new Target(
        (PatternSelector) target.tables("", "+fast").selector(),
        outcome.target().orElseThrow().selection().orElseThrow().patterns().stream()
            .filter(rule -> !rule.predicates().contains("IsSlow"))
            .sorted(Rule.BEST_FIRST)
            .toList());
  }

  /** An instruction that takes the variables of a random tree, and a pattern for it. */
  private String pattern(String name) {
    boolean isIntrinsic = random.nextInt(3) == 0;
    String root = isIntrinsic ? "int_" + pick(INTRINSICS) : pick(OPERATIONS);
    String type = isIntrinsic && !root.equals("int_any") ? "i32" : pick(TYPES);
    List<String> inputs = new ArrayList<>();
    String tree = "(%s %s, %s)".formatted(root, leaf(type, inputs), operand(type, inputs));
    String result =
        IntStream.range(0, inputs.size())
            .mapToObj(at -> " $v" + at)
            .collect(joining(",", "(" + name, ")"));
    return """
        def %s : Toyish<GPR%s, (ins %s)>;
        def : Pat<(%s %s), %s> { let AddedComplexity = %d; let Predicates = [%s]; }
        """
        .formatted(
            name,
            type,
            String.join(", ", inputs),
            type,
            tree,
            result,
            pick(List.of(0, 0, 0, 2, 3, -1)),
            pick(List.of("", "", "IsFast", "IsSlow")));
  }

  private String operand(String type, List<String> inputs) {
    return switch (random.nextInt(5)) {
      case 0 -> "(%s %d)".formatted(type, random.nextInt(3));
      case 1 -> "(" + variable(type + " imm", type + "imm", inputs) + ")";
      case 2 ->
          "(%s %s, %s)".formatted(pick(OPERATIONS), leaf(type, inputs), operand(type, inputs));
      default -> leaf(type, inputs);
    };
  }

  private String leaf(String type, List<String> inputs) {
    return variable(type, "GPR" + type, inputs);
  }

  private static String variable(String bound, String operand, List<String> inputs) {
    String name = ":$v" + inputs.size();
    inputs.add(operand + name);
    return bound + name;
  }

  private Node graph(ValueType type, int depth) {
    int kind = depth == 0 ? random.nextInt(2) : 1 + random.nextInt(depth < 3 ? 3 : 2);
    if (depth > 0 && kind < 3) {
      return kind == 1
          ? FakeNode.constant(type, random.nextInt(4))
          : FakeNode.value("x" + random.nextInt(100), type);
    }
    Node[] operands = {graph(type, depth + 1), graph(type, depth + 1)};
    if (kind == 0) {
      String name =
          "llvm." + pick(INTRINSICS).replace('_', '.') + pick(List.of("", "", "." + type));
      return FakeNode.with(Map.of("name", name), Operation.NAMED, type, operands);
    }
    return FakeNode.node(
        pick(List.of(Operation.ADD, Operation.SUB, Operation.SHL)), type, operands);
  }

  private static String firstMatch(List<Rule<Result>> rules, Node node) {
    for (Rule<Result> rule : rules) {
      Map<String, Node> bound = new HashMap<>();
      if (matches(rule.match(), node, bound)) {
        Result.Emit emit = (Result.Emit) rule.result();
        return emit.inputs().stream()
            .map(input -> " " + bound.get(((Result.Variable) input).name()).name())
            .collect(joining("", "(" + emit.opcode(), ")"));
      }
    }
    return "none";
  }

  private static boolean matches(Match match, Node node, Map<String, Node> bound) {
    match.names().forEach(name -> bound.put(name, node));
    return hasShape(match.shape(), node)
        && (match.types().isEmpty() || match.types().contains(node.type().toString()))
        && IntStream.range(0, match.operands().size())
            .allMatch(at -> matches(match.operands().get(at), node.operand(at), bound));
  }

  private static boolean hasShape(Shape shape, Node node) {
    if (shape instanceof Shape.Generic generic) {
      return node.operation().name().equals(generic.operation());
    } else if (shape instanceof Shape.Named named) {
      return named.isOverloaded() ? node.isOverloadOf(named.name()) : node.isNamed(named.name());
    }
    return !(shape instanceof Shape.Literal literal) || node.isConstant(literal.value());
  }
}
