package dev.jtblgen.lang.internal.base;

import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lang.source.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Gives each file read a range of offsets, and turns a {@link Place} back into a span. Thread-safe.
 */
public final class SourceMap {
  /** One reading of a file, whose first byte has the offset {@code base}. */
  public record Inclusion(SourceFile file, int base) {
    public boolean contains(long at) {
      return base <= Place.start(at) && Place.start(at) <= base + file.length();
    }
  }

  private final Set<SourceFile> withUnbundledText = new HashSet<>();
  private final List<SourceFile> files = new ArrayList<>();
  private int[] bases = new int[16];
  private int next = 1;

  /** Returns the offset of the file's first byte. */
  public synchronized int add(SourceFile file) {
    if (files.size() == bases.length) {
      bases = Arrays.copyOf(bases, bases.length * 2);
    }
    int base = next;
    bases[files.size()] = base;
    files.add(file);
    next += file.length() + 1;
    return base;
  }

  /** The number of bytes in all files so far. */
  public synchronized int size() {
    return next;
  }

  /** Whether the limits on included text leave room for this file. */
  public synchronized boolean hasRoomFor(SourceFile file) {
    return files.size() < Limit.INCLUDES.most
        && next + (long) file.length() < Limit.SOURCE_BYTES.most;
  }

  public synchronized List<Inclusion> inclusions() {
    List<Inclusion> inclusions = new ArrayList<>();
    for (int i = 0; i < files.size(); i++) {
      inclusions.add(new Inclusion(files.get(i), bases[i]));
    }
    return inclusions;
  }

  /** Each file once, in the order first read. */
  public synchronized List<SourceFile> distinctFiles() {
    Map<String, SourceFile> byName = new LinkedHashMap<>();
    for (SourceFile file : files) {
      byName.putIfAbsent(file.name(), file);
    }
    return List.copyOf(byName.values());
  }

  /** A place that runs on into another file, through an include, is cut at its first file's end. */
  public synchronized Span span(long at) {
    int found = Arrays.binarySearch(bases, 0, files.size(), Place.start(at));
    int index = found >= 0 ? found : Math.max(0, -found - 2);
    SourceFile file = files.get(index);
    int start = Math.max(0, Place.start(at) - bases[index]);
    int end = Math.min(file.length(), Place.end(at) - bases[index]);
    return new Span(file, start, Math.max(start, end));
  }

  public boolean onSameLine(long first, long second) {
    Span one = span(first);
    Span other = span(second);
    return one.file().equals(other.file()) && one.line() == other.line();
  }

  /** Notes that a file is none of the bundled descriptions. */
  public synchronized void noteUnbundled(SourceFile file) {
    if (withUnbundledText.add(file)) {
      file.includedFrom().ifPresent(directive -> noteUnbundled(directive.file()));
    }
  }

  /** Whether a file of this load is a bundled description, as is all that it includes. */
  public synchronized boolean isBundled(SourceFile file) {
    return !withUnbundledText.contains(file);
  }
}
