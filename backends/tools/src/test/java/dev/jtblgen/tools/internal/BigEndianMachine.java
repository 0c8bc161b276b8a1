package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertWithMessage;

import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The machines of {@code BigEndian.td}, whose code runs under qemu-ppc64. */
final class BigEndianMachine {
  private static final Path MACHINE = Path.of("src/test/machines/BigEndian.td").toAbsolutePath();

  /** Calls {@code run} on a stack in low memory, and prints {@code out} in hexadecimal. */
  private static final String START =
      """
      .abiversion 2
      .data
      .balign 16
      .zero 4096
      stack: .zero 256
      digits: .ascii "0123456789abcdef"
      text: .zero 2 * SIZE
      .text
      .globl _start
      _start: li 1, stack@l; lis 2, .TOC.@ha; addi 2, 2, .TOC.@l; li 31, stack+256@l
        bl run; nop
        lis 3, out-1@ha; addi 3, 3, out-1@l; li 4, text-1@l; li 5, SIZE; mtctr 5
      1: lbzu 5, 1(3); srwi 6, 5, 4; andi. 5, 5, 15
        lbz 6, digits@l(6); stbu 6, 1(4); lbz 5, digits@l(5); stbu 5, 1(4); bdnz 1b
        li 0, 4; li 3, 1; li 4, text@l; li 5, 2 * SIZE; sc
        li 0, 1; li 3, 0; sc
      """;

  private final Path folder;

  BigEndianMachine(Path folder) {
    this.folder = folder;
  }

  static String tool(String name, Object... arguments) {
    Oracles.Run run = Oracles.run(Oracles.program(name), arguments);
    assertWithMessage("%s: %s", name, run.errors()).that(run.status()).isEqualTo(0);
    return run.output();
  }

  /** The first bytes of {@code out} after a run, in hexadecimal, with 16 bytes to a string. */
  List<String> run(String assembly, int bytes) throws IOException {
    String start = START.replace("SIZE", Integer.toString(bytes));
    Path source = Files.writeString(folder.resolve("p.s"), start + assembly);
    Path object = folder.resolve("p.o");
    Path image = folder.resolve("p");
    tool(
        "llvm-mc-22",
        "-triple=powerpc64-unknown-linux-musl",
        "-filetype=obj",
        source,
        "-o",
        object);
    tool("ld.lld-22", "--image-base=0", "-Tdata=0x1000", "-Ttext=0x100000", object, "-o", image);
    return List.of(
        tool("qemu-ppc64", "-B", "0x100000000", image)
            .split("(?<=\\G.{" + 2 * ByteOrderProgram.RESULT_BYTES + "})", -1));
  }

  /** The path of a description, which ends in {@code more}. */
  String describe(int width, int narrowest, String more) throws IOException {
    String text =
        "defvar width = %d; defvar narrowest = %d;\ninclude \"%s\"\n"
            .formatted(width, narrowest, MACHINE);
    return Files.writeString(folder.resolve("Big.td"), text + more).toString();
  }
}
