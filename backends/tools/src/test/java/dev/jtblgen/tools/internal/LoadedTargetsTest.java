package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.jtblgen.tools.internal.JllcRun.jllc;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code --td} and {@code --load}. The cache has its own tests, beside it. */
final class LoadedTargetsTest {
  private static final String TOY =
      """
      include "llvm/Target/Target.td"
      def R0 : Register<"r0">;
      def Empty : RegisterClass<"Toy", [i32], 32, (add)>;
      #ifdef FAST
      def : Processor<"fast", NoItineraries, []>;
      #endif
      def Toy : Target;
      """;

  @TempDir Path folder;

  /** Runs {@code jllc --td} in a JVM of its own, and returns all that it printed. */
  private String fork(int status, String... jvmOptions) throws IOException, InterruptedException {
    Path root = Files.writeString(folder.resolve("Toy.td"), TOY);
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1"));
    Collections.addAll(command, jvmOptions);
    Collections.addAll(
        command,
        "-cp",
        System.getProperty("java.class.path"),
        Jllc.class.getName(),
        "--td",
        root.toString(),
        "-DFAST",
        "-mcpu=help");
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().put("JTBLGEN_CACHE", folder.resolve("cache").toString());
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertWithMessage(output).that(process.waitFor()).isEqualTo(status);
    return output;
  }

  @Test
  void onlyAColdRunNeedsTheGeneratorAndACompiler() throws Exception {
    assertThat(fork(1, "--limit-modules=java.base"))
        .contains("jllc: error: loading a description needs a Java compiler");
    assertThat(fork(0)).contains("fast");
    String warm = fork(0, "-verbose:class");
    assertThat(warm).contains("Toy.td:3:5: warning: 'Empty' has no registers");
    assertThat(warm).contains("jtblgen.loaded.ToyProvider");
    assertThat(warm)
        .doesNotContainMatch(
            "dev\\.jtblgen\\.(emit\\.|model\\.|lang\\.internal\\.(?!base\\.DeepStack))"
                + "|javax\\.tools|com\\.sun\\.tools|javapoet");
  }

  private static String jarOf(String className) throws Exception {
    return Path.of(
            Class.forName(className).getProtectionDomain().getCodeSource().getLocation().toURI())
        .toString();
  }

  @Test
  void aJarsTargetsAreChosenAmongThemselves() throws Exception {
    String ptx = jarOf("dev.jtblgen.ptx.internal.PtxTargets");
    String amdil = jarOf("dev.jtblgen.amdil.internal.AmdilTargets");
    String ir = "target triple = \"nvptx64-nvidia-cuda\"\ndefine void @f() {\n ret void\n}";
    assertThat(jllc(ir, "--load", ptx)).isEqualTo(jllc(ir));
    assertThat(jllc(ir, "--load", amdil)).isEqualTo(jllc(ir, "-march=amdil"));
    assertThat(jllc(ir, "--load", ptx, "-march=amdil").errors())
        .contains("no loaded target is 'amdil'; choose with -march from ");
  }

  @Test
  void whatCannotBeLoadedIsSaid() throws IOException {
    Path text = Files.writeString(folder.resolve("text.jar"), "no jar");
    assertThat(jllc("", "--load", text.toString()).errors()).contains("it is not a jar");
    assertThat(jllc("", "--load", folder.toString()).errors()).contains("there is no target in");
    assertThat(jllc("", "-Ix").errors()).contains("-I needs --td=FILE.td");
    Path root = Files.writeString(folder.resolve("Toy.td"), "def A : B;\ndef C : D;\n");
    JllcRun run = jllc("", "--td", root.toString());
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.errors()).containsMatch("(?s)Toy.td:1:9: error: .*Toy.td:2:9: error: ");
  }
}
