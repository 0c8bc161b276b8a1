package dev.jtblgen.lang;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.jtblgen.lang.diagnostic.DiagnosticException;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class SetEvaluatorTest {
  private static List<Definition> evaluate(String set) {
    RecordSet records =
        Loads.records(
            """
            def add; def sub; def and; def shl; def trunc; def rotl; def rotr; def decimate; def interleave; def sequence;
            foreach i = 0...4 in def r#i;
            class Group<dag d> { dag Members = d; }
            def all : Group<(sequence "r%u", 0, 4)>;
            """
                + "def it : Group<"
                + set
                + ">;");
    return new SetEvaluator(records)
        .addFieldExpander("Group", "Members")
        .expand(records.find("it").get())
        .get();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      (add r2, all, [r0])                 | [r2, r0, r1, r3, r4]
      (sub all, r1, r3)                   | [r0, r2, r4]
      (and all, (add r3, r1))             | [r1, r3]
      (shl all, 3)                        | [r3, r4]
      (trunc all, 2)                      | [r0, r1]
      (rotl all, 6)                       | [r1, r2, r3, r4, r0]
      (rotr all, 1)                       | [r4, r0, r1, r2, r3]
      (decimate all, 2)                   | [r0, r2, r4]
      (interleave (add r0, r1), (shl all, 2)) | [r0, r2, r1, r3, r4]
      (sequence "r%u", 4, 1, 2)           | [r4, r2]
      """)
  void evaluates(String set, String members) {
    assertThat(evaluate(set).toString()).isEqualTo(members);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      (add it)                  | the set 'it' contains itself
      (r0 r1)                   | 'r0' is not a set operator
      (add 1)                   | 1 cannot be in a set
      (decimate all, 0)         | needs a positive number
      (sequence "r%u", 3, 5)    | no def is named 'r5'
      (sequence "r%s", 0, 1)    | needs a format with one %u
      """)
  void refuses(String set, String message) {
    assertThat(assertThrows(DiagnosticException.class, () -> evaluate(set)))
        .hasMessageThat()
        .contains(message);
  }
}
