package dev.jtblgen.sim;

import static com.google.common.truth.Truth.assertThat;

import dev.jtblgen.sim.internal.floats.FloatFormat;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Products of small whole numbers, which every format holds exactly, against three loops. */
class PtxMatrixTest {
  private static final String REGISTERS =
      """
      .reg .b32 a<8>, b<8>, c<8>, group, member; .reg .b64 A<8>, B<8>, C<8>;
      shr.u32 group, tid, 2; and.b32 member, tid, 3;
      """;

  /** The buffer has room for A, B, C and D, each of this size. */
  private static final int ROOM = 1024;

  private final Random random = new Random(1);
  private final byte[] memory = new byte[4 * ROOM];

  private static int bits(String type) {
    return type.startsWith("e") ? 8 : Integer.parseInt(type.replaceAll("\\D", ""));
  }

  private static long encode(String type, int value) {
    return switch (type) {
      case "f16" -> FloatFormat.HALF.encode(value);
      case "e5m2" -> FloatFormat.HALF.encode(value) >> 8;
      case "bf16" -> Float.floatToIntBits((float) value) >>> 16;
      case "f32", "tf32" -> Float.floatToIntBits((float) value);
      case "f64" -> Double.doubleToLongBits(value);
      default -> value;
    };
  }

  private static void put(byte[] bytes, int matrix, int index, String type, int value) {
    for (int bit = 0; bit < bits(type); bit++) {
      int place = 8 * ROOM * matrix + index * bits(type) + bit;
      bytes[place / 8] |= (byte) ((encode(type, value) >> bit & 1) << (place % 8));
    }
  }

  /** Makes a matrix, and lays it out by rows or by columns. */
  private int[][] fill(int matrix, String type, int rows, int columns, boolean byRows) {
    int[][] values = new int[rows][columns];
    for (int i = 0; i < rows; i++) {
      for (int j = 0; j < columns; j++) {
        values[i][j] =
            type.equals("b1")
                ? random.nextInt(2)
                : random.nextInt(8) - (type.startsWith("u") ? 0 : 4);
        put(memory, matrix, byRows ? i * columns + j : j * rows + i, type, values[i][j]);
      }
    }
    return values;
  }

  private void assertProduct(String body, int[][] a, int[][] b, int[][] c, String type) {
    byte[] expected = memory.clone();
    for (int i = 0; i < c.length; i++) {
      for (int j = 0; j < c[i].length; j++) {
        int sum = c[i][j];
        for (int k = 0; k < b.length; k++) {
          sum += a[i][k] * b[k][j];
        }
        put(expected, 3, i * c[i].length + j, type, sum);
      }
    }
    long[] bytes = IntStream.range(0, memory.length).mapToLong(i -> memory[i]).toArray();
    Launch launch = Launch.of("k", 1, 32, Argument.buffer(Values.of(ElementType.U8, bytes)));
    assertThat(Programs.run(Programs.ptx("", REGISTERS + body), launch).buffer(0).toByteArray())
        .isEqualTo(expected);
  }

  private static String list(String name, String type, int elements) {
    int width = Math.max(32, bits(type));
    return IntStream.range(0, elements * bits(type) / 32 / width)
        .mapToObj(i -> (width == 64 ? name.toUpperCase(Locale.ROOT) : name) + i)
        .collect(Collectors.joining(",", "{", "}"));
  }

  @ParameterizedTest
  @CsvSource({
    "16,16,16,f16,f32,row,col", "16,16,16,f16,f16,col,row", "32,8,16,f16,f32,col,col",
        "8,32,16,f16,f16,row,row",
    "16,16,16,bf16,f32,row,row", "8,32,16,bf16,f32,col,col", "16,16,8,tf32,f32,col,row",
        "8,8,4,f64,f64,row,col",
    "16,16,16,s8,s32,row,row", "32,8,16,u8,s32,col,row", "8,8,32,s4,s32,row,col",
        "8,8,128,b1,s32,row,col"
  })
  void wmma(int m, int n, int k, String type, String sums, String layoutOfA, String layoutOfB) {
    boolean ofHalves = type.equals("f16");
    String shape = ".m%dn%dk%d.".formatted(m, n, k);
    String a = list("a", type, ofHalves ? 512 : m * k);
    String b = list("b", type, ofHalves ? 512 : n * k);
    String c = list("c", sums, m * n);
    String types = ofHalves ? sums + "." + sums : String.join(".", sums, type, type, sums);
    String body =
        String.join(
            ";\n",
            "wmma.load.a.sync.aligned." + layoutOfA + shape + type + a + ", [out]",
            "wmma.load.b.sync.aligned." + layoutOfB + shape + type + b + ", [out+1024]",
            "wmma.load.c.sync.aligned.col" + shape + sums + c + ", [out+2048], " + m,
            "wmma.mma%s.sync.aligned.%s.%s"
                    .formatted(type.equals("b1") ? ".and.popc" : "", layoutOfA, layoutOfB)
                + shape
                + types
                + String.join(",", c, a, b, c),
            "wmma.store.d.sync.aligned.row" + shape + sums + " [out+3072], " + c + ";");
    assertProduct(
        body,
        fill(0, type, m, k, layoutOfA.equals("row")),
        fill(1, type, k, n, layoutOfB.equals("row")),
        fill(2, sums, m, n, false),
        sums);
  }

