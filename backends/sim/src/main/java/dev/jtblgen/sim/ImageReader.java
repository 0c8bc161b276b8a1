package dev.jtblgen.sim;

import com.fasterxml.jackson.core.JsonToken;
import java.util.List;

/** Reads the keys of a launch file's argument that describe an image or a sampler. */
final class ImageReader {
  private ImageReader() {}

  /** Makes an image of a buffer, if the argument has the key {@code image}. */
  static Argument.Buffer image(Argument.Buffer buffer, JsonValue json) {
    if (!json.has("image")) {
      for (String key : List.of("channels", "encoding", "shape", "sampler", "variable")) {
        if (json.has(key)) {
          throw json.get(key).location().error("only an \"image\" has \"" + key + "\"");
        }
      }
      return buffer;
    }
    ImageFormat format =
        new ImageFormat(
            json.has("channels")
                ? named(json.get("channels"), ImageFormat.Channels.values())
                : ImageFormat.Channels.RGBA,
            json.has("encoding")
                ? named(json.get("encoding"), ImageFormat.Encoding.values())
                : ImageFormat.Encoding.PLAIN);
    JsonValue size = json.get("image");
    Argument.Buffer plain =
        LaunchReader.checked(size, () -> buffer.asImage(LaunchReader.dimensions(size), format));
    Argument.Buffer image =
        json.has("shape")
            ? LaunchReader.checked(
                json.get("shape"),
                () -> plain.withShape(named(json.get("shape"), ImageShape.values())))
            : plain;
    Argument.Buffer sampled =
        json.has("sampler") ? image.withSampler(sampler(json.get("sampler"))) : image;
    return json.has("variable")
        ? LaunchReader.checked(
            json.get("variable"), () -> sampled.boundTo(json.get("variable").string()))
        : sampled;
  }

  static Sampler sampler(JsonValue json) {
    json.requireObject("a sampler", "addressing", "filter", "coordinates");
    Sampler sampler = Sampler.DEFAULT;
    if (json.has("addressing")) {
      JsonValue given = json.get("addressing");
      Sampler.Addressing[] modes =
          (given.token() == JsonToken.START_ARRAY ? given.list() : List.of(given))
              .stream()
                  .map(mode -> named(mode, Sampler.Addressing.values()))
                  .toArray(Sampler.Addressing[]::new);
      sampler = LaunchReader.checked(given, () -> Sampler.DEFAULT.withAddressing(modes));
    }
    if (isSecond(json, "filter", "nearest", "linear")) {
      sampler = sampler.linear();
    }
    return isSecond(json, "coordinates", "unnormalized", "normalized")
        ? sampler.normalized()
        : sampler;
  }

  private static boolean isSecond(JsonValue json, String key, String... names) {
    return json.has(key) && named(json.get(key), names).equals(names[1]);
  }

  private static <T> T named(JsonValue json, T[] choices) {
    for (T choice : choices) {
      if (String.valueOf(choice).equals(json.string())) {
        return choice;
      }
    }
    throw json.location().error("expected one of " + List.of(choices));
  }
}
