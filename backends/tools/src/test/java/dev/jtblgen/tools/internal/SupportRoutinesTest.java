package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;

import dev.jtblgen.codegen.CodeGenTarget;
import dev.jtblgen.codegen.MachineOptions;
import dev.jtblgen.codegen.SupportRoutines;
import dev.jtblgen.codegen.TargetMachine;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.text.IrReader;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.loader.internal.DescriptionLoader;
import dev.jtblgen.loader.internal.Request;
import dev.jtblgen.mc.registry.DescribedTarget;
import dev.jtblgen.testing.internal.CrossTools;
import dev.jtblgen.testing.internal.Oracles;
import dev.jtblgen.testing.internal.Platform;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Our routines beside those of libgcc and avr-libc, in outside emulators. */
final class SupportRoutinesTest {
  private static final Path SOURCES = Oracles.root().resolve("backends/tools/src/test/machines");
  private static final Path EXAMPLES = Oracles.root().resolve("examples");
  private static final String RV32 = "rv32/src/main/resources/RV32.td";

  @TempDir Path folder;

  /** libgcc for ARM rounds some differences of doubles wrongly, so VFP is the judge there. */
  @ParameterizedTest
  @CsvSource({
    "RISCV32, RISCV32, " + RV32 + ", -m, 3000",
    "ARM, ARMHF, arm/src/main/resources/ARM.td, '', 3000",
    "AVR, AVR, avr/src/main/resources/AVR.td, '', 60"
  })
  void arithmeticGivesWhatThePlatformsLibraryDoes(
      Platform platform, Platform judge, String description, String features, int trials)
      throws Exception {
    CrossTools tools = new CrossTools(platform, folder);
    Path source = SOURCES.resolve("routines.c");
    String count = "-DTRIALS=" + trials * Integer.getInteger("jtblgen.fuzz", 1);
    Path[] ours = objectsOf(tools.ir(source, count), load(description), features, tools);
    assertThat(ours.length).isGreaterThan(20);
    CrossTools others = new CrossTools(judge, folder);
    assertThat(tools.run(ours)).isEqualTo(others.run(others.object(source, count)));
  }

  @Test
  void copiesMathAndAtomicsNeedNoLibrary() throws Exception {
    CrossTools tools = new CrossTools(Platform.RISCV32, folder);
    Path ir = tools.ir(SOURCES.resolve("routines-of-c.c"));
    String text = Files.readString(EXAMPLES.resolve(RV32));
    Path noHandlers = tools.file(".td", text.replaceAll("def : InterruptHandler .*", ""));
    DescribedTarget target = load(noHandlers.toString());
    assertThat(tools.run(objectsOf(ir, target, "+m", tools)))
        .isEqualTo("0000000000000001\n".repeat(19));
  }

  @Test
  void thereAreNoAtomicsForAMachineWithInterrupts() throws Exception {
    SupportRoutines routines = routinesOf(load("avr/src/main/resources/AVR.td"), "");
    assertThat(routines.define("__atomic_fetch_add_2")).isEmpty();
    assertThat(routines.define("memcpy")).isPresent();
  }

  /** The program's object, and one for each routine, so that no library supplies any. */
  private static Path[] objectsOf(
      Path program, DescribedTarget target, String features, CrossTools tools) throws IOException {
    TargetMachine compiler =
        CodeGenTarget.of(target).createMachine(MachineOptions.DEFAULT.withFeatures(features));
    SupportRoutines routines = routinesOf(target, features);
    List<IrModule> modules = new ArrayList<>(List.of(IrReader.read(program)));
    List<Path> objects = new ArrayList<>();
    Set<String> supplied = new HashSet<>(Set.of("report"));
    for (int index = 0; index < modules.size(); index++) {
      modules.get(index).setTriple(modules.get(0).triple());
      Path object = tools.assemble(compiler.compile(modules.get(index)));
      objects.add(object);
      for (String name :
          Oracles.run(Oracles.program("llvm-nm-22"), "-uj", object).output().lines().toList()) {
        if (!name.startsWith("__do_") && supplied.add(name)) {
          modules.add(routines.define(name).orElseThrow(() -> new AssertionError(name)));
        }
      }
    }
    return objects.toArray(Path[]::new);
  }

  private static SupportRoutines routinesOf(DescribedTarget target, String features) {
    return new SupportRoutines(
        target.tables("", features), target.machine("", features).orElseThrow());
  }

  private static DescribedTarget load(String description) throws Exception {
    SourceFile root = SourceFile.read(EXAMPLES.resolve(description));
    List<String> folders = List.of(EXAMPLES.resolve(RV32).getParent().toString());
    return (DescribedTarget)
        new DescriptionLoader(DescriptionLoader.cacheFolder(System.getenv()))
            .load(new Request(root, folders, List.of()))
            .targets()
            .get(0);
  }
}
