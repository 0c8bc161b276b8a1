package dev.jtblgen.ir.text;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.jtblgen.ir.IrException;
import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Damaged bitcode is refused with its place, or else gives a sound module. The property {@code
 * jtblgen.fuzz} multiplies the number of inputs.
 */
class DamagedBitcodeTest {
  private static final int RUNS = 1000 * Integer.getInteger("jtblgen.fuzz", 1);

  private static final int TYPES = 17;
  private static final int CONSTANTS = 11;
  private static final int BODY = 12;

  @TempDir Path folder;

  private static byte[] library() throws IOException {
    return Files.readAllBytes(Oracles.root().resolve("backends/tools/src/training/library.bc"));
  }

  private static String reason(byte[] bytes) {
    IrException error = assertThrows(IrException.class, () -> IrReader.read("bad.bc", bytes));
    assertThat(error).hasMessageThat().startsWith("bad.bc: ");
    return error.reason();
  }

  /** Adds a variable whose initializer is a value, counted from 0. */
  private static BitWriter variable(BitWriter writer, long type, long initializer) {
    return writer.record(7, type, 2, initializer + 1, 0, 0, 0);
  }

  /** Enters the body of a function with no arguments and no result. */
  private static BitWriter body() {
    BitWriter writer = new BitWriter().enter(TYPES).record(2).record(21, 0, 0).leave();
    return writer.record(8, 1, 0, 0, 0, 0, 0, 0).enter(BODY);
  }

  private static void fuzz(byte[] sound) {
    Random random = new Random(sound.length);
    int refused = 0;
    for (int run = 0; run < RUNS; run++) {
      byte[] bytes = sound.clone();
      for (int faults = 1 + random.nextInt(2); faults > 0; faults--) {
        int at = 4 + random.nextInt(bytes.length - 12);
        switch (random.nextInt(8)) {
          case 0 -> Arrays.fill(bytes, at, at + 1 + random.nextInt(8), (byte) 0xff);
          case 1 -> bytes[at] = (byte) random.nextInt();
          default -> bytes[at] ^= (byte) (1 << random.nextInt(8));
        }
      }
      try {
        assertThat(IrPrinter.print(IrReader.read("bad.bc", bytes).copy())).isNotNull();
      } catch (IrException refusal) {
        assertWithMessage("run %s", run).that(refusal.getMessage()).startsWith("bad.bc: ");
        refused++;
      }
    }
    assertThat(refused).isGreaterThan(RUNS / 4);
  }

  @Test
  void changedBitsNeverCrashTheReader() throws IOException {
    fuzz(library());
  }

  @ParameterizedTest
  @ValueSource(strings = {"syntax.ll", "encodings.ll", "attributes.ll"})
  void norDoTheyInRareRecords(String name) throws IOException {
    Path text = Oracles.root().resolve("runtime/ir/src/test/resources/dev/jtblgen/ir/text/" + name);
    Path bitcode = folder.resolve("a.bc");
    Oracles.run(Oracles.program("llvm-as-22"), "-disable-verify", text, "-o", bitcode);
    fuzz(Files.readAllBytes(bitcode));
  }

  @Test
  void aFileThatIsCutAnywhereIsRefused() throws IOException {
    byte[] whole = library();
    for (int length = 4; length < whole.length; length++) {
      assertThat(reason(Arrays.copyOf(whole, length)))
          .startsWith("the bitcode is damaged: it ends");
    }
  }

  @Test
  void hugeCountsAllocateNothing() {
    assertThat(reason(new BitWriter().recordClaiming(2, 1L << 30).finish()))
        .contains("a record is longer than its block");
    assertThat(reason(body().record(1, Integer.MAX_VALUE).record(10).finish()))
        .contains("the number of blocks is 2147483647");
    assertThat(IrReader.read("a.bc", body().record(1, 1).record(10).finish()).functions())
        .hasSize(1);
  }

  @Test
  void cyclesAreRefused() {
    assertThat(
            reason(variable(new BitWriter().enter(TYPES).record(11, 1, 0).leave(), 0, -1).finish()))
        .contains("a type contains itself");
    BitWriter sum = variable(new BitWriter().enter(TYPES).record(7, 32).leave(), 0, 1);
    assertThat(reason(sum.enter(CONSTANTS).record(10, 0, 1, 1).finish()))
        .contains("a constant contains itself");
  }

  @ParameterizedTest
  @CsvSource({"60, too many elements", "50000, nesting is deeper"})
  void constantsThatShareTheirPartsAreBounded(int levels, String expected) {
    BitWriter writer = variable(new BitWriter().enter(TYPES).record(7, 32).leave(), 0, 1 + levels);
    writer.enter(CONSTANTS).record(4, 2);
    for (int i = 1; i <= levels; i++) {
      writer.record(10, 0, i, i);
    }
    assertThat(reason(writer.finish())).contains(expected);
  }

  @ParameterizedTest
  @CsvSource({"60, too large", "50000, nesting is deeper"})
  void typesThatShareTheirPartsAreBounded(int levels, String expected) {
    BitWriter writer = new BitWriter().enter(TYPES).record(18, 0);
    for (int i = 0; i < levels; i++) {
      writer.record(18, 0, i, i);
    }
    assertThat(reason(variable(writer.leave(), levels, -1).finish())).contains(expected);
  }

  @Test
  void whatALaterLlvmMayAddIsRefusedByItsNumber() {
    assertThat(reason(body().record(1, 1).record(99).finish()))
        .isEqualTo("instruction record 99 is not known in the bitcode of LLVM 15 to 22");
    assertThat(reason(new BitWriter().enter(10).record(3, 1, 0, 0, 200).finish()))
        .startsWith("attribute 200 is not known");
    assertThat(reason(new BitWriter().enter(40).finish())).startsWith("block 40 is not known");
  }
}
