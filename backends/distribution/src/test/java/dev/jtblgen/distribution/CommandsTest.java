package dev.jtblgen.distribution;

import static com.google.common.truth.Truth.assertThat;

import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the manual's commands in a {@link Terminal}, each page in a folder of its own. */
@DisabledOnOs(OS.WINDOWS)
final class CommandsTest {
  @TempDir private static Path home;
  @TempDir private Path folder;

  @BeforeAll
  static void unpack() {
    Terminal.unpack(home);
  }

  static Stream<Page> pages() throws IOException {
    return Page.all().stream().filter(page -> page.blocks().stream().anyMatch(Terminal::isRun));
  }

  @ParameterizedTest
  @MethodSource("pages")
  void theCommandsDoWhatThePageShows(Page page) throws IOException {
    try (Terminal terminal = new Terminal(home, Oracles.root(), folder)) {
      terminal.run(page);
    }
  }

  @Test
  void theTutorialIsAmongThePages() throws IOException {
    assertThat(pages().map(Page::toString).toList()).containsAtLeast("README.md", "tutorial.md");
  }
}
