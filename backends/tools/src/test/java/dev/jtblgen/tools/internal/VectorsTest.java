package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.jtblgen.sim.Argument;
import dev.jtblgen.sim.Launch;
import dev.jtblgen.sim.Values;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Vectors in AMDIL's registers. {@code -Djtblgen.seeds=N} tries N random programs. */
class VectorsTest {
  static IntStream seeds() {
    return IntStream.rangeClosed(1, Integer.getInteger("jtblgen.seeds", 16));
  }

  /** PTX has no vector registers, so its results come from each lane alone. */
  @ParameterizedTest
  @MethodSource("seeds")
  void giveWhatTheirLanesGive(int seed) {
    RandomVectorProgram program = new RandomVectorProgram(seed);
    int[] input = new Random(seed).ints(RandomVectorProgram.INPUT_WORDS).toArray();
    Launch launch =
        Launch.of(
            "k",
            1,
            1,
            Argument.buffer(Values.ofInts(input)),
            Argument.buffer(Values.ofInts(new int[program.outputWords()])));
    long[] expected = outputOf(Configuration.OPENCL_PTX, program, 0, launch);
    for (Configuration device : List.of(Configuration.CYPRESS, Configuration.TAHITI)) {
      assertWithMessage("%s", program.text())
          .that(outputOf(device, program, seed % 2 * 2, launch))
          .isEqualTo(expected);
    }
  }

  private static long[] outputOf(
      Configuration device, RandomVectorProgram program, int level, Launch launch) {
    return device.assertRuns(device.compile(program.text(), level), launch).buffer(1).toLongArray();
  }

  /** T is the vector type, and %a, %b and %c have it. The instructions are all that is computed. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          4 | float | add | %r = fadd T %a, %b
          3 | float | mul_ieee | %r = fmul T %a, %b
          2 | float | sub | %r = fsub T %a, %b
          8 | float | add add | %r = fadd T %a, %b
          4 | float | mad_ieee | %m = fmul contract T %a, %b; %r = fadd contract T %c, %m
          4 | float | mul_ieee | %s = shufflevector T %a, T %a, <4 x i32> <i32 3, i32 0, i32 0, i32 1>; %r = fmul T %s, %b
          4 | float | mul_ieee | %s = shufflevector T %a, T %a, <4 x i32> zeroinitializer; %r = fmul T %s, %b
          4 | float | cmov_logical | %r = shufflevector T %a, T %b, <4 x i32> <i32 3, i32 4, i32 0, i32 6>
          4 | float | lt cmov_logical | %p = fcmp ogt T %a, %b; %r = select <4 x i1> %p, T %a, T %c
          4 | float | ftoi | %i = fptosi T %a to <4 x i32>; %r = bitcast <4 x i32> %i to T
          4 | float | fma | %r = call T @_Z3fmaDv4_fS_S_(T %a, T %b, T %c)
          4 | float | mad_ieee | %r = call T @_Z3madDv4_fS_S_(T %a, T %b, T %c)
          4 | float | min_ieee | %r = call T @_Z3minDv4_fS_(T %a, T %b)
          4 | float | abs | %r = call T @_Z4fabsDv4_f(T %a)
          4 | float | sqrt_vec | %r = call afn T @_Z4sqrtDv4_f(T %a)
          4 | float | round_neginf | %r = call T @_Z5floorDv4_f(T %a)
          4 | float | mul_ieee mul_ieee | %d = call float @_Z3dotDv4_fS_(T %a, T %b); %i = insertelement T poison, float %d, i32 0; %s = shufflevector T %i, T poison, <4 x i32> zeroinitializer; %r = fmul T %s, %c
          4 | i32 | imul | %r = mul T %a, <i32 0, i32 1, i32 2, i32 3>
          4 | i32 | ilt | %p = icmp slt T %a, %b; %r = sext <4 x i1> %p to T
          4 | i32 | inot | %r = xor T %a, <i32 -1, i32 -1, i32 -1, i32 -1>
          4 | i32 | imax imax udiv ixor ishr ixor iadd | %r = sdiv T %a, %b
          """)
  void stayWhole(int length, String element, String instructions, String body) {
    String ir =
        """
        target triple = "spir-unknown-unknown"
        define spir_kernel void @k(ptr addrspace(1) %p0, ptr addrspace(1) %p1, ptr addrspace(1) %p2) {
          %a = load T, ptr addrspace(1) %p0, align 4
          %b = load T, ptr addrspace(1) %p1, align 4
          %c = load T, ptr addrspace(1) %p2, align 4
          BODY
          store T %r, ptr addrspace(1) %p0, align 4
          ret void
        }
        """
            .replace("BODY", body.replace(';', '\n'))
            .concat(
                body.contains("call")
                    ? body.replaceFirst("%\\w = call (?:afn )?([^;]*).*", "declare $1")
                    : "")
            .replace("T", "<" + length + " x " + element + ">");
    // Addresses take one lane, and a value at least two.
    List<String> computed =
        Pattern.compile("(?m)^\\s*(?!uav_)(\\w+) r\\d+\\.(xy..|__zw),")
            .matcher(Configuration.TAHITI.compile(ir, 2))
            .results()
            .map(found -> found.group(1))
            .toList();
    assertThat(computed).containsExactlyElementsIn(instructions.split(" "));
  }
}
