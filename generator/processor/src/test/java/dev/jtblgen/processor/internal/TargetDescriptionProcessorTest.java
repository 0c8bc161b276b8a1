package dev.jtblgen.processor.internal;

import static com.google.common.truth.Truth.assertThat;

import dev.jtblgen.mc.registry.Target;
import dev.jtblgen.mc.registry.TargetRegistry;
import dev.jtblgen.testing.internal.Oracles;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs javac as a user would, so that it finds the processor through its service file. */
final class TargetDescriptionProcessorTest {
  private static final String DESCRIPTION =
      """
      include "llvm/Target/Target.td"
      include "Features.td"
      def Toy : Target;
      """;
  private static final String FEATURE =
      "def Fast : SubtargetFeature<\"fast\", \"IsFast\", \"true\", \"\">;";
  private static final String USER =
      """
      package toy;

      @dev.jtblgen.mc.TargetDescription("toy/Toy.td")
      class Back {
        boolean isFast = new ToySubtarget("", "+fast").isFast();
      }
      """;

  @TempDir private Path folder;

  private record Run(int status, String messages) {}

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }

  private void describeIn(String place, String features) throws IOException {
    write(place + "/toy/Toy.td", DESCRIPTION);
    write(place + "/toy/Features.td", features);
  }

  private Run javac(String source, String... options) throws IOException {
    String libraries = System.getProperty("java.class.path");
    List<String> arguments = new ArrayList<>(List.of(options));
    Collections.addAll(
        arguments,
        "-Xlint:all,-classfile,-path",
        "-Werror",
        "-processorpath",
        libraries,
        "-cp",
        libraries + File.pathSeparator + folder.resolve("resources"),
        "-d",
        Files.createDirectories(folder.resolve("classes")).toString(),
        write("java/toy/Back.java", source).toString());
    StringWriter messages = new StringWriter();
    PrintWriter out = new PrintWriter(messages);
    int status =
        ToolProvider.findFirst("javac")
            .orElseThrow()
            .run(out, out, arguments.toArray(String[]::new));
    return new Run(status, messages.toString());
  }

  @ParameterizedTest
  @ValueSource(strings = {"resources", "classes"})
  void findsADescriptionAmongTheResources(String place) throws IOException {
    describeIn(place, FEATURE);
    assertThat(javac(USER)).isEqualTo(new Run(0, ""));
    assertThat(Files.exists(folder.resolve("classes/toy/ToySelector.class"))).isTrue();
    assertThat(
            Files.readString(
                folder.resolve("classes/META-INF/services/dev.jtblgen.mc.registry.TargetProvider")))
        .isEqualTo("toy.ToyProvider\n");
  }

  @Test
  void findsADescriptionBesideTheSources() throws IOException {
    describeIn("java", FEATURE);
    assertThat(javac(USER, "-sourcepath", folder.resolve("java").toString()))
        .isEqualTo(new Run(0, ""));
  }

  @Test
  void aFolderInTheOptionComesFirst() throws IOException {
    describeIn("resources", "");
    describeIn("my folder", FEATURE);
    String folders = folder.resolve("absent") + File.pathSeparator + folder.resolve("my folder");
    assertThat(javac(USER, "-Ajtblgen.include=" + folders)).isEqualTo(new Run(0, ""));
  }

  @Test
  void aFaultIsAJavacErrorWithItsPlaceInTheDescription() throws IOException {
    describeIn("resources", "\ndef C : RegisterClass<\"Toy\", [i32], 32, (add add)>;");
    Run run = javac(USER);
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.messages())
        .containsMatch("Back.java:3: error: .*Features.td:2:\\d+: error: 'add' is not a register");
    assertThat(Files.exists(folder.resolve("classes/toy"))).isFalse();
  }

  @Test
  void aMissingDescriptionIsAnErrorAtTheAnnotation() throws IOException {
    assertThat(javac(USER).messages()).containsMatch("Back.java:3: error: .*toy/Toy.td");
  }

  @Test
  void anExtensionNeedsItsBackEnd() throws IOException {
    write("resources/toy/Toy.td", "include \"AMDIL/AMDIL.td\"");
    Run run = javac("@dev.jtblgen.mc.TargetDescription(\"toy/Toy.td\") class Back {}");
    assertThat(run.messages())
        .containsMatch("Toy.td:1:9: error: the back end .*Amdil.* is not on the class path");
  }

  @Test
  void aStockDescriptionGivesItsTablesAndNoSecondTarget() throws IOException {
    String source =
        "package toy; @dev.jtblgen.mc.TargetDescription(\"AMDIL/AMDIL.td\")"
            + " class Back { Object quad = AMDILRegisterClass.Quad; }";
    assertThat(javac(source)).isEqualTo(new Run(0, ""));
    assertThat(Files.exists(folder.resolve("classes/META-INF/services"))).isFalse();
  }

  @Test
  void aMissingHookFailsTheCompilation() throws IOException {
    describeIn("resources", FEATURE + "def CC : CallingConv<[CCCustom<\"placePair\">]>;");
    Run run = javac(USER.replace("class Back", "class Back implements ToyHooks"));
    assertThat(run.messages()).contains("does not override abstract method placePair");
  }

  private static String patternWith(String code) {
    return FEATURE
        + """

        def small : ImmLeaf<i32, [{ %s }]>;
        def R0 : Register<"r0">;
        def GPR : RegisterClass<"Toy", [i32], 32, (add R0)>;
        foreach operation = [add, mul] in
        def I # operation : Instruction {
          let OutOperandList = (outs GPR:$d);
          let InOperandList = (ins GPR:$a, i32imm:$b);
          let AsmString = operation # " $d, $a, $b";
          let Pattern = [(set GPR:$d, (operation GPR:$a, small:$b))];
        }
        """
            .formatted(code);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "return Imm < limit;",
        "return Imm;",
        "return Imm < ;",
        "return Absent.fits(Imm);",
        "return no.such.Type.fits(Imm);",
        "if (Imm < 3) return true;",
        "long twice; return twice < Imm;"
      })
  void aMistakeInTheDescriptionsJavaIsOneErrorAtItsLine(String code) throws IOException {
    describeIn("resources", patternWith(code));
    String messages = javac(USER).messages();
    assertThat(messages).containsMatch("Back.java:3: error: .*Features.td:2:\\d+: error: ");
    assertThat(messages).contains("1 error");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Limits", "toy.Limits"})
  void codeMayNameATypeOfTheProject(String type) throws IOException {
    describeIn("resources", patternWith("return " + type + ".fits(Imm);"));
    Path limits =
        write(
            "java/toy/Limits.java",
            "package toy; class Limits { static boolean fits(long n) { return n < 9; } }");
    assertThat(javac(USER, limits.toString())).isEqualTo(new Run(0, ""));
  }

  @Test
  void theCodeCheckCanBeLeftToJavac() throws IOException {
    describeIn("resources", patternWith("return Imm < limit;"));
    assertThat(javac(USER, "-Ajtblgen.nocodecheck").messages())
        .containsMatch("ToySelector.java:\\d+: error");
  }

  @Test
  void warningsUnderLlvmsLibraryAreCountedInOneLine() throws IOException {
    String include = "-Ajtblgen.include=" + Oracles.llvmIncludes();
    describeIn("resources", FEATURE + "class A<int unused>;");
    assertThat(javac(USER, include).messages()).contains("(1 unused-template-argument)");
    assertThat(javac(USER, include, "-Ajtblgen.allwarnings").messages())
        .contains("[unused-template-argument]");
  }

  @Test
  void aWarningIsShownUnlessItsTagIsSilenced() throws IOException {
    describeIn("resources", FEATURE + "class A<int unused>;");
    assertThat(javac(USER, "-nowarn").messages())
        .containsMatch("Back.java:3: warning: .*Features.td:1:");
    assertThat(javac(USER, "-Ajtblgen.werror").messages())
        .containsMatch("Back.java:3: error: .*Features.td:1:");
    assertThat(javac(USER, "-Ajtblgen.werror", "-Ajtblgen.nowarn=other,unused-template-argument"))
        .isEqualTo(new Run(0, ""));
  }

  @ParameterizedTest
  @CsvSource({
    "toy/absent.h.ftl, cannot find the template",
    "toy/Toy.td, must be named after its output",
    "toy/not-a-class.java.ftl, must be named after its output",
    "toy/ToyFeature.java.ftl, a generated name is taken",
    "toy/wrong.h.ftl, wrong.h.ftl:2:"
  })
  void aFaultyTemplateIsAnError(String template, String message) throws IOException {
    describeIn("resources", FEATURE);
    write("resources/toy/wrong.h.ftl", "\n<#if>");
    write("resources/toy/ToyFeature.java.ftl", "");
    Run run = javac(USER.replace("(\"toy/", "(templates = \"" + template + "\", value = \"toy/"));
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.messages()).contains(message);
  }

  @Test
  void recordsABundledFileThatWasFoundBesideAnother() throws IOException {
    Path records = Files.createDirectories(folder.resolve("classes.jtblgen"));
    String source =
        "package toy; @dev.jtblgen.mc.TargetDescription(\"AMDIL/AMDIL.td\") class Back {}";
    javac(source, "-proc:only", "-Ajtblgen.nocodecheck");
    assertThat(Files.readString(records.resolve("toy.Back.inputs")))
        .containsMatch("dev/jtblgen/td/AMDIL/AMDIL\\w+\\.td=\\p{XDigit}{64}");
  }

  @Test
  void aProviderIsRegisteredAsAService() throws IOException {
    describeIn("resources", FEATURE);
    String provider =
        """
        package toy;

        import dev.jtblgen.mc.registry.*;
        import dev.jtblgen.mc.subtarget.FeatureTable;
        import java.util.List;

        @dev.jtblgen.mc.TargetDescription("toy/Toy.td")
        public class Back implements TargetProvider {
          record Toy(String name, String description, FeatureTable features) implements Target {}

          public List<Target> targets() {
            return List.of(new Toy("toy", "A toy", ToySubtarget.TABLE));
          }
        }
        """;
    assertThat(javac(provider)).isEqualTo(new Run(0, ""));
    URL[] classes = {folder.resolve("classes").toUri().toURL()};
    try (URLClassLoader loader = new URLClassLoader(classes, getClass().getClassLoader())) {
      Target target = TargetRegistry.load(loader).find("toy-none-elf");
      assertThat(target.features().help()).contains("fast");
    }
  }
}
