package dev.jtblgen.emit;

import static com.google.common.truth.Truth.assertThat;

import dev.jtblgen.emit.internal.generator.GeneratedClasses;
import dev.jtblgen.lang.LoadResult;
import dev.jtblgen.lang.TableGen;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.source.Span;
import dev.jtblgen.testing.internal.Oracles;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Mistakes in behaviours, and how a change of one is reviewed. */
final class BehaviourChecksTest {
  private static final String START =
      """
      include "Bare.td"
      include "jtblgen/Behaviour.td"
      class Does<list<dag> steps> : I<(outs GPR:$d), (ins GPR:$a, word:$imm), "x $d, $a, $imm">, Behaviour<steps>;
      def T : Register<"t">;
      """;

  private static LoadResult load(String text) {
    return TableGen.loader()
        .withIncludeFolder(Oracles.root().resolve("backends/tools/src/test/machines"))
        .loadString("More.td", START + text);
  }

  private static void assertRefused(String text, String tag, String place, String message) {
    List<Diagnostic> found = Descriptions.generate(load(text)).diagnostics();
    assertThat(found).hasSize(1);
    Diagnostic error = found.get(0);
    Span span = error.span().orElseThrow();
    assertThat(error.isError()).isTrue();
    assertThat(error.message()).contains(message);
    assertThat(error.tag()).isEqualTo(tag);
    assertThat(span.start()).isAtLeast(START.length());
    assertThat(span.file().name()).isEqualTo("More.td");
    assertThat(span.file().text(span.start(), span.end())).contains(place);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          (set $d, $imn)                              | unknown-operand | $imn   | did you mean
          (when $a, (set $t, T)), (set $d, $t)        | unknown-operand | $t     | set by now
          (set $e, $a)                                | behaviour       | set    | no step sets $d
          (set $d, 1), (set $a, 1)                    | behaviour       | $a     | is an input
          (set $t, T), (set $t, T), (set $d, 1)       | behaviour       | $t     | already has a value
          (set (add $a, 1), 1)                        | behaviour       | add    | not an output
          (add $a, 1), (set $d, 1)                    | behaviour       | add    | is not a step
          (set $d, (halt))                            | behaviour-type  | halt   | has no value
          (set $d, (slice $a, 7, 0))                  | behaviour-type  | slice  | is i8 where i32 is needed
          (set $d, (i32 (zext (slice $a, 32, 1))))    | behaviour-type  | slice  | has no bits 32 down to 1
          (set $d, (zext (load $a)))                  | behaviour-type  | load   | nothing decides the type
          (set $d, (zext (i64 1)))                    | behaviour-type  | zext   | cannot make i32 of i64
          (set $d, (fadd $a, $a))                     | behaviour-type  | fadd   | does not work on i32
          (set $d, 4294967296)                        | behaviour-type  | 429496 | does not fit i32
          (set $d, 1), (store (i1 1), $a)             | behaviour-type  | store  | does not work on i1
          (set $d, (add $a))                          | operand-count   | add    | takes 2 operands, not 1
          (set $d, (ld $a))                           | behaviour       | ld     | how many bytes
          (set $d, (choose $a, 1, 2, 1, 3))           | behaviour       | 1      | twice
          (as_pattern)                                | behaviour       | as_pat | has no Pattern
          (LW $d, $a, 0)                              | behaviour       | LW     | has no behaviour
          (ADD $d, $a, $imm)                          | behaviour       | $imm   | takes a register
          (for_each $a, $r, $n, (halt))               | behaviour       | $a     | not a list of registers
          (set $d, (register_at T, 1))                | behaviour       | T      | not a RegisterClass
          """)
  void aFaultyStepIsAnErrorAtItsWord(String steps, String tag, String place, String message) {
    assertRefused("def X : Does<[" + steps + "]>;", tag, place, message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          def : BehaviourOf<J, [(J $target)]>;                         | recursive-fragment | depends on itself
          def : BehaviourOf<J, []>; def : BehaviourOf<J, [(halt)]>;    | behaviour      | already has
          def : CyclesOf<[J], -1>;                                     | behaviour      | from 0 to
          def Loose : Behaviour<[]>;                                   | behaviour      | only an instruction
          def : RegisterWidth<[A0], 8>;                                | register-state | already has 32 bits
          def : RegisterLayout<T, [A0, A1]>;                           | register-state | starts at bit 1
          def : RegisterLayout<T, [T]>;                                | register-state | would lie in itself
          def : RegistersInMemory<0, [A0]>; def : RegistersInMemory<3, [A1]>; | register-state | share an address
          def : WidensFloats<GPR>;                                     | register-state | two types of float
          """)
  void aFaultyRecordIsAnError(String text, String tag, String message) {
    assertRefused(text, tag, "", message);
  }

  @Test
  void aFaultInAFragmentIsReportedOnceAndThere() {
    assertRefused(
        """
        def broken : BehaviourFrag<(ops node:$x), [(add $x, $a)]>;
        def X : Does<[(set $d, (broken $a))]>;
        def Y : Does<[(set $d, (broken $imm))]>;
        """,
        "unknown-operand",
        "$a",
        "neither a parameter");
  }

  @Test
  void fragmentsThatDoubleAtEachLevelAreRefused() {
    String text =
        """
        def g0 : BehaviourFrag<(ops), [(halt)]>;
        foreach n = 1...40 in {
          defvar below = !cast<BehaviourFrag>("g" # !sub(n, 1));
          def g # n : BehaviourFrag<(ops), [(below), (below)]>;
        }
        def : BehaviourOf<J, [(g40)]>;
        """;
    assertThat(
            Descriptions.generate(load(text)).diagnostics().stream().map(Diagnostic::tag).toList())
        .containsExactly("pattern-size");
  }

  @Test
  void aBehaviourIsOneLineOfGeneratedCode() {
    GeneratedClasses before = Descriptions.generate(load(""));
    GeneratedClasses after =
        Descriptions.generate(load("def : BehaviourOf<JUMP, [(br $target)]>;"));
    assertThat(Diffs.changedLines(before.classes(), after.classes())).isEqualTo(1);
  }

  @Test
  void aShortFormDoesWhatItsLongFormDoes() {
    LoadResult loaded =
        TableGen.loader()
            .withIncludeFolder(Oracles.root().resolve("examples/rv32/src/main/resources"))
            .load(Oracles.root().resolve("backends/tools/src/test/machines/RV32C.td"));
    String table = Descriptions.generate(loaded).classes().get("RV32Behaviours");
    assertThat(table).contains("\"C_BEQZ\", \"(as BEQ $a X0 $t)\"");
    assertThat(table).contains("\"C_ADDI16SP\", \"(as ADDI X2 X2 $i)\"");
  }

  @Test
  void aDiffNamesTheInstructionsThatAChangedFragmentReaches() {
    String text =
        "def more : BehaviourFrag<(ops node:$x), [(add $x, %d)]>; def X : Does<[(set $d, (more $a))]>;";
    String report =
        DescriptionDiff.between(
                load(text.formatted(1)).recordsOrThrow(), load(text.formatted(2)).recordsOrThrow())
            .toText();
    assertThat(report).containsMatch("changed X\\s+\\(behaviour\\): .*1:i32.* -> .*2:i32");
  }
}
