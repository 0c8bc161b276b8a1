package dev.jtblgen.sim;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class PtxInstructionTest {
  static Stream<Arguments> results() throws IOException {
    return Programs.table("ptx-results.txt");
  }

  static Stream<Arguments> errors() throws IOException {
    return Programs.table("ptx-errors.txt");
  }

  @ParameterizedTest
  @MethodSource("results")
  void computes(String code, String expected) {
    String[] registerAndValue = expected.split("=", 2);
    String store =
        switch (registerAndValue[0]) {
          case "p" -> "selp.b32 r, 1, 0, p; st.b32 [out], r;";
          case "h" -> "st.b16 [out], h;";
          case "r" -> "st.b32 [out], r;";
          default -> "st.b64 [out], d;";
        };
    Result result =
        Programs.run(Programs.ptx("", code + "; " + store), Programs.launch(1, ElementType.U64, 4));
    assertThat(Long.toHexString(result.buffer(0).getLong(0))).isEqualTo(registerAndValue[1]);
  }

  @ParameterizedTest
  @MethodSource("errors")
  void refuses(String code, String culprit, String reason) {
    Programs.assertFails(
        Programs.ptx("", code), Programs.launch(64, ElementType.U32, 4), culprit, reason);
  }
}
