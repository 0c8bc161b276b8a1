package example.rv32;

import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.jtblgen.testing.internal.CrossTools;
import dev.jtblgen.testing.internal.KnownSkips;
import dev.jtblgen.testing.internal.Oracles;
import dev.jtblgen.testing.internal.Platform;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * GCC's self-checking tests, linked with picolibc and run under qemu. The variable {@code
 * GCC_TORTURE} names the folder {@code gcc.c-torture/execute}. {@code -Djtblgen.every=1} runs all
 * the tests.
 */
class TortureTest {
  private static final String PICOLIBC = "/usr/lib/picolibc/riscv64-unknown-elf";
  private static final String OLD_C =
      "-fhosted -std=gnu99 -fwrapv -fgnu89-inline -Wno-implicit-int -Wno-int-conversion"
          + " -Wno-implicit-function-declaration -Wno-incompatible-pointer-types"
          + " -Wno-return-mismatch";

  @TempDir Path folder;
  private Path libgcc;
  private Path system;

  @TestFactory
  Stream<DynamicTest> passesWhatLlcPasses() throws IOException {
    List<Path> sources;
    try (Stream<Path> files = Files.list(Oracles.named("GCC_TORTURE"))) {
      sources = files.filter(file -> file.toString().endsWith(".c")).sorted().toList();
    }
    CrossTools tools = new CrossTools(Platform.RISCV32, folder);
    Path includes = Oracles.installed(PICOLIBC + "/include");
    Path start = Oracles.installed("../../benchmarks/long-programs/system.c");
    system = tools.object(start, "-isystem" + includes);
    Stream.of("llc-22", "llvm-mc-22", "ld.lld-22", "qemu-riscv32").forEach(Oracles::program);
    libgcc = tools.libgcc();
    KnownSkips skips = new KnownSkips(Path.of("src/test/torture-skips.txt"));
    return Oracles.sample(sources, 150)
        .flatMap(source -> Stream.of(test(skips, source, 0), test(skips, source, 2)));
  }

  private DynamicTest test(KnownSkips skips, Path source, int level) {
    return skips.test(
        source.getFileName().toString(), "-O" + level, () -> assertPassesIfLlcDoes(source, level));
  }

  private void assertPassesIfLlcDoes(Path source, int level) throws IOException {
    Path ir = folder.resolve("test.ll");
    List<String> flags = new ArrayList<>(List.of(OLD_C.split(" ")));
    flags.addAll(List.of("--target=riscv32", "-march=rv32im", "-w", "-O" + level));
    flags.addAll(List.of("-isystem" + PICOLIBC + "/include", "-S", "-emit-llvm"));
    flags.addAll(List.of(source.toString(), "-o", ir.toString()));
    Oracles.Run front = Oracles.run(Oracles.program("clang-22"), flags.toArray());
    assumeTrue(front.status() == 0, "clang refuses this test");
    try {
      assertPasses(ProgramsTest.compile(ir, "+m", level));
    } catch (AssertionError | RuntimeException failure) {
      assumeTrue(llcPasses(ir, level), "llc's code fails this test too");
      throw failure;
    }
  }

  private boolean llcPasses(Path ir, int level) throws IOException {
    try {
      assertPasses(succeed("llc-22", "-mattr=+m", "-O" + level, ir, "-o", "-"));
      return true;
    } catch (AssertionError failure) {
      return false;
    }
  }

  private void assertPasses(String assembly) throws IOException {
    Path source = Files.writeString(folder.resolve("test.s"), assembly);
    Path object = folder.resolve("test.o");
    Path program = folder.resolve("test");
    Path libc = Path.of(PICOLIBC, "lib/rv32im/ilp32/libc.a");
    succeed("llvm-mc-22", "-triple=riscv32", "-mattr=+m", "-filetype=obj", source, "-o", object);
    // Some tests define a function of the C library themselves.
    succeed(
        "ld.lld-22", "--allow-multiple-definition", object, system, libc, libgcc, "-o", program);
    succeed("qemu-riscv32", program);
  }

  private static String succeed(String program, Object... arguments) {
    Oracles.Run run = Oracles.run(Duration.ofMinutes(1), Oracles.program(program), arguments);
    assertWithMessage("%s: %s", program, run.errors()).that(run.status()).isEqualTo(0);
    return run.output();
  }
}
