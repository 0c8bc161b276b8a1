package dev.jtblgen.mc.internal.assemble;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.jtblgen.mc.debug.DwarfOutput;
import dev.jtblgen.mc.internal.table.ElfDraft;
import dev.jtblgen.mc.object.Bytes;
import dev.jtblgen.mc.object.ElfSection;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The values of the {@code .attribute} directives, in the format of build attributes that several
 * ABIs share.
 */
final class BuildAttributes {
  private static final int SECTION_TYPE = 0x70000003;
  private static final byte FORMAT_VERSION = 'A';
  private static final byte WHOLE_FILE = 1;

  private final Map<Long, byte[]> values = new TreeMap<>();

  void set(long tag, String text) {
    values.put(tag, (text + "\0").getBytes(ISO_8859_1));
  }

  void set(long tag, long number) {
    values.put(tag, leb128(number));
  }

  private static byte[] leb128(long number) {
    return new DwarfOutput().uleb128(number).toByteArray();
  }

  /** The section, if there are attributes and the description has a place for them. */
  Optional<ElfSection> toSection(Unit unit) {
    ElfDraft elf = unit.table.elf;
    if (values.isEmpty() || elf.attributeSection.isEmpty()) {
      return Optional.empty();
    }
    ByteArrayOutputStream pairs = new ByteArrayOutputStream();
    values.forEach(
        (tag, value) -> {
          pairs.writeBytes(leb128(tag));
          pairs.writeBytes(value);
        });
    byte[] vendor = (elf.attributeVendor + "\0").getBytes(ISO_8859_1);
    int ofFile = 1 + Integer.BYTES + pairs.size();
    int ofVendor = Integer.BYTES + vendor.length + ofFile;
    ByteBuffer out = ByteBuffer.allocate(1 + ofVendor).order(unit.abi().order());
    out.put(FORMAT_VERSION).putInt(ofVendor).put(vendor);
    out.put(WHOLE_FILE).putInt(ofFile).put(pairs.toByteArray());
    Bytes data = Bytes.of(out.array());
    return Optional.of(
        new ElfSection(
            elf.attributeSection,
            SECTION_TYPE,
            0,
            0,
            data.size(),
            1,
            0,
            ElfSection.NO_LINK,
            data,
            List.of()));
  }
}
