package dev.jtblgen.sim.internal.ptx;

import dev.jtblgen.sim.internal.machine.Fault;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An instruction while it is decoded. The decoder takes the modifiers and operands that it
 * understands; whatever is left is an error, so nothing can be ignored by accident.
 */
final class Instruction {
  /** An operation on three values. */
  @FunctionalInterface
  interface Ternary {
    long apply(long a, long b, long c);
  }

  private static final Pattern CACHE_HINT =
      Pattern.compile("\\.(c[agsv]|lu|w[bt]|L[12]::(evict_\\w+|no_allocate|\\d+B))");

  private final Token opcode;
  private final List<Token> written;
  private final List<Token> modifiers;
  private final List<Operand> operands;
  private final Slots slots;
  private final Program program;
  private int taken;

  Instruction(
      Token opcode, List<Token> modifiers, List<Operand> operands, Slots slots, Program program) {
    this.opcode = opcode;
    this.written = modifiers;
    this.modifiers = new ArrayList<>(modifiers);
    this.operands = operands;
    this.slots = slots;
    this.program = program;
  }

  String opcode() {
    return opcode.text();
  }

  /** The opcode with all its modifiers. */
  String spelling() {
    return opcode.text() + written.stream().map(Token::text).collect(Collectors.joining());
  }

  Slots slots() {
    return slots;
  }

  Program program() {
    return program;
  }

  /** The index of the instruction's step in the program. */
  int position() {
    return program.steps().size();
  }

  Fault error(String complaint) {
    return opcode.error("'" + spelling() + "' " + complaint);
  }

  /** As {@link #error}, for a form that ptxas may accept. It is reported only if it is reached. */
  Fault unsupported(String complaint) {
    return opcode.unsupported("'" + spelling() + "' " + complaint);
  }

  /** Whether the decoder has not taken every modifier. */
  boolean hasModifiersLeft() {
    return !modifiers.isEmpty();
  }

  boolean flag(String name) {
    return !option(name).isEmpty();
  }

  /** Takes the first modifier that is among these; the result is empty if there is none. */
  String option(String... names) {
    List<String> wanted = Arrays.asList(names);
    String found = take(text -> wanted.contains(text) ? text : null);
    return found == null ? "" : found;
  }

  /** Whether such a modifier is left. It is not taken. */
  boolean has(Predicate<String> wanted) {
    return modifiers.stream().map(Token::text).anyMatch(wanted);
  }

  String choice(String... names) {
    String found = option(names);
    if (found.isEmpty()) {
      throw unsupported("needs one of " + String.join(" ", names));
    }
    return found;
  }

  /** Takes the first modifier to which the function gives a meaning. */
  <T> @Nullable T take(Function<String, @Nullable T> meaning) {
    for (int i = 0; i < modifiers.size(); i++) {
      T found = meaning.apply(modifiers.get(i).text());
      if (found != null) {
        modifiers.remove(i);
        return found;
      }
    }
    return null;
  }

  Space space() {
    Space space = take(Space::named);
    return space == null ? Space.GENERIC : space;
  }

  boolean hasFloatType() {
    return modifiers.stream()
        .map(modifier -> Type.named(modifier.text()))
        .anyMatch(type -> type != null && type.isFloat());
  }

  Type type(Type... allowed) {
    return type(Set.of(allowed));
  }

  /** Takes the next type modifier. */
  Type type(Set<Type> allowed) {
    Type type = take(Type::named);
    if (type == null || !allowed.contains(type)) {
      String names = allowed.stream().sorted().map(Type::toString).collect(Collectors.joining(" "));
      throw unsupported("is not modelled: jsim expects one of the types " + names);
    }
    if (type == Type.F64 && program.target().demotesDoubles()) {
      throw unsupported("is not modelled under map_f64_to_f32");
    }
    return type;
  }

  boolean hasOperand() {
    return taken < operands.size();
  }

  boolean nextIsAddress() {
    return hasOperand() && operands.get(taken) instanceof Operand.Address;
  }

  /** Whether the next operand is a predicate, where a number is allowed too. */
  boolean nextIsPredicate() {
    return hasOperand()
        && slots.symbol(operands.get(taken)) instanceof Symbol.Register register
        && register.type() == Type.PRED;
  }

  int operandsLeft() {
    return operands.size() - taken;
  }

  Operand operand() {
    if (!hasOperand()) {
      finishModifiers();
      throw error("needs more than " + operands.size() + " operands");
    }
    return operands.get(taken++);
  }

