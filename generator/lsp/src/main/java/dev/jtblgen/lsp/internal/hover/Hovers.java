package dev.jtblgen.lsp.internal.hover;

import dev.jtblgen.lang.Assignment;
import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.RecordSet;
import dev.jtblgen.lang.index.Declaration;
import dev.jtblgen.lang.index.Index;
import dev.jtblgen.lang.index.Occurrence;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lang.source.Span;
import dev.jtblgen.lsp.internal.analysis.Query;
import dev.jtblgen.lsp.internal.hover.Page.Item;
import dev.jtblgen.lsp.internal.navigate.Cursor;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.HoverCapabilities;
import org.eclipse.lsp4j.MarkupKind;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.TextDocumentClientCapabilities;
import org.jspecify.annotations.Nullable;

/** Writes the hover of one name. */
public final class Hovers {
  private static final int MOST_DEFS = 40;

  private final Index index;
  private final RecordSet records;
  private final Page page;

  private Hovers(Index index, RecordSet records, Page page) {
    this.index = index;
    this.records = records;
    this.page = page;
  }

  /** Null where no name stands. */
  public static @Nullable Hover at(Query query, Position position, ClientCapabilities client) {
    Cursor cursor = Cursor.of(query, position).orElse(null);
    if (cursor == null) {
      return null;
    }
    Page page = new Page(readsMarkdown(client));
    Optional<SourceFile> included = cursor.includedFile();
    List<Occurrence> found = cursor.occurrences();
    Span span;
    if (included.isPresent()) {
      SourceFile file = included.get();
      page.line(new Item(query.locator().isBundled(file) ? "Bundled:" : "File:", file.name()));
      span = file.includedFrom().orElseThrow();
    } else if (found.isEmpty()) {
      return null;
    } else {
      new Hovers(cursor.index(), query.analysis().load().records(), page).describe(found);
      span = found.get(0).span();
    }
    return new Hover(page.content(), query.locator().rangeOf(span));
  }

  /** A client that names no format gets Markdown, as in the protocol's first version. */
  private static boolean readsMarkdown(ClientCapabilities client) {
    return Optional.ofNullable(client.getTextDocument())
        .map(TextDocumentClientCapabilities::getHover)
        .map(HoverCapabilities::getContentFormat)
        .map(formats -> formats.contains(MarkupKind.MARKDOWN))
        .orElse(true);
  }

  private void describe(List<Occurrence> found) {
    Occurrence first = found.get(0);
    Declaration subject = first.declaration();
    if (first.role() == Occurrence.Role.LOOKUP && found.size() > 1) {
      listDefs("Finds", found.stream().map(Occurrence::declaration).toList());
      return;
    }
    switch (subject.kind()) {
      case DEF, DEFM, COMPOSED_DEF -> statement(subject);
      case CLASS -> {
        head(subject);
        records.findClass(subject.name()).ifPresent(this::fields);
      }
      case FIELD -> {
        head(subject);
        first.holder().ifPresent(holder -> fieldOf(holder, subject.name()));
      }
      case DEFVAR, DEFSET -> {
        head(subject);
        value(subject);
      }
      default -> head(subject);
    }
  }

  private void head(Declaration subject) {
    page.source(subject.signature());
    page.paragraph(subject.comment());
    subject
        .owner()
        .filter(owner -> !owner.name().isEmpty())
        .ifPresent(owner -> page.line(new Item("In", nameOf(owner))));
  }

  private static String nameOf(Declaration statement) {
    return statement.kind().name().toLowerCase(Locale.ROOT) + " " + statement.name();
  }

  /** A def or a defm. One that makes a single def is shown as that def. */
  private void statement(Declaration subject) {
    List<Declaration> made = index.defsOf(subject);
    Optional<Definition> only =
        made.size() == 1 ? records.find(made.get(0).name()) : Optional.empty();
    if (only.isEmpty()) {
      head(subject);
      listDefs("Makes", made);
      return;
    }
    Definition record = only.get();
    boolean isSpelled = subject.kind() == Declaration.Kind.COMPOSED_DEF || made.contains(subject);
    page.source(subject.signature());
    page.paragraph(isSpelled ? record.comment() : subject.comment());
    String syntax = InstructionText.syntax(record);
    if (!syntax.isBlank()) {
      page.line(new Item("Syntax:", syntax));
    }
    InstructionText.layout(record).ifPresent(rows -> page.block("text", rows));
    page.list(
        "Made by:",
        made.get(0).makers().stream()
            .map(maker -> new Item(Page.placeOf(maker.span()), maker.signature()))
            .toList());
    fields(record);
  }

  private void fields(Definition record) {
    if (!record.fields().isEmpty()) {
      page.source(RecordText.of(record, records));
    }
  }

  private void listDefs(String verb, List<Declaration> defs) {
    if (defs.isEmpty()) {
      return;
    }
    page.paragraph(verb + " " + defs.size() + " defs:");
    listFirst(defs, this::lineOf);
  }

  private String lineOf(Declaration def) {
    String syntax = records.find(def.name()).map(InstructionText::syntax).orElse("");
    String line = def.signature() + ";" + (syntax.isBlank() ? "" : "  // " + syntax);
    return line.replaceAll("[\\s&&[^ ]]+", " ");
  }

  /** Shows a line of source for each of the first defs, and counts the rest. */
  private <T> void listFirst(List<T> defs, Function<T, String> line) {
    String lines = defs.stream().limit(MOST_DEFS).map(line).collect(Collectors.joining("\n"));
    int rest = defs.size() - MOST_DEFS;
    page.source(rest > 0 ? lines + "\n// and " + rest + " more" : lines);
  }

  /** The value in a class or def; for a statement that makes several defs, that in each. */
  private void fieldOf(Declaration holder, String field) {
    List<Definition> holders =
        holder.kind() == Declaration.Kind.CLASS
            ? records.findClass(holder.name()).stream().toList()
            : index.defsOf(holder).stream()
                .flatMap(def -> records.find(def.name()).stream())
                .toList();
    holders = holders.stream().filter(record -> record.hasField(field)).toList();
    if (holders.isEmpty()) {
      return;
    }
    listFirst(holders, it -> it.name() + "." + field + " = " + RecordText.of(it.getValue(field)));
    Definition first = holders.get(0);
    List<Assignment> effective = first.effectiveAssignments(field);
    List<Assignment> overridden = new ArrayList<>(first.assignments(field));
    Collections.reverse(overridden);
    page.list("The value in " + first.name() + ":", steps(effective));
    page.list("Overridden:", steps(overridden.subList(effective.size(), overridden.size())));
  }

  private static List<Item> steps(List<Assignment> assignments) {
    return assignments.stream()
        .map(
            it ->
                new Item(
                    Page.placeOf(it.span()) + ", " + it.describe(),
                    it.valueSpan().equals(it.span()) ? "" : it.valueSpan().text()))
        .toList();
  }

  /** Shows the value of a global variable. A local one has a value for each expansion. */
  private void value(Declaration variable) {
    if (index.findGlobal(variable.name()).filter(variable::equals).isPresent()) {
      records
          .global(variable.name())
          .ifPresent(value -> page.line(new Item("Value:", RecordText.of(value))));
    }
  }
}
