package dev.jtblgen.model.internal.assembly;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.model.internal.common.Description;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;

/**
 * Finds the statements that the assembler must read besides GNU's directives: all that the compiler
 * prints for the machine's syntax, and those of {@code Dialect.td}.
 */
final class DirectiveReader {
  private static final String TAG = "directive";
  private static final String ONE_WORD = "[\\w.]+( \\$x)?";

  private DirectiveReader() {}

  /**
   * Each statement with its meaning, which is empty if it does nothing.
   *
   * @param names the directives that only have another name; this adds to them
   */
  static Map<String, String> templates(
      Description description, Optional<Definition> syntax, SortedMap<String, String> names) {
    Map<String, String> templates = new LinkedHashMap<>();
    for (Definition alias : description.records().derivedFrom("DirectiveAlias")) {
      String written = alias.getString("Written").strip();
      String meaning = alias.getString("Meaning").strip();
      check(alias, written, meaning);
      if (written.matches(ONE_WORD)
          && meaning.matches(ONE_WORD)
          && written.contains("$x") == meaning.contains("$x")) {
        names.put(written.replace(" $x", ""), meaning.replace(" $x", ""));
      } else {
        templates.putIfAbsent(written, meaning);
      }
    }
    Optional<Definition> gnu =
        description.records().derivedFrom("AssemblySyntax").stream()
            .filter(it -> it.name().equals("GnuSyntax"))
            .findFirst();
    if (syntax.isPresent() && gnu.isPresent()) {
      gnu.get().fields().stream()
          .map(field -> field.name())
          .filter(field -> !field.endsWith("Prefix") && !field.equals("CommentString"))
          .forEach(field -> addField(syntax.get(), gnu.get(), field, names, templates));
    }
    return templates;
  }

  /**
   * Adds the statements of one field of the syntax. If the field has several lines, the last line
   * with {@code $x} gets GNU's meaning, and the assembler skips the others.
   */
  private static void addField(
      Definition syntax,
      Definition gnu,
      String field,
      Map<String, String> names,
      Map<String, String> templates) {
    String own = syntax.findString(field).orElse("");
    String usual = gnu.findString(field).orElse(own);
    if (own.equals(usual) || names.containsKey(own.replaceFirst("\\s+\\$x$", "").strip())) {
      return;
    }
    List<String> lines = own.lines().map(String::strip).filter(it -> !it.isEmpty()).toList();
    String main =
        lines.stream()
            .filter(it -> it.contains("$x"))
            .reduce((first, second) -> second)
            .orElse(lines.isEmpty() ? "" : lines.get(0));
    lines.forEach(line -> templates.putIfAbsent(line, line.equals(main) ? usual : ""));
  }

  private static void check(Definition alias, String written, String meaning) {
    if (written.isEmpty() || written.equals("$x") || written.contains("\n")) {
      throw Description.error(alias, "Written", TAG, "a directive is one line that has a name");
    }
    if (meaning.contains("$x") && !written.contains("$x")) {
      throw Description.error(
          alias, "Meaning", TAG, "the meaning has $x, but the directive has none");
    }
    if (alias.isSubclassOf("HarmlessDirective")
        ? alias.getString("Reason").isBlank()
        : meaning.isEmpty()) {
      throw Description.error(
          alias,
          "Meaning",
          TAG,
          "a directive needs a meaning, or as a HarmlessDirective the reason that it has none");
    }
  }

  /** The one {@code AssemblerDialect}, if there is any. */
  static Optional<Definition> dialect(Description description) {
    List<Definition> all = description.records().derivedFrom("AssemblerDialect");
    if (all.size() > 1) {
      description.report(
          all.get(1)
              .error(TAG, "a description has at most one AssemblerDialect")
              .withNote(all.get(0).span(), "the other is here"));
    }
    return all.stream().findFirst();
  }
}
