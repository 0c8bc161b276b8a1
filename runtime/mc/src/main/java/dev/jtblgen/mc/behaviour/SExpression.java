package dev.jtblgen.mc.behaviour;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.mc.ValueType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A parsed step or value of a {@link BehaviourTable}.
 *
 * @param type the one that follows a colon, if any does
 */
record SExpression(
    String name, @Nullable ValueType type, boolean isAtom, List<SExpression> operands) {
  static SExpression parse(String text) {
    return new Parser(text).form();
  }

  SExpression operand(int index) {
    return operands.get(index);
  }

  List<SExpression> from(int index) {
    return operands.subList(index, operands.size());
  }

  /** The number that an atom spells. */
  long number() {
    return Long.parseLong(name);
  }

  /** The type of an operation whose last operand is {@code last}. */
  ValueType typeAfter(Term last) {
    return type == null ? last.type() : type;
  }

  ValueType statedType() {
    return requireNonNull(type, name);
  }

  private static final class Parser {
    private final String text;
    private int at;

    Parser(String text) {
      this.text = text;
    }

    SExpression form() {
      boolean isAtom = text.charAt(at) != '(';
      int start = isAtom ? at : ++at;
      int colon = -1;
      while (at < text.length() && text.charAt(at) != ' ' && text.charAt(at) != ')') {
        colon = text.charAt(at) == ':' ? at : colon;
        at++;
      }
      String name = text.substring(start, colon < 0 ? at : colon);
      ValueType type = colon < 0 ? null : ValueType.named(text.substring(colon + 1, at));
      List<SExpression> operands = new ArrayList<>();
      while (!isAtom && text.charAt(at++) == ' ') {
        operands.add(form());
      }
      return new SExpression(name, type, isAtom, operands);
    }
  }
}
