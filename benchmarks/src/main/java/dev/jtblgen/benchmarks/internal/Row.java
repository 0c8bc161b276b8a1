package dev.jtblgen.benchmarks.internal;

import static java.util.stream.Collectors.joining;

import java.util.Locale;
import java.util.stream.Stream;

/** A line of the table. A cell that does not apply is empty. */
record Row(String work, String ours, String peer, String ratio, String goal, String memory) {
  static final String HEADER =
      """
      | Name | Work | jtblgen | Peer | Ratio | Goal | Peak memory, jtblgen / peer |
      |---|---|---|---|---|---|---|
      """;

  static Row remark(String text) {
    return figure(text, "");
  }

  /** A figure that has no peer. */
  static Row figure(String work, String ours) {
    return new Row(work, ours, "", "", "", "");
  }

  /** A figure that has no peer, and is to be at most {@code goal}. */
  static Row within(String work, String unit, double ours, double goal) {
    String verdict = number(goal) + unit + (ours <= goal ? ", met" : ", missed");
    return new Row(work, number(ours) + unit, "", "", verdict, "");
  }

  /** Two figures in one unit, whose ratio is to be at most {@code goal}. */
  static Row compare(String work, String unit, double ours, double peer, double goal) {
    return new Row(
        work,
        number(ours) + unit,
        number(peer) + unit,
        number(ours / peer) + "x",
        number(goal) + "x, " + (ours / peer <= goal ? "met" : "missed"),
        "");
  }

  static Row compare(String work, Cost ours, Cost peer, double goal) {
    Row row = compare(work, " s", ours.seconds(), peer.seconds(), goal);
    String memory =
        ours.megabytes() == 0
            ? ""
            : number(ours.megabytes()) + " / " + number(peer.megabytes()) + " MB";
    return new Row(work, row.ours, row.peer, row.ratio, row.goal, memory);
  }

  /** Three significant digits, or the whole number if it has more. */
  static String number(double value) {
    int decimals = value <= 0 ? 0 : Math.max(0, 2 - (int) Math.floor(Math.log10(value)));
    return String.format(Locale.ROOT, "%,." + decimals + "f", value);
  }

  String toMarkdown(String name) {
    return Stream.of(name, work, ours, peer, ratio, goal, memory)
        .map(cell -> cell.replace("|", "\\|").replace('\n', ' '))
        .collect(joining(" | ", "| ", " |\n"));
  }
}
