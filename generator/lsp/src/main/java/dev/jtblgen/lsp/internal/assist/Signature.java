package dev.jtblgen.lsp.internal.assist;

import dev.jtblgen.lsp.internal.assist.names.Symbol;
import java.util.ArrayList;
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
  record Parameter(String name, String label, boolean isRequired, String comment) {}

  static Signature of(Symbol template) {
    String comment = template.comment();
    List<Parameter> parameters = new ArrayList<>();
    for (Symbol parameter : template.parameters()) {
      // A parameter on the first line of its class finds the comment of the class.
      String own = parameter.comment();
      parameters.add(
          new Parameter(
              parameter.name(),
              labelOf(parameter),
              parameter.isRequired(),
              own.equals(comment) ? "" : own));
    }
    boolean hasNone = parameters.isEmpty();
    return new Signature(
        template.name() + (hasNone ? "" : "<"), parameters, hasNone ? "" : ">", comment);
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
