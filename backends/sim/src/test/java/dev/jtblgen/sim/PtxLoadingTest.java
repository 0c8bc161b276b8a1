package dev.jtblgen.sim;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What ptxas accepts is loaded, and what is no PTX is refused before anything runs. */
class PtxLoadingTest {
  private static final Launch LAUNCH = Programs.launch(1, ElementType.U32, 1);

  @ParameterizedTest
  @ValueSource(
      strings = {
        "tcgen05.ld.sync.aligned.16x64b.x2.b32 {r, r2}, [tid];",
        "cp.async.bulk.tensor.2d.global.shared::cta.bulk_group [d, {r, r2}], [r];",
        "mov.u64 d, %pm3_64;",
        "ld.v2.u32 {r, r}, [out];",
        ".shared .u32 a[4]; ld.shared.u32 r, a[2];",
        "call variadic, (d);",
        "ld.global.u8 r, [huge+5];",
      })
  void whatIsNotModelledFailsOnlyWhenItIsReached(String code) {
    String module =
        ".func variadic(.param .align 8 .b8 rest[]) { ret; } .global .b8 huge[4831838208];";
    String skipped = Programs.ptx(module, "st.u32 [out], 7; ret;" + code);
    assertThat(Programs.words(skipped, 1, 1)).isEqualTo(new long[] {7});
    assertThrows(SimulationException.class, () -> Programs.run(Programs.ptx(module, code), LAUNCH));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          frob.u32 r, 1;             | frob    | not a PTX instruction
          add.u32 r, nobody, 1;      | nobody  | not declared
          pmevent nobody;            | nobody  | not declared
          mov.u32 r, %tdi.x;         | %tdi    | nor a special register
          add.u32 r, d, 1;           | d, 1    | is .b64
          add.u32 r, 1;              | add     | needs more than 2 operands
          wgmma.wait_group 0 0;      | 0;      | expected ';'
          bra nowhere;               | nowhere | not defined
          """)
  void whatIsNoPtxFailsOnLoading(String code, String culprit, String reason) {
    Programs.assertFails(Programs.ptx("", "ret;" + code), LAUNCH, culprit, reason);
  }

  @Test
  void anErrorNamesTheLineThatLocGives() {
    String body = ".loc 1 4 0\n.loc 2 7 3, function_name s+1, inlined_at 1 4 0\ntrap;";
    String trailer =
        """
        .file 1 "k.cu", 1339013327, 64118
        .file 2 "lib" "a.h"
        .section .debug_str { s: .b8 95, 0 .b32 .debug_abbrev }
        """;
    Programs.assertFails(
        Programs.ptx("", body) + trailer, LAUNCH, "trap", "(lib/a.h:7, inlined at k.cu:4) [thread");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "(-7 / 2); -3",
        "(-8 >> 1); -4",
        "((.u64) -8 >> 60); 15",
        "(-1 < 1U); 0",
        "(1 < 2 && !0 ? 5 : 6); 5",
        "(1.5 * 2.0 == 3.0); 1"
      })
  void foldsConstants(String expression, int value) {
    String program = Programs.ptx("", "st.u32 [out], " + expression + ";");
    assertThat((int) Programs.words(program, 1, 1)[0]).isEqualTo(value);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'grid':[1],'block':[1]                      | 1
          'grid':[1,1],'block':[4,1]                  | 2
          'grid':[1,1,1],'block':[1,1,1]              | 3
          'grid':[1,1,1],'block':[64,1,1]             | 1
          'grid':[1],'block':[64],'dimensions':3      | 3
          'grid':[1,1,1],'block':[1,1,1],'dimensions':1 | 1
          'grid':[1],'block':[1],'offset':[0,5]       | 2
          """)
  void aLaunchStatesItsDimensions(String keys, int dimensions) {
    String json = "{'kernel':'k'," + keys + ",'args':[{'type':'u32','count':1}]}";
    Result result =
        Programs.run(
            Programs.ptx("", "mov.u32 r, %envreg9; st.u32 [out], r;"),
            Launch.parse("launch", json.replace('\'', '"')));
    assertThat(result.buffer(0).getLong(0)).isEqualTo(dimensions);
  }
}
