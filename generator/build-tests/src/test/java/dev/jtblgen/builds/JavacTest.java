package dev.jtblgen.builds;

import static com.google.common.truth.Truth.assertThat;

import dev.jtblgen.builds.Workspace.Run;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class JavacTest {
  private Workspace workspace;

  @BeforeEach
  void writeProject(@TempDir Path home) throws IOException {
    workspace = new Workspace(home);
    Toy.write(workspace, "");
  }

  @AfterEach
  void unlink() throws IOException {
    workspace.unlink();
  }

  private Run javac(Path jdk, String options) throws IOException {
    return workspace.run(
        jdk,
        List.of(
            "sh",
            "-c",
            Workspace.snippets("sh").get(0).strip() + " -J-XX:TieredStopAtLevel=1 " + options));
  }

  private Run committed(Path jdk, String... arguments) throws IOException {
    return workspace.run(
        jdk,
        List.of(jdk.resolve("bin/java").toString(), "-jar", Workspace.jar("processor").toString()),
        arguments);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void buildsChecksAndReports(boolean onJdk25) throws IOException {
    Path jdk = onJdk25 ? Workspace.jdk25() : Workspace.THIS_JDK;
    assertThat(javac(jdk, "-Xlint:all -Werror").succeeded()).isEmpty();
    assertThat(workspace.read("classes/toy/names.txt")).contains(" MUL");
    assertThat(committed(jdk, "check", "sources", "generated", "make it").failed())
        .contains("run: make it");
    committed(jdk, "update", "sources", "generated").succeeded();
    committed(jdk, "update", "sourcse", "generated").failed();
    committed(jdk, "check", "sources", "generated", "make it").succeeded();

    workspace.edit(
        Toy.FEATURES, "isFast()\">;", "isFsat()\">;\nclass A<int unused>;\nclass B<int idle>;");
    String log = javac(jdk, "-nowarn").failed();
    assertThat(log)
        .containsMatch("ToyTargets.java:3: error: .*Features.td:2:\\d+: error: .*isFsat");
    assertThat(log)
        .containsMatch("(?s)Features.td:3:\\d+: warning: .*Features.td:4:\\d+: warning: ");
    assertThat(log).contains("1 error");
  }

  @Test
  void aUsersOwnLibrariesDoNotClash() throws IOException {
    workspace.write(
        "theirs/TypeSpec.java", "package com.palantir.javapoet; public class TypeSpec {}");
    workspace.write(
        "theirs/Template.java", "package freemarker.template; public class Template {}");
    workspace.write("theirs/TableGen.java", "package dev.jtblgen.lang; public class TableGen {}");
    workspace
        .run(Workspace.THIS_JDK, List.of("sh", "-c", "javac -d theirs theirs/*.java"))
        .succeeded();
    javac(
            Workspace.THIS_JDK,
            "-processorpath \"theirs" + File.pathSeparator + Workspace.jar("processor") + "\"")
        .succeeded();
    try (ZipFile jar = new ZipFile(Workspace.jar("processor").toFile())) {
      Stream<String> foreign =
          jar.stream()
              .map(ZipEntry::getName)
              .filter(name -> name.endsWith(".class") && !name.equals("module-info.class"))
              .filter(name -> !name.contains("dev/jtblgen/processor/"));
      assertThat(foreign.toList()).isEmpty();
    }
  }

  private String providersAfterCompiling(String more) throws IOException {
    javac(Workspace.THIS_JDK, more).succeeded();
    return workspace.read("classes/" + Toy.SERVICES);
  }

  @Test
  void aPartialCompilationKeepsTheProvidersThatStillExist() throws IOException {
    String second = "src/main/java/other/Second.java";
    providersAfterCompiling(second);
    assertThat(providersAfterCompiling("")).isEqualTo(Toy.PROVIDERS);

    workspace.edit(Toy.RESOURCES + "Toy.td", "def Toy :", "def Game :");
    assertThat(providersAfterCompiling("")).isEqualTo("other.OtherProvider\ntoy.GameProvider\n");

    // An IDE deletes the class of a deleted source, but not the classes that were generated for it.
    Files.delete(workspace.file("classes/other/Second.class"));
    assertThat(providersAfterCompiling("")).isEqualTo("toy.GameProvider\n");

    assertThat(providersAfterCompiling(second)).contains("other.");
    workspace.write(second, "package other; class Second {}");
    assertThat(providersAfterCompiling(second)).isEqualTo("toy.GameProvider\n");
  }

  @Test
  void theDirectiveThatIsShownMakesTheTargetsOfAModuleKnown() throws IOException {
    workspace.write("src/main/java/module-info.java", "module toy { requires dev.jtblgen.mc; }");
    workspace.write(
        "src/main/java/toy/Main.java",
        """
        package toy;
        public class Main {
          public static void main(String[] arguments) {
            System.out.print(dev.jtblgen.mc.registry.TargetRegistry.load().find("other").name());
          }
        }
        """);
    String options =
        "-p \"$RUNTIME\" --module-source-path toy=src/main/java src/main/java/other/Second.java";
    assertThat(javac(Workspace.THIS_JDK, options).succeeded()).contains(Toy.DIRECTIVE);
    workspace.edit("src/main/java/module-info.java", "}", Toy.DIRECTIVE + " }");
    assertThat(javac(Workspace.THIS_JDK, options).succeeded()).doesNotContain("module-provides");
    assertThat(javac(Workspace.THIS_JDK, options + " src/main/java/module-info.java").succeeded())
        .isEmpty();
    List<String> java = List.of("sh", "-c", "java -p \"classes:$RUNTIME\" -m toy/toy.Main");
    assertThat(workspace.run(Workspace.THIS_JDK, java).succeeded()).isEqualTo("other");
  }

  @Test
  void placesAMistakeInANamedModule() throws IOException {
    workspace.write("module-info.java", "module toy { requires dev.jtblgen.mc; }");
    String options = "--module-path \"$RUNTIME\" module-info.java";
    javac(Workspace.THIS_JDK, options).succeeded();
    workspace.edit(Toy.FEATURES, "isFast()", "isFsat()");
    assertThat(javac(Workspace.THIS_JDK, options).failed()).contains("Features.td:2:");
  }
}
