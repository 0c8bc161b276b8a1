package dev.jtblgen.link;

import static com.google.common.truth.Truth.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class ExpressionTest {
  @ParameterizedTest
  @CsvSource({
    "0, '', 0",
    "-12, '', -12",
    "010, '', 8",
    "0xffffffffffffffff, '', -1",
    "4K, '', 4096",
    "0x10m, '', 16777216",
    "__global_pointer$, __global_pointer$, 0",
    "' 8 + table - 0x10 ', table, -8"
  })
  void readsASum(String text, String symbol, long offset) {
    assertThat(Expression.parse(text)).hasValue(new Expression(symbol, offset));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "09", "1x", "0x", "a b", "a+b", "-a", "a*2", "1+", "0x10000000000000000"})
  void refusesAnythingElse(String text) {
    assertThat(Expression.parse(text)).isEmpty();
  }
}
