package dev.jtblgen.model.internal.cpp;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.common.Identifiers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Translates the C++ that tests a number: an {@code MCOperandPredicate}, or the code of an {@code
 * ImmLeaf}. Labels are resolved before such a test, so the operand is taken to be a constant, and
 * what is left of the statements becomes one expression over {@link #VALUE}.
 */
public final class Conditions {
  /** What the translation calls the number. */
  public static final String VALUE = "value";

  /** This bounds the depth of the recursion, and the growth of a variable that is used twice. */
  private static final int MOST_TOKENS = 400;

  private static final int LONGEST_TERM = 2_000;
  private static final Pattern NUMBER =
      Pattern.compile("(0[xX]\\p{XDigit}{1,16}|0|[1-9]\\d{0,17})([uU]?)((?:ll|LL)?)");
  private static final Pattern INTEGER_TYPE = Pattern.compile("(u?)int(8|16|32|64)_t");

  /**
   * A translated condition.
   *
   * @param properties the methods of {@code hooks} that it calls
   */
  public record Translation(String java, SortedSet<String> properties) {}

  /** A {@code return}, and when it is reached. */
  private record Exit(Term guard, Term value) {}

  private final Description description;
  private final Tokens tokens;
  private final Map<String, Term> variables = new HashMap<>();
  private final SortedSet<String> properties = new TreeSet<>();
  private final List<Exit> exits = new ArrayList<>();
  private final Term value = new Term(VALUE, Term.ATOM, Term.Type.SIGNED);

  private Conditions(Description description, String code) {
    this.description = description;
    this.tokens = new Tokens(code);
    variables.put("Imm", value);
  }

  /** The Java for the body of a function, if it has only the plain forms. */
  public static Optional<Translation> translate(String code, Description description) {
    try {
      return Optional.of(new Conditions(description, code).body());
    } catch (Untranslatable needsAHook) {
      return Optional.empty();
    }
  }

  private Translation body() {
    while (!tokens.peek(0).isEmpty() && tokens.count() <= MOST_TOKENS) {
      statement(Term.TRUE);
    }
    if (exits.isEmpty()) {
      throw new Untranslatable();
    }
    // C++ may not fall off the end, so the last return is the default case.
    Term result = exits.get(exits.size() - 1).value();
    for (int index = exits.size() - 2; index >= 0; index--) {
      result = exits.get(index).guard().choose(exits.get(index).value(), result);
    }
    String java = result.text();
    properties.removeIf(name -> !java.contains("hooks." + name + "()"));
    return new Translation(java, properties);
  }

  private void statement(Term guard) {
    if (tokens.accept("{")) {
      Map<String, Term> outer = Map.copyOf(variables);
      while (!tokens.accept("}")) {
        statement(guard);
      }
      variables.putAll(outer);
    } else if (tokens.accept("if", "(")) {
      Term test = expression().truth();
      tokens.expect(")");
      statement(guard.apply("&&", test));
      if (tokens.accept("else")) {
        statement(guard.apply("&&", test.not()));
      }
    } else if (tokens.accept("return")) {
      Exit exit = new Exit(guard, expression().truth());
      tokens.expect(";");
      if (!guard.equals(Term.FALSE)) {
        exits.add(exit);
      }
    } else if (!tokens.accept(";")) {
      tokens.accept("const");
      String type = tokens.take();
      String name = tokens.take();
      if (tokens.accept("=")) {
        variables.put(name, converted(type, expression()));
      } else if (type.equals("int64_t")) {
        variables.remove(name);
      } else {
        throw new Untranslatable();
      }
      tokens.expect(";");
    }
  }

  private Term expression() {
    Term test = binary(1);
    if (test.text().length() > LONGEST_TERM) {
      throw new Untranslatable();
    }
    if (!tokens.accept("?")) {
      return test;
    }
    Term ifTrue = expression();
    tokens.expect(":");
    return test.choose(ifTrue, expression());
  }

  private Term binary(int level) {
    if (level > Term.OPERATORS.size()) {
      return unary();
    }
    Term left = binary(level + 1);
    while (Term.OPERATORS.get(level - 1).contains(tokens.peek(0))) {
      left = left.apply(tokens.take(), binary(level + 1));
    }
    return left;
  }

  private Term unary() {
    String token = tokens.take();
    if (token.equals("(") && isType(tokens.peek(0)) && tokens.peek(1).equals(")")) {
      String type = tokens.take();
      tokens.take();
      return converted(type, unary());
    }
    return switch (token) {
      case "!" -> unary().not();
      case "-", "~" -> unary().prefixed(token);
      case "(" -> closed(expression());
      case "true" -> Term.TRUE;
      case "false" -> Term.FALSE;
      case "MCOp" -> operandQuery();
      case "STI", "Subtarget" -> subtargetQuery();
      default -> named(token.replaceFirst("^llvm::", ""));
    };
  }

  private Term closed(Term inner) {
    tokens.expect(")");
    return inner;
  }

  private Term argument() {
    tokens.expect("(");
    return closed(expression().number());
  }

  private Term named(String name) {
    Matcher number = NUMBER.matcher(name);
    if (number.matches()) {
      return literal(number);
    }
    return switch (name) {
      case "isInt", "isShiftedInt" -> widthTest("Numbers.isSigned", name.contains("Shifted"));
      case "isUInt", "isShiftedUInt" -> widthTest("Numbers.isUnsigned", name.contains("Shifted"));
      case "isPowerOf2_64", "isPowerOf2_32" -> {
        Term bits = converted(name.endsWith("64") ? "uint64_t" : "uint32_t", argument());
        yield Term.call(Term.Type.SIGNED, "Long.bitCount", bits).apply("==", Term.literal(1));
      }
      case "static_cast" -> {
        tokens.expect("<");
        String type = tokens.take();
        tokens.expect(">");
        yield converted(type, argument());
      }
      default ->
          isType(name)
              ? converted(name, argument())
              : Optional.ofNullable(variables.get(name)).orElseThrow(Untranslatable::new);
    };
  }

  private static Term literal(Matcher number) {
    String digits = number.group(1);
    boolean isHex = digits.length() > 2 && !Character.isDigit(digits.charAt(1));
    long value = Long.parseUnsignedLong(isHex ? digits.substring(2) : digits, isHex ? 16 : 10);
    boolean isUnsigned = !number.group(2).isEmpty();
    // A decimal literal without a U is never unsigned.
    boolean isWide =
        !number.group(3).isEmpty()
            || value >>> 32 != 0
            || (!isHex && !isUnsigned && value >>> 31 != 0);
    if (!isWide) {
      return isUnsigned ? Term.literal(value).as(Term.Type.UNSIGNED_32) : Term.literal(value);
    }
    return new Term(
        digits + "L",
        Term.ATOM,
        isUnsigned || value < 0 ? Term.Type.UNSIGNED_64 : Term.Type.SIGNED);
  }

  private Term widthTest(String method, boolean isShifted) {
    tokens.expect("<");
    Term width = templateArgument();
    Term zeros = isShifted && tokens.accept(",") ? templateArgument() : null;
    tokens.expect(">");
    return zeros == null
        ? Term.call(Term.Type.TRUTH, method, argument(), width)
        : Term.call(Term.Type.TRUTH, method, argument(), width, zeros);
  }

  private Term templateArgument() {
    String digits = tokens.take();
    if (!digits.matches("0|[1-9]\\d?")) {
      throw new Untranslatable();
    }
    return Term.literal(Long.parseLong(digits));
  }

  private static boolean isType(String name) {
    return name.equals("int") || name.equals("unsigned") || INTEGER_TYPE.matcher(name).matches();
  }

  private static Term converted(String type, Term term) {
    if (type.equals("bool") || type.equals("auto")) {
      return type.equals("bool") ? term.truth() : term;
    }
    Matcher parts =
        INTEGER_TYPE.matcher(
            type.equals("int") ? "int32_t" : type.equals("unsigned") ? "uint32_t" : type);
    if (!parts.matches()) {
      throw new Untranslatable();
    }
    int width = Integer.parseInt(parts.group(2));
    boolean isSigned = parts.group(1).isEmpty();
    if (width == Long.SIZE) {
      // Java would compute with a small literal as an int.
      Term wide =
          term.number().type() == Term.Type.NATURAL
              ? new Term(term.text() + "L", Term.ATOM, term.type())
              : term;
      return wide.as(isSigned ? Term.Type.SIGNED : Term.Type.UNSIGNED_64);
    }
    return isSigned
        ? Term.call(Term.Type.SIGNED, "Numbers.signExtend", term.number(), Term.literal(width))
        : Term.call(
            width == Integer.SIZE ? Term.Type.UNSIGNED_32 : Term.Type.SIGNED,
            "Numbers.field",
            term.number(),
            Term.literal(0),
            Term.literal(width));
  }

  private Term operandQuery() {
    tokens.expect(".");
    String method = tokens.take();
    tokens.expect("(");
    return closed(
        switch (method) {
          case "isImm" -> Term.TRUE;
          case "isExpr", "isReg", "isBareSymbolRef" -> Term.FALSE;
          case "getImm" -> value;
          case "evaluateAsConstantImm" -> {
            variables.put(tokens.take(), value);
            yield Term.TRUE;
          }
          default -> throw new Untranslatable();
        });
  }

  private Term subtargetQuery() {
    if (!tokens.accept(".")) {
      tokens.expect("->");
    }
    if (tokens.accept("hasFeature", "(")) {
      return closed(feature(tokens.take()));
    }
    if (tokens.accept("getFeatureBits", "(", ")", "[")) {
      Term test = feature(tokens.take());
      tokens.expect("]");
      return test;
    }
    tokens.accept("getTargetTriple", "(", ")", ".");
    String method = tokens.take();
    tokens.expect("(", ")");
    if (!method.matches("(is|has)[A-Z0-9]\\w*")) {
      throw new Untranslatable();
    }
    List<Definition> setters =
        description.records().derivedFrom("SubtargetFeature").stream()
            .filter(it -> it.getString("FieldName").equals(Identifiers.type(method)))
            .toList();
    if (setters.size() == 1 && setters.get(0).getString("Value").equals("true")) {
      return feature(setters.get(0).name());
    }
    properties.add(method);
    return Term.call(Term.Type.TRUTH, "hooks." + method);
  }

  private Term feature(String qualified) {
    Definition feature =
        description
            .records()
            .find(qualified.substring(qualified.lastIndexOf(':') + 1))
            .filter(it -> it.isSubclassOf("SubtargetFeature"))
            .orElseThrow(Untranslatable::new);
    String constant = description.targetName() + "Feature." + description.names().of(feature);
    return new Term("subtarget.has(" + constant + ")", Term.ATOM, Term.Type.TRUTH);
  }
}
