package dev.jtblgen.ir.text;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Bitcode gives the module that llvm-dis's text of it gives. */
class BitcodeTest {
  private static final Path TRAINING = Oracles.root().resolve("backends/tools/src/training");

  @TempDir Path folder;

  private static List<Path> inputsBelow(Path root) throws IOException {
    try (Stream<Path> all = Files.walk(root)) {
      return all.filter(file -> file.toString().endsWith(".ll"))
          .filter(file -> !root.relativize(file).toString().contains("target/"))
          .sorted()
          .toList();
    }
  }

  private static Oracles.Run succeed(String program, Object... arguments) {
    Oracles.Run run = Oracles.run(Oracles.program(program), arguments);
    assertWithMessage("%s", run.errors()).that(run.status()).isEqualTo(0);
    return run;
  }

  private Path assembled(String text) throws IOException {
    succeed("llvm-as-22", Files.writeString(folder.resolve("a.ll"), text));
    return folder.resolve("a.bc");
  }

  /** All that a module holds. The order of comdats means nothing. */
  private static String content(IrModule module) {
    Map<String, String> comdats = new TreeMap<>(module.comdats());
    module.comdats().clear();
    module.comdats().putAll(comdats);
    StringBuilder text = new StringBuilder(IrPrinter.print(module));
    // LLVM drops debug information that states no version.
    boolean isVersioned = text.indexOf("Debug Info Version") >= 0;
    for (IrFunction function : isVersioned ? module.functions() : List.<IrFunction>of()) {
      function.instructions().forEach(each -> text.append(each.debugLocation()).append('\n'));
    }
    return text.toString();
  }

  /** Returns the names of the inputs that LLVM refuses. */
  private List<String> compare(List<Path> inputs, int version) throws IOException {
    Path assembler = Oracles.program("llvm-as-" + version);
    Map<Path, Path> sources = new LinkedHashMap<>();
    List<String> refused = new ArrayList<>();
    for (Path input : inputs) {
      Path bitcode = folder.resolve(sources.size() + ".bc");
      if (Oracles.run(assembler, "-disable-verify", input, "-o", bitcode).status() == 0) {
        sources.put(bitcode, input);
      } else {
        refused.add(input.getFileName().toString());
      }
    }
    if (version == 22) {
      succeed("llvm-dis-22", sources.keySet().toArray());
    } else {
      // Given several files, an older llvm-dis renames the structs that they share.
      sources.keySet().forEach(bitcode -> succeed("llvm-dis-" + version, bitcode));
    }
    for (var each : sources.entrySet()) {
      Path text = Path.of(each.getKey().toString().replaceFirst("bc$", "ll"));
      IrModule expected;
      try {
        expected = IrReader.read(text);
      } catch (IrException refusal) {
        IrException same = assertThrows(IrException.class, () -> IrReader.read(each.getKey()));
        assertWithMessage("%s", each.getValue()).that(same.reason()).isEqualTo(refusal.reason());
        continue;
      }
      IrModule actual = IrReader.read(each.getKey());
      // llvm-dis adds this to the layout of SPIR.
      if (expected.dataLayout().equals(actual.dataLayout() + "-G1")
          || (expected.dataLayout().equals("G1") && actual.dataLayout().isEmpty())) {
        expected.setDataLayout(actual.dataLayout());
      }
      assertWithMessage("%s", each.getValue()).that(content(actual)).isEqualTo(content(expected));
    }
    return refused;
  }

  @Test
  void everyInputOfTheProjectIsReadAsLlvmDisReadsIt() throws IOException {
    // LLVM refuses an undefined value in the second file, and an intrinsic's signature in the
    // others.
    assertThat(compare(inputsBelow(Oracles.root()), 22))
        .containsExactly(
            "explicit-lengths.ll", "refused-ill-formed.ll", "refused-masked-access.ll");
  }

  @Test
  void theRareEncodingsAreAllCompared() throws IOException {
    Path file = Oracles.root().resolve("runtime/ir/src/test/resources/dev/jtblgen/ir/text");
    List<Path> inputs = inputsBelow(file);
    assertThat(compare(inputs, 22)).isEmpty();
    for (int i = 0; i < inputs.size(); i++) {
      assertThat(IrReader.read(folder.resolve(i + ".bc")).functions()).isNotEmpty();
    }
  }

  @Test
  void llvmsOwnInputsAreReadAsLlvmDisReadsThem() throws IOException {
    assertThat(compare(inputsBelow(Oracles.llvmSource().resolve("test/CodeGen/NVPTX")), 19))
        .containsExactly("nvvm-reflect-opaque.ll", "nvvm-reflect.ll");
  }

