package dev.jtblgen.lsp.internal.assist.names;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.lang.LoadResult;
import dev.jtblgen.lang.index.Declaration.Kind;
import dev.jtblgen.lang.token.Token;
import dev.jtblgen.lsp.internal.assist.sketch.Binder;
import dev.jtblgen.lsp.internal.assist.sketch.Brackets;
import dev.jtblgen.lsp.internal.assist.sketch.Node;
import dev.jtblgen.lsp.internal.assist.sketch.Role;
import dev.jtblgen.lsp.internal.assist.sketch.Sketch;
import dev.jtblgen.lsp.internal.assist.sketch.TokenRange;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Looks up the names of a sketch by the language's rules of scope. An object serves one request.
 */
public final class Names {
  private static final Symbol RECORD_NAME = new Symbol.RecordName();

  private final Sketch sketch;
  private final Globals globals;
  final Inheritance inheritance;

  public Names(Sketch sketch, LoadResult analysis) {
    this.sketch = sketch;
    this.globals = new Globals(sketch, analysis);
    this.inheritance = new Inheritance(globals);
  }

  public Sketch sketch() {
    return sketch;
  }

  public Globals globals() {
    return globals;
  }

  /** The class or multiclass that a token names, as a parent or before its arguments. */
  public @Nullable Symbol template(int token) {
    String name = sketch.tokens().text(token);
    return sketch.role(token) == Role.PARENT
        ? inheritance.parent(sketch.node(token), name)
        : globals.find(Kind.CLASS, name);
  }

  /** The template arguments that some brackets supply. */
  public List<Symbol> parameters(Brackets brackets) {
    Symbol template = brackets.kind() == Brackets.Kind.ARGUMENTS ? template(brackets.head()) : null;
    return template == null ? List.of() : template.parameters();
  }

  /** The index of the template argument that a part of the brackets supplies, or -1. */
  public static int parameterOf(Brackets brackets, int part, List<Symbol> parameters) {
    String name = brackets.nameOf(part);
    if (name != null) {
      return parameters.stream().map(Symbol::name).toList().indexOf(name);
    }
    if (part == 0 || brackets.nameOf(part - 1) == null) {
      return part < parameters.size() ? part : -1;
    }
    // After a named argument every argument has a name, so this text is the start of a name.
    String typed = brackets.part(part).head();
    return unsupplied(brackets, part, parameters).stream()
        .filter(parameter -> parameter.name().startsWith(typed))
        .findFirst()
        .map(parameters::indexOf)
        .orElse(-1);
  }

  /** The template arguments that a part of the brackets may still name. */
  public static List<Symbol> unsupplied(Brackets brackets, int part, List<Symbol> parameters) {
    Set<String> supplied = new LinkedHashSet<>();
    for (int other = 0; other < brackets.size(); other++) {
      String name = brackets.nameOf(other);
      if (name != null && other != part) {
        supplied.add(name);
      } else if (other < part && other < parameters.size()) {
        supplied.add(parameters.get(other).name());
      }
    }
    return parameters.stream().filter(parameter -> !supplied.contains(parameter.name())).toList();
  }

  /** The fields that a binding may set: those of its record, or of all that its let encloses. */
  public Map<String, Symbol> settableBy(Node binding) {
    Node outer = requireNonNull(binding.outer());
    Map<String, Symbol> fields = inheritance.fields(new Symbol.Written(outer));
    // An outer let is often written before what it encloses.
    return fields.isEmpty() && !outer.isRecord() ? globals.table(Kind.FIELD) : fields;
  }

  /** What the name at a token stands for as a value. */
  public @Nullable Symbol value(int token) {
    if (sketch.tokens().kind(token + 1) == Token.LESS) {
      return template(token);
    }
    String name = sketch.tokens().text(token);
    Symbol local = local(name, token);
    return local != null ? local : globals.findValue(name);
  }

  /** The variable, template argument or field that a name would stand for at a token. */
  public @Nullable Symbol local(String name, int token) {
    for (Symbol variable : operatorVariables(token)) {
      if (variable.name().equals(name)) {
        return variable;
      }
    }
    for (Node node = sketch.node(token); node.outer() != null; node = node.outer()) {
      Node variable = node.variables().get(name);
      if (variable != null && variable.extent().to() <= token) {
        return new Symbol.Written(variable);
      }
      for (Map<String, Symbol> fields : inheritedFields(node, token)) {
        if (fields.containsKey(name)) {
          return fields.get(name);
        }
      }
      boolean isTemplate = node.kind() == Node.Kind.CLASS || node.kind() == Node.Kind.MULTICLASS;
      if (isTemplate && name.equals(RECORD_NAME.name())) {
        return RECORD_NAME;
      }
    }
    return null;
  }

  /** All that {@link #local} finds at a token. */
  public Collection<Symbol> locals(int token) {
    Set<String> names = new LinkedHashSet<>(List.of(RECORD_NAME.name()));
    operatorVariables(token).forEach(variable -> names.add(variable.name()));
    for (Node node = sketch.node(token); node.outer() != null; node = node.outer()) {
      names.addAll(node.variables().keySet());
      inheritedFields(node, token).forEach(fields -> names.addAll(fields.keySet()));
    }
    return names.stream().map(name -> local(name, token)).filter(Objects::nonNull).toList();
  }

  private List<Symbol> operatorVariables(int token) {
    List<Symbol> variables = new ArrayList<>(0);
    for (Brackets open = sketch.brackets(token); open != null; open = open.outer()) {
      for (Binder binder : Binder.of(open, sketch.tokens())) {
        if (open.partOf(token) == binder.body() && open.part(binder.variable()).size() == 1) {
          variables.add(new Symbol.Bound(open, binder));
        }
      }
    }
    return variables;
  }

  /** The fields of each parent that a record lists before a token. */
  private List<Map<String, Symbol>> inheritedFields(Node node, int token) {
    if (!node.isRecord()) {
      return List.of();
    }
    List<Map<String, Symbol>> fields = new ArrayList<>();
    for (TokenRange name : node.parents()) {
      if (name.to() > token) {
        break;
      }
      Symbol parent = inheritance.parent(node, name.head());
      if (parent != null) {
        fields.add(inheritance.fields(parent));
      }
    }
    return fields;
  }
}
