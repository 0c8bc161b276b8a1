package dev.jtblgen.mc.internal.assemble;

/**
 * A file, an expansion or a part of either, with a character for each byte.
 *
 * @param origin the offset that its first character has in the {@link SourceMap}
 */
record Text(String characters, int origin) {
  int end() {
    return origin + characters.length();
  }

  Text part(int start, int end) {
    return new Text(characters.substring(start - origin, end - origin), start);
  }

  /** The lines that are not blank. */
  int statementCount() {
    int count = 0;
    boolean isCounted = false;
    for (int index = 0; index < characters.length(); index++) {
      char next = characters.charAt(index);
      count += next > ' ' && !isCounted ? 1 : 0;
      isCounted = next != '\n' && (isCounted || next > ' ');
    }
    return count;
  }
}
