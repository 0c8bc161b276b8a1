package dev.jtblgen.sim;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Instructions whose results the ISA leaves to the device. Each row of the table runs on seeded
 * inputs, and the checksum of all that it writes must be the recorded one.
 */
class RecordedResultsTest {
  private static final int BLOCKS = 8;
  private static final int BYTES = 2048;
  private static final Pattern LIST = Pattern.compile("\\{(\\w)\\*(\\d)}");

  static Stream<Arguments> rows() throws IOException {
    return Programs.table("ptx-recorded-results.txt");
  }

  @ParameterizedTest
  @MethodSource("rows")
  void agreesWithTheRecord(String code, String inputs, String checksum) {
    CRC32 crc = new CRC32();
    crc.update(Programs.run(program(code), launch(inputs)).buffer(3).toByteArray());
    assertThat(Long.toHexString(crc.getValue())).isEqualTo(checksum);
  }

  /** The table's header describes the registers. */
  static String program(String code) {
    StringBuilder before = new StringBuilder();
    StringBuilder after = new StringBuilder();
    for (String name : List.of("a", "b", "c")) {
      before.append(
          "ld.param.u64 p%s, [i%1$s]; mad.wide.u32 p%1$s, id, %d, p%1$s;\n".formatted(name, BYTES));
      before.append("mad.wide.u32 at, lane, 64, p%s;\n".formatted(name));
      for (int i = 0; i < 8; i++) {
        before.append("ld.b32 %s%d, [at+%d];".formatted(name, i, 4 * i));
        before.append("ld.b64 %s%d, [at+%d];\n".formatted(name.toUpperCase(Locale.ROOT), i, 8 * i));
      }
    }
    for (int i = 0; i < 8; i++) {
      before.append("mov.b32 d%d, 0; mov.b64 D%1$d, 0;\n".formatted(i));
      after.append(
          "st.b32 [at+%d], d%d; st.b64 [at+%d], D%d;\n".formatted(4 * i, i, 32 + i / 2 * 8, i / 2));
    }
    String expanded =
        LIST.matcher(code)
            .replaceAll(
                list ->
                    IntStream.range(0, Integer.parseInt(list.group(2)))
                        .mapToObj(i -> list.group(1) + i)
                        .collect(Collectors.joining(",", "{", "}")));
    return """
        .version 8.7
        .target sm_90a
        .address_size 64
        .entry k(.param .u64 ia, .param .u64 ib, .param .u64 ic, .param .u64 result) {
        .reg .b32 a<8>, b<8>, c<8>, d<8>, id, lane, row, pairs, singles; .reg .b64 A<8>, B<8>, C<8>, D<8>;
        .reg .b64 pa, pb, pc, pd, at; .reg .b16 h, h2; .reg .pred p; .shared .align 16 .b8 s[512];
        mov.u32 id, %%ctaid.x; mov.u32 lane, %%laneid; mov.u32 row, s; mad.lo.u32 row, lane, 16, row;
        ld.param.u64 pd, [result]; mad.wide.u32 pd, id, %d, pd;
        %s
        and.b32 pairs, c6, 0x11111111; mad.lo.u32 singles, pairs, 10, 0x44444444;
        and.b32 c6, c6, 0x44444444; or.b32 pairs, pairs, 0x88888888; or.b32 pairs, pairs, c6;
        ld.b32 c6, [at+24];
        %s;
        mad.wide.u32 at, lane, 64, pd; add.u64 at, at, %d;
        %s}
        """
        .formatted(2 * BYTES, before, expanded, BYTES, after);
  }

  static Launch launch(String inputs) {
    Random random = new Random(1);
    List<Argument> arguments = new ArrayList<>();
    for (String kind : inputs.split(" ", -1)) {
      long[] words = new long[BLOCKS * BYTES / Long.BYTES];
      Arrays.setAll(words, i -> word(kind, random, i / (words.length / BLOCKS)));
      arguments.add(Argument.buffer(Values.of(ElementType.U64, words)));
    }
    arguments.add(Argument.buffer(Values.zeros(ElementType.U8, 2 * BLOCKS * BYTES)));
    return Launch.of("k", Dimensions.of(BLOCKS), Dimensions.of(32), arguments);
  }

  private static long word(String kind, Random random, int block) {
    return switch (kind) {
      case "f16" -> floats(random, block, 5, 10);
      case "bf16" -> floats(random, block, 8, 7);
      case "f32" -> floats(random, block, 8, 23);
      case "f64" -> floats(random, block, 11, 52);
      case "e4m3" -> floats(random, block, 4, 3);
      case "e5m2" -> floats(random, block, 5, 2);
      case "edges" -> (random.nextInt(64) - 32 + (1L << 31)) * 0x1_0000_0001L;
      case "small" -> (random.nextInt() >> random.nextInt(32)) * 0x1_0000_0001L;
      default -> random.nextLong();
    };
  }

  /** Numbers near 1 in most blocks. One block has tiny numbers, and one has numbers of any size. */
  private static long floats(Random random, int block, int exponentBits, int fractionBits) {
    int bits = 1 + exponentBits + fractionBits;
    int bias = (1 << (exponentBits - 1)) - 1;
    long word = 0;
    for (int shift = 0; shift < Long.SIZE; shift += bits) {
      long exponent =
          block == BLOCKS - 1
              ? random.nextInt(2 * bias + 2)
              : block == BLOCKS - 2
                  ? random.nextInt(3)
                  : bias - block + random.nextInt(2 * block + 1);
      long sign = random.nextInt(2);
      long fraction = random.nextLong() >>> (Long.SIZE - fractionBits);
      boolean isSpecialDouble = bits == Long.SIZE && exponent > 2L * bias;
      word |=
          (sign << (bits - 1) | (isSpecialDouble ? 0 : exponent) << fractionBits | fraction)
              << shift;
    }
    return word;
  }
}
