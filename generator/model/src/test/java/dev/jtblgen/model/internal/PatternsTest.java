package dev.jtblgen.model.internal;

import static com.google.common.truth.Truth.assertThat;
import static dev.jtblgen.model.internal.Toy.assertError;
import static dev.jtblgen.model.internal.Toy.assertWarning;
import static java.util.stream.Collectors.joining;

import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.model.internal.pattern.Match;
import dev.jtblgen.model.internal.pattern.SelectionModel.Rule;
import dev.jtblgen.model.internal.pattern.Shape;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Type inference, commutation and the order of patterns. */
final class PatternsTest {
  private static List<Rule<?>> rules(String records) {
    return List.copyOf(Toy.read(records).selection().orElseThrow().patterns());
  }

  private static List<String> forms(String source, String result) {
    return rules("def : Pat<" + source + ", " + result + ">;").stream()
        .map(rule -> outline(rule.match()))
        .toList();
  }

  private static String outline(Match match) {
    if (match.shape() instanceof Shape.Literal literal) {
      return Long.toString(literal.value());
    }
    return match.operands().isEmpty()
        ? String.join("=", match.names())
        : match.operands().stream()
            .map(PatternsTest::outline)
            .collect(joining(" ", "(" + match.rootOperation() + " ", ")"));
  }

  @Test
  void aRootTakesItsTypeFromTheResult() {
    Match root = rules("def : Pat<(sub $a, $b), (OP2 $a, $b)>;").get(0).match();
    assertThat(root.types()).containsExactly("i32");
  }

  @Test
  void anOperandWhoseTypeFollowsFromItsParentIsNotTested() {
    Match root = rules("def : Pat<(sub GPR:$a, GPR:$b), (OP2 $a, $b)>;").get(0).match();
    assertThat(root.operands().stream().map(Match::types)).containsExactly(List.of(), List.of());
  }

  @Test
  void theOperandOfAConversionTakesItsTypeFromItsClass() {
    Match root =
        rules(
                "def CVT : Op<(outs GPR:$d), (ins FPR:$a), \"cvt\", [(set GPR:$d, (fp_to_sint FPR:$a))]>;")
            .get(0)
            .match();
    assertThat(root.types()).containsExactly("i32");
    assertThat(root.operands().get(0).types()).containsExactly("f32");
  }

  @ParameterizedTest
  @CsvSource({"add, i32", "fadd, f32"})
  void aNodesProfileChoosesAmongTheTypesOfAClass(String node, String type) {
    String records =
        """
        def Both : RegisterClass<"Toy", [i32, f32], 32, (add R0)>;
        def I : Op<(outs Both:$d), (ins Both:$a, Both:$b), "i", [(set Both:$d, (%s Both:$a, Both:$b))]>;
        """;
    assertThat(rules(records.formatted(node)).get(0).match().types()).containsExactly(type);
  }

  @Test
  void aClashNamesBothTypes() {
    Diagnostic error =
        assertError("pattern-type", "def : Pat<(sub GPR:$a, FPR:^$b), (OP2 $a, $a)>;");
    assertThat(error.message()).contains("f32");
    assertThat(error.message()).containsMatch("i32|integer");
  }

  @Test
  void aCommutativeNodeMatchesEitherWayRound() {
    assertThat(forms("(add (sub GPR:$a, GPR:$b), GPR:$c)", "(OP2 (OP2 $a, $b), $c)"))
        .containsExactly("(ADD (SUB a b) c)", "(ADD c (SUB a b))");
  }

  @Test
  void anotherNodeMatchesOnlyAsWritten() {
    assertThat(forms("(sub (shl GPR:$a, GPR:$b), GPR:$c)", "(OP2 (OP2 $a, $b), $c)"))
        .containsExactly("(SUB (SHL a b) c)");
  }

  @Test
  void aSwapThatMatchesTheSameGraphsIsLeftOut() {
    assertThat(forms("(add GPR:$a, GPR:$b)", "(OP2 $a, $b)")).containsExactly("(ADD a b)");
  }

