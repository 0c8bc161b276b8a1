package dev.jtblgen.ir.text;

import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.Definition;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The arguments, blocks and instructions of one function by name, and the forward references to
 * them.
 */
final class LocalScope {
  private record Awaited(Name name, Definition placeholder) {}

  private final Lexer lexer;

  /**
   * The numbered values from 0 on, up to the first gap in the numbering. Compilers leave no gap.
   */
  private final List<Definition> inSequence = new ArrayList<>();

  private final Map<String, Definition> others = new HashMap<>();
  private final Map<String, Awaited> awaited = new LinkedHashMap<>();
  private long nextNumber;

  LocalScope(Lexer lexer) {
    this.lexer = lexer;
  }

  Definition use(Name name, Type type) {
    Definition value = find(name.key(), numberOf(name));
    if (value == null) {
      Awaited earlier = awaited.get(name.key());
      if (earlier == null) {
        value =
            type == Type.LABEL
                ? new BasicBlock("")
                : new Instruction(Opcode.FREEZE, type, List.of());
        awaited.put(name.key(), new Awaited(name, value));
        return value;
      }
      value = earlier.placeholder();
    }
    checkUse(name, value.type(), type);
    return value;
  }

  /** The value of a name, if it has been defined. */
  @Nullable Definition defined(Name name) {
    return find(name.key(), numberOf(name));
  }

  BasicBlock defineBlock(Name name) {
    Awaited earlier = awaited.get(key(name));
    BasicBlock block =
        earlier != null && earlier.placeholder() instanceof BasicBlock known
            ? known
            : new BasicBlock("");
    define(name, block);
    return block;
  }

  void define(Name name, Definition value) {
    String key = key(name);
    long plain = name.text().isEmpty() ? nextNumber : numberOf(name);
    if (find(key, plain) != null) {
      throw lexer.error(name.offset(), "redefinition of '%" + name.text() + "'");
    }
    if (plain == inSequence.size()) {
      inSequence.add(value);
    } else {
      others.put(key, value);
    }
    if (name.numbered()) {
      long number = plain >= 0 || key.length() > 10 ? plain : Long.parseLong(key);
      if (number < nextNumber) {
        throw lexer.error(
            name.offset(), "numbers must rise: expected '%" + nextNumber + "' or above");
      }
      nextNumber = number + 1;
    } else {
      value.setName(name.text());
    }
    value.setPosition(lexer.position(name.offset()));
    Awaited earlier = awaited.isEmpty() ? null : awaited.remove(key);
    if (earlier != null) {
      checkUse(earlier.name(), value.type(), earlier.placeholder().type());
      earlier.placeholder().replaceAllUsesWith(value);
    }
  }

  void checkComplete() {
    if (!awaited.isEmpty()) {
      Awaited first = awaited.values().iterator().next();
      String kind = first.placeholder() instanceof BasicBlock ? "block" : "value";
      throw lexer.error(
          first.name().offset(),
          "use of the undefined " + kind + " '%" + first.name().text() + "'");
    }
  }

  private @Nullable Definition find(String key, long number) {
    return number >= 0 && number < inSequence.size()
        ? inSequence.get((int) number)
        : others.get(key);
  }

  /**
   * The value of a name that has at most nine digits and no leading zero; -1 for any other name.
   */
  private static long numberOf(Name name) {
    String digits = name.text();
    int length = digits.length();
    if (!name.numbered() || length > 9 || (length > 1 && digits.charAt(0) == '0')) {
      return -1;
    }
    int number = 0;
    for (int i = 0; i < length; i++) {
      number = 10 * number + digits.charAt(i) - '0';
    }
    return number;
  }

  private String key(Name name) {
    return name.text().isEmpty() ? Long.toString(nextNumber) : name.key();
  }

  private void checkUse(Name name, Type actual, Type expected) {
    if (!actual.equals(expected)) {
      throw lexer.error(
          name.offset(),
          "'%" + name.text() + "' has type '" + actual + "', but is used as '" + expected + "'");
    }
  }
}
