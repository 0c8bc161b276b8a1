package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.mc.registry.DescribedTarget;
import dev.jtblgen.sim.Launch;
import dev.jtblgen.testing.internal.ManualPage;
import dev.jtblgen.testing.internal.Oracles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The descriptions, Java, JSON and flags that the pages on the tools and the back ends show. */
final class SnippetsTest {
  /** In Java, a comment after a line that prints is what it prints. */
  private static final Pattern PRINTED =
      Pattern.compile("(?m)^System\\.out\\.println\\(.*\\); // (.*)$");

  private static final String FRAME =
      """
      import static java.nio.charset.StandardCharsets.UTF_8;
      import dev.jtblgen.amdil.*;
      import dev.jtblgen.codegen.*;
      import dev.jtblgen.ir.CallAttributes;
      import dev.jtblgen.ir.CallingConvention;
      import dev.jtblgen.ir.Constant;
      import dev.jtblgen.ir.IrBuilder;
      import dev.jtblgen.ir.IrFunction;
      import dev.jtblgen.ir.IrModule;
      import dev.jtblgen.ir.Opcode;
      import dev.jtblgen.ir.Type;
      import dev.jtblgen.ir.Value;
      import dev.jtblgen.ir.Workers;
      import dev.jtblgen.ir.link.IrLibrary;
      import dev.jtblgen.ir.text.*;
      import dev.jtblgen.ir.verify.*;
      import dev.jtblgen.iss.*;
      import dev.jtblgen.link.*;
      import dev.jtblgen.mc.ValueType;
      import dev.jtblgen.mc.assembler.*;
      import dev.jtblgen.mc.instruction.*;
      import dev.jtblgen.mc.registry.*;
      import dev.jtblgen.mc.select.*;
      import dev.jtblgen.ptx.*;
      import dev.jtblgen.sim.*;
      import java.nio.file.Path;
      import java.util.*;

      public class Snippet {
        public static void run(Path root, DescribedTarget target, List<Object> printed) throws Exception {
          %s
        }
      }
      """;

