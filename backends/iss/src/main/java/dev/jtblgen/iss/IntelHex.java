package dev.jtblgen.iss;

import dev.jtblgen.mc.object.Bytes;
import dev.jtblgen.mc.object.ElfSegment;
import java.io.ByteArrayOutputStream;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.OptionalLong;

/** Reads Intel HEX. A record is a length, an address, a type, the data and a checksum. */
final class IntelHex {
  private static final int DATA = 0;
  private static final int END = 1;
  private static final int SEGMENT_BASE = 2;
  private static final int SEGMENT_START = 3;
  private static final int LINEAR_BASE = 4;
  private static final int LINEAR_START = 5;
  private static final int HEADER = 4;
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  private final String name;
  private final List<ElfSegment> segments = new ArrayList<>();
  private final ByteArrayOutputStream run = new ByteArrayOutputStream();
  private long runStart;
  private long base;
  private OptionalLong entry = OptionalLong.empty();
  private int line;
  private boolean hasEnded;

  private IntelHex(String name) {
    this.name = name;
  }

  static boolean isIntelHex(Bytes file) {
    return text(file.slice(0, Math.min(file.size(), 32))).matches("(?s)\\s*:\\p{XDigit}{8}.*");
  }

  private static String text(Bytes file) {
    String text = file.text();
    return text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text;
  }

  static Executable read(String name, Bytes file) {
    IntelHex reader = new IntelHex(name);
    text(file).lines().forEach(each -> reader.readLine(each.strip()));
    reader.require(reader.hasEnded, "the file has no end record, so it may be cut short");
    reader.endRun();
    return new Executable(name, reader.segments, reader.entry, null);
  }

  private void readLine(String text) {
    line++;
    if (text.isEmpty()) {
      return;
    }
    require(!hasEnded, "text follows the end record");
    require(
        text.length() % 2 == 1 && text.matches(":\\p{XDigit}{10,}"),
        "expected a colon and pairs of hexadecimal digits");
    Bytes record = Bytes.of(HexFormat.of().parseHex(text, 1, text.length()));
    require(record.size() == HEADER + record.get(0) + 1, "the record's length is wrong");
    int sum = 0;
    for (int at = 0; at < record.size(); at++) {
      sum += record.get(at);
    }
    require(sum % 256 == 0, "the record's checksum is wrong");
    Bytes data = record.slice(HEADER, record.get(0));
    switch (record.get(3)) {
      case DATA -> add(base + record.number(1, 2, ByteOrder.BIG_ENDIAN), data);
      case END -> hasEnded = true;
      case SEGMENT_BASE -> base = number(data, 2) << 4;
      case LINEAR_BASE -> base = number(data, 2) << 16;
      case SEGMENT_START ->
          entry = OptionalLong.of((number(data, 4) >>> 16 << 4) + (number(data, 4) & 0xffff));
      case LINEAR_START -> entry = OptionalLong.of(number(data, 4));
      default -> require(false, "the record's type is unknown");
    }
  }

  private long number(Bytes data, int size) {
    require(data.size() == size, "a record of this type has " + size + " bytes of data");
    return data.number(0, size, ByteOrder.BIG_ENDIAN);
  }

  private void add(long address, Bytes data) {
    if (address != runStart + run.size()) {
      endRun();
      runStart = address;
    }
    run.writeBytes(data.toArray());
  }

  private void endRun() {
    if (run.size() > 0) {
      segments.add(Executable.imageSegment(runStart, run.toByteArray()));
      run.reset();
    }
  }

  private void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new ProgramException(name + ":" + line, otherwise);
    }
  }
}