  /** Moves the registers of a row-major matrix as the ISA's figures show them. */
  private static String move(
      String opcode, String name, int matrix, String type, int rows, int columns) {
    int width = Math.max(32, bits(type));
    int pitch = columns * bits(type) / 8;
    boolean isSum = name.equals("c");
    int run = isSum ? bits(type) / 4 : width / 8;
    int perRun = 8 * run / width;
    StringBuilder text =
        new StringBuilder(
            "mad.wide.u32 d, group, %d, out; mad.wide.u32 d, member, %d, d;".formatted(pitch, run));
    for (int i = 0; i < rows * pitch / 4 / width; i++) {
      int tile = i / perRun;
      int offset =
          matrix * ROOM
              + tile % (rows / 8) * 8 * pitch
              + tile / (rows / 8) * 4 * run
              + i % perRun * width / 8;
      String register = (width == 64 ? name.toUpperCase(Locale.ROOT) : name) + i;
      text.append(
          (opcode.equals("ld") ? "ld.b%d %s, [d+%d];" : "st.b%1$d [d+%3$d], %2$s;")
              .formatted(width, register, offset));
    }
    return text.toString();
  }

  private static String product(
      String prefix, int m, int k, int stored, String type, String sums, String rest) {
    String c = list("c", sums, m * 8);
    return move("ld", "b", 1, type, 8, k)
        + move("ld", "c", 2, sums, m, 8)
        + "%s.sync.aligned.m%dn8k%d.row.col.".formatted(prefix, m, k)
        + String.join(".", sums, type, type, sums)
        + (type.equals("b1") ? ".and.popc" : "")
        + String.join(",", c, list("a", type, m * stored), list("b", type, 8 * k), c)
        + rest
        + ";"
        + move("st", "c", 3, sums, m, 8);
  }

  @ParameterizedTest
  @CsvSource({
    "16,8,f16,f16",
    "16,16,f16,f32",
    "16,16,bf16,f32",
    "16,4,tf32,f32",
    "16,8,tf32,f32",
    "8,4,f64,f64",
    "16,8,f64,f64",
    "8,16,s8,s32",
    "16,32,u8,s32",
    "16,64,s4,s32",
    "16,256,b1,s32",
    "16,32,e5m2,f32",
    "16,16,e5m2,f16"
  })
  void mma(int m, int k, String type, String sums) {
    String body = move("ld", "a", 0, type, m, k) + product("mma", m, k, k, type, sums, "");
    assertProduct(
        body,
        fill(0, type, m, k, true),
        fill(1, type, k, 8, false),
        fill(2, sums, m, 8, true),
        sums);
  }

  @Test
  void aSparseFactorIsSpreadOutByItsMetadata() {
    int[][] stored = fill(0, "f16", 16, 8, true);
    int[][] dense = new int[16][16];
    int metadata = 0x49DE_8C4D;
    for (int i = 0; i < 16; i++) {
      for (int j = 0; j < 8; j++) {
        dense[i][j / 2 * 4 + (metadata >> (i / 8 * 16 + 2 * j) & 3)] = stored[i][j];
      }
    }
    String body =
        "setp.eq.u32 p, member, 2; selp.b32 r, %d, 0, p;".formatted(metadata)
            + move("ld", "a", 0, "f16", 16, 8)
            + product("mma.sp", 16, 16, 8, "f16", "f32", ", r, 2");
    assertProduct(body, dense, fill(1, "f16", 16, 8, false), fill(2, "f32", 16, 8, true), "f32");
  }

  /** A is stored by columns, so each of its four tiles is transposed on the way. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {a0,a2,a1,a3}, [r];",
        "ldmatrix.sync.aligned.m8n8.x4.shared.b16 {a0,a2,a1,a3}, [r];"
            + "movmatrix.sync.aligned.m8n8.trans.b16 a0, a0; movmatrix.sync.aligned.m8n8.trans.b16 a1, a1;"
            + "movmatrix.sync.aligned.m8n8.trans.b16 a2, a2; movmatrix.sync.aligned.m8n8.trans.b16 a3, a3;"
      })
  void tilesPassThroughSharedMemory(String load) {
    String body =
        ".shared .align 16 .b8 s[512]; mov.u32 r, s; mad.lo.u32 r, tid, 16, r;"
            + move("ld", "a", 0, "f16", 16, 16)
            + "stmatrix.sync.aligned.m8n8.x4.shared.b16 [r], {a0,a1,a2,a3};"
            + load
            + product("mma", 16, 16, 16, "f16", "f32", "");
    assertProduct(
        body,
        fill(0, "f16", 16, 16, false),
        fill(1, "f16", 16, 8, false),
        fill(2, "f32", 16, 8, true),
        "f32");
  }

  /** The only product is 1.5 * 2^-12 * 2^-12, which is three quarters of the last place of 1. */
  @Test
  void aSumOfFloatsIsCutOffAndNotRounded() {
    String body =
        """
        setp.eq.u32 p, member, 0; selp.b32 a0, 0x0E00, 0, p; mov.b32 b0, 0x0C00; mov.f32 c0, 1.0;
        mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {r,c1,c2,c3}, {a0,a0}, {b0}, {c0,c0,c0,c0};
        st.u32 [out], r;
        """;
    assertThat(Programs.words(Programs.ptx("", REGISTERS + body), 32, 1)[0])
        .isEqualTo(0x3F80_0000L);
  }

  @Test
  void theWholeWarpMustTakePart() {
    String load = "wmma.load.c.sync.aligned.row.m8n8k4.f64 {d, d2}, [out]";
    Launch launch = Programs.launch(32, ElementType.F64, 128);
    Programs.assertFails(
        Programs.ptx("", "setp.eq.u32 p, tid, 3; @!p " + load + ";"),
        launch,
        "wmma",
        "thread (3,0,0) exited");
    Programs.assertFails(Programs.ptx("", load + ", 9;"), launch, "wmma", "misaligned row");
    Programs.assertFails(
        Programs.ptx("", load + ", tid;"), launch, "wmma", "the same in the whole warp");
  }
}
