package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.codegen.CodeGenTarget;
import dev.jtblgen.codegen.MachineOptions;
import dev.jtblgen.ir.text.IrReader;
import dev.jtblgen.mc.registry.TargetRegistry;
import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An instruction is added to PTX by editing its description, and nothing else. */
final class DescriptionEditTest {
  private static final String ADDITION =
      """
      def THREE_WAY_XOR : PTXInstruction<(outs Int32Regs:$d),
                                         (ins Int32Regs:$a, Int32Regs:$b, Int32Regs:$c),
                                         "lop3.b32 $d, $a, $b, $c, 0x96;">;
      def : Pat<(xor (xor i32:$a, i32:$b), i32:$c), (THREE_WAY_XOR $a, $b, $c)>;
      """;
  private static final String PROGRAM =
      """
      define i32 @parity(i32 %a, i32 %b, i32 %c) {
        %ab = xor i32 %a, %b
        %abc = xor i32 %c, %ab
        ret i32 %abc
      }
      """;

  @Test
  void aNewInstructionAndItsPatternAreSelected(@TempDir Path folder) throws IOException {
    Path copy = Files.createDirectories(folder.resolve("td/PTX"));
    for (Path file : filesUnder("td/PTX")) {
      Path place = folder.resolve(Oracles.root().relativize(file));
      Files.createDirectories(place.getParent());
      Files.copy(file, place);
    }
    Files.writeString(copy.resolve("PTX.td"), ADDITION, StandardOpenOption.APPEND);
    Path classes = Files.createDirectory(folder.resolve("classes"));
    buildBackEnd(copy.getParent(), classes);

    String before = compile(getClass().getClassLoader());
    assertThat(before).contains("xor.b32");
    assertThat(before).doesNotContain("0x96");
    try (URLClassLoader loader = new OwnPtxLoader(classes)) {
      String after = compile(loader);
      assertThat(after).containsMatch("lop3.b32\\s+%r\\d+, %r\\d+, %r\\d+, %r\\d+, 0x96;");
      assertThat(after).doesNotContain("xor.b32");
    }
  }

  private static List<Path> filesUnder(String folder) throws IOException {
    try (Stream<Path> files = Files.walk(Oracles.root().resolve(folder))) {
      return files.filter(Files::isRegularFile).toList();
    }
  }

  private static void buildBackEnd(Path descriptions, Path classes) throws IOException {
    String libraries = System.getProperty("java.class.path");
    List<String> arguments =
        new ArrayList<>(List.of("-Ajtblgen.include=" + descriptions, "-d", classes.toString()));
    Collections.addAll(
        arguments, "-cp", libraries, "-processorpath", libraries, "-encoding", "UTF-8");
    filesUnder("backends/ptx/src/main/java/dev").forEach(file -> arguments.add(file.toString()));
    Javac.assertCompiles(arguments);
  }

  private static String compile(ClassLoader loader) {
    CodeGenTarget target = (CodeGenTarget) TargetRegistry.load(loader).find("nvptx64");
    return target
        .createMachine(MachineOptions.DEFAULT.withProcessor("sm_80"))
        .compile(IrReader.read("parity.ll", PROGRAM.getBytes(UTF_8)));
  }

  /** Shares the runtime with the test, but never its PTX back end. */
  private static final class OwnPtxLoader extends URLClassLoader {
    OwnPtxLoader(Path classes) throws IOException {
      super(new URL[] {classes.toUri().toURL()}, DescriptionEditTest.class.getClassLoader());
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      if (!name.startsWith("dev.jtblgen.ptx.")) {
        return super.loadClass(name, resolve);
      }
      Class<?> loaded = findLoadedClass(name);
      return loaded == null ? findClass(name) : loaded;
    }
  }
}
