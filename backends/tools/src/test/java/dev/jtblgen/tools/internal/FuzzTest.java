package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.cli.internal.command.Arguments;
import dev.jtblgen.cli.internal.command.Console;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.mc.registry.TargetTables;
import dev.jtblgen.sim.Launch;
import dev.jtblgen.sim.SimulationException;
import dev.jtblgen.sim.Simulator;
import dev.jtblgen.testing.internal.Oracles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Damaged input to jmc and jsim gives a result or a located error. The system property {@code
 * jtblgen.fuzz} multiplies the number of inputs.
 */
final class FuzzTest {
  static final int SCALE = Integer.getInteger("jtblgen.fuzz", 1);

  static final String DIRECTIVES =
      """
      .text
      .globl start
      .weak maybe
      .type start, @function
      start: ret
      1: .p2align 3, 0, 7
      .set size, end - start
      twice = size * 2 + (1 << 4) / 3 % 5
      .balign 8
      .size start, . - start
      .section .rodata, "a", @progbits
      table: .word 1b, 2f, maybe
      .byte 'a', -1, ~0 & 0xff
      .uleb128 end - table
      .sleb128 -twice
      2: .asciz "a\\tb\\x41\\101" /* note */
      .space 2b - table & 7, 1
      2:
      .pushsection .debug_info, "", @progbits
      .zero 16
      .quad start
      .popsection
      .org 256
      .comm shared, 8, 4
      .bss
      .skip 12
      .data
      .short 7
      end:
      """;

  private static final String RV32_CODE =
      """
      .text
      .option push
      .option pop
      far: lui a0, %hi(table)
      addi a0, a0, %lo(table + 4)
      3: auipc a1, %pcrel_hi(table)
      lw a1, %pcrel_lo(3b)(a1)
      li a2, 0x12345678
      la a3, table
      beq a0, a1, far
      bnez a0, 3b
      mul a0, a1, a2 ; slli a0, a0, 31
      sw a0, -4(sp)
      call start
      j far
      ret
      """;

  private static final String FUNCTION =
      """
      @g = global i16 1
      define i16 @f(i16 %a, i16 %b) {
        %c = icmp slt i16 %a, %b
        br i1 %c, label %yes, label %no
      yes:
        %v = load i16, ptr @g
        %r = call i16 @f(i16 %v, i16 300)
        store i16 %r, ptr @g
        br label %no
      no:
        %s = xor i16 %a, %b
        ret i16 %s
      }
      """;

  private record Machine(TargetTables tables, String source) {}

  private record Program(String text, String launch) {}

  @Test
  void assembler() {
    run(400, assembling());
  }

  @Test
  void disassembler() {
    run(200, disassembling());
  }

  @Test
  void ptx() throws IOException {
    run(200, simulating("ptx", false));
  }

  @Test
  void amdil() throws IOException {
    run(200, simulating("amdil", false));
  }

  @Test
  void launches() throws IOException {
    run(100, simulating("ptx", true));
    run(100, simulating("amdil", true));
  }

  static void run(int count, LongConsumer trial) {
    for (long seed = 0; seed < (long) count * SCALE; seed++) {
      try {
        trial.accept(seed);
      } catch (RuntimeException | Error failure) {
        throw new AssertionError("seed " + seed, failure);
      }
    }
  }

  private static List<Machine> machines() {
    Path msp430 = Oracles.root().resolve("examples/msp430/src/main/resources/MSP430.td");
    return List.of(
        new Machine(JmcRun.load(JmcRun.RV32).tables("", "+m"), DIRECTIVES + RV32_CODE),
        new Machine(
            JmcRun.load(msp430).tables("", ""),
            DIRECTIVES + JllcRun.jllc(FUNCTION, "--td", msp430.toString()).output()));
  }

  static LongConsumer assembling() {
    List<Machine> machines = machines();
    machines.forEach(it -> assertThat(jmc(it.tables(), it.source(), "-filetype=null")).isTrue());
    return seed -> {
      Mutator mutator = new Mutator(seed);
      Machine machine = mutator.pick(machines);
      jmc(
          machine.tables(),
          mutator.damage(machine.source()),
          mutator.pick(List.of("-filetype=bin", "--show-encoding")),
          "--symbols=-",
          "--base=" + mutator.pick(List.of("0", "0x1000", "0xfffffff0", "0x7ffffffffffffff0")));
    };
  }

  static LongConsumer disassembling() {
    List<Machine> machines = machines();
    return seed -> {
      Mutator mutator = new Mutator(seed);
      jmc(
          mutator.pick(machines).tables(),
          seed % 2 == 0 ? bytes(mutator) : mutator.damage(bytes(mutator)),
          "--disassemble",
          "--show-encoding");
    };
  }

  static String bytes(Mutator mutator) {
    StringBuilder text = new StringBuilder("[0x13 0 0b0 00] # nop\n");
    for (int count = mutator.below(200); count > 0; count--) {
      text.append("0x%02x%s".formatted(mutator.below(256), count % 8 == 0 ? "\n" : " "));
    }
    return text.toString();
  }

  /** Runs jmc on a target that is already loaded, and returns whether the text was valid. */
  static boolean jmc(TargetTables tables, String text, String... flags) {
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    Console console =
        Console.of(InputStream.nullInputStream(), OutputStream.nullOutputStream(), errors);
    JmcFlags parsed = new JmcFlags(Arguments.parse(JmcFlags.OPTIONS, flags));
    Translation translation = new Translation(parsed, console, tables);
    SourceFile source = SourceFile.of("input", text);
    boolean isValid =
        parsed.disassembles ? translation.disassemble(source) : translation.assemble(source);
    if (!isValid) {
      // As in llvm-mc, invalid bytes in brackets are a warning that fails the run.
      assertThat(errors.toString(UTF_8))
          .containsMatch("input:\\d+:\\d+: (error: |warning: invalid instruction)");
    }
    return isValid;
  }

  static LongConsumer simulating(String target, boolean damagesLaunch) throws IOException {
    List<Program> programs = programs(target);
    assertThat(programs).isNotEmpty();
    Simulator simulator = new Simulator().withStepLimit(2_000);
    return seed -> {
      Mutator mutator = new Mutator(seed);
      Program program = mutator.pick(programs);
      try {
        Launch launch =
            Launch.parse(
                "input", damagesLaunch ? mutator.damage(program.launch()) : program.launch());
        // A large grid is no mistake, only slow.
        if (launch.grid().count() <= 64) {
          simulator.run(
              "input", damagesLaunch ? program.text() : mutator.damage(program.text()), launch);
        }
      } catch (SimulationException refusal) {
        assertThat(refusal.getMessage()).containsMatch("^input:\\d+:\\d+: error: ");
      }
    };
  }

  /** The programs of {@link ProgramsTest} that have a launch, compiled for a target. */
  private static List<Program> programs(String target) throws IOException {
    List<Program> programs = new ArrayList<>();
    try (Stream<Path> files =
        Files.list(Oracles.root().resolve("backends/tools/src/test/programs"))) {
      for (Path file : files.sorted().toList()) {
        String text = Files.readString(file);
        List<String> launches = ProgramsTest.stated(text, "launch");
        for (String flags : ProgramsTest.stated(text, "flags")) {
          if (flags.contains(target) && !launches.isEmpty()) {
            programs.add(
                new Program(JllcRun.jllc(text, flags.split(" ")).output(), launches.get(0)));
            break;
          }
        }
      }
    }
    return programs;
  }
}
