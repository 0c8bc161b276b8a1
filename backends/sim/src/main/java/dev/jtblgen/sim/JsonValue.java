package dev.jtblgen.sim;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.jtblgen.sim.internal.machine.Location;
import dev.jtblgen.sim.internal.machine.Source;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A JSON value with its place. Numbers keep their text, so that each is rounded once, to its type.
 *
 * @param items the elements of a list
 * @param members the members of an object
 */
record JsonValue(
    Location location,
    JsonToken token,
    String text,
    List<JsonValue> items,
    Map<String, JsonValue.Member> members) {
  record Member(Location keyLocation, JsonValue value) {}

  static JsonValue parse(Source source) {
    source.requireUtf8();
    int undecoded = source.text().indexOf('\uFFFD');
    if (undecoded >= 0) {
      throw source.at(undecoded).strayCharacter();
    }
    try (JsonParser parser =
        new JsonFactory().createParser(source.text().substring(source.start()).toCharArray())) {
      try {
        if (parser.nextToken() == null) {
          throw source.at(source.start()).error("the launch file is empty");
        }
        JsonValue value = read(source, parser);
        if (parser.nextToken() != null) {
          throw at(source, parser.currentTokenLocation()).error("text follows the launch");
        }
        return value;
      } catch (JsonProcessingException failure) {
        JsonLocation place =
            failure.getLocation() == null ? parser.currentLocation() : failure.getLocation();
        int offset = at(source, place).offset();
        if (offset < source.text().length() && source.text().charAt(offset) > '~') {
          throw source.at(offset).strayCharacter();
        }
        // The rest of Jackson's message is about its own settings.
        String reason =
            failure
                .getOriginalMessage()
                .replaceAll(", from `Stream[^`]*`", "")
                .split(": enable `| \\((start marker|for \\w+ st|not rec)", 2)[0];
        throw at(source, place).error("invalid JSON: " + reason);
      }
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }

  private static JsonValue read(Source source, JsonParser parser) throws IOException {
    Location location = at(source, parser.currentTokenLocation());
    JsonToken token = parser.currentToken();
    if (token == JsonToken.START_ARRAY) {
      List<JsonValue> items = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        items.add(read(source, parser));
      }
      return new JsonValue(location, token, "", items, Map.of());
    }
    if (token == JsonToken.START_OBJECT) {
      Map<String, Member> members = new LinkedHashMap<>();
      while (parser.nextToken() != JsonToken.END_OBJECT) {
        String key = parser.currentName();
        Location keyLocation = at(source, parser.currentTokenLocation());
        parser.nextToken();
        if (members.put(key, new Member(keyLocation, read(source, parser))) != null) {
          throw keyLocation.error("\"" + key + "\" is given twice");
        }
      }
      return new JsonValue(location, token, "", List.of(), members);
    }
    return new JsonValue(location, token, parser.getText(), List.of(), Map.of());
  }

  private static Location at(Source source, JsonLocation location) {
    return source.at(source.start() + (int) location.getCharOffset());
  }

  /** Checks that this is an object with no other keys than these. */
  void requireObject(String what, String... keys) {
    require(JsonToken.START_OBJECT, "an object");
    members.forEach(
        (key, member) -> {
          if (!List.of(keys).contains(key)) {
            throw member
                .keyLocation()
                .error(what + " has no key \"" + key + "\"; it takes " + String.join(", ", keys));
          }
        });
  }

  boolean has(String key) {
    return members.containsKey(key);
  }

  JsonValue get(String key) {
    Member member = members.get(key);
    if (member == null) {
      throw location.error("\"" + key + "\" is missing");
    }
    return member.value();
  }

  String string() {
    require(JsonToken.VALUE_STRING, "a string");
    return text;
  }

  boolean bool() {
    if (!token.isBoolean()) {
      throw location.error("expected true or false");
    }
    return token == JsonToken.VALUE_TRUE;
  }

  List<JsonValue> list() {
    require(JsonToken.START_ARRAY, "a list");
    return items;
  }

  String number() {
    if (!token.isNumeric()) {
      throw location.error("expected a number");
    }
    return text;
  }

  /** A whole number in a range. It may be written as {@code 2.0} or {@code 1e3}. */
  long integer(BigInteger least, BigInteger greatest) {
    try {
      BigDecimal value = new BigDecimal(number());
      if (value.compareTo(new BigDecimal(least)) >= 0
          && value.compareTo(new BigDecimal(greatest)) <= 0
          && value.stripTrailingZeros().scale() <= 0) {
        return value.longValue();
      }
    } catch (NumberFormatException exponentTooLarge) {
      throw location.error("the exponent is too large");
    }
    throw location.error("expected an integer from " + least + " to " + greatest + ", not " + text);
  }

  int integer(int least, int greatest) {
    return (int) integer(BigInteger.valueOf(least), BigInteger.valueOf(greatest));
  }

  private void require(JsonToken wanted, String description) {
    if (token != wanted) {
      throw location.error("expected " + description);
    }
  }
}
