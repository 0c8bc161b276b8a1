package dev.jtblgen.mc.internal.assemble;

import dev.jtblgen.mc.internal.encode.Encoding;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A cache of the encodings of plain lines: those that are one instruction and name no symbol, as
 * most are. Such a line depends on nothing before it, so a long source encodes them in parallel,
 * and each distinct line only once.
 */
final class PlainLines {
  private static final int CHUNK_LENGTH = 1 << 16;
  private static final int SLOTS = 1 << 17;

  /** A line that was encoded. Immutable, so threads may race for a slot. */
  private record Known(int start, int length, List<Encoding> code) {}

  /**
   * A run of whole lines.
   *
   * @param ends where each line ends
   * @param codes the code of each, or null if it is not plain
   */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  record Chunk(int start, int[] ends, List<@Nullable List<Encoding>> codes) {}

  private final Unit unit;
  private final String text;
  private final int[] hashes;
  private final @Nullable Known[] known;

  private PlainLines(Unit unit, String text) {
    this.unit = unit;
    this.text = text;
    this.hashes = new int[Math.min(SLOTS, Integer.highestOneBit(text.length() + 1))];
    this.known = new Known[hashes.length];
  }

  /** Cuts a text that has no comments into lines, and encodes those that it can. */
  static List<Chunk> of(Unit unit, String text) {
    List<int[]> ranges = new ArrayList<>();
    for (int start = 0; start < text.length(); ) {
      int end = text.indexOf('\n', Math.min(text.length(), start + CHUNK_LENGTH));
      end = end < 0 ? text.length() : end + 1;
      ranges.add(new int[] {start, end});
      start = end;
    }
    PlainLines lines = new PlainLines(unit, text);
    return (ranges.size() > 1 ? ranges.parallelStream() : ranges.stream())
        .map(range -> lines.chunk(range[0], range[1]))
        .toList();
  }

  private Chunk chunk(int first, int last) {
    Unit scratch = unit.scratch();
    int[] ends = new int[1 + (last - first) / 8];
    List<@Nullable List<Encoding>> codes = new ArrayList<>();
    for (int start = first; start < last; ) {
      int end = text.indexOf('\n', start);
      end = end < 0 ? last : end;
      ends = codes.size() < ends.length ? ends : Arrays.copyOf(ends, 2 * ends.length);
      ends[codes.size()] = end;
      codes.add(codeOf(scratch, start, end));
      start = end + 1;
    }
    return new Chunk(first, ends, codes);
  }

  private @Nullable List<Encoding> codeOf(Unit scratch, int start, int end) {
    int hash = 0;
    for (int at = start; at < end; at++) {
      hash = 31 * hash + text.charAt(at);
    }
    int slot = (hash ^ hash >>> 15) & (hashes.length - 1);
    Known seen = hashes[slot] == hash ? known[slot] : null;
    if (seen != null
        && seen.length() == end - start
        && text.regionMatches(seen.start(), text, start, end - start)) {
      return seen.code();
    }
    List<Encoding> code = encode(scratch, new Cursor(text, start, end));
    if (code != null) {
      known[slot] = new Known(start, end - start, code);
      hashes[slot] = hash;
    }
    return code;
  }

  private static @Nullable List<Encoding> encode(Unit scratch, Cursor cursor) {
    if (cursor.isAtEnd() || Directives.mayStart(scratch, cursor)) {
      return null;
    }
    scratch.hasNamedASymbol = false;
    try {
      List<Encoding> code = new SyntaxMatcher(scratch, cursor).encodeAtOnce();
      return scratch.hasNamedASymbol ? null : code;
    } catch (SourceError reportedInItsTurn) {
      return null;
    }
  }
}
