package dev.jtblgen.sim;

import com.fasterxml.jackson.core.JsonToken;
import dev.jtblgen.sim.internal.machine.Source;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Reads a launch file. */
final class LaunchReader {
  private static final int MAX_BUFFER_BYTES = 1 << 30;

  private LaunchReader() {}

  static Launch read(Source source) {
    JsonValue root = JsonValue.parse(source);
    root.requireObject(
        "a launch",
        "kernel",
        "grid",
        "block",
        "dimensions",
        "offset",
        "cluster",
        "cooperative",
        "shared",
        "requires",
        "args");
    String kernel = root.get("kernel").string();
    Dimensions grid = dimensions(root.get("grid"));
    Dimensions block = dimensions(root.get("block"));
    if (root.has("requires")) {
      for (JsonValue feature : root.get("requires").list()) {
        feature.string();
      }
    }
    List<Argument> arguments =
        root.get("args").list().stream().map(LaunchReader::argument).toList();
    Launch launch = checked(root.get("block"), () -> Launch.of(kernel, grid, block, arguments));
    if (root.has("offset")) {
      launch = launch.withOffset(offset(root.get("offset")));
    }
    if (root.has("dimensions")) {
      launch = withDimensions(launch, root.get("dimensions"));
    } else {
      int listed = Math.max(root.get("grid").list().size(), root.get("block").list().size());
      // It is customary to pad a size to three numbers, as in [64,1,1].
      boolean isPadded = listed == 3 && (grid.count() > 1 || block.count() > 1);
      launch = isPadded ? launch : launch.withDimensions(Math.max(listed, launch.dimensions()));
    }
    if (root.has("cluster")) {
      launch = launch.withCluster(dimensions(root.get("cluster")));
    }
    if (root.has("cooperative") && root.get("cooperative").bool()) {
      launch = launch.asCooperative();
    }
    return root.has("shared") ? withShared(launch, root.get("shared")) : launch;
  }

  private static Launch withDimensions(Launch launch, JsonValue count) {
    return checked(count, () -> launch.withDimensions(count.integer(1, 3)));
  }

  private static Launch withShared(Launch launch, JsonValue bytes) {
    return checked(bytes, () -> launch.withSharedBytes(bytes.integer(0, Integer.MAX_VALUE)));
  }

  private static WorkOffset offset(JsonValue json) {
    List<JsonValue> items = json.list();
    if (items.isEmpty() || items.size() > 3) {
      throw json.location().error("expected one to three offsets");
    }
    long[] offsets = new long[3];
    for (int i = 0; i < items.size(); i++) {
      offsets[i] = items.get(i).integer(BigInteger.ZERO, BigInteger.valueOf(WorkOffset.MAX));
    }
    return new WorkOffset(offsets[0], offsets[1], offsets[2]);
  }

  static Dimensions dimensions(JsonValue json) {
    List<JsonValue> items = json.list();
    if (items.isEmpty() || items.size() > 3) {
      throw json.location().error("expected one to three sizes");
    }
    int[] sizes = new int[3];
    Arrays.setAll(sizes, i -> i < items.size() ? items.get(i).integer(1, Integer.MAX_VALUE) : 1);
    return checked(json, () -> new Dimensions(sizes[0], sizes[1], sizes[2]));
  }

  private static Argument argument(JsonValue json) {
    json.requireObject(
        "an argument",
        "type",
        "value",
        "data",
        "count",
        "local",
        "expect",
        "tolerance",
        "image",
        "channels",
        "encoding",
        "shape",
        "sampler",
        "variable");
    if (json.has("sampler") && !json.has("type")) {
      json.requireObject("a sampler argument", "sampler");
      return Argument.sampler(ImageReader.sampler(json.get("sampler")));
    }
    ElementType type = type(json.get("type"));
    if (Stream.of("value", "data", "count", "local").filter(json::has).count() != 1) {
      throw json.location()
          .error("an argument needs exactly one of \"value\", \"data\", \"count\" and \"local\"");
    }
    if (json.has("value")) {
      json.requireObject("a scalar argument", "type", "value");
      JsonValue value = json.get("value");
      boolean several = value.token() == JsonToken.START_ARRAY;
      return Argument.value(values(type, several ? value.list() : List.of(value)));
    }
    if (json.has("local")) {
      json.requireObject("a local argument", "type", "local");
      JsonValue count = json.get("local");
      return checked(count, () -> Argument.local(count(type, count) * type.size()));
    }
    return ImageReader.image(buffer(type, json), json);
  }

  private static Argument.Buffer buffer(ElementType type, JsonValue json) {
    Argument.Buffer buffer =
        Argument.buffer(
            json.has("data")
                ? values(type, json.get("data").list())
                : zeros(type, json.get("count")));
    if (!json.has("expect") && !json.has("tolerance")) {
      return json.has("data") ? buffer.readOnly() : buffer;
    }
    Values expected = values(type, json.get("expect").list());
    Argument.Buffer exact = checked(json.get("expect"), () -> buffer.expecting(expected));
    if (!json.has("tolerance")) {
      return exact;
    }
    JsonValue tolerance = json.get("tolerance");
    return checked(
        tolerance, () -> buffer.expecting(expected, Double.parseDouble(tolerance.number())));
  }

  private static Values zeros(ElementType type, JsonValue count) {
    try {
      return Values.zeros(type, count(type, count));
    } catch (OutOfMemoryError full) {
      throw count.location().error("the JVM has no memory left for this buffer");
    }
  }

  private static int count(ElementType type, JsonValue json) {
    return json.integer(0, MAX_BUFFER_BYTES / type.size());
  }

  private static ElementType type(JsonValue json) {
    for (ElementType type : ElementType.values()) {
      if (type.toString().equals(json.string())) {
        return type;
      }
    }
    throw json.location().error("expected one of the types " + List.of(ElementType.values()));
  }

  private static Values values(ElementType type, List<JsonValue> items) {
    BigInteger span = BigInteger.ONE.shiftLeft(8 * type.size());
    BigInteger least = type.isSigned() ? span.shiftRight(1).negate() : BigInteger.ZERO;
    BigInteger greatest = least.add(span).subtract(BigInteger.ONE);
    long[] bits = new long[items.size()];
    Arrays.setAll(
        bits,
        i ->
            type.isFloat() ? floatBits(type, items.get(i)) : items.get(i).integer(least, greatest));
    return Values.of(type, bits);
  }

  private static long floatBits(ElementType type, JsonValue json) {
    double value;
    if (json.token() == JsonToken.VALUE_STRING) {
      value =
          switch (json.text()) {
            case "nan" -> Double.NaN;
            case "inf" -> Double.POSITIVE_INFINITY;
            case "-inf" -> Double.NEGATIVE_INFINITY;
            default ->
                throw json.location().error("expected a number, \"nan\", \"inf\" or \"-inf\"");
          };
    } else {
      String text = json.number();
      value = type == ElementType.F32 ? Float.parseFloat(text) : Double.parseDouble(text);
      if (Double.isInfinite(value)) {
        throw json.location().error(text + " is too large for " + type);
      }
    }
    return type == ElementType.F32
        ? Float.floatToIntBits((float) value)
        : Double.doubleToLongBits(value);
  }

  /**
   * Runs a constructor of the API, and reports its IllegalArgumentException at the JSON value that
   * caused it.
   */
  static <T> T checked(JsonValue cause, Supplier<T> construction) {
    try {
      return construction.get();
    } catch (IllegalArgumentException refusal) {
      throw cause.location().error(String.valueOf(refusal.getMessage()));
    }
  }
}
