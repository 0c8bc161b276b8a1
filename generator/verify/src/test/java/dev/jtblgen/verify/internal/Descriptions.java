package dev.jtblgen.verify.internal;

import static com.google.common.truth.Truth.assertThat;

import dev.jtblgen.lang.LoadResult;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.testing.internal.Oracles;
import java.util.Optional;

/** Runs the verifier for the tests. */
final class Descriptions {
  private Descriptions() {}

  static Report prove(LoadResult loaded, boolean checksLibrary) {
    return verify(
        loaded, new Verifier.Options(Optional.of(Oracles.program("z3")), 1, checksLibrary));
  }

  static Report test(LoadResult loaded) {
    return verify(loaded, new Verifier.Options(Optional.empty(), 1, false));
  }

  private static Report verify(LoadResult loaded, Verifier.Options options) {
    assertThat(loaded.diagnostics().stream().filter(Diagnostic::isError).toList()).isEmpty();
    return Verifier.verify(loaded.records(), options);
  }
}
