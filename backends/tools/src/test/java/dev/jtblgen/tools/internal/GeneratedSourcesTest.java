package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.cli.internal.Jtblgen;
import dev.jtblgen.testing.Oracles;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The copies of the back ends' generated Java, which are committed for review, are current. */
class GeneratedSourcesTest {
  @ParameterizedTest
  @CsvSource({"ptx, PTX", "amdil, AMDIL"})
  void areCurrent(String module, String target) {
    String[] arguments = {
      "--gen-java",
      "--check",
      "--package=dev.jtblgen." + module + ".internal",
      "-o=" + Oracles.root().resolve("backends/" + module + "/generated"),
      Oracles.root().resolve("td/" + target + "/" + target + ".td").toString()
    };
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    int status = Jtblgen.run(arguments, InputStream.nullInputStream(), errors, errors);
    assertWithMessage("Run bin/update-generated.\n%s", errors.toString(UTF_8))
        .that(status)
        .isEqualTo(0);
  }
}
