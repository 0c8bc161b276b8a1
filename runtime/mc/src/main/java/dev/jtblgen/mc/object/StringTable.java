package dev.jtblgen.mc.object;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;

/** Builds a table of names, each of which ends with a zero. */
final class StringTable {
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final Map<String, Integer> offsets = new HashMap<>();

  StringTable() {
    bytes.write(0);
    offsets.put("", 0);
  }

  /** Returns the offset of a name, which is added if it is new. */
  int offsetOf(String name) {
    Integer known = offsets.putIfAbsent(name, bytes.size());
    if (known != null) {
      return known;
    }
    int offset = bytes.size();
    bytes.writeBytes(name.getBytes(StandardCharsets.UTF_8));
    bytes.write(0);
    return offset;
  }

  Bytes toBytes() {
    return Bytes.of(bytes.toByteArray());
  }
}
