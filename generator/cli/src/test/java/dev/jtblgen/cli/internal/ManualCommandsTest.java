package dev.jtblgen.cli.internal;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.stream.Collectors.joining;

import dev.jtblgen.testing.internal.ManualPage;
import dev.jtblgen.testing.internal.Oracles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs the {@code shell-session} blocks of the manual on the files that their page shows. A block
 * is a command after "$ ", and then all that it prints.
 */
final class ManualCommandsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {"descriptions", "diagnostics", "jtblgen", "reviewing", "templates", "verify"})
  void eachCommandPrintsWhatThePageShows(String name) throws IOException {
    ManualPage page = ManualPage.read(name);
    for (String block : page.blocks("shell-session")) {
      String command = block.lines().findFirst().orElseThrow();
      assertThat(command).startsWith("$ jtblgen ");
      assertThat(command + "\n" + run(page, command.substring("$ jtblgen ".length())))
          .isEqualTo(block);
    }
  }

  @ParameterizedTest
  @CsvSource({"diagnostics, --diagnostics=json main.td", "jtblgen, --dump-json toy.td"})
  void theJsonIsAsShownButForLineBreaks(String name, String command) throws IOException {
    ManualPage page = ManualPage.read(name);
    assertThat(run(page, command)).isEqualTo(page.blocks("json").get(0).replaceAll("\n +", ""));
  }

  @Test
  void generatedJavaStartsWithTheLineThatThePageGives() throws IOException {
    run(ManualPage.read("descriptions"), "--gen-java --package toy -o generated Toy.td");
    String first = Files.readAllLines(folder.resolve("generated/toy/ToyOpcode.java")).get(0);
    assertThat(ManualPage.read("jtblgen").text()).contains("| Generated Java | `" + first + "`");
  }

  @Test
  void everyOptionIsInTheManual() {
    String manual =
        Stream.of("jtblgen", "diagnostics", "generated-code")
            .map(name -> ManualPage.read(name).text())
            .collect(joining());
    List<String> options =
        Ran.output("--help")
            .lines()
            .filter(line -> line.startsWith("  -"))
            .map(line -> line.replaceFirst("  -+([\\w-]+).*", "$1"))
            .toList();
    assertThat(options).containsAtLeast("I", "gen-java", "exit-code");
    options.forEach(option -> assertThat(manual).containsMatch("`--?" + option + "[` =]"));
  }

  /** Runs as if in a checkout that also had the page's files. */
  private String run(ManualPage page, String command) throws IOException {
    for (Map.Entry<String, String> file : page.files().entrySet()) {
      Ran.write(folder.resolve(file.getKey()), file.getValue());
    }
    List<Object> words = new ArrayList<>();
    String previous = "";
    for (String word : command.split(" ", -1)) {
      if (page.files().containsKey(word) || previous.equals("-o")) {
        words.add(folder.resolve(word));
      } else {
        words.add(word.contains("/") ? Oracles.root().resolve(word) : word);
      }
      previous = word;
    }
    Ran ran = Ran.jtblgen(words.toArray());
    assertWithMessage(ran.errors()).that(ran.status() == 0).isEqualTo(ran.errors().isEmpty());
    return (ran.output() + ran.errors()).replace(folder + File.separator, "");
  }
}
