package dev.jtblgen.mc.internal.assemble;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Gives every file and expansion a range of offsets of its own, so that one number says both where
 * a statement is written and how it was reached. The source itself starts at 0.
 */
public final class SourceMap {
  private static final int MOST_USES_SHOWN = 8;

  /** A run of bytes in an included file, or in the source itself if the file is null. */
  public record Place(Inputs.@Nullable File file, int start, int end) {}

  /** An include, a repetition or a use of a macro, with the note that an error shows for it. */
  public record Use(Place place, String remark) {}

  /** As {@link Use}, between two offsets. */
  record Cause(int start, int end, String remark) {}

  /**
   * Maps an expansion, from {@code at} on, to the source between two offsets. A copy maps character
   * by character; any other piece maps as a whole.
   */
  record Piece(int at, int start, int end, boolean isCopy) {}

  private record Range(Inputs.@Nullable File file, List<Piece> pieces, @Nullable Cause cause) {}

  private final NavigableMap<Integer, Range> ranges = new TreeMap<>();
  private int next;

  Text addSource(byte[] source) {
    return add(new String(source, ISO_8859_1), new Range(null, List.of(), null));
  }

  Text addFile(Inputs.File file, Cause cause) {
    return add(new String(file.bytes(), ISO_8859_1), new Range(file, List.of(), cause));
  }

  Text addExpansion(String characters, List<Piece> pieces, Cause cause) {
    return add(characters, new Range(null, List.copyOf(pieces), cause));
  }

  private Text add(String characters, Range range) {
    Text text = new Text(characters, next);
    ranges.put(next, range);
    // A message may point just past the end.
    next += characters.length() + 1;
    return text;
  }

  private int originOf(int offset) {
    return requireNonNull(ranges.floorKey(offset));
  }

  private Range rangeOf(int offset) {
    return requireNonNull(ranges.floorEntry(offset)).getValue();
  }

  /** Where a text is written. The place of an argument is that of its parameter in the macro. */
  public Place placeOf(int start, int end) {
    int from = start;
    int to = end;
    while (!rangeOf(from).pieces().isEmpty()) {
      List<Piece> pieces = rangeOf(from).pieces();
      int origin = originOf(from);
      int written = writtenAt(pieces, from - origin, false);
      to = to <= from ? written : writtenAt(pieces, to - origin - 1, true);
      from = written;
    }
    int origin = originOf(from);
    Integer following = ranges.higherKey(origin);
    int last = (following == null ? next : following) - 1;
    return new Place(
        rangeOf(from).file(), from - origin, Math.max(from, Math.min(to, last)) - origin);
  }

  /** Where a character of an expansion starts, or ends, in the body. */
  private static int writtenAt(List<Piece> pieces, int index, boolean isEnd) {
    Piece piece = pieces.get(0);
    for (Piece each : pieces) {
      piece = each.at() <= index ? each : piece;
    }
    if (piece.isCopy()) {
      return Math.min(piece.end(), piece.start() + index - piece.at() + (isEnd ? 1 : 0));
    }
    return isEnd ? piece.end() : piece.start();
  }

  /** How an offset was reached, the innermost first. The middle of a long chain is left out. */
  public List<Use> usesOf(int offset) {
    List<Cause> causes = new ArrayList<>();
    for (Cause cause = rangeOf(offset).cause();
        cause != null;
        cause = rangeOf(cause.start()).cause()) {
      causes.add(cause);
    }
    int hidden = causes.size() - MOST_USES_SHOWN;
    if (hidden > 0) {
      int half = MOST_USES_SHOWN / 2;
      causes.subList(half, half + hidden).clear();
      Cause after = causes.get(half);
      causes.set(
          half,
          new Cause(after.start(), after.end(), after.remark() + ", through " + hidden + " more"));
    }
    return causes.stream().map(it -> new Use(placeOf(it.start(), it.end()), it.remark())).toList();
  }

  /** Orders offsets by the statements of the source that lead to them. */
  public Comparator<Integer> order() {
    return Comparator.comparingInt(this::outermost).thenComparing(Comparator.naturalOrder());
  }

  /** The offset of the statement of the source itself that leads to an offset. */
  public int outermost(int offset) {
    int at = offset;
    while (ranges.size() > 1 && rangeOf(at).cause() != null) {
      at = requireNonNull(rangeOf(at).cause()).start();
    }
    return at;
  }
}
