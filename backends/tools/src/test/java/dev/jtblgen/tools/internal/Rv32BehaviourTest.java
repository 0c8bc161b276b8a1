package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.stream.Collectors.joining;

import dev.jtblgen.iss.Executable;
import dev.jtblgen.iss.Simulation;
import dev.jtblgen.iss.Stop;
import dev.jtblgen.testing.internal.Oracles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each instruction of RV32IM does on edge values what it does under qemu. */
final class Rv32BehaviourTest {
  private static final int[] EDGES = {
    0, 1, -1, -7, 33, 0x12348680, Integer.MAX_VALUE, Integer.MIN_VALUE
  };

  /** Prints a0 as eight letters and a line end, at s0. */
  private static final String PRINT =
      """
      print: li t0, 8
      1: andi t1, a0, 15
      addi t1, t1, 97
      sb t1, 0(s0)
      addi s0, s0, 1
      srli a0, a0, 4
      addi t0, t0, -1
      bnez t0, 1b
      li t1, 10
      sb t1, 0(s0)
      addi s0, s0, 1
      ret
      """;

  /** Each leaves in a0 what it makes of a0 and a1. */
  private static List<String> instructions() {
    List<String> all = new ArrayList<>();
    each(all, "add sub sll slt sltu xor srl sra or and", "%s a0, a0, a1");
    each(all, "mul mulh mulhsu mulhu div divu rem remu", "%s a0, a0, a1");
    for (int number : new int[] {-2048, -1, 0, 2047}) {
      each(all, "addi slti sltiu xori ori andi", "%s a0, a0, " + number);
    }
    each(all, "slli srli srai", "%1$s a1, a1, 31; %1$s a0, a0, 1; add a0, a0, a1");
    each(all, "lui auipc", "%s a0, 0xfffff");
    each(all, "beq bne blt bge bltu bgeu", "%s a0, a1, 1f; not a0, a0; 1:");
    each(all, "lb lbu lh lhu lw", "sw a0, -8(sp); sw a1, -4(sp); %s a0, -5(sp)");
    each(all, "sb sh sw", "sw a0, -4(sp); %s a1, -4(sp); lw a0, -4(sp)");
    all.add("jal a0, 1f; li a0, 0; 1:");
    all.add("la a0, 1f; jalr a0, 1(a0); li a0, 0; 1:");
    all.add("add zero, a0, a1; fence; fence.tso; mv a0, zero");
    return all;
  }

  private static void each(List<String> all, String mnemonics, String form) {
    Stream.of(mnemonics.split(" ")).map(form::formatted).forEach(all::add);
  }

  @Test
  void everyInstructionAgreesWithQemu(@TempDir Path folder) throws IOException {
    List<String> cases = new ArrayList<>();
    for (String instruction : instructions()) {
      for (int first : EDGES) {
        for (int second : instruction.contains("a1") ? EDGES : new int[1]) {
          cases.add("li a0, %d; li a1, %d; %s".formatted(first, second, instruction));
        }
      }
    }
    String source =
        PRINT
            + ".globl _start\n_start: la s0, text\n"
            + cases.stream().map(each -> each + "\ncall print\n").collect(joining())
            + "li a0, 1; la a1, text; sub a2, s0, a1; li a7, 64; ecall; li a0, 0; li a7, 93; ecall\n"
            + ".bss\ntext: .zero %d\n".formatted(9 * cases.size());
    Path object = folder.resolve("cases.o");
    Path program = folder.resolve("cases");
    Path text = Files.writeString(folder.resolve("cases.s"), source);
    run("llvm-mc-22", "-triple=riscv32", "-mattr=+m", "-filetype=obj", text, "-o", object);
    run("ld.lld-22", object, "-o", program);
    List<String> wanted = run("qemu-riscv32", program).lines().toList();

    ByteArrayOutputStream output = new ByteArrayOutputStream();
    Stop stop =
        Simulation.builder(JmcRun.load(JmcRun.RV32))
            .output(output)
            .load(Executable.read("cases", Files.readAllBytes(program)))
            .run(10_000_000);
    assertThat(stop).isEqualTo(new Stop.Exited(0));
    List<String> found = output.toString(StandardCharsets.US_ASCII).lines().toList();
    for (int at = 0; at < cases.size(); at++) {
      assertWithMessage(cases.get(at)).that(found.get(at)).isEqualTo(wanted.get(at));
    }
  }

  private static String run(String program, Object... arguments) {
    Oracles.Run run = Oracles.run(Oracles.program(program), arguments);
    assertWithMessage(run.errors()).that(run.status()).isEqualTo(0);
    return run.output();
  }
}