  @Test
  void aRepeatedNameMakesTheSwapDiffer() {
    assertThat(forms("(sub GPR:$a, (and GPR:$a, GPR:$b))", "(OP2 $a, $b)"))
        .containsExactly("(SUB a (AND a b))", "(SUB a (AND b a))");
  }

  @Test
  void aConstantStaysOnTheRight() {
    assertThat(forms("(add GPR:$a, 1)", "(OP2 $a, $a)")).containsExactly("(ADD a 1)");
  }

  @Test
  void eachAlternativeOfAFragmentIsARule() {
    String records =
        """
        def shift : PatFrags<(ops node:$x, node:$y), [(srl $x, $y), (sra $x, $y)]>;
        def : Pat<(shift GPR:$a, GPR:$b), (OP2 $a, $b)>;
        """;
    assertThat(rules(records).stream().map(rule -> outline(rule.match())))
        .containsExactly("(SRL a b)", "(SRA a b)");
  }

  @Test
  void thePatternThatCoversMostIsTriedFirst() {
    String records =
        """
        def : Pat<(sub GPR:$a, GPR:$b), (OP2 $a, $b)>;
        def : Pat<(sub GPR:$a, 1), (OP2 $a, $a)>;
        def : Pat<(sub (shl GPR:$a, GPR:$b), GPR:$a), (OP2 $a, $b)>;
        let AddedComplexity = 10 in def : Pat<(sub GPR:$a, GPR:$a), (OP2 $a, $a)>;
        """;
    assertThat(rules(records).stream().sorted(Rule.BEST_FIRST).map(rule -> outline(rule.match())))
        .containsExactly("(SUB a a)", "(SUB a 1)", "(SUB (SHL a b) a)", "(SUB a b)")
        .inOrder();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          operand-count;   ^def : Pat<(sub GPR:$a), (OP2 $a, $a)>
          operand-count;   ^def : Pat<(sub GPR:$a, GPR:$b), (OP2 $a)>
          unknown-operand; ^def : Pat<(sub GPR:$a, GPR:$b), (OP2 $a, $c)>
          """)
  void aMistakeIsLocated(String tag, String record) {
    assertError(tag, record + ";");
  }

  @Test
  void aConstantGetsNoTestThatItsLeafImplies() {
    String records =
        """
        def simm6 : SignedImmediate<i32, 6>;
        def I : Op<(outs GPR:$d), (ins GPR:$a, SignedImmediate<i32, 12>:$k)>;
        def : Pat<(add GPR:$a, simm6:$k), (I $a, $k)>;
        """;
    assertThat(rules(records).get(0).match().operands().get(1).predicates()).hasSize(1);
  }

  @Test
  void aFieldWithNoRangeLimitsABareConstantAndIsAWarning() {
    String records =
        """
        def Only : RegisterClass<"Toy", [i32], 32, (add R0)>;
        def I : Op<(outs Only:$d), (ins Only:$a, i32imm:$k), "i $k"> {
          bits<12> k;
          bits<16> Inst = {0b1010, k};
        }
        ^def : Pat<(add i32:$a, imm:$k), (I $a, $k)>;
        """;
    assertWarning("operand-range", records);
    TargetModel target =
        Toy.outcome(records.replace("^", ""), TargetReader.Part.EVERYTHING).target().orElseThrow();
    Match constant = target.selection().orElseThrow().patterns().get(0).match().operands().get(1);
    assertThat(constant.predicates().get(0).body())
        .isEqualTo("return Imm >= -2048L && Imm <= 4095L;");
  }

  @Test
  void aPatternThatCanNeverWinIsAWarning() {
    assertWarning(
        "unreachable-pattern",
        """
        def : Pat<(sub GPR:$a, GPR:$b), (OP2 $a, $b)>;
        ^def : Pat<(sub GPR:$a, GPR:$b), (OP2 (OP2 $a, $b), $b)>;
        """);
  }
}
