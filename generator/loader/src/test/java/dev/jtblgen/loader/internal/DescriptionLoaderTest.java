package dev.jtblgen.loader.internal;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.collect.Range;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.loader.internal.incremental.Build;
import dev.jtblgen.mc.registry.DescribedTarget;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class DescriptionLoaderTest {
  private static final String ROOT =
      """
      include "llvm/Target/Target.td"
      include "Processors.td"
      def R0 : Register<"r0">;
      def R1 : Register<"r1">;
      def GPR : RegisterClass<"Toy", [i32], 32, (add R0, R1)>;
      def Mul : SubtargetFeature<"mul", "HasMul", "true", "">;
      def NEG : Instruction {
        let OutOperandList = (outs GPR:$d);
        let InOperandList = (ins GPR:$a);
        let AsmString = "neg $d, $a";
      }
      def Toy : Target;
      """;

  @TempDir Path folder;

  private DescriptionLoader.Loaded load(String more, String... macros) throws IOException {
    if (!Files.exists(folder.resolve("Processors.td"))) {
      processor("Processors.td", "first");
    }
    Path root = Files.writeString(folder.resolve("Toy.td"), ROOT + more);
    return new DescriptionLoader(folder.resolve("cache").toFile())
        .load(
            new Request(
                SourceFile.read(root),
                List.of(folder.resolve("include").toString()),
                List.of(macros)));
  }

  private void processor(String file, String name) throws IOException {
    Files.createDirectories(folder.resolve(file).getParent());
    Files.writeString(
        folder.resolve(file), "def : Processor<\"" + name + "\", NoItineraries, []>;");
  }

  private static String state(DescriptionLoader.Loaded loaded) {
    String processor =
        ((DescribedTarget) loaded.targets().get(0)).tables("", "").subtarget().processor();
    return processor + (loaded.wasCached() ? " cached" : " compiled");
  }

  @Test
  void theCacheFollowsWhatAnIncludeWouldFind() throws IOException {
    assertThat(state(load(""))).isEqualTo("first compiled");
    assertThat(state(load(""))).isEqualTo("first cached");
    processor("Processors.td", "other");
    assertThat(state(load(""))).isEqualTo("other compiled");
    processor("include/Processors.td", "ahead");
    assertThat(state(load(""))).isEqualTo("ahead compiled");
    Files.delete(folder.resolve("include/Processors.td"));
    processor("Processors.td", "first");
    assertThat(state(load(""))).isEqualTo("first cached");
    Files.createDirectories(folder.resolve("llvm/Target"));
    Files.writeString(folder.resolve("llvm/Target/Target.td"), "// Hides the bundled one.");
    assertThrows(LoadException.class, () -> load(""));
  }

  @Test
  void anotherJarOnTheModulePathChangesTheKey() throws IOException {
    Properties jvm = new Properties();
    jvm.setProperty("java.version", "17");
    jvm.setProperty("jdk.module.path", folder.toString());
    Files.writeString(folder.resolve("jtblgen-emit.jar"), "old");
    String before = DescriptionLoader.describeInstallation(jvm).toString();
    assertThat(DescriptionLoader.describeInstallation(jvm).toString()).isEqualTo(before);

    Files.writeString(folder.resolve("jtblgen-emit.jar"), "newer");
    assertThat(DescriptionLoader.describeInstallation(jvm).toString()).isNotEqualTo(before);
  }

  @Test
  void macrosCountAndWarningsAreKept() throws IOException {
    String more = "#ifdef EMPTY\ndef None : RegisterClass<\"Toy\", [i32], 32, (add)>;\n#endif\n";
    assertThat(load(more).plainWarnings()).isEmpty();
    String warnings = load(more, "EMPTY").plainWarnings();
    assertThat(warnings).contains("Toy.td:14:5: warning: 'None' has no registers");
    DescriptionLoader.Loaded warm = load(more, "EMPTY");
    assertThat(warm.wasCached()).isTrue();
    assertThat(warm.plainWarnings()).isEqualTo(warnings);
  }

  @Test
  void aDamagedEntryIsReplacedAndAnUnwritableCacheIsNoError() throws IOException {
    load("");
    Path entry = folder.resolve("cache").toFile().listFiles()[0].toPath();
    byte[] bytes = Files.readAllBytes(entry);
    bytes[bytes.length - 40] ^= 1;
    Files.write(entry, bytes);
    assertThat(state(load(""))).isEqualTo("first compiled");
    assertThat(state(load(""))).isEqualTo("first cached");
    Files.move(folder.resolve("cache"), folder.resolve("moved"));
    Files.writeString(folder.resolve("cache"), "a file is in the way");
    assertThat(state(load(""))).isEqualTo("first compiled");
  }

  @Test
  void writersShareTheCacheAndItIsPruned() throws IOException {
    Path own = Files.writeString(folder.resolve("notes.txt"), "not an entry");
    TargetCache cache = new TargetCache(folder.toFile());
    Runnable writer =
        () -> {
          for (int key = 0; key < 2 * TargetCache.MOST_ENTRIES; key++) {
            CacheKey bytes = new CacheKey(new byte[0], new byte[] {(byte) key});
            cache.store(bytes, new CompiledTarget(List.of(), "", "", "P" + key, Build.NONE));
            String wanted = "P" + key;
            assertThat(cache.find(bytes).map(CompiledTarget::provider).orElse(wanted))
                .isEqualTo(wanted);
          }
        };
    CompletableFuture<Void> other = CompletableFuture.runAsync(writer);
    writer.run();
    other.join();
    assertThat(folder.toFile().list().length).isIn(Range.closed(2, TargetCache.MOST_ENTRIES + 1));
    assertThat(Files.exists(own)).isTrue();
  }

  /** The mistake is at the caret. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "def P : Predicate<\"subtarget^.hasMull()\">; def : Pat<(ctpop GPR:$a), (NEG $a)>, Requires<[P]>;",
        "def small : ImmLeaf<i32, [{\n  return Imm > 0 &&\n     Imm < ^limit;\n}]>;\n"
            + "def : Pat<(add GPR:$a, small), (NEG $a)>;",
        "def small : ImmLeaf<i32, [{\n  // \u00e9\n  long twice = Imm * 2;\n  return twice < ^limit;\n}]>;\n"
            + "def : Pat<(add GPR:$a, small), (NEG $a)>; def : Pat<(or GPR:$a, small), (NEG $a)>;",
        "def small : ImmLeaf<i32, [{ long x = ^; return x > 1; }]>; def : Pat<(sub GPR:$a, small), (NEG $a)>;",
        "def small : ImmLeaf<i32, [{ return ^Imm + 1; }]>; def : Pat<(sub GPR:$a, small), (NEG $a)>;",
        "class Below<string most> : ImmLeaf<i32, \"return Imm < \" # most # \";\">;\n"
            + "def small : Below<\"^limit\">; def : Pat<(sub GPR:$a, small), (NEG $a)>;",
        "def : NumberAttribute<\"Width\", 1> { let Formula = \"\\\"a\\\".length() + ^valeu\"; }",
        "def CC : CallingConv<[CCIf<\"call^.isOdd()\", CCAssignToReg<[R0]>>]>;"
      })
  void aMistakeInJavaIsPlacedInTheDescription(String marked) {
    String before = ROOT + marked.substring(0, marked.indexOf('^'));
    List<Diagnostic> found =
        assertThrows(LoadException.class, () -> load(marked.replace("^", ""))).diagnostics();
    assertThat(found).hasSize(1);
    assertThat(found.get(0).toString())
        .contains(
            "Toy.td:%s:%s: error: "
                .formatted(before.lines().count(), before.length() - before.lastIndexOf('\n')));
    assertThat(found.get(0).tag()).isEqualTo("java");
  }

  @Test
  void theWarmUpReachesAllOfJavac() {
    assertThat(Javac.compiles("Sample", WarmUp.SAMPLE)).isTrue();
  }

  @Test
  void hooksAreNamed() {
    String more =
        "def address : ComplexPattern<i32, 1, \"selectAddress\">;\ndef : Pat<(i32 (load address:$a)), (NEG $a)>;";
    String message = assertThrows(LoadException.class, () -> load(more)).getMessage();
    assertThat(message)
        .contains("Toy.td:12:5: error: the description needs Java for its hooks (selectAddress)");
    assertThat(message).contains("Toy.td:13:5: note: this needs selectAddress");
  }

  @Test
  void theEnvironmentPlacesTheCache() {
    assertThat(DescriptionLoader.cacheFolder(Map.of("JTBLGEN_CACHE", "a", "XDG_CACHE_HOME", "/b")))
        .isEqualTo(new File("a"));
    assertThat(DescriptionLoader.cacheFolder(Map.of("XDG_CACHE_HOME", "/b", "HOME", "/c")))
        .isEqualTo(new File("/b/jtblgen"));
    assertThat(DescriptionLoader.cacheFolder(Map.of("XDG_CACHE_HOME", "", "HOME", "/c")))
        .isEqualTo(new File("/c/.cache/jtblgen"));
  }
}
