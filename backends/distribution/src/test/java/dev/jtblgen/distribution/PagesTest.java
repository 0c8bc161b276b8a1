package dev.jtblgen.distribution;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the manual says of the tree is so. */
final class PagesTest {
  private static final Pattern LINK =
      Pattern.compile("\\]\\((?!https?:)([^)#\\s]*)(?:#([^)]*))?\\)");
  private static final Page README = Page.read(Oracles.root().resolve("README.md"));

  @Test
  void everyLinkLeadsSomewhere() throws IOException {
    for (Page page : Page.all()) {
      String prose = page.text().replaceAll("(?s)```.*?```", "").replaceAll("`[^`\n]*`", "");
      for (MatchResult link : LINK.matcher(prose).results().toList()) {
        Path file =
            link.group(1).isEmpty() ? page.file() : page.file().resolveSibling(link.group(1));
        assertWithMessage("%s: %s", page, link.group()).that(Files.exists(file)).isTrue();
        if (link.group(2) != null) {
          assertWithMessage("%s: %s", page, link.group())
              .that(anchors(file))
              .contains(link.group(2));
        }
      }
    }
  }

  private static List<String> anchors(Path file) {
    return Page.read(file)
        .text()
        .lines()
        .filter(line -> line.startsWith("#"))
        .map(
            line -> line.replaceAll("^#+ |[^\\w -]", "").replace(' ', '-').toLowerCase(Locale.ROOT))
        .toList();
  }

  @Test
  void theReadmeListsEveryPage() throws IOException {
    for (Page page : Page.all().subList(1, Page.all().size())) {
      assertThat(README.text()).contains("| [" + page + "](docs/" + page + ") |");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "docs/back-ends.md, tablegen, examples/stack-machine/src/main/resources",
    "docs/back-ends.md, java, examples/stack-machine/src/main/java/example/stack",
    "README.md, tablegen, examples/ptx-extension/src/main/resources",
    "README.md, java, examples/ptx-extension/generated/example/acme",
  })
  void aPageQuotesItsSources(String page, String language, String folder) throws IOException {
    StringBuilder sources = new StringBuilder();
    try (var files = Files.list(Oracles.root().resolve(folder))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        sources.append(Files.readString(file).replaceAll("\\s+", " "));
      }
    }
    List<Page.Block> quotes =
        Page.read(Oracles.root().resolve(page)).blocks().stream()
            .filter(block -> block.language().equals(language))
            .toList();
    assertThat(quotes).isNotEmpty();
    for (Page.Block quote : quotes) {
      for (String part : quote.body().split("\\.\\.\\.", -1)) {
        assertWithMessage("in %s: %s", folder, part)
            .that(sources.indexOf(part.replaceAll("\\s+", " ").strip()))
            .isAtLeast(0);
      }
    }
  }

  @Test
  void everyVersionOfOursIsTheCurrentOne() throws IOException {
    String current = System.getProperty("top.folder").substring("jtblgen-".length());
    Pattern named =
        Pattern.compile(
            "jtblgen-(?:[a-z-]+(?::|</artifactId>\\s*<version>))?(\\d[\\d.]*\\d(?:-SNAPSHOT)?)");
    List<String> found =
        Page.all().stream()
            .flatMap(page -> named.matcher(page.text()).results())
            .map(match -> match.group(1))
            .distinct()
            .toList();
    assertThat(found).containsExactly(current);
  }
}
