package dev.jtblgen.model.internal;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.jtblgen.lang.RecordSet;
import dev.jtblgen.lang.TableGen;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.diagnostic.Severity;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lang.source.Span;
import java.util.Set;

/** A small target to which a test adds records, read through {@link TargetReader}. */
final class Toy {
  private static final String BASE =
      """
      include "llvm/Target/Target.td"
      def Toy : Target;
      foreach n = 0...7 in def R#n : Register<"r"#n>;
      def GPR : RegisterClass<"Toy", [i32], 32, (sequence "R%u", 0, 7)>;
      def F0 : Register<"f0">;
      def FPR : RegisterClass<"Toy", [f32], 32, (add F0)>;
      class Op<dag outputs, dag inputs, string text = "op", list<dag> pattern = []> : Instruction {
        let OutOperandList = outputs;
        let InOperandList = inputs;
        let AsmString = text;
        let Pattern = pattern;
        let NoWarn = ["unprinted-operand"];
      }
      def OP2 : Op<(outs GPR:$d), (ins GPR:$a, GPR:$b)>;
      """;

  private Toy() {}

  static TargetReader.Outcome outcome(String records, TargetReader.Part part) {
    String text = BASE + records;
    RecordSet loaded = TableGen.loader().loadString("Toy.td", text).recordsOrThrow();
    return TargetReader.read(loaded, new Span(SourceFile.of("Toy.td", text), 0, 0), Set.of(part));
  }

  /** The target with these records, which must give no diagnostic. */
  static TargetModel read(String records) {
    TargetReader.Outcome outcome = outcome(records, TargetReader.Part.EVERYTHING);
    assertThat(outcome.problems()).isEmpty();
    return outcome.target().orElseThrow();
  }

  /** The records must give one error, which starts where the text has a "^". */
  static Diagnostic assertError(String tag, String records) {
    return assertOnly(Severity.ERROR, tag, records);
  }

  /** As {@link #assertError}, but the target is still read. */
  static Diagnostic assertWarning(String tag, String records) {
    return assertOnly(Severity.WARNING, tag, records);
  }

  private static Diagnostic assertOnly(Severity severity, String tag, String marked) {
    String records = marked.replace("^", "");
    TargetReader.Outcome outcome = outcome(records, TargetReader.Part.EVERYTHING);
    assertThat(outcome.problems()).hasSize(1);
    Diagnostic found = outcome.problems().get(0);
    assertWithMessage("%s", found).that(found.tag()).isEqualTo(tag);
    assertThat(found.severity()).isEqualTo(severity);
    assertThat(outcome.target().isPresent()).isEqualTo(severity == Severity.WARNING);
    Span place = found.span().orElseThrow();
    assertThat(place.file().name()).isEqualTo("Toy.td");
    assertThat(new StringBuilder(records).insert(place.start() - BASE.length(), '^').toString())
        .isEqualTo(marked);
    return found;
  }
}