  @Test
  void clangsDebugInformationAndSummaryAreRead() throws IOException {
    Path source =
        Files.writeString(
            folder.resolve("a.c"),
            "int g; int f(int n) { int s = 0; while (n) s += n-- / g; return s; }");
    Path bitcode = folder.resolve("a.bc");
    succeed("clang-22", "-g", "-O1", "-flto=thin", "-c", source, "-o", bitcode);
    succeed("llvm-dis-22", bitcode);
    assertThat(content(IrReader.read(bitcode)))
        .isEqualTo(content(IrReader.read(folder.resolve("a.ll"))));
    assertThat(content(IrReader.read(bitcode))).contains("a.c, line=1");
  }

  /** LLVM upgrades libdevice's old intrinsics and attributes, so it is given both modules. */
  @Test
  void libdeviceHasTheDefinitionsThatLlvmFinds() throws IOException {
    String toolkit = System.getenv().getOrDefault("CUDA_HOME", "/usr/local/cuda");
    Path library = Oracles.installed(toolkit + "/nvvm/libdevice/libdevice.10.bc");
    Path ours =
        Files.writeString(folder.resolve("ours.ll"), IrPrinter.print(IrReader.read(library)));
    assertThat(definitions(ours)).isEqualTo(definitions(library));
  }

  private static List<String> definitions(Path module) {
    return succeed("opt-22", "-S", module)
        .output()
        .lines()
        .filter(line -> !line.matches("(;|source_filename|declare|attributes).*|"))
        .map(line -> line.replaceAll(" *; preds.*| #\\d+", ""))
        .toList();
  }

  @Test
  void theBitcodeThatTrainsTheLauncherIsCurrent() throws IOException {
    IrModule text = IrReader.read(TRAINING.resolve("library.ll"));
    IrModule bitcode = IrReader.read(TRAINING.resolve("library.bc"));
    assertThat(content(bitcode)).isEqualTo(content(text));
  }

  @Test
  void aWrapperAndPaddingChangeNothing() throws IOException {
    byte[] plain = Files.readAllBytes(TRAINING.resolve("library.bc"));
    ByteBuffer wrapped = ByteBuffer.allocate(plain.length + 40).order(ByteOrder.LITTLE_ENDIAN);
    wrapped.putInt(0x0b17c0de).putInt(0).putInt(20).putInt(plain.length).putInt(7).put(plain);
    wrapped.putLong(-1).putLong(-1);
    byte[] archived = Arrays.copyOf(plain, plain.length + 1);
    archived[plain.length] = '\n';
    String expected = content(IrReader.read("a.bc", plain));
    for (byte[] bytes :
        List.of(wrapped.array(), Arrays.copyOf(plain, plain.length + 60), archived)) {
      assertThat(content(IrReader.read("a.bc", bytes))).isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          declare void @f(<vscale x 2 x i8>) | @f: error: scalable vectors are not supported
          define void @f() prefix i8 0 { ret void } | @f: error: 'prefix' data is not supported
          define ptr @r() { ret ptr null } @f = ifunc void (), ptr @r | @f: error: 'ifunc' is not
          define void @f() personality ptr null { ret void b: cleanuppad within none [] ret void } \
          | @f, at instruction 2: error: the instruction 'cleanuppad' is not supported
          @f = global ptr ptrauth (ptr @f, i32 0) | @f: error: the constant 'ptrauth' is not
          """)
  void whatTheTextRefusesIsRefusedByName(String text, String message) throws IOException {
    Path bitcode = assembled(text);
    assertThat(assertThrows(IrException.class, () -> IrReader.read(bitcode)))
        .hasMessageThat()
        .startsWith(bitcode + ": in " + message);
  }

  @Test
  void aPlaceHasTheFunctionAndTheSourceLine() throws IOException {
    Path bitcode =
        assembled(
            """
            define void @f() !dbg !3 {
              fence acquire
              ret void, !dbg !DILocation(line: 12, column: 5, scope: !3)
            }
            !llvm.dbg.cu = !{!0}
            !llvm.module.flags = !{!2}
            !0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1)
            !1 = !DIFile(filename: "k.cu", directory: "")
            !2 = !{i32 2, !"Debug Info Version", i32 3}
            !3 = distinct !DISubprogram(name: "f", file: !1, unit: !0, spFlags: DISPFlagDefinition)
            """);
    assertThat(
            IrReader.read(bitcode).function("f").instructions().stream()
                .map(each -> each.position().render("error", "no")))
        .containsExactly(
            bitcode + ": in @f, at instruction 1: error: no",
            bitcode + ": in @f, at k.cu:12:5: error: no");
  }
}
