package dev.jtblgen.link;

import dev.jtblgen.mc.object.Bytes;
import dev.jtblgen.mc.object.ElfFile;
import dev.jtblgen.mc.object.ElfSegment;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/** Writes the bytes of an executable at their load addresses, for a device programmer. */
final class Images {
  private static final long MAX_GAP = 16 << 20;
  private static final HexFormat HEX = HexFormat.of().withUpperCase();
  private static final int BYTES_PER_RECORD = 16;
  private static final int DATA = 0;
  private static final int END_OF_FILE = 1;
  private static final int UPPER_ADDRESS = 4;
  private static final int START_ADDRESS = 5;

  private Images() {}

  static byte[] flat(ElfFile program) throws LinkException {
    List<ElfSegment> segments = loaded(program);
    long start = segments.isEmpty() ? 0 : segments.get(0).loadAddress();
    long end = start;
    long gaps = 0;
    for (ElfSegment segment : segments) {
      long gap = segment.loadAddress() - end;
      gaps += gap;
      if (gap < 0 || gaps > MAX_GAP) {
        throw new LinkException(
            List.of(
                "a flat image would have over 16 MiB of padding, as nothing lies between 0x%x and 0x%x; write ELF or Intel HEX"
                    .formatted(end, segment.loadAddress())));
      }
      end = segment.loadAddress() + segment.data().size();
    }
    byte[] image = new byte[(int) (end - start)];
    segments.forEach(
        segment -> segment.data().copyTo(image, (int) (segment.loadAddress() - start)));
    return image;
  }

  static String intelHex(ElfFile program) throws LinkException {
    var text = new StringBuilder();
    long upper = 0;
    for (ElfSegment segment : loaded(program)) {
      Bytes data = segment.data();
      require32Bits(segment.loadAddress() + data.size() - 1);
      int offset = 0;
      while (offset < data.size()) {
        long address = segment.loadAddress() + offset;
        if (address >>> 16 != upper) {
          upper = address >>> 16;
          append(text, UPPER_ADDRESS, 0, ByteBuffer.allocate(2).putShort((short) upper).array());
        }
        // A record's address wraps at 64 KiB, so none may cross that line.
        int lower = (int) address & 0xffff;
        int size = Math.min(Math.min(BYTES_PER_RECORD, data.size() - offset), 0x10000 - lower);
        append(text, DATA, lower, data.slice(offset, size).toArray());
        offset += size;
      }
    }
    long entry = program.header().entry();
    if (entry != 0) {
      require32Bits(entry);
      append(text, START_ADDRESS, 0, ByteBuffer.allocate(4).putInt((int) entry).array());
    }
    append(text, END_OF_FILE, 0, new byte[0]);
    return text.toString();
  }

  private static void require32Bits(long address) throws LinkException {
    if (address >>> 32 != 0) {
      throw new LinkException(
          List.of(
              "Intel HEX cannot hold the address 0x%x, which has over 32 bits".formatted(address)));
    }
  }

  private static void append(StringBuilder text, int type, int address, byte[] data) {
    ByteBuffer fields = ByteBuffer.allocate(4 + data.length);
    byte[] bytes =
        fields.put((byte) data.length).putShort((short) address).put((byte) type).put(data).array();
    int sum = 0;
    for (byte each : bytes) {
      sum += each;
    }
    text.append(':')
        .append(HEX.formatHex(bytes))
        .append(HEX.toHexDigits((byte) -sum))
        .append("\r\n");
  }

  private static List<ElfSegment> loaded(ElfFile program) {
    List<ElfSegment> segments = new ArrayList<>(program.segments());
    segments.removeIf(segment -> segment.type() != ElfSegment.LOAD || segment.data().size() == 0);
    segments.sort((a, b) -> Long.compareUnsigned(a.loadAddress(), b.loadAddress()));
    // The first values of variables may lie in the middle of the code, which then has their bytes.
    for (int i = segments.size() - 1; i > 0; i--) {
      ElfSegment inner = segments.get(i);
      if (segments.subList(0, i).stream()
          .anyMatch(outer -> outer.data().has(inner.loadAddress() - outer.loadAddress(), 1))) {
        segments.remove(i);
      }
    }
    return segments;
  }
}
