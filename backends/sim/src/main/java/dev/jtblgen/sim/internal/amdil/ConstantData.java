package dev.jtblgen.sim.internal.amdil;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.sim.internal.machine.Bytes;
import dev.jtblgen.sim.internal.machine.Garbage;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads the {@code ;#DATASTART} blocks. Bytes that no line gives are garbage. */
final class ConstantData {
  /** The key of the block that goes to global memory; the others are constant buffer numbers. */
  static final int GLOBAL = -1;

  private ConstantData() {}

  static Map<Integer, byte[]> parse(List<Token> comments) {
    Map<Integer, byte[]> blocks = new HashMap<>();
    byte[] open = null;
    Token opener = null;
    for (Token comment : comments) {
      if (!comment.text().startsWith(";#")) {
        continue;
      }
      MetadataRecord fields = MetadataRecord.of(comment.from(1));
      if (open == null && fields.key().equals("DATASTART")) {
        boolean global = fields.size() == 2;
        open =
            Garbage.bytes(
                global ? fields.get(1).number(1, 1 << 26) : fields.get(2).number(1, 65536));
        opener = comment;
        if (blocks.put(global ? GLOBAL : fields.get(1).number(2, 9), open) != null) {
          throw comment.error("this memory already has a data block");
        }
      } else if (fields.key().equals("DATAEND")) {
        open = null;
      } else if (open != null) {
        store(fields, open);
      }
    }
    if (open != null) {
      throw requireNonNull(opener).error("this block has no ';#DATAEND'");
    }
    return blocks;
  }

  private static void store(MetadataRecord object, byte[] block) {
    int size = MetadataRecord.typeSize(object.get(0));
    int offset = object.get(1).natural();
    int count = object.get(2).natural();
    if (count != object.size() - 3) {
      throw object.get(2).error("the line has " + (object.size() - 3) + " values, not " + count);
    }
    if (offset + (long) count * size > block.length) {
      throw object.get(1).error("this object runs past the block's " + block.length + " bytes");
    }
    Pattern digits = Pattern.compile("\\p{XDigit}{1," + 2 * size + "}");
    for (int i = 0; i < count; i++) {
      Token value = object.get(i + 3);
      if (!digits.matcher(value.text()).matches()) {
        throw value.error("expected at most " + 2 * size + " hexadecimal digits");
      }
      Bytes.write(block, offset + i * size, size, Long.parseUnsignedLong(value.text(), 16));
    }
  }
}
