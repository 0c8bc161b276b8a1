package dev.jtblgen.codegen.internal.builtins;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.text.IrReader;
import dev.jtblgen.ir.verify.Verifier;
import dev.jtblgen.mc.select.Operation;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which declarations are built-ins. What they compute is tested with the back ends. */
class RecognitionTest {
  private static IrModule expand(String text) {
    IrModule module = IrReader.read("test.ll", text.getBytes(UTF_8));
    Builtins.expand(module, /* hasDoubles= */ true, /* knowsOpenCl= */ true);
    Verifier.verify(module);
    return module;
  }

  private static boolean isReplaced(String result, String symbol, String parameters) {
    String arguments =
        Arrays.stream(parameters.split(",")).map(it -> it + " poison").collect(joining(","));
    String text =
        """
        declare %1$s @%2$s(%3$s)
        define void @f() {
          call %1$s @%2$s(%4$s)
          ret void
        }
        """;
    return !expand(text.formatted(result, symbol, parameters, arguments))
        .function(symbol)
        .hasUses();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          <4 x float> | _Z6sincosDv4_fPU3AS1S_     | <4 x float>, ptr addrspace(1)
          <4 x float> | _Z5frexpDv4_fPU3AS3Dv4_i   | <4 x float>, ptr addrspace(3)
          <4 x float> | _Z5ldexpDv4_fi             | <4 x float>, i32
          <2 x i64>   | _Z5isnanDv2_d              | <2 x double>
          <2 x half>  | _Z3sinDv2_Dh               | <2 x half>
          <16 x i8>   | _Z5clampDv16_cS_S_         | <16 x i8>, <16 x i8>, <16 x i8>
          <8 x i32>   | _Z6vload8mPU8CLglobalKj    | i64, ptr addrspace(1)
          void        | _Z11vstore_halfdjPU3AS1Dh  | double, i32, ptr addrspace(1)
          """)
  void replaces(String result, String symbol, String parameters) {
    assertThat(isReplaced(result, symbol, parameters)).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          double      | _Z3sinf                 | float
          float       | _Z3sinf                 | double
          float       | _Z3sinff                | float, float
          i32         | _Z3sini                 | i32
          float       | _Z3sinPf                | ptr
          float       | _Z3sinS_                | float
          float       | _Z9sinf                 | float
          float       | _ZN2my3sinEf            | float
          float       | _Z10native_powff        | float, float
          <5 x float> | _Z3sinDv5_f             | <5 x float>
          i32         | _Z3minij                | i32, i32
          i64         | _Z5mul24ll              | i64, i64
          i32         | _Z5isnanDv2_f           | <2 x float>
          float       | _Z17convert_float_sati  | i32
          <2 x i32>   | _Z12convert_int2f       | float
          float       | _Z5vloadjPKf            | i32, ptr
          """)
  void leavesAlone(String result, String symbol, String parameters) {
    assertThat(isReplaced(result, symbol, parameters)).isFalse();
  }

  @Test
  void keepsTheModulesOwnFunctionsAndSharesOneRoutine() {
    IrModule module =
        expand(
            """
            define float @_Z3sinf(float %x) {
              ret float %x
            }
            define float @__jtblgen_fmod_f32(float %x) {
              %a = call float @_Z3sinf(float %x)
              %b = frem float %a, %x
              %c = frem float %b, %x
              ret float %c
            }
            """);
    assertThat(module.function("_Z3sinf").hasUses()).isTrue();
    assertThat(module.functions().stream().filter(it -> !it.isDeclaration()).map(IrFunction::name))
        .containsExactly("_Z3sinf", "__jtblgen_fmod_f32", "__jtblgen_fmod_f32_");
  }

  /** The routines are weak symbols, so a linker would keep only one of two with the same name. */
  @Test
  void halfAndBfloatShareNoRoutine() {
    IrModule module = new IrModule();
    for (Type type : List.of(Type.HALF, Type.BFLOAT)) {
      IrFunction add =
          module.add(new IrFunction("add_" + type, Type.Function.of(type, type, type)));
      new SoftArithmetic(module, add, 32).define(Operation.FADD);
    }
    assertThat(module.functions().stream().map(IrFunction::name))
        .containsAtLeast("__jtblgen_soft_add_f16", "__jtblgen_soft_add_bf16");
  }
}
