package dev.jtblgen.model.internal.backend;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.RecordSet;
import dev.jtblgen.lang.Value;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lang.source.Span;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.common.Hook;
import dev.jtblgen.model.internal.common.HookPlaces;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Reads and checks the records of {@code jtblgen/BackEnd.td}. */
public final class BackEndReader {
  private static final Set<Hook.Kind> SUPPLIED =
      Set.of(Hook.Kind.PRINTER, Hook.Kind.SELECTOR, Hook.Kind.CALLING_CONVENTION);

  private BackEndReader() {}

  /** Call this last, when the description's hooks are known. */
  public static Optional<BackEndModel> read(Description description) {

    Optional<Definition> backEnd = description.onlyLibraryRecord("BackEnd", "_Root");
    if (backEnd.isEmpty()) {
      return Optional.empty();
    }
    Definition record = backEnd.get();
    checkHooks(description, record);
    SourceFile root = description.records().rootFile();
    Span place = record.span();
    while (place.file().includedFrom().isPresent()) {
      place = place.file().includedFrom().get();
    }
    String extension =
        description
            .onlyLibraryRecord("ExtensionName", "Name")
            .map(BackEndReader::statedName)
            .orElse(record.span().file().includedFrom().isEmpty() ? "" : nameOf(root));
    return Optional.of(
        new BackEndModel(
            record.getString("Factory"),
            extension,
            Optional.of(
                    new BackEndModel.Stock(record.getString("_Root"), record.getString("_Package")))
                .filter(stock -> !stock.root().isEmpty()),
            place));
  }

  /**
   * The bundled file that a description extends, if any. It checks nothing, so it can run first.
   */
  public static Optional<String> extendedRoot(RecordSet records) {
    boolean isNamed = !records.derivedFrom("ExtensionName").isEmpty();
    return records.derivedFrom("BackEnd").stream()
        .filter(record -> isNamed || record.span().file().includedFrom().isPresent())
        .flatMap(record -> record.findValue("_Root").stream())
        .map(root -> root instanceof Value.Text text ? text.text() : "")
        .filter(root -> !root.isEmpty())
        .findFirst();
  }

  private static String statedName(Definition record) {
    String name = record.getString("Name");
    if (!name.matches("\\w[\\w.-]*")) {
      throw Description.error(
          record, "Name", "back-end", "a name has only letters, digits, '_', '.' and '-'");
    }
    return name;
  }

  private static String nameOf(SourceFile root) {
    String name = stemOf(root).toLowerCase(Locale.ROOT);
    return name.isEmpty() ? "extension" : name;
  }

  /** The file's name, without its folder and its ending. */
  public static String stemOf(SourceFile file) {
    return file.name().replaceAll(".*[/\\\\]|\\.[^.]*$", "");
  }

  private static void checkHooks(Description description, Definition record) {
    List<String> supplied = record.getStrings("Hooks");
    for (Hook hook : description.hooks()) {
      String fault = "";
      if (!supplied.contains(hook.name())) {
        fault =
            "the back end has no hook %s; it has %s"
                .formatted(hook.name(), supplied.isEmpty() ? "none" : String.join(", ", supplied));
      } else if (!SUPPLIED.contains(hook.kind()) || !hook.parameters().isEmpty()) {
        fault =
            "a back end cannot supply %s, only a PrintMethod, SelectFunc or CCCustom with no arguments"
                .formatted(hook.name());
      }
      if (!fault.isEmpty()) {
        description.report(
            Diagnostic.error("back-end", HookPlaces.of(description.records(), hook.name()), fault));
      }
    }
  }
}
