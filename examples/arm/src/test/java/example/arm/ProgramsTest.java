package example.arm;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.jtblgen.codegen.CodeGenTarget;
import dev.jtblgen.codegen.MachineOptions;
import dev.jtblgen.ir.text.IrReader;
import dev.jtblgen.testing.internal.CrossTools;
import dev.jtblgen.testing.internal.Platform;
import dev.jtblgen.testing.internal.RandomCalls;
import dev.jtblgen.testing.internal.RandomProgram;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Compiled code runs under qemu, and alike in the simulator. {@code -Djtblgen.seeds=N} tries N
 * random programs.
 */
class ProgramsTest {
  private static final Path SOURCES = Path.of("src/test/c").toAbsolutePath();
  private static final Pattern IDIOM = Pattern.compile("(\\w+)\\([^()]*\\) \\{.*// is: (.*)");

  @TempDir Path folder;

  private static RandomProgram.Compiler compiler(String features) {
    return (ir, level) ->
        CodeGenTarget.find("arm")
            .createMachine(
                MachineOptions.DEFAULT.withFeatures(features).withOptimizationLevel(level))
            .compile(IrReader.read(ir));
  }

  static IntStream seeds() {
    return RandomProgram.seeds(2);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aRandomProgramGivesTheHostsChecksum(int seed) throws IOException {
    boolean isPlain = seed % 2 == 1;
    Platform platform = isPlain ? Platform.ARM : Platform.ARMHF;
    CrossTools tools = new CrossTools(platform, folder).alsoIn(Simulator::run);
    RandomProgram program = RandomProgram.of(seed, platform, folder);
    program.assertRuns(compiler(isPlain ? "" : "+no-movt,+strict-align"), tools);
    program.assertClangsCodeRuns(tools);
  }

  /** The module's triple and features choose the VFP and the convention. */
  @ParameterizedTest
  @CsvSource({
    "1, ARM, -mfloat-abi=soft",
    "2, ARM, -mfloat-abi=softfp -mfpu=vfpv3-d16",
    "3, ARMHF, -mfloat-abi=hard"
  })
  void callsAndIsCalledByClangsCode(int seed, Platform platform, String flags) throws IOException {
    new RandomCalls(seed + 3L * Integer.getInteger("jtblgen.seeds", 0))
        .functions(15)
        .assertAgreesWithClang(
            new CrossTools(platform, folder).alsoIn(Simulator::run),
            compiler(""),
            flags.split(" "));
  }

  @ParameterizedTest
  @CsvSource({
    "loops.c, ARM, -mcpu=cortex-a15, true",
    "loops.c, ARMHF, -mno-unaligned-access, true",
    // libgcc's atomics call code that Linux maps into a program.
    "firmware.c, ARMHF, -fomit-frame-pointer, false"
  })
  void aProgramReportsWhatClangsCodeDoes(
      String program, Platform platform, String flag, boolean isSimulated) throws IOException {
    CrossTools tools = new CrossTools(platform, folder);
    if (isSimulated) {
      tools.alsoIn(Simulator::run);
    }
    Path source = SOURCES.resolve(program);
    String assembly = compiler("").compile(tools.ir(source, "-O2", flag), 2);
    String expected = tools.run(tools.object(source, flag));
    assertThat(expected.lines().distinct().count()).isAtLeast(10);
    assertThat(tools.run(tools.assemble(assembly, flag))).isEqualTo(expected);
  }

  @Test
  void usesWhatTheMachineHas() throws IOException {
    CrossTools tools = new CrossTools(Platform.ARMHF, folder);
    Path source = SOURCES.resolve("idioms.c");
    String assembly = compiler("").compile(tools.ir(source, "-O2", "-fomit-frame-pointer"), 2);
    List<MatchResult> idioms = IDIOM.matcher(Files.readString(source)).results().toList();
    assertThat(idioms).isNotEmpty();
    for (MatchResult idiom : idioms) {
      String body = assembly.split("(?m)^" + idiom.group(1) + ":", -1)[1].split("\\.size", -1)[0];
      assertWithMessage(idiom.group(1))
          .that(body.strip().replaceAll("\\s+", " "))
          .containsMatch(idiom.group(2));
    }
    tools.assemble(assembly);
  }
}
