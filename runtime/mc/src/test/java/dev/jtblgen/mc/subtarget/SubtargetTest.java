package dev.jtblgen.mc.subtarget;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.jtblgen.mc.InvalidTargetException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class SubtargetTest {
  private enum Name implements Feature {
    FLOAT,
    DOUBLE,
    VECTOR,
    MULTIPLY
  }

  private static Subtarget subtarget(String processor, String features) {
    FeatureTable.Builder table = new FeatureTable.Builder();
    table.attribute("HasDouble", false);
    table.feature(Name.DOUBLE, "d", "Doubles", Name.FLOAT).sets("HasDouble", true);
    table.feature(Name.FLOAT, "f", "Floats");
    table.feature(Name.MULTIPLY, "m", "Products");
    table.feature(Name.VECTOR, "v", "Vectors", Name.DOUBLE);
    table.processor("big", Name.VECTOR, Name.MULTIPLY);
    table.processor("generic", Name.MULTIPLY);
    return new Subtarget(table.build(), processor, features) {};
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''  | ''       | m
          big | ''       | d f m v
          ''  | +v       | d f m v
          big | -f       | m
          big | -d       | f m
          ''  | +v,-v    | d f m
          ''  | -f,+d,-m | d f
          """)
  void flagsApplyFromLeftToRightWithWhatTheyImply(String processor, String flags, String on) {
    Subtarget subtarget = subtarget(processor, flags);
    assertThat(String.join(" ", subtarget.features())).isEqualTo(on);
    assertThat(subtarget.has(Name.DOUBLE)).isEqualTo(on.contains("d"));
    assertThat(subtarget.booleanAttribute("HasDouble")).isEqualTo(on.contains("d"));
  }

  @ParameterizedTest
  @CsvSource({"huge, '', huge", "big, +quad, quad"})
  void anUnknownNameIsRefused(String processor, String flags, String name) {
    assertThat(assertThrows(InvalidTargetException.class, () -> subtarget(processor, flags)))
        .hasMessageThat()
        .contains(name);
  }
}
