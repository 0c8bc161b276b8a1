package dev.jtblgen.lsp.internal.assist;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.Objects.requireNonNull;

import dev.jtblgen.lang.internal.base.Operator;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.eclipse.lsp4j.ParameterInformation;
import org.eclipse.lsp4j.SignatureHelp;
import org.eclipse.lsp4j.SignatureInformation;
import org.eclipse.lsp4j.jsonrpc.messages.Tuple;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class SignaturesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          def X : Op<^                                | Op: string mnemonic
          def X : Op<"a, ^b">;                        | Op: string mnemonic
          def X : Op<"x"^, []>;                       | Op: string mnemonic
          def X : Op<"x",^ []>;                       | Op: list<Reg> uses = []
          def X : Op<"x", [R0, R1, ^                  | Op: list<Reg> uses = []
          def X : Op<"x", [R0, R1]<Reg>, ^            | Op: Unit unit = ?
          def X : Op<"x", (ins R0, {1, ^0})>;         | Op: list<Reg> uses = []
          def X : Op<"x", /* a, ^b */ []>;            | Op: list<Reg> uses = []
          def X : Op<"x", [Reg<1, ^                   | Reg: string name = "r"
          def X : Op<"x", [Re^g<1>]>;                 | Op: list<Reg> uses = []
          def X : Op<"x", [Unknown<1, ^               | Op: list<Reg> uses = []
          def X : Op<"x", commutes = ^                | Op: bit commutes = false
          def X : Op<"x", unit = ALU, com^            | Op: bit commutes = false
          def X : Op<"x", unit = ALU, ^               | Op: list<Reg> uses = []
          def X : Reg<1, "r", ^                       | Reg:
          defm X : Forms<"x", ^                       | Forms: int cost = 1
          class Forms<bit b>; def X : Forms<^         | Forms: bit b
          class New<int a, bits<2> b>; def : New<1, ^ | New: bits<2> b
          def X : Op<!if(1, ^                         | !if: whenTrue
          def X : Op<!if(1, "a", "b"), ^              | Op: list<Reg> uses = []
          defvar v = !cast<Reg>(^                     | !cast: value
          defvar v = !add(1, 2, 3, 4, ^               | !add: ...
          defvar v = !range(^                         | !range: end
          defvar v = !range(^1, 2);                   | !range: start
          def X : Op<"x">^                            | nothing
          def X : Op^<"x">;                           | nothing
          def X : Op<"x"; defvar v = ^                | nothing
          class C<int a, ^                            | nothing
          """)
  void marksTheActiveParameter(String marked, String expected) {
    try (Typist typist = new Typist(folder)) {
      SignatureHelp help = typist.type(marked).signature(typist.editor.mark(Typist.FILE));
      assertThat(help == null ? "nothing" : active(help)).isEqualTo(expected);
    }
  }

  private static String active(SignatureHelp help) {
    SignatureInformation signature = help.getSignatures().get(help.getActiveSignature());
    List<ParameterInformation> parameters = signature.getParameters();
    int index = help.getActiveParameter();
    return signature.getLabel().replaceFirst("[<(].*", ":")
        + (index < parameters.size() ? " " + parameters.get(index).getLabel().getLeft() : "");
  }

  @Test
  void givesOffsetsAndCommentsWhereTheEditorTakesThem() {
    try (Typist typist = Typist.rich(folder)) {
      typist.type(
          "// Holds.\nclass C<string a = \"\uD83D\uDE00\",\n  int b,  // Counts.\n  bit c>;\ndef X : C<^");
      SignatureInformation signature =
          requireNonNull(typist.signature(typist.editor.mark(Typist.FILE))).getSignatures().get(0);
      assertThat(signature.getLabel()).isEqualTo("C<string a = \"\uD83D\uDE00\", int b, bit c>");
      assertThat(signature.getDocumentation().getRight().getValue()).isEqualTo("Holds.");
      assertThat(signature.getParameters().get(0).getDocumentation()).isNull();
      ParameterInformation second = signature.getParameters().get(1);
      assertThat(second.getLabel().getRight()).isEqualTo(Tuple.two(19, 24));
      assertThat(second.getDocumentation().getRight().getValue()).isEqualTo("Counts.");
    }
  }

  @Test
  void theTableOfOperatorsAgreesWithTheLanguage() {
    List<Operator> operators = Arrays.stream(Operator.values()).filter(Operator::isBang).toList();
    assertThat(OperatorSignatures.BY_NAME.keySet())
        .containsExactlyElementsIn(operators.stream().map(it -> it.spelling).toList());
    for (Operator operator : operators) {
      List<Signature> forms = requireNonNull(OperatorSignatures.BY_NAME.get(operator.spelling));
      Signature shortest = forms.get(0);
      Signature longest = forms.get(forms.size() - 1);
      int fewest =
          shortest.parameters().stream()
              .filter(Signature.Parameter::isRequired)
              .mapToInt(operand -> operand.name().startsWith("test:") ? 2 : 1)
              .sum();
      int most =
          longest.label().contains(OperatorSignatures.MORE)
              ? Integer.MAX_VALUE
              : longest.parameters().size();
      assertWithMessage(operator.spelling)
          .that(List.of(fewest, most, shortest.opening().contains("<")))
          .isEqualTo(List.of(operator.fewestOperands, operator.mostOperands, operator.needsType()));
    }
  }
}
