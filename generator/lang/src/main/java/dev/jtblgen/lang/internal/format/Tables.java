package dev.jtblgen.lang.internal.format;

import dev.jtblgen.lang.internal.format.Alignments.Evidence;
import java.util.List;

/**
 * Chooses the gaps in each line. A row of a table keeps the author's gaps up to its last column,
 * and all other gaps become those of {@link Spacing}.
 */
final class Tables {
  private Tables() {}

  /** The lines must be indented, and still have the author's gaps. */
  static void chooseGaps(List<Line> lines) {
    Alignments alignments = new Alignments(lines);
    for (Line line : lines) {
      List<Item> items = line.items;
      for (int i = lastColumn(items, alignments) + 1; i < items.size(); i++) {
        items.get(i).gap = Spacing.between(items.get(i - 1), items.get(i));
      }
    }
  }

  /** The index of the last item that is in a column; 0 if the line is no row of a table. */
  private static int lastColumn(List<Item> items, Alignments alignments) {
    int last = 0;
    int even = 0;
    int usefulPadding = 0;
    int strayPadding = 0;
    boolean isUneven = false;
    boolean isSqueezed = false;
    boolean lacksSpace = false;
    for (int i = 1; i < items.size() && !items.get(i).isTrailingComment(); i++) {
      int padding = Spacing.padding(items.get(i - 1), items.get(i));
      Evidence evidence = alignments.of(items.get(i));
      last = evidence == Evidence.NONE ? last : i;
      switch (evidence) {
        case NONE -> {
          strayPadding += padding > 0 ? 1 : 0;
          lacksSpace |= padding < 0;
        }
        case EVEN, EVEN_AND_WIDE -> even++;
        case SQUEEZED -> isSqueezed = true;
        case UNEVEN -> {
          isUneven = true;
          usefulPadding += padding > 0 ? 1 : 0;
        }
      }
    }
    boolean isRow =
        isUneven
            || (isSqueezed && !lacksSpace)
            || (even <= Alignments.MOST_EVEN_COLUMNS
                && alignments.of(items.get(last)) == Evidence.EVEN_AND_WIDE);
    // If most of the padded gaps align nothing, the others probably align by chance.
    return isRow && strayPadding <= usefulPadding ? last : 0;
  }
}
