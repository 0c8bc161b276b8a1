package dev.jtblgen.emit.internal.diff;

import static java.util.stream.Collectors.joining;

import dev.jtblgen.emit.internal.diff.Report.Change;
import dev.jtblgen.emit.internal.diff.Report.FieldChange;
import dev.jtblgen.emit.internal.diff.Report.How;
import dev.jtblgen.emit.internal.facts.Escapes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;

/** A report as sections of a two-level list, for people to read as text or as Markdown. */
public final class Outline {
  /** The report's own words, and then text that is quoted from a description. */
  private record Phrase(String words, String quoted) {}

  private record Entry(List<Phrase> line, List<List<Phrase>> details) {}

  /** What both sides of a change share is cut beyond this length. */
  private static final int CONTEXT = 60;

  private final Map<String, List<Entry>> sections = new LinkedHashMap<>();
  private final String summary;

  public Outline(Report report) {
    Map<String, Integer> counts = new LinkedHashMap<>();
    Map<Object, List<Change>> alike = new LinkedHashMap<>();
    for (Change change : report.changes()) {
      alike
          .computeIfAbsent(
              change.how() == How.CHANGED
                  ? List.of(change.category(), change.fields())
                  : new Object(),
              key -> new ArrayList<>())
          .add(change);
      counts.merge(change.category().name() + " " + change.how().word(), 1, Integer::sum);
    }
    alike.values().forEach(this::addChanges);
    for (Report.Reach reach : report.availability()) {
      List<List<Phrase>> details = new ArrayList<>();
      addNames(details, "gained by ", reach.gained());
      addNames(details, "lost by ", reach.lost());
      addNames(details, "not known for ", reach.unknown());
      add(
          "Instructions by processor",
          new Phrase("", String.join(", ", reach.instructions())),
          details);
    }
    for (Report.Moved moved : report.encodings()) {
      add(
          "Encodings moved",
          new Phrase(moved.category().word + " ", moved.name()),
          List.of(
              List.of(new Phrase("was ", moved.before())),
              List.of(new Phrase("now ", moved.after()))));
    }
    report
        .breaks()
        .forEach(
            each -> add("Breaks users of the generated Java", new Phrase("", each), List.of()));
    report.notes().forEach(each -> add("Not compared", new Phrase("", each), List.of()));
    StringJoiner parts = new StringJoiner(", ", "", ".").setEmptyValue("No differences.");
    counts.forEach(
        (key, count) -> {
          Category category = Category.valueOf(key.substring(0, key.indexOf(' ')));
          parts.add(
              count
                  + " "
                  + (count == 1 ? category.word : category.plural())
                  + key.substring(key.indexOf(' ')));
        });
    if (!report.breaks().isEmpty()) {
      parts.add(
          report.breaks().size()
              + (report.breaks().size() == 1 ? " break" : " breaks")
              + " in the generated Java");
    }
    summary =
        counts.isEmpty() && report.breaks().isEmpty() && !report.isEmpty()
            ? "No record differs."
            : parts.toString();
  }

  private void add(String section, Phrase line, List<List<Phrase>> details) {
    sections
        .computeIfAbsent(section, key -> new ArrayList<>())
        .add(new Entry(List.of(line), details));
  }

  private static void addNames(List<List<Phrase>> details, String words, List<String> names) {
    if (!names.isEmpty()) {
      details.add(List.of(new Phrase(words, String.join(", ", names))));
    }
  }

  private void addChanges(List<Change> same) {
    Change first = same.get(0);
    String plural =
        first.category() == Category.RECORD ? "other records" : first.category().plural();
    String names = same.stream().map(Change::name).collect(joining(", "));
    add(
        plural.substring(0, 1).toUpperCase(Locale.ROOT) + plural.substring(1),
        new Phrase(
            first.how().word() + " ",
            first.how() == How.RENAMED ? first.oldName() + " -> " + names : names),
        first.fields().stream().map(field -> detail(field, first.how())).toList());
  }

  private static List<Phrase> detail(FieldChange field, How how) {
    Phrase name = new Phrase("", field.name());
    if (how == How.ADDED || how == How.REMOVED) {
      return List.of(name, new Phrase(": ", field.after().or(field::before).orElseThrow()));
    }
    String was = field.before().orElse("(absent)");
    String is = field.after().orElse("(absent)");
    int shortest = Math.min(was.length(), is.length());
    int start = 0;
    while (start < shortest && was.charAt(start) == is.charAt(start)) {
      start++;
    }
    int end = 0;
    while (start + end < shortest
        && was.charAt(was.length() - 1 - end) == is.charAt(is.length() - 1 - end)) {
      end++;
    }
    return List.of(
        name, new Phrase(": ", cut(was, start, end)), new Phrase(" -> ", cut(is, start, end)));
  }

  private static String cut(String text, int sharedStart, int sharedEnd) {
    int from = sharedStart > CONTEXT ? text.lastIndexOf(' ', sharedStart - CONTEXT / 2) : -1;
    int to = sharedEnd > CONTEXT ? text.indexOf(' ', text.length() - sharedEnd + CONTEXT / 2) : -1;
    return (from < 0 ? "" : "...")
        + text.substring(Math.max(from, 0), to < 0 ? text.length() : to)
        + (to < 0 ? "" : " ...");
  }

  public String text() {
    return render("\n%s\n", "  ", "    ", Escapes::oneLine);
  }

  public String markdown() {
    return render("\n### %s\n\n", "- ", "  - ", Outline::code);
  }

  /**
   * Quotes text as a Markdown code span, whose fence is longer than any run of backticks in the
   * text.
   */
  private static String code(String text) {
    String fence = "`";
    while (text.contains(fence)) {
      fence += "`";
    }
    String padding = fence.length() > 1 || text.isEmpty() ? " " : "";
    return fence + padding + Escapes.oneLine(text) + padding + fence;
  }

  private String render(String heading, String bullet, String inner, UnaryOperator<String> quote) {
    StringBuilder out = new StringBuilder(summary).append('\n');
    BiConsumer<String, List<Phrase>> line =
        (start, phrases) -> {
          out.append(start);
          phrases.forEach(
              phrase -> out.append(phrase.words()).append(quote.apply(phrase.quoted())));
          out.append('\n');
        };
    sections.forEach(
        (title, entries) -> {
          out.append(heading.replace("%s", title));
          for (Entry entry : entries) {
            line.accept(bullet, entry.line());
            entry.details().forEach(detail -> line.accept(inner, detail));
          }
        });
    return out.toString();
  }
}
