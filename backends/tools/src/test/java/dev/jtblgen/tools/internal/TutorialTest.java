package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.jtblgen.cli.internal.Jtblgen;
import dev.jtblgen.mc.registry.TargetRegistry;
import dev.jtblgen.testing.Oracles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.platform.commons.support.ReflectionSupport;

/**
 * Follows docs/tutorial.md. A {@code console} block has commands after "$ ", each with the lines
 * that it prints, where "..." stands for any. A {@code tablegen} block after "Append" is appended
 * to the description.
 */
@DisabledOnOs(OS.WINDOWS)
class TutorialTest {
  private static final Pattern BLOCK =
      Pattern.compile("([^\n]*)\n\n```(\\w+)\n(.*?)```", Pattern.DOTALL);
  private static final String CLASS_PATH = System.getProperty("java.class.path");
  private static final Path JAVA = Path.of(System.getProperty("java.home"), "bin");

  @TempDir Path folder;

  @Test
  void everyStepGivesWhatThePageShows() throws IOException {
    Matcher blocks = BLOCK.matcher(Files.readString(Oracles.root().resolve("docs/tutorial.md")));
    StringBuilder setting = new StringBuilder(tools());
    int commands = 0;
    while (blocks.find()) {
      if (blocks.group(2).equals("tablegen") && blocks.group(1).contains("Append")) {
        Files.writeString(
            folder.resolve("toy/src/main/resources/Toy.td"),
            blocks.group(3),
            StandardOpenOption.APPEND);
      } else if (blocks.group(2).equals("console")) {
        for (String step : blocks.group(3).substring(2).split("\n\\$ ", -1)) {
          String command = step.lines().findFirst().orElseThrow();
          if (command.matches("cd .*|\\w+=.*")) {
            setting.append(command).append('\n');
          } else {
            Oracles.Run run =
                Oracles.run(Path.of("/bin/sh"), "-c", setting + "exec 2>&1\n" + command);
            assertWithMessage(command).that(run.output()).matches(expected(step));
            commands++;
          }
        }
      }
    }
    assertThat(commands).isAtLeast(10);
  }

  private String tools() {
    StringBuilder script = new StringBuilder("cd '" + folder + "'\n");
    script.append(
        "export PATH='%s':$PATH JTBLGEN_CACHE='%s'\n".formatted(JAVA, folder.resolve("cache")));
    Map.of("jtblgen", Jtblgen.class, "jllc", Jllc.class, "jmc", Jmc.class)
        .forEach(
            (name, main) ->
                script.append(
                    "%s() { java -XX:TieredStopAtLevel=1 -cp '%s' %s \"$@\"; }\n"
                        .formatted(name, CLASS_PATH, main.getName())));
    return script.toString();
  }

  private static String expected(String step) {
    return step.lines()
        .skip(1)
        .map(
            line ->
                line.strip().equals("...")
                    ? "(?s:.*?)"
                    : Stream.of(line.strip().split("\\s+", -1))
                        .map(Pattern::quote)
                        .collect(joining("\\s+", "\\s*", "\\s*?\n")))
        .collect(joining());
  }

  @Test
  void theNewProjectCompilesAndPassesItsOwnTest() throws Exception {
    assertThat(jtblgen("new", "Risc9", folder.toString())).isEmpty();
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "-cp",
                CLASS_PATH,
                "-processorpath",
                CLASS_PATH,
                "-Xlint:all,-processing,-path",
                "-Werror"));
    Path classes = Files.createDirectory(folder.resolve("classes"));
    Collections.addAll(
        arguments,
        "-d",
        classes.toString(),
        "-Ajtblgen.include=" + folder.resolve("src/main/resources"));
    try (Stream<Path> files = Files.walk(folder.resolve("src"))) {
      files.map(Path::toString).filter(it -> it.endsWith(".java")).forEach(arguments::add);
    }
    Oracles.Run javac = Oracles.run(JAVA.resolve("javac"), arguments.toArray());
    assertWithMessage(javac.errors()).that(javac.status()).isEqualTo(0);
    URL[] path = {classes.toUri().toURL(), folder.resolve("src/test/resources").toUri().toURL()};
    try (URLClassLoader loader = new URLClassLoader(path, getClass().getClassLoader())) {
      assertThat(TargetRegistry.load(loader).find("risc9").features().processors())
          .containsExactly("generic");
      Class<?> test = loader.loadClass("risc9.Risc9Test");
      ReflectionSupport.invokeMethod(
          test.getDeclaredMethod("compilesAssemblesAndRunsAProgram"),
          ReflectionSupport.newInstance(test));
    }
    assertThat(jtblgen("new", "Other", folder.toString())).contains("is not an empty folder");
  }

  @ParameterizedTest
  @CsvSource({"GPR, is taken", "9lives, cannot name a target", "Class, cannot name a target"})
  void aNameThatCannotWorkIsRefused(String name, String reason) {
    assertThat(jtblgen("new", name, folder.resolve("project").toString())).contains(reason);
    assertThat(Files.exists(folder.resolve("project"))).isFalse();
  }

  /** Returns its errors. */
  private static String jtblgen(String... arguments) {
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    int status =
        Jtblgen.run(
            arguments, InputStream.nullInputStream(), OutputStream.nullOutputStream(), errors);
    assertThat(status).isEqualTo(errors.size() == 0 ? 0 : 1);
    return errors.toString(UTF_8);
  }
}
