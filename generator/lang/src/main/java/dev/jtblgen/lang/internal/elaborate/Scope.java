package dev.jtblgen.lang.internal.elaborate;

import dev.jtblgen.lang.internal.base.Symbol;
import dev.jtblgen.lang.internal.index.Entry;
import dev.jtblgen.lang.internal.term.Entity;
import dev.jtblgen.lang.internal.term.Template;
import dev.jtblgen.lang.internal.term.Term;
import dev.jtblgen.lang.internal.term.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One level of local names. A field or template argument is visible from its declaration on. */
final class Scope {
  final @Nullable Scope outer;

  /** The class or def whose body this is. */
  final @Nullable Entity record;

  /** The template arguments of the class or multiclass whose body this is. */
  final @Nullable Template template;

  private final Map<Symbol, Term> variables = new HashMap<>(2);
  private @Nullable Variable iterator;

  /** The variables' declarations, if an index is made. */
  private @Nullable Map<Symbol, Entry> entries;

  Scope(@Nullable Scope outer, @Nullable Entity record, @Nullable Template template) {
    this.outer = outer;
    this.record = record;
    this.template = template;
  }

  static Scope block(Scope outer) {
    return new Scope(outer, null, null);
  }

  /** The body of a loop, where a {@code defvar} may reuse the loop variable's name. */
  static Scope loop(Scope outer, Variable iterator) {
    Scope scope = block(outer);
    scope.iterator = iterator;
    return scope;
  }

  boolean defines(Symbol name) {
    return variables.containsKey(name);
  }

  void define(Symbol name, Term value) {
    variables.put(name, value);
  }

  @Nullable Term variable(Symbol name) {
    return variables.get(name);
  }

  void addEntry(Symbol name, Entry entry) {
    if (entries == null) {
      entries = new HashMap<>(2);
    }
    entries.put(name, entry);
  }

  @Nullable Entry entry(Symbol name) {
    return entries == null ? null : entries.get(name);
  }

  @Nullable Term find(Symbol name) {
    for (Scope scope = this; scope != null; scope = scope.outer) {
      Term found = scope.findHere(name);
      if (found != null) {
        return found;
      }
    }
    return null;
  }

  private @Nullable Term findHere(Symbol name) {
    Term variable = variables.get(name);
    if (variable != null) {
      return variable;
    }
    int slot = record == null ? -1 : record.layout.indexOf(name);
    if (record != null && slot >= 0) {
      name.isReadAsField = true;
      return new Variable(name, record.layout.slot(slot).type(), Term.FIELD);
    }
    if (template != null) {
      int index = template.indexOf(name);
      if (index >= 0) {
        template.parameters.get(index).isUsed = true;
        return template.parameters.get(index).variable;
      } else if (name.text.equals("NAME")) {
        return template.recordName;
      }
    }
    return iterator != null && iterator.name == name ? iterator : null;
  }

  /** Whether an earlier error may have cost this scope a name. */
  boolean isDamaged() {
    for (Scope scope = this; scope != null; scope = scope.outer) {
      if (scope.record != null && scope.record.isDamaged) {
        return true;
      }
    }
    return false;
  }

  List<String> visibleNames() {
    List<String> names = new ArrayList<>();
    for (Scope scope = this; scope != null; scope = scope.outer) {
      scope.variables.keySet().forEach(name -> names.add(name.text));
      names.addAll(scope.record == null ? List.of() : scope.record.layout.names());
      names.addAll(scope.template == null ? List.of() : scope.template.names());
      names.addAll(scope.iterator == null ? List.of() : List.of(scope.iterator.name.text));
    }
    return names;
  }
}
