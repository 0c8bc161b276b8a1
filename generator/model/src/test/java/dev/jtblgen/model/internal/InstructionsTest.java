package dev.jtblgen.model.internal;

import static com.google.common.truth.Truth.assertThat;
import static dev.jtblgen.model.internal.Toy.assertError;
import static java.util.stream.Collectors.joining;

import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.model.internal.instruction.AsmWriterModel.Piece;
import dev.jtblgen.model.internal.instruction.Instruction;
import dev.jtblgen.model.internal.instruction.Operand;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Operands, the pieces of an AsmString, and the effects that follow from patterns. */
final class InstructionsTest {
  private static final String ADDRESS =
      "def Address : Operand<i32> { let MIOperandInfo = (ops GPR:$base, i32imm:$offset); }\n";
  private static final Set<String> EFFECTS = Set.of("MAY_LOAD", "MAY_STORE", "HAS_SIDE_EFFECTS");

  private static Instruction instructionI(String records) {
    return Toy.read(records).instructions().orElseThrow().instructions().stream()
        .filter(it -> it.name().equals("I"))
        .findFirst()
        .orElseThrow();
  }

  private static List<String> effects(String records) {
    return instructionI(records).flags().stream().filter(EFFECTS::contains).toList();
  }

  private static String outline(Piece piece) {
    return piece instanceof Piece.Operand operand
        ? (piece instanceof Piece.Hooked hooked ? "<%d:" + hooked.modifier() + ">" : "<%d>")
            .formatted(operand.operand())
        : ((Piece.Text) piece).text();
  }

  @Test
  void aCompoundOperandGivesOneForEachPart() {
    List<Operand> operands =
        instructionI(ADDRESS + "def I : Op<(outs GPR:$d), (ins Address:$a, FPR:$f)>;")
            .operands()
            .flat();
    assertThat(operands.stream().map(it -> it.type().name()))
        .containsExactly("GPR", "GPR", "i32imm", "FPR")
        .inOrder();
  }

  @Test
  void constraintsTieAndClobber() {
    List<Operand> operands =
        instructionI(
                """
                def I : Op<(outs GPR:$d, GPR:$e), (ins GPR:$a)> {
                  let Constraints = "$a = $d, @earlyclobber $e";
                }
                """)
            .operands()
            .flat();
    assertThat(operands.stream().map(it -> it.tiedTo().orElse("")))
        .containsExactly("", "", "d")
        .inOrder();
    assertThat(operands.stream().map(Operand::isEarlyClobber))
        .containsExactly(false, true, false)
        .inOrder();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          i $d, ${b}x;                 i <0>, <3>x
          i ${a.offset}(${a.base});    i <2>(<1>)
          i ${d:high} ${:comment};     i <0:high> <-1:comment>
          i{.w|.l} {$d|$b};            i.w <0>
          i $$1 \\\\{$d\\\\};          i $1 {<0>}
          """)
  void anAsmStringIsTextAndOperands(String text, String pieces) {
    TargetModel target =
        Toy.read(
            ADDRESS + "def I : Op<(outs GPR:$d), (ins Address:$a, GPR:$b), \"" + text + "\">;");
    assertThat(
            target.writers().get(0).instructions().stream()
                .filter(it -> it.opcode().equals("I"))
                .flatMap(it -> it.pieces().stream())
                .map(InstructionsTest::outline)
                .collect(joining()))
        .isEqualTo(pieces);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          unknown-operand; AsmString = ^"i $c"
          asm-string;      AsmString = ^"i $ $b"
          asm-string;      AsmString = ^"i {$b"
          asm-string;      AsmString = ^"i $a"
          operand-list;    InOperandList = ^(ins GPR:$a, GPR:$a)
          operand-list;    InOperandList = ^(ins GPR)
          """)
  void aMistakeIsLocated(String tag, String field) {
    assertError(
        tag, ADDRESS + "def I : Op<(outs), (ins Address:$a, GPR:$b)> { let " + field + "; }");
  }

  @Test
  void aFaultInOneRecordDoesNotHideAnother() {
    String records = "def I : Op<(outs), (ins), \"$x\">; def J : Op<(outs), (ins), \"{\">;";
    assertThat(
            Toy.outcome(records, TargetReader.Part.EVERYTHING).problems().stream()
                .map(Diagnostic::tag))
        .containsExactly("unknown-operand", "asm-string");
  }

  @Test
  void effectsFollowFromThePattern() {
    String unary = "def I : Op<(outs GPR:$d), (ins GPR:$a), \"i\", [(set GPR:$d, (%s GPR:$a))]>;";
    assertThat(effects(unary.formatted("ctpop"))).isEmpty();
    assertThat(effects(unary.formatted("load"))).containsExactly("MAY_LOAD");
    assertThat(
            effects("def I : Op<(outs), (ins GPR:$v, GPR:$a), \"i\", [(store GPR:$v, GPR:$a)]>;"))
        .containsExactly("MAY_STORE");
  }

  @Test
  void withoutAPatternEffectsFollowFromWhatSelectsTheInstruction() {
    String bare = "def I : Op<(outs GPR:$d), (ins GPR:$a)>;";
    assertThat(effects(bare)).containsExactly("HAS_SIDE_EFFECTS");
    assertThat(effects("let hasSideEffects = 0 in " + bare)).isEmpty();
    assertThat(effects(bare + "def : Pat<(load GPR:$a), (I $a)>;")).containsExactly("MAY_LOAD");
  }

  @ParameterizedTest
  @CsvSource({
    "IntrNoMem, ''",
    "IntrReadMem, MAY_LOAD",
    "IntrWriteMem, MAY_STORE",
    "IntrArgMemOnly, MAY_LOAD MAY_STORE",
    "'IntrNoMem, IntrHasSideEffects', HAS_SIDE_EFFECTS",
    "'', HAS_SIDE_EFFECTS MAY_LOAD MAY_STORE"
  })
  void anIntrinsicHasTheEffectsThatItDoesNotDeny(String properties, String effects) {
    String records =
        """
        def int_toy_f : Intrinsic<[llvm_i32_ty], [], [%s]>;
        def I : Op<(outs GPR:$d), (ins), "i", [(set GPR:$d, (int_toy_f))]>;
        """;
    assertThat(effects(records.formatted(properties)).stream().sorted().collect(joining(" ")))
        .isEqualTo(effects);
  }

  @Test
  void aStepGivesAnEnumerationOnlyItsCases() {
    String records =
        """
        def Up : EnumCase<"UP", 1>;
        def Way : OperandEnum<[Up]>;
        def GO : Op<(outs), (ins EnumOperand<Way>:$way), "go $way">;
        def ^DOWN : Op<(outs), (ins), "">, Steps<[(GO 2)]>;
        """;
    assertThat(Toy.assertError("steps", records).message())
        .endsWith("takes the cases of Way, not 2");
  }
}
