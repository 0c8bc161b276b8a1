package dev.jtblgen.tools.internal;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The conversions in every rounding mode, against {@link BigDecimal}. */
class BuiltinsConversionTest {
  private static final Map<String, RoundingMode> MODES =
      new TreeMap<>(
          Map.of(
              "_rte", RoundingMode.HALF_EVEN,
              "_rtz", RoundingMode.DOWN,
              "_rtp", RoundingMode.CEILING,
              "_rtn", RoundingMode.FLOOR));

  @ParameterizedTest
  @CsvSource({
    "SM_80, CHAR",
    "SM_80, USHORT",
    "SM_80, INT",
    "SM_80, UINT",
    "SM_80, LONG",
    "SM_80, ULONG",
    "SM_80, FLOAT",
    "SM_80, DOUBLE",
    "SM_80, HALF",
    "CYPRESS, LONG",
    "CYPRESS, FLOAT",
    "CYPRESS, DOUBLE",
    "CEDAR, HALF",
    "CEDAR, ULONG",
    "RV770, DOUBLE"
  })
  void conversions(BuiltinDevice device, ScalarKind source) {
    BuiltinKernel k = new BuiltinKernel(device, source);
    if (source.isFloating()) {
      DoubleStream.of(
              127.5, 65504, 65520, 0x1p31, 0x1p32, 0x1p63, 0x1p64, 0x1p-25, 0x3p-25, 0x1p128)
          .forEach(x -> DoubleStream.of(x, -x).forEach(it -> k.addRow(source.bits(it))));
    }
    for (ScalarKind target : ScalarKind.values()) {
      if (target == ScalarKind.DOUBLE && !device.hasDoubles()) {
        continue;
      }
      MODES.forEach(
          (suffix, mode) -> {
            String name =
                "convert_" + target.spelling() + (target.isFloating() ? "" : "_sat") + suffix;
            String result = k.builtin(target, name, 1);
            k.expectBits(
                name, target, result, in -> ScalarKind.convert(source, in[0], target, mode));
          });
    }
    k.run();
  }
}
