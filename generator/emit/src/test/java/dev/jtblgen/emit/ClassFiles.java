package dev.jtblgen.emit;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.TreeMap;

/** Reads just enough of a class file to measure its methods. */
final class ClassFiles {
  private ClassFiles() {}

  /** The bytes of code of each method; for overloads, of the largest. */
  static Map<String, Integer> codeSizes(byte[] classFile) {
    try (DataInputStream in = new DataInputStream(new ByteArrayInputStream(classFile))) {
      in.skipNBytes(8);
      String[] texts = readConstants(in);
      in.skipNBytes(6);
      in.skipNBytes(2L * in.readUnsignedShort());
      Map<String, Integer> sizes = new TreeMap<>();
      readMembers(in, texts, sizes); // Fields have the layout of methods, and no code.
      readMembers(in, texts, sizes);
      return sizes;
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private static String[] readConstants(DataInputStream in) throws IOException {
    String[] texts = new String[in.readUnsignedShort()];
    for (int index = 1; index < texts.length; index++) {
      switch (in.readUnsignedByte()) {
        case 1 -> texts[index] = in.readUTF();
        case 5, 6 -> {
          in.skipNBytes(8);
          index++;
        }
        case 7, 8, 16, 19, 20 -> in.skipNBytes(2);
        case 15 -> in.skipNBytes(3);
        default -> in.skipNBytes(4);
      }
    }
    return texts;
  }

  private static void readMembers(DataInputStream in, String[] texts, Map<String, Integer> sizes)
      throws IOException {
    for (int members = in.readUnsignedShort(); members > 0; members--) {
      in.skipNBytes(2);
      String name = texts[in.readUnsignedShort()];
      in.skipNBytes(2);
      for (int attributes = in.readUnsignedShort(); attributes > 0; attributes--) {
        boolean isCode = texts[in.readUnsignedShort()].equals("Code");
        int length = in.readInt();
        if (isCode) {
          in.skipNBytes(4);
          sizes.merge(name, in.readInt(), Math::max);
        }
        in.skipNBytes(isCode ? length - 8L : length);
      }
    }
  }
}
