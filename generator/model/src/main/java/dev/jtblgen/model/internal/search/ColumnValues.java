package dev.jtblgen.model.internal.search;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * A column with its cells, in the order of the records that it was read from.
 *
 * @param order compares two of those records, by position, as llvm-tblgen sorts them
 */
record ColumnValues(
    SearchModel.Column column, List<SearchModel.Cell> cells, Comparator<Integer> order) {
  static ColumnValues of(
      String name,
      SearchModel.Kind kind,
      Stream<? extends SearchModel.Cell> cells,
      Comparator<Integer> order) {
    return new ColumnValues(
        new SearchModel.Column(name, kind, ""), List.copyOf(cells.toList()), order);
  }
}
