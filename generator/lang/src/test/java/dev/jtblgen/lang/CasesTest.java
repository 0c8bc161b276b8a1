package dev.jtblgen.lang;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.jtblgen.lang.diagnostic.Diagnostic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Each file under cases/ states its result: the records beside it, or an error on some line. */
final class CasesTest {
  private static final Pattern HEADER = Pattern.compile("expect: (?:records|error line (\\d+))");

  @TestFactory
  Stream<DynamicTest> givesTheStatedResult() throws IOException {
    return Loads.files("cases").stream()
        .map(file -> DynamicTest.dynamicTest(file.getFileName().toString(), () -> check(file)));
  }

  private static void check(Path file) throws IOException {
    Matcher header = HEADER.matcher(Files.readString(file, ISO_8859_1).replace("\0", ""));
    assertThat(header.find()).isTrue();
    LoadResult result = TableGen.loader().load(file);
    if (header.group(1) == null) {
      Path expected = Path.of(file.toString().replaceFirst("td$", "records"));
      assertThat(Loads.printed(result)).isEqualTo(Files.readString(expected, ISO_8859_1));
      return;
    }
    List<Integer> lines =
        result.diagnostics().stream()
            .filter(Diagnostic::isError)
            .map(error -> error.span().get().line())
            .toList();
    assertThat(lines).contains(Integer.parseInt(header.group(1)));
    // A failed assertion is shown both where it is and at the def that broke it.
    assertWithMessage("%s", result.diagnostics())
        .that(lines)
        .hasSize(file.toString().contains("assert-") ? 2 : 1);
  }
}
