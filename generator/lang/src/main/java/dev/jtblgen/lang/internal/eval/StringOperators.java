package dev.jtblgen.lang.internal.eval;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.jtblgen.lang.internal.base.Limit;
import dev.jtblgen.lang.internal.base.Operator;
import dev.jtblgen.lang.internal.term.BitTerm;
import dev.jtblgen.lang.internal.term.Conversions;
import dev.jtblgen.lang.internal.term.DefTerm;
import dev.jtblgen.lang.internal.term.IntTerm;
import dev.jtblgen.lang.internal.term.ListTerm;
import dev.jtblgen.lang.internal.term.Operation.Head;
import dev.jtblgen.lang.internal.term.StringTerm;
import dev.jtblgen.lang.internal.term.Term;
import dev.jtblgen.lang.internal.term.TermPrinter;
import dev.jtblgen.lang.internal.term.TextSink;
import dev.jtblgen.lang.internal.term.Variable;
import org.jspecify.annotations.Nullable;

/** The operators on strings. Null means that an operand is not known. */
final class StringOperators {
  private final World world;

  StringOperators(World world) {
    this.world = world;
  }

  @Nullable Term fold(Head head, Term[] operands) {
    Term first = operands[0];
    if (head.operator() == Operator.REPR) {
      return first.has(Term.OPEN) ? null : represent(first);
    } else if (head.operator() == Operator.INTERLEAVE) {
      return first instanceof ListTerm list && operands[1] instanceof StringTerm separator
          ? interleave(list, separator.bytes)
          : null;
    }
    if (!(first instanceof StringTerm text)) {
      return null;
    }
    return switch (head.operator()) {
      case STRCONCAT -> operands[1] instanceof StringTerm more ? concatenate(text, more) : null;
      case SUBSTR -> substring(head, text, operands[1], operands[2]);
      case FIND -> find(head, text.bytes, operands[1], operands[2]);
      case MATCH ->
          operands[1] instanceof StringTerm pattern
              ? BitTerm.of(new PosixRegex(world, pattern.bytes, head.at()).isFoundIn(text.bytes))
              : null;
      default -> changeCase(text.bytes, head.operator() == Operator.TOUPPER);
    };
  }

  private void reserve(long length) {
    Limit.STRING_LENGTH.check(length);
    world.spend(length >> 4);
  }

  private Term concatenate(StringTerm first, StringTerm second) {
    reserve((long) first.bytes.length() + second.bytes.length());
    return new StringTerm(first.bytes.concat(second.bytes), first.isCode || second.isCode);
  }

  private Term represent(Term value) {
    world.spend(value.size);
    TextSink text = new TextSink();
    if (value instanceof DefTerm reference) {
      new TermPrinter(text).print(reference.def);
    } else {
      new TermPrinter(text).print(value);
    }
    String bytes = text.toString();
    reserve(bytes.length());
    return StringTerm.of(bytes);
  }

  private @Nullable Term interleave(ListTerm list, String separator) {
    StringBuilder joined = new StringBuilder();
    boolean isCode = false;
    world.spend(list.parts.length);
    for (int i = 0; i < list.parts.length; i++) {
      joined.append(i > 0 ? separator : "");
      IntTerm number = Conversions.toInt(list.parts[i]);
      if (list.parts[i] instanceof StringTerm text) {
        joined.append(text.bytes);
        // llvm-tblgen does not look at the form of the first element.
        isCode |= text.isCode && i > 0;
      } else if (number != null) {
        joined.append(number.value);
      } else {
        return null;
      }
      Limit.STRING_LENGTH.check(joined.length());
    }
    reserve(joined.length());
    return new StringTerm(joined.toString(), isCode);
  }

  private @Nullable Term substring(Head head, StringTerm text, Term start, Term length) {
    if (!(start instanceof IntTerm from && length instanceof IntTerm count)) {
      return null;
    }
    int first = position(head, text.bytes, from.value);
    if (count.value < 0) {
      throw new EvaluationError(
          "out-of-range", head.at(), "!substr cannot take the negative length " + count.value);
    }
    int taken = (int) Math.min(count.value, text.bytes.length() - first);
    reserve(taken);
    return new StringTerm(text.bytes.substring(first, first + taken), text.isCode);
  }

  private @Nullable Term find(Head head, String text, Term wanted, Term start) {
    if (!(wanted instanceof StringTerm part && start instanceof IntTerm from)) {
      return null;
    }
    int found = text.indexOf(part.bytes, position(head, text, from.value));
    world.spend(((found < 0 ? text.length() : found) - from.value) >> 5);
    return IntTerm.of(found);
  }

  private static int position(Head head, String text, long position) {
    if (position < 0 || position > text.length()) {
      throw new EvaluationError(
          "out-of-range",
          head.at(),
          head.operator()
              + " cannot start at "
              + position
              + " in a string of "
              + text.length()
              + " bytes");
    }
    return (int) position;
  }

  private Term changeCase(String text, boolean toUpper) {
    world.spend(text.length() >> 4);
    byte[] bytes = text.getBytes(ISO_8859_1);
    char from = toUpper ? 'a' : 'A';
    for (int i = 0; i < bytes.length; i++) {
      if (bytes[i] >= from && bytes[i] < from + 26) {
        bytes[i] ^= (byte) ('a' ^ 'A');
      }
    }
    return StringTerm.of(new String(bytes, ISO_8859_1));
  }

  /** {@code !subst}, which also works on three defs or three variables. */
  @Nullable Term substitute(Head head, Term target, Term replacement, Term value) {
    if (target instanceof DefTerm && replacement instanceof DefTerm && value instanceof DefTerm) {
      return value == target ? replacement : value;
    } else if (target instanceof Variable wanted
        && replacement instanceof Variable
        && value instanceof Variable variable) {
      boolean isOrdinary =
          !wanted.isGeneratedName && !variable.isGeneratedName && !wanted.has(Term.POISONED);
      return !isOrdinary ? null : variable.name == wanted.name ? replacement : value;
    }
    if (!(target instanceof StringTerm from
        && replacement instanceof StringTerm to
        && value instanceof StringTerm text)) {
      return null;
    }
    if (from.bytes.isEmpty()) {
      throw new EvaluationError(
          "invalid-operand", head.at(), "!subst cannot look for the empty string");
    }
    StringBuilder result = new StringBuilder();
    int done = 0;
    for (int found = text.bytes.indexOf(from.bytes);
        found >= 0;
        found = text.bytes.indexOf(from.bytes, done)) {
      Limit.STRING_LENGTH.check(result.append(text.bytes, done, found).append(to.bytes).length());
      done = found + from.bytes.length();
    }
    world.spend((text.bytes.length() + result.length()) >> 4);
    return StringTerm.of(result.append(text.bytes, done, text.bytes.length()).toString());
  }
}
