package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.cli.internal.Jtblgen;
import dev.jtblgen.mc.registry.TargetRegistry;
import dev.jtblgen.testing.internal.ManualPage;
import dev.jtblgen.testing.internal.Oracles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.platform.commons.support.ReflectionSupport;

/** What docs/tutorial.md needs besides its commands, which the distribution's tests run. */
class TutorialTest {

  private static final String CLASS_PATH = System.getProperty("java.class.path");

  @TempDir Path folder;

  @Test
  void theRotationHasItsTwoSteps() throws IOException {
    List<String> blocks = ManualPage.read("tutorial").blocks("tablegen");
    Path root =
        Files.writeString(
            folder.resolve("Rotate.td"), "include \"MSP430.td\"\n" + blocks.get(blocks.size() - 1));
    String example = "-I" + Oracles.root().resolve("examples/msp430/src/main/resources");
    assertThat(
            JmcRun.load(root, example).tables("", "").instructions().instructions().stream()
                .filter(it -> it.opcode().name().equals("ROTATE"))
                .flatMap(it -> it.steps().stream())
                .map(step -> step.opcode().name()))
        .containsExactly("ADD_RR", "ADDC_RI")
        .inOrder();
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
    Javac.assertCompiles(arguments);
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
