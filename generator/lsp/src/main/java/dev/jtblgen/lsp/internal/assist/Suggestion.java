package dev.jtblgen.lsp.internal.assist;

import dev.jtblgen.lang.index.Declaration.Kind;
import dev.jtblgen.lsp.internal.assist.names.Symbol;
import java.util.List;
import java.util.StringJoiner;
import org.eclipse.lsp4j.CompletionItemKind;

/**
 * One thing that may be typed.
 *
 * @param text what is inserted
 * @param snippet what is inserted if the editor supports snippets; empty if that equals the text
 */
record Suggestion(
    String text, CompletionItemKind kind, String detail, String comment, String snippet) {

  static Suggestion plain(String text, CompletionItemKind kind) {
    return new Suggestion(text, kind, "", "", "");
  }

  /** A name by itself. */
  static Suggestion of(Symbol symbol) {
    boolean isTemplate = symbol.kind() == Kind.CLASS || symbol.kind() == Kind.MULTICLASS;
    String detail = isTemplate ? Signature.of(symbol).label() : symbol.type();
    return new Suggestion(symbol.name(), iconOf(symbol.kind()), detail, symbol.comment(), "");
  }

  /**
   * A class or multiclass with its required arguments. As a value it always gets angle brackets.
   */
  static Suggestion call(Symbol template, boolean isValue) {
    Signature signature = Signature.of(template);
    String arguments = placeholders(signature.parameters(), 1);
    return new Suggestion(
        template.name(),
        iconOf(template.kind()),
        signature.label(),
        signature.comment(),
        arguments.isEmpty() && !isValue ? "" : template.name() + "<" + arguments + ">");
  }

  static Suggestion operator(String name, Signature signature) {
    boolean hasType = signature.opening().contains("<");
    String operands = placeholders(signature.parameters(), hasType ? 2 : 1);
    return new Suggestion(
        name,
        CompletionItemKind.Function,
        signature.label(),
        signature.comment(),
        name + (hasType ? "<${1:type}>(" : "(") + operands + ")");
  }

  static Suggestion argumentName(Symbol parameter, boolean addsEquals) {
    return new Suggestion(
        parameter.name() + (addsEquals ? " = " : ""),
        CompletionItemKind.Property,
        Signature.labelOf(parameter),
        parameter.comment(),
        "");
  }

  /** A placeholder for each parameter up to the last that is required. */
  private static String placeholders(List<Signature.Parameter> parameters, int firstNumber) {
    int count = parameters.size();
    while (count > 0 && !parameters.get(count - 1).isRequired()) {
      count--;
    }
    StringJoiner list = new StringJoiner(Signature.SEPARATOR);
    for (int i = 0; i < count; i++) {
      list.add("${" + (firstNumber + i) + ":" + parameters.get(i).name() + "}");
    }
    return list.toString();
  }

  private static CompletionItemKind iconOf(Kind kind) {
    return switch (kind) {
      case CLASS, DEFTYPE -> CompletionItemKind.Class;
      case MULTICLASS -> CompletionItemKind.Module;
      case DEF, DEFM, COMPOSED_DEF -> CompletionItemKind.Constant;
      case FIELD -> CompletionItemKind.Field;
      default -> CompletionItemKind.Variable;
    };
  }
}
