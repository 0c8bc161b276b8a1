package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.jtblgen.tools.internal.EncodedOperandsTest.TARGET;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.codegen.CodeGenTarget;
import dev.jtblgen.codegen.MachineOptions;
import dev.jtblgen.ir.text.IrReader;
import dev.jtblgen.mc.assembler.Assembler;
import dev.jtblgen.mc.assembler.Program;
import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Pools of literals in compiled code, which qemu runs, and in assembly, which llvm-mc judges. */
final class LiteralPoolsTest {
  @TempDir private Path folder;

  private static String compile(String module, String features) {
    return CodeGenTarget.of(TARGET)
        .createMachine(MachineOptions.DEFAULT.withFeatures(features))
        .compile(IrReader.read("in.ll", module));
  }

  private Path link(String source, String... flags) throws IOException {
    Path text = Files.writeString(folder.resolve("in.s"), source);
    Path object = folder.resolve("in.o");
    Path linked = folder.resolve("linked");
    Oracles.Run run =
        Oracles.run(
            Oracles.program("llvm-mc-22"),
            "-triple=armv7a-linux",
            "-filetype=obj",
            text,
            "-o",
            object);
    assertWithMessage(run.errors()).that(run.status()).isEqualTo(0);
    run = Oracles.run(Oracles.program("ld.lld-22"), object, "-o", linked, flags[0], flags[1]);
    assertWithMessage(run.errors()).that(run.status()).isEqualTo(0);
    return linked;
  }

  /**
   * A function of many blocks that mixes constants into a sum. It returns 0 if the sum is right.
   */
  private static String longFunction() {
    Random random = new Random(20);
    int[] constants = random.ints(150).toArray();
    StringBuilder body =
        new StringBuilder("  %k0 = load volatile i32, ptr @seed\n  br label %m0\n");
    int sum = 7;
    int blocks = 60;
    for (int block = 0; block < blocks; block++) {
      boolean isSkipped = random.nextInt(3) == 0;
      body.append(
          """
          m%1$d:
            %%c%1$d = icmp eq i32 %%k%1$d, %2$d
            br i1 %%c%1$d, label %%j%1$d, label %%w%1$d
          w%1$d:
            %%v%1$d.0 = load volatile i32, ptr @seed
          """
              .formatted(block, isSkipped ? sum : sum + 1));
      int steps = 1 + random.nextInt(block % 10 == 0 ? 200 : 12);
      int value = 7;
      for (int step = 1; step <= steps; step++) {
        int constant = constants[random.nextInt(constants.length)];
        value = step % 2 == 0 ? value + constant : value ^ constant;
        body.append(
            "  %%v%1$d.%2$d = %3$s i32 %%v%1$d.%4$d, %5$d\n"
                .formatted(block, step, step % 2 == 0 ? "add" : "xor", step - 1, constant));
      }
      sum += isSkipped ? 0 : value;
      body.append(
          """
            %%t%1$d = add i32 %%k%1$d, %%v%1$d.%2$d
            br label %%j%1$d
          j%1$d:
            %%k%3$d = phi i32 [%%k%1$d, %%m%1$d], [%%t%1$d, %%w%1$d]
            br label %%m%3$d
          """
              .formatted(block, steps, block + 1));
    }
    return "@seed = global i32 7\ndefine i32 @f() {\n%sm%d:\n  %%r = xor i32 %%k%2$d, %d\n  ret i32 %%r\n}\n"
        .formatted(body, blocks, sum);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "+forward", "+backward"})
  void everyLoadOfALongFunctionReachesItsLiteral(String features) throws IOException {
    String text = compile(longFunction(), features);
    assertThat(text).contains("_far");
    // Only jmc knows the shorter reaches.
    Program program =
        new Assembler(TARGET.tables("", features).assembly().orElseThrow())
            .assemble(text.getBytes(UTF_8), 0);
    assertThat(program.problems()).isEmpty();

    String start =
        ".text\n.globl _start\n_start: bl f; cmp r0, #0; movne r0, #1; mov r7, #1; svc 0\n";
    Path linked = link(text + start, "-static", "-e_start");
    assertThat(Oracles.run(Oracles.program("qemu-arm"), linked).status()).isEqualTo(0);
  }

  @Test
  void aShortFunctionHasOnePoolAfterItsEndAndSharesEntries() {
    String text =
        compile(
            """
            @g = global i32 0
            declare void @h(i32, ptr)
            define void @f() {
              call void @h(i32 305419896, ptr @g)
              call void @h(i32 305419896, ptr getelementptr (i8, ptr @g, i32 4099))
              ret void
            }
            """,
            "");
    assertThat(text.split("\\.4byte 305419896", -1)).hasLength(2);
    assertThat(text).containsMatch("bx lr\n\t.balign 4\n.LBBf_pool0:");
    assertThat(text).doesNotContain("\tb ");
  }

  @ParameterizedTest
  @ValueSource(strings = {".4byte 1, =5", ".set x, =5", "ldr r0, ===5"})
  void onlyAnOperandMayBeALiteral(String source) {
    assertThat(EncodedOperandsTest.assemble(source).problems().get(0).message())
        .startsWith("expected ");
  }

  @Test
  void theAssemblerMakesThePoolsOfLlvmMc() throws IOException {
    String source =
        """
        .syntax unified
        .eabi_attribute 6, 10
        top: ldr r0, =0x12345678
          ldr r1, =top
          ldr r2, =0x12345678
          ldr r3, =255
          ldr r4, =later+4
          ldr r5, =top
          bx lr
          .fill 3, 2, 0x1234
          .ltorg
        later: ldr r0, =0x12345678
          .inst 0xe1a00000
          .fill 2
          .fill 1, 8, 0x01020304
        """;
    Program program = EncodedOperandsTest.assemble(source);
    assertThat(program.problems()).isEmpty();
    Path script = Files.writeString(folder.resolve("in.ld"), "SECTIONS { .text 0 : { *(.text) } }");
    assertThat(program.image())
        .isEqualTo(Files.readAllBytes(link(source, "--oformat=binary", "-T" + script)));
  }

  @Test
  void aLiteralThatIsOutOfReachIsAnError() {
    assertThat(
            EncodedOperandsTest.assemble("ldr r0, =0x12345678\n.space 5000")
                .problems()
                .get(0)
                .message())
        .contains("is too far");
  }
}
