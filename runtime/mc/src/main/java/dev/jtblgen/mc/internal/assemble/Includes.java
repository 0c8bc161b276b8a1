package dev.jtblgen.mc.internal.assemble;

import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Finds the files of {@code .include} and {@code .incbin}, each once. */
final class Includes {
  private static final int MOST_BYTES = 1 << 28;

  private record Request(String name, Optional<String> includer) {}

  private final Unit unit;
  private final Inputs.Finder finder;
  private final Map<Request, Inputs.File> found = new HashMap<>();
  private long bytesTaken;

  Includes(Unit unit, Inputs.Finder finder) {
    this.unit = unit;
    this.finder = finder;
  }

  /** Reads a file's name, and returns the file. */
  Inputs.File file(Cursor cursor) {
    int start = cursor.skip();
    String name = Cursor.decode(cursor.string());
    Inputs.File includer = unit.sources.placeOf(start, start).file();
    Request request = new Request(name, Optional.ofNullable(includer).map(Inputs.File::name));
    Inputs.File file = found.get(request);
    if (file == null) {
      try {
        file =
            finder
                .find(name, request.includer())
                .orElseThrow(() -> new SourceError(start, cursor.at, "cannot find '" + name + "'"));
      } catch (IOException failure) {
        throw new SourceError(
            start, cursor.at, "cannot read '" + name + "': " + failure.getMessage());
      }
      found.put(request, file);
    }
    return file;
  }

  /** Carries out {@code .incbin "file", skip, count}. */
  void addBytes(int start, Cursor cursor) {
    byte[] bytes = file(cursor).bytes();
    long skip =
        cursor.accept(",") && cursor.peek() != ','
            ? ExpressionParser.constant(unit, cursor, 0, bytes.length)
            : 0;
    long rest = bytes.length - skip;
    long count = cursor.accept(",") ? ExpressionParser.constant(unit, cursor, 0, rest) : rest;
    cursor.expectEnd();
    take(count, start, cursor.end);
    unit.add(new Item.Bytes(start, Arrays.copyOfRange(bytes, (int) skip, (int) (skip + count))));
  }

  /** Counts included bytes against the limit. */
  void take(long count, int start, int end) {
    bytesTaken += count;
    if (bytesTaken > MOST_BYTES) {
      throw new Preprocessor.Overrun(
          new SourceError(start, end, "more than " + (MOST_BYTES >> 20) + " MiB are included"));
    }
  }
}
