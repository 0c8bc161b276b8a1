package dev.jtblgen.lsp.internal.assist;

import dev.jtblgen.lsp.internal.assist.names.Symbol;
import java.util.List;
import java.util.stream.Collectors;

/**
 * How a class, multiclass or operator is called.
 *
 * @param opening the text before the first parameter
 * @param closing the text after the last parameter
 */
record Signature(String opening, List<Parameter> parameters, String closing, String comment) {
  static final String SEPARATOR = ", ";

  /** A template argument or an operand. The label also has its type and default. */
  record Parameter(String name, String label, boolean isRequired) {}

  static Signature of(Symbol template) {
    List<Parameter> parameters =
        template.parameters().stream()
            .map(it -> new Parameter(it.name(), labelOf(it), it.isRequired()))
            .toList();
    boolean hasNone = parameters.isEmpty();
    return new Signature(
        template.name() + (hasNone ? "" : "<"), parameters, hasNone ? "" : ">", template.comment());
  }

  /** A declaration such as {@code int width = 32}. */
  static String labelOf(Symbol variable) {
    String value = variable.value();
    return variable.type() + " " + variable.name() + (value.isEmpty() ? "" : " = " + value);
  }

  String label() {
    return parameters.stream()
        .map(Parameter::label)
        .collect(Collectors.joining(SEPARATOR, opening, closing));
  }
}
