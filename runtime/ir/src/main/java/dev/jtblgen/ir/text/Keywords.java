package dev.jtblgen.ir.text;

import dev.jtblgen.ir.AtomicOperation;
import dev.jtblgen.ir.Atomicity;
import dev.jtblgen.ir.Flag;
import dev.jtblgen.ir.Linkage;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Predicate;
import dev.jtblgen.ir.internal.Syntax;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The words of IR that stand for the constants of an enum. */
final class Keywords {
  static final Map<String, Opcode> OPCODES = of(Opcode.values());
  static final Map<String, Flag> FLAGS = of(Flag.values());
  static final Map<String, Linkage> LINKAGES = of(Linkage.values());
  static final Map<String, AtomicOperation> ATOMIC_OPERATIONS = of(AtomicOperation.values());
  static final Map<String, Atomicity.Ordering> ORDERINGS = of(Atomicity.Ordering.values());
  private static final Map<String, Predicate> PREDICATES = of(Predicate.values());

  private Keywords() {}

  private static <T extends Enum<T>> Map<String, T> of(T[] constants) {
    Map<String, T> words = new HashMap<>();
    for (T constant : constants) {
      words.put(Syntax.keyword(constant), constant);
    }
    return Collections.unmodifiableMap(words);
  }

  /** Takes the current token if it is one of the words. */
  static <T> @Nullable T accept(Lexer lexer, Map<String, T> words) {
    T found = lexer.is(Lexer.Kind.WORD) ? words.get(lexer.text()) : null;
    if (found != null) {
      lexer.advance();
    }
    return found;
  }

  static <T> T expect(Lexer lexer, Map<String, T> words, String description) {
    T found = accept(lexer, words);
    if (found == null) {
      throw lexer.expected(description);
    }
    return found;
  }

  /** Takes the predicate of an icmp or an fcmp. */
  static Predicate predicate(Lexer lexer, Opcode opcode) {
    boolean floating = opcode == Opcode.FCMP;
    Predicate predicate = PREDICATES.get(floating ? "fcmp_" + lexer.text() : lexer.text());
    if (predicate == null || predicate.isFloating() != floating || !lexer.is(Lexer.Kind.WORD)) {
      throw lexer.expected("a predicate of " + opcode.keyword());
    }
    lexer.advance();
    return predicate;
  }

  /** Takes any flags; the verifier decides whether they suit the instruction. */
  static Set<Flag> flags(Lexer lexer) {
    if (!lexer.is("fast") && !(lexer.is(Lexer.Kind.WORD) && FLAGS.containsKey(lexer.text()))) {
      return Set.of();
    }
    Set<Flag> flags = EnumSet.noneOf(Flag.class);
    while (true) {
      Flag flag = accept(lexer, FLAGS);
      if (flag != null) {
        flags.add(flag);
      } else if (lexer.accept("fast")) {
        for (Flag each : Flag.values()) {
          if (each.isFastMath()) {
            flags.add(each);
          }
        }
      } else {
        return flags;
      }
    }
  }
}
