package dev.jtblgen.link;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;

/** Output sections that follow one another in memory, and become one ELF section or segment. */
final class Runs {
  /** No more than this lies between neighbours, unless one of them asks for such an alignment. */
  private static final long MAX_PADDING = 64;

  private Runs() {}

  /** Cuts a list wherever two neighbours do not belong together. */
  static List<List<OutputSection>> of(
      List<OutputSection> sections, BiPredicate<OutputSection, OutputSection> belongTogether) {
    List<List<OutputSection>> runs = new ArrayList<>();
    int start = 0;
    for (int i = 1; i <= sections.size(); i++) {
      if (i == sections.size() || !belongTogether.test(sections.get(i - 1), sections.get(i))) {
        runs.add(sections.subList(start, i));
        start = i;
      }
    }
    return runs;
  }

  /** Whether only padding lies between two sections, both in memory and in an image. */
  static boolean areAdjacent(OutputSection lower, OutputSection upper) {
    long distance = upper.fileAddress - lower.fileAddress;
    return distance == upper.loadAddress - lower.loadAddress
        && distance == upper.address - lower.address
        && distance >= lower.size
        && distance - lower.size < Math.max(MAX_PADDING, upper.alignment);
  }

  static Span span(List<OutputSection> run) {
    return new Span(run.get(0).region, run.get(0).address, run.get(run.size() - 1).end());
  }

  static long flags(List<OutputSection> run) {
    return run.stream().mapToLong(OutputSection::flags).reduce(0, (a, b) -> a | b);
  }

  /** Returns the bytes up to the end of the last section that has contents. */
  static byte[] contents(List<OutputSection> run, Map<OutputSection, byte[]> contents) {
    long start = run.get(0).address;
    List<OutputSection> filled = run.stream().filter(OutputSection::hasContents).toList();
    byte[] bytes =
        new byte[filled.isEmpty() ? 0 : (int) (filled.get(filled.size() - 1).end() - start)];
    for (OutputSection section : filled) {
      byte[] own = contents.getOrDefault(section, new byte[0]);
      System.arraycopy(own, 0, bytes, (int) (section.address - start), own.length);
    }
    return bytes;
  }
}
