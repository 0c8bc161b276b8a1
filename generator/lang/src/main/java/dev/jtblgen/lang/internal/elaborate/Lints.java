package dev.jtblgen.lang.internal.elaborate;

import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.diagnostic.Fix;
import dev.jtblgen.lang.internal.base.Place;
import dev.jtblgen.lang.internal.base.Suggestions;
import dev.jtblgen.lang.internal.base.Symbol;
import dev.jtblgen.lang.internal.eval.Reporter;
import dev.jtblgen.lang.internal.syntax.Statement;
import dev.jtblgen.lang.internal.term.Entity;
import dev.jtblgen.lang.internal.term.History;
import dev.jtblgen.lang.internal.term.Layout;
import dev.jtblgen.lang.internal.term.ListTerm;
import dev.jtblgen.lang.internal.term.Template;
import dev.jtblgen.lang.internal.term.Type;
import dev.jtblgen.lang.source.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Warns of what is legal but is probably a mistake. */
final class Lints {
  private static final int SHORTEST_SUSPECT_NAME = 6;
  private static final int MOST_HIDDEN_LETS = 3;
  private static final int MOST_FIELDS_COMPARED = 2_000;

  private record Suspect(
      Statement.FieldDeclaration declaration, Entity record, Entity parent, Symbol inherited) {}

  private final Context context;
  private final Reporter reporter;
  private final List<Suspect> suspects = new ArrayList<>();
  private final List<Diagnostic> hiddenLets = new ArrayList<>();
  private final Set<Symbol> fieldsSet = new HashSet<>();

  Lints(Context context) {
    this.context = context;
    this.reporter = context.reporter;
  }

  void fieldSet(Symbol name) {
    fieldsSet.add(name);
  }

  /** {@code bit isComutable = 1;} adds a field where {@code let isCommutable = 1;} was meant. */
  void newField(Entity record, Statement.FieldDeclaration declaration, Type type) {
    String name = declaration.name().text;
    if (declaration.value() == null || name.length() < SHORTEST_SUSPECT_NAME) {
      return;
    }
    for (Entity parent : record.ancestry.parents()) {
      for (int i = 0; i < Math.min(parent.layout.size(), MOST_FIELDS_COMPARED); i++) {
        Layout.Slot slot = parent.layout.slot(i);
        if (type.convertsTo(slot.type()) && looksMisspelt(name, slot.name().text)) {
          suspects.add(new Suspect(declaration, record, parent, slot.name()));
          return;
        }
      }
    }
  }

  /** Names in a family differ in a digit or a capital, as Src0 and Src1 or RegA and RegB do. */
  private static boolean looksMisspelt(String name, String inherited) {
    if (Math.abs(name.length() - inherited.length()) > 1
        || (Character.toLowerCase(name.charAt(0)) != Character.toLowerCase(inherited.charAt(0))
            && !name.endsWith(inherited.substring(inherited.length() / 2)))
        || Suggestions.distance(name, inherited, 1) != 1) {
      return false;
    }
    return name.equalsIgnoreCase(inherited)
        || withoutLowerCase(name).equals(withoutLowerCase(inherited));
  }

  private static String withoutLowerCase(String name) {
    StringBuilder rest = new StringBuilder();
    for (int i = 0; i < name.length(); i++) {
      rest.append(Character.isLowerCase(name.charAt(i)) ? "" : name.charAt(i));
    }
    return rest.toString();
  }

  /**
   * Reports what had to wait for the end. A suspect field that is read or set is there on purpose.
   */
  void finish() {
    reportHiddenLets();
    for (Suspect suspect : suspects) {
      Symbol name = suspect.declaration().name();
      if (!name.isReadAsField && !fieldsSet.contains(name)) {
        Diagnostic warning =
            Diagnostic.warning(
                "similar-field",
                reporter.span(suspect.declaration().at()),
                "this adds a new field '"
                    + name
                    + "'; did you mean 'let "
                    + suspect.inherited()
                    + " = ...'?");
        Statement.FieldDeclaration written = suspect.declaration();
        if (written.value() != null && !written.hasFieldKeyword()) {
          Span typeAndName =
              reporter.span(Place.of(Place.start(written.type().at()), Place.end(written.at())));
          warning = warning.withFix(new Fix(typeAndName, "let " + suspect.inherited()));
        }
        History.Assigned origin = suspect.parent().lastAssignment(suspect.inherited());
        reporter.add(
            origin == null
                ? warning
                : warning.withNote(
                    reporter.span(origin.at()),
                    "'" + suspect.inherited() + "' is inherited from here"));
      }
    }
  }

  /** An inner {@code let} replaces the list of an outer one, where people expect it to add. */
  void innerLet(List<Fields.Binding> outerLets, Fields.Binding inner) {
    if (inner.syntax().mode() != Statement.Let.Mode.REPLACE
        || !(inner.value() instanceof ListTerm list)
        || list.parts.length == 0) {
      return;
    }
    for (int i = outerLets.size() - 1; i >= 0; i--) {
      Fields.Binding outer = outerLets.get(i);
      if (outer.syntax().name() == inner.syntax().name()) {
        if (outer.value() instanceof ListTerm hidden
            && !new HashSet<>(Arrays.asList(list.parts)).containsAll(Arrays.asList(hidden.parts))) {
          hiddenLets.add(
              Diagnostic.warning(
                      "hidden-let",
                      reporter.span(inner.syntax().at()),
                      "this replaces the outer value of '"
                          + inner.syntax().name()
                          + "', "
                          + hidden.describe()
                          + ", and does not add to it")
                  .withNote(reporter.span(outer.syntax().at()), "the outer 'let' is here"));
        }
        return;
      }
    }
  }

  /** Many such {@code let}s are probably deliberate, so they share one warning. */
  private void reportHiddenLets() {
    if (hiddenLets.size() <= MOST_HIDDEN_LETS) {
      hiddenLets.forEach(reporter::add);
    } else {
      String more =
          (hiddenLets.size() - 1) + " more 'let's also replace an outer list; the next is here";
      reporter.add(hiddenLets.get(0).withNote(hiddenLets.get(1).span().orElseThrow(), more));
    }
  }

  void unusedArguments(Template template, int errorsBefore) {
    for (Template.Parameter parameter : template.parameters) {
      // An item that had an error may have been the use.
      if (!parameter.isUsed
          && reporter.errorCount() == errorsBefore
          && !context.world.lostNames.isEverything()) {
        reporter.add(
            Diagnostic.warning(
                "unused-template-argument",
                reporter.span(parameter.at),
                "unused template argument: " + parameter.variable.name));
      }
    }
  }

  void selfInstantiation(Template multiclass, long at) {
    reporter.add(
        Diagnostic.warning(
            "recursive-multiclass",
            reporter.span(at),
            "'"
                + multiclass.name
                + "' instantiates itself; that expands only the part above this line"));
  }
}
