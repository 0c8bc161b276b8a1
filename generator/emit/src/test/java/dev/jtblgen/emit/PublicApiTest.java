package dev.jtblgen.emit;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.jtblgen.lang.RecordSet;
import dev.jtblgen.lang.TableGen;
import dev.jtblgen.lang.diagnostic.DiagnosticException;
import org.junit.jupiter.api.Test;

/** What the public entry points do with a description that has a fault. */
final class PublicApiTest {
  private static RecordSet records(String text) {
    return TableGen.loader()
        .loadString("dir/Toy.td", "include \"llvm/Target/Target.td\"\n" + text)
        .recordsOrThrow();
  }

  @Test
  void aFaultIsADiagnosticAndLeavesNoClasses() {
    GeneratedJava java = JavaGenerator.generate(records(""), "p");
    assertThat(java.hasErrors()).isTrue();
    assertThat(java.diagnostics().get(0).toString()).startsWith("dir/Toy.td:1:1: error: ");
    assertThat(java.classes()).isEmpty();
    assertThat(java.provider()).isEmpty();
  }

  @Test
  void aFailedComparisonDoesNotPassForNoDifference() {
    DescriptionDiff diff =
        DescriptionDiff.between(
            records("def A : Target;"), records("def A : Target; def B : Target;"));
    assertThat(diff.hasErrors()).isTrue();
    assertThat(assertThrows(DiagnosticException.class, diff::isEmpty).diagnostic().tag())
        .isEqualTo("two-targets");
  }
}
