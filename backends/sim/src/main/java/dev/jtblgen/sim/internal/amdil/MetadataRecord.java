package dev.jtblgen.sim.internal.amdil;

import java.util.List;

/** A comment of the form {@code ;key:field:field}. Field 0 is the key. */
record MetadataRecord(Token line, List<Token> words) {
  static MetadataRecord of(Token comment) {
    return new MetadataRecord(comment, comment.from(1).split(':'));
  }

  String key() {
    return words.isEmpty() ? "" : words.get(0).text();
  }

  int size() {
    return words.size();
  }

  Token get(int index) {
    if (index >= words.size()) {
      throw line.error("this record has too few fields");
    }
    return words.get(index);
  }

  /** The size of one element of the type that a field names. */
  static int typeSize(Token type) {
    return switch (type.text()) {
      case "i8", "u8", "struct" -> 1;
      case "i16", "u16" -> 2;
      case "i32", "u32", "float" -> 4;
      case "i64", "u64", "double" -> 8;
      default -> throw type.error("unknown type '" + type.text() + "'");
    };
  }
}