  @TempDir private Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"gpu-from-java", "jmc", "linker", "simulator", "operations"})
  void javaPrintsWhatItsCommentsSay(String page) throws Exception {
    assertPrintsItsComments(String.join("", ManualPage.read(page).blocks("java")));
  }

  @Test
  void theFirstExampleOfIrPrintsWhatItsCommentsSay() throws Exception {
    assertPrintsItsComments(ManualPage.read("ir").blocks("java").get(0));
  }

  /** A library may be text whatever its name, so a small one stands in for libdevice. */
  @Test
  void theExampleOfLinkingAddsTheDefinition() throws Exception {
    Files.writeString(
        folder.resolve("libdevice.10.bc"), "define float @__nv_expf(float %x) { ret float %x }");
    Files.writeString(folder.resolve("kernel.ll"), "declare float @__nv_expf(float)");
    assertPrintsItsComments(
        folder,
        ManualPage.read("ir")
                .blocks("java")
                .get(1)
                .replace("Linker.", "dev.jtblgen.ir.link.Linker.")
            + """
            System.out.println(module.function("__nv_expf").linkage()); // INTERNAL
            System.out.println(warnings); // []
            """);
  }

  /** The pass deletes the body that it is given. */
  @Test
  void theExampleOfThreadsRunsThePassOnEachFunction() throws Exception {
    assertPrintsItsComments(
        """
        String text = "";
        for (int i = 0; i < 64; i++) text += "define void @f" + i + "() { ret void }\\n";
        byte[] bytes = text.getBytes(UTF_8);
        """
            + ManualPage.read("ir")
                .blocks("java")
                .get(2)
                .replace("simplify(function)", "function.deleteBody()")
            + """
            System.out.println(module.functions().size()); // 64
            System.out.println(module.definitions()); // []
            """);
  }

  private void assertPrintsItsComments(String java) throws Exception {
    assertPrintsItsComments(Oracles.root(), java);
  }

  /** Runs Java whose paths are relative to {@code root}. */
  private void assertPrintsItsComments(Path root, String java) throws Exception {
    String body =
        java.replace("System.out.println(", "printed.add(").replace("Path.of(", "root.resolve(");
    Path source = Files.writeString(folder.resolve("Snippet.java"), FRAME.formatted(body));
    Javac.assertCompiles(
        List.of("-proc:none", "-cp", System.getProperty("java.class.path"), source.toString()));

    List<Object> printed = new ArrayList<>();
    try (URLClassLoader loader =
        new URLClassLoader(new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
      loader
          .loadClass("Snippet")
          .getMethod("run", Path.class, DescribedTarget.class, List.class)
          .invoke(null, root, JmcRun.load(JmcRun.RV32), printed);
    }
    assertThat(printed).isNotEmpty();
    assertThat(printed.stream().map(it -> it.toString().replace('\t', ' ')))
        .containsExactlyElementsIn(PRINTED.matcher(java).results().map(it -> it.group(1)).toList())
        .inOrder();
  }

  @Test
  void theDescriptionOfEncodingsMakesTheBytesInTheComments() throws IOException {
    Path description =
        Files.write(folder.resolve("Tiny.td"), ManualPage.read("assembler").blocks("tablegen"));
    String source = String.join("", ManualPage.read("assembler").blocks("asm"));
    JmcRun run = JmcRun.jmc(source, "--td", description.toString(), "-filetype=bin");
    assertThat(run.errors()).isEmpty();
    assertThat(HexFormat.of().formatHex(run.output().getBytes(StandardCharsets.ISO_8859_1)))
        .isEqualTo(source.replaceAll(".*#|\\s", ""));
  }

  @Test
  void theLaunchFileHolds() throws IOException {
    String ptx =
        Configuration.CUDA.compile(
            Files.readString(Oracles.root().resolve("examples/saxpy/saxpy.ll")), 2);
    List<Launch> launches =
        ManualPage.read("jsim").blocks("json").stream()
            .map(json -> Launch.parse("jsim.md", json))
            .toList();
    // The page shows no kernel for the launch with images, which is only parsed.
    Configuration.CUDA.assertRuns(ptx, launches.get(0));
  }

  @Test
  void theIntrinsicIsOneThatTheBackEndIsBuiltWith() throws IOException {
    String description = Files.readString(Oracles.root().resolve("td/PTX/Intrinsics/Integer.td"));
    ManualPage.read("ptx-intrinsics").blocks("tablegen").forEach(assertThat(description)::contains);
  }

  /** The flags are a promise, so one that goes or comes must show here. */
  @ParameterizedTest
  @CsvSource({
    "jllc, march mtriple O function-sections data-sections force-dwarf-frame-section link nvvm-reflect-add print-after print-after-all o mcpu mattr td I D load",
    "jmc, march arch triple assemble disassemble raw show-encoding no-aliases M filetype base symbols defsym o mcpu mattr td I D load",
    "jsim, print max-steps stats allow-races profile trace gdb base rom ram march mcpu mattr td I D load"
  })
  void eachFlagIsInTheHelpAndOnThePage(String tool, String flags) throws IOException {
    String help = output(tool, "--help");
    assertThat(help).contains("\n  " + tool + " ");
    assertThat(
            Pattern.compile("(?m)^  --?([A-Z]|[-a-z]+)")
                .matcher(help)
                .results()
                .map(it -> it.group(1)))
        .containsExactlyElementsIn(List.of((flags + " help version").split(" ")));
    String page = ManualPage.read(tool).text();
    for (String flag : flags.split(" ", -1)) {
      assertThat(page).containsMatch("`--?" + flag + "[ =`0]");
    }
    assertThat(output(tool, "--version")).matches(tool + " \\S.*\n");
  }

  private static String output(String tool, String flag) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    String[] words = {flag};
    InputStream in = InputStream.nullInputStream();
    int status =
        switch (tool) {
          case "jllc" -> Jllc.run(words, in, out, out);
          case "jmc" -> Jmc.run(words, in, out, out);
          default -> Jsim.run(words, in, out, out);
        };
    assertThat(status).isEqualTo(0);
    return out.toString(UTF_8);
  }
}
