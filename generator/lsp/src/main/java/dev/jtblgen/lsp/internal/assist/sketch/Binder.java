package dev.jtblgen.lsp.internal.assist.sketch;

import java.util.List;

/**
 * An operand that declares a variable of its operator.
 *
 * @param variable the index of that operand
 * @param source the operand that gives the variable its values
 * @param isElement whether the variable takes each element of the source, and not the whole
 * @param body the operand in which the variable is visible
 */
public record Binder(int variable, int source, boolean isElement, int body) {
  private static final List<Binder> OVER_LIST = List.of(new Binder(0, 1, true, 2));
  private static final List<Binder> FOLD =
      List.of(new Binder(2, 0, false, 4), new Binder(3, 1, true, 4));

  /** The variables that the operator of these brackets declares. */
  public static List<Binder> of(Brackets brackets, Tokens tokens) {
    if (brackets.kind() != Brackets.Kind.OPERANDS) {
      return List.of();
    }
    return switch (tokens.text(brackets.head())) {
      case "!foreach", "!filter", "!sort" -> OVER_LIST;
      case "!foldl" -> FOLD;
      default -> List.of();
    };
  }
}
