package dev.jtblgen.sim;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LaunchTest {
  private static final String COPY = Programs.ptx("", "");

  private static String json(String argument) {
    return ("{'kernel':'k','grid':[1,1,1],'block':[1],'args':[\n" + argument + "]}")
        .replace('\'', '"');
  }

  private static Values data(String argument) {
    return ((Argument.Buffer) Launch.parse("l", json(argument)).arguments().get(0)).data();
  }

  @Test
  void integersStayExact() {
    assertThat(data("{'type':'u64','data':[18446744073709551615,9007199254740993,1e3,2.0]}"))
        .isEqualTo(Values.of(ElementType.U64, -1, 9007199254740993L, 1000, 2));
    assertThat(data("{'type':'i64','data':[-9223372036854775808]}").getLong(0))
        .isEqualTo(Long.MIN_VALUE);
  }

  @Test
  void floatsAreRoundedOnce() {
    // Going through a double would make the first number a tie, and round it down.
    assertThat(data("{'type':'f32','data':[1.00000005960464477539062500001,-0,-0.0,'-inf','nan']}"))
        .isEqualTo(Values.ofFloats(Math.nextUp(1f), -0f, -0f, Float.NEGATIVE_INFINITY, Float.NaN));
  }

  @Test
  void acceptsAByteOrderMarkAndWindowsLineEnds() {
    String text = "\uFEFF" + json("{'type':'u8','count':-1}").replace("\n", "\r\n");
    SimulationException failure =
        assertThrows(SimulationException.class, () -> Launch.parse("l", text));
    assertThat(failure).hasMessageThat().startsWith("l:2:22: error: expected an integer from 0");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'type':'f32','data':[0.0],'expect':[-0.0]}                    | args[0][0] is 0.0, expected -0.0
          {'type':'f32','data':['nan',1],'expect':['nan',1]}             |
          {'type':'f64','data':['nan'],'expect':[1],'tolerance':1}       | args[0][0] is "nan", expected 1.0
          {'type':'f64','data':[1e300],'expect':['inf'],'tolerance':1}   | args[0][0] is 1.0E300, expected "inf"
          {'type':'f64','data':[0.09,109],'expect':[0,100],'tolerance':0.1} |
          {'type':'f64','data':[0,111],'expect':[0,100],'tolerance':0.1} | args[0][1] is 111.0, expected 100.0
          {'type':'i64','data':[9007199254740993],'expect':[9007199254740992]} | args[0][0] is 9007199254740993, expected 9007199254740992
          """)
  void compares(String argument, String mismatch) {
    Result result = Programs.run(COPY, Launch.parse("l", json(argument)));
    assertThat(result.mismatches().stream().map(Mismatch::toString).toList())
        .isEqualTo(mismatch == null ? List.of() : List.of(mismatch));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'type':'i8','value':128}                | 22 | from -128 to 127, not 128
          {'type':'i32','value':1.5}               | 23 | not 1.5
          {'type':'i32','value':1e999999999}       | 23 | expected an integer
          {'type':'f32','value':1e39}              | 23 | too large for f32
          {'type':'f32','value':'NaN'}             | 23 | expected a number, "nan"
          {'type':'int','value':1}                 | 9  | one of the types
          {'type':'i8','count':1,'expcet':[0]}     | 24 | has no key "expcet"
          {'type':'i8','count':1,'expect':[0,0]}   | 33 | has 1 elements
          {'type':'i8','value':1,'expect':[0]}     | 24 | a scalar argument has no key
          {'type':'i8','count':1,'count':2}        | 24 | given twice
          {'type':'i8'}                            | 1  | exactly one of
          {'count':1}                              | 1  | "type" is missing
          {'type':'i32','count':3,'image':[1,1]}   | 33 | needs 4 elements
          {'type':'i8','data':[1,]}                | 24 | invalid JSON
          """)
  void locatesErrors(String argument, int column, String reason) {
    SimulationException failure =
        assertThrows(SimulationException.class, () -> Launch.parse("l", json(argument)));
    assertThat(failure.reason()).contains(reason);
    assertThat(List.of(failure.line(), failure.column())).isEqualTo(List.of(2, column));
  }
}
