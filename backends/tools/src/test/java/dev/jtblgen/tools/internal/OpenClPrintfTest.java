package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.jtblgen.ir.IrException;
import dev.jtblgen.sim.Argument;
import dev.jtblgen.sim.Launch;
import dev.jtblgen.sim.Values;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** OpenCL's printf on PTX. The expected text follows the specification's examples and C's rules. */
final class OpenClPrintfTest {
  private static final String SOURCE =
      """
      __attribute__((noinline)) void say(constant char *format, constant char *word, float x) {
        printf(format, word, x);
      }
      kernel void k(global int *status, int one) {
        status[0] = printf("f4 = %2.2v4hlf\\n", (float4)(1, 2, 3, 4) * one);
        status[1] = printf("100%%\\n");
        printf("uc = %#v4hhx, %v3hhd\\n", (uchar4)(0xFA, 0xFB, 0xFC, 0xFD), (char3)(-1, 2, -128));
        printf("%v2hu %v2hd %v2hlu %v2ld\\n", (ushort2)(-one), (short2)(-one), (uint2)(-one),
               (long2)(1L << 40, -one));
        printf("%hhd %hu %c %ld %lx|%-4d|%+.1e|%a|%.1A|%G\\n", 300, -one, 'x', -5000000000L, -1UL,
               one, 1250.5f, 1.5f * one, 0.1f, INFINITY);
        printf("[%s] [%5.2s] [%s] [%s]\\n", "a%db", "word", one ? "yes" : "no", "");
        constant char *later = "skipped %v2hld\\n";
        printf(later + 8, (int2)(7, 8));
        if (one == 2) printf("two %v2hld\\n", (int2)(one)); else printf("one %v2hlx\\n", (int2)(255));
        say("%s %.1f\\n", "unknown", 2.5f);
        uchar16 n = (uchar16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
        status[2] = printf("%v16hhx %v16hhX %v16hho\\n", n, n, n);
      }
      """;

  private static final String PRINTED =
      """
      f4 = 1.00,2.00,3.00,4.00
      100%
      uc = 0xfa,0xfb,0xfc,0xfd, -1,2,-128
      65535,65535 -1,-1 4294967295,4294967295 1099511627776,-1
      44 65535 x -5000000000 ffffffffffffffff|1   |+1.3e+03|0x1.8p+0|0X1.AP-4|INF
      [a%db] [   wo] [yes] []
      7,8
      one ff,ff
      unknown 2.5
      0,1,2,3,4,5,6,7,8,9,a,b,c,d,e,f 0,1,2,3,4,5,6,7,8,9,A,B,C,D,E,F \
      0,1,2,3,4,5,6,7,10,11,12,13,14,15,16,17
      """;

  @ParameterizedTest
  @CsvSource({
    "nvptx64, 2, spir64 -O2",
    "nvptx64, 0, nvptx64-nvidia-nvcl -O0 -cl-std=CL2.0",
    "nvptx, 2, spir -O0 -Xclang -cl-ext=-cl_khr_fp64"
  })
  void printsByOpenClsRules(String target, int level, String flags) throws IOException {
    Configuration configuration = new Configuration(target, "sm_75", "spir");
    String ptx =
        configuration
            .machine(level)
            .compile(OpenClSource.compile(SOURCE, ("--target=" + flags).split(" ")));
    Launch launch =
        Launch.of(
            "k",
            1,
            1,
            Argument.buffer(Values.ofInts(9, 9, 9)).expecting(Values.ofInts(0, 0, 0)),
            Argument.value(Values.ofInts(1)));
    assertThat(configuration.assertRuns(ptx, launch).output()).isEqualTo(PRINTED);
    configuration.assertAssembles(ptx);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          %d %d  | i32 1                      | printf has no argument for '%d'
          %v4hlf | <2 x float> zeroinitializer | '%v4hlf' cannot print a value of the type <2 x float>
          %s     | double 1.0                 | '%s' cannot print a value of the type double
          a %v5d | i32 1                      | the '%' at offset 2 of printf's format starts no valid
          """)
  void aFormatThatDoesNotFitIsRefusedAtTheCall(String format, String argument, String reason) {
    IrException refusal =
        assertThrows(IrException.class, () -> Configuration.CUDA.compile(ir(format, argument), 2));
    assertThat(refusal).hasMessageThat().startsWith("test.ll:5:");
    assertThat(refusal.reason()).contains(reason);
  }

  @Test
  void theFirstGenerationCannotPrint() {
    Configuration old = new Configuration("nvptx64", "sm_13", "spir");
    assertThat(assertThrows(IrException.class, () -> old.compile(ir("%d", "i32 1"), 2)).reason())
        .contains("has no printf");
  }

  private static String ir(String format, String argument) {
    return """
        target triple = "spir64"
        @format = private addrspace(2) constant [%d x i8] c"%s\\00"
        declare i32 @printf(ptr addrspace(2), ...)
        define spir_kernel void @k() {
          call i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) @format, %s)
          ret void
        }
        """
        .formatted(format.length() + 1, format, argument);
  }
}