  int destination(Type type) {
    return slots.destination(operand(), type);
  }

  int source(Type type) {
    return slots.source(operand(), type);
  }

  /** Takes {@code .v2}, {@code .v4} or {@code .v8}, and returns the number of elements. */
  int vectorLength() {
    String vector = option(".v2", ".v4", ".v8");
    return vector.isEmpty() ? 1 : vector.charAt(2) - '0';
  }

  /** Takes a vector of results; a 128-bit one gives two slots. */
  int[] destinations(Type type, int count) {
    return slotsOf(
        type,
        slots.elements(operand(), count).stream().mapToInt(item -> slots.destination(item, type)));
  }

  /** Takes a vector of values; a 128-bit one gives two slots. */
  int[] sources(Type type, int count) {
    return slotsOf(
        type, slots.elements(operand(), count).stream().mapToInt(item -> slots.source(item, type)));
  }

  private static int[] slotsOf(Type type, IntStream firsts) {
    return firsts.flatMap(first -> IntStream.range(first, first + type.slots())).toArray();
  }

  /**
   * Takes the modifiers that are hints to caches, and says whether a policy is the last operand.
   */
  boolean cacheHints() {
    for (int i = 0; i < 3; i++) {
      take(text -> CACHE_HINT.matcher(text).matches() ? text : null);
    }
    return flag(".L2::cache_hint");
  }

  void skipCachePolicy(boolean isPresent) {
    if (isPresent && hasOperand()) {
      source(Type.B64);
    }
  }

  /** Takes the slots of a vector destination. */
  void requireDistinct(int[] destinations) {
    if (Arrays.stream(destinations).distinct().count() < destinations.length) {
      throw unsupported("writes one register twice, which is undefined");
    }
  }

  Slots.Condition condition() {
    return slots.condition(operand());
  }

  // In the three shapes below, the operation gets values extended by their type's sign. A pair
  // type applies it to each half.

  DecodedInstruction unary(Type result, Type type, LongUnaryOperator operation) {
    int d = destination(result);
    int a = source(type);
    if (type.isPair()) {
      return halves(type, d, a, a, a, (x, y, z) -> operation.applyAsLong(x));
    }
    return (thread, r) -> r[d] = operation.applyAsLong(type.extend(r[a])) & result.mask;
  }

  DecodedInstruction binary(Type type, LongBinaryOperator operation) {
    return binary(type, type, type, operation);
  }

  DecodedInstruction binary(Type result, Type first, Type second, LongBinaryOperator operation) {
    int d = destination(result);
    int a = source(first);
    int b = source(second);
    if (first.isPair()) {
      return halves(first, d, a, b, b, (x, y, z) -> operation.applyAsLong(x, y));
    }
    return (thread, r) ->
        r[d] = operation.applyAsLong(first.extend(r[a]), second.extend(r[b])) & result.mask;
  }

  DecodedInstruction ternary(Type type, Ternary operation) {
    return ternary(type, type, type, type, operation);
  }

  DecodedInstruction ternary(Type result, Type first, Type second, Type third, Ternary operation) {
    int d = destination(result);
    int a = source(first);
    int b = source(second);
    int c = source(third);
    if (first.isPair()) {
      return halves(first, d, a, b, c, operation);
    }
    return (thread, r) ->
        r[d] =
            operation.apply(first.extend(r[a]), second.extend(r[b]), third.extend(r[c]))
                & result.mask;
  }

  private static DecodedInstruction halves(
      Type pair, int d, int a, int b, int c, Ternary operation) {
    Type half = pair.element();
    return (thread, r) -> {
      long result = 0;
      for (int shift = 0; shift < pair.bits; shift += half.bits) {
        long value =
            operation.apply(
                half.extend(r[a] >>> shift),
                half.extend(r[b] >>> shift),
                half.extend(r[c] >>> shift));
        result |= (value & half.mask) << shift;
      }
      r[d] = result;
    };
  }

  /** Refuses whatever the decoder did not take. */
  void finish() {
    finishModifiers();
    if (hasOperand()) {
      throw operand().token().error("'" + spelling() + "' has too many operands");
    }
  }

  private void finishModifiers() {
    if (!modifiers.isEmpty()) {
      Token left = modifiers.get(0);
      throw left.unsupported("jsim does not model '" + left.text() + "' in '" + spelling() + "'");
    }
  }
}
