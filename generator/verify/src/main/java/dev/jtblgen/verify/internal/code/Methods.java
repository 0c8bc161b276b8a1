package dev.jtblgen.verify.internal.code;

import static dev.jtblgen.mc.ValueType.I32;
import static dev.jtblgen.mc.ValueType.I64;
import static dev.jtblgen.mc.select.Condition.SETGE;
import static dev.jtblgen.mc.select.Condition.SETLT;
import static dev.jtblgen.mc.select.Condition.SETULT;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.Condition;
import dev.jtblgen.mc.select.Operation;
import dev.jtblgen.verify.internal.code.JavaValue.Access;
import dev.jtblgen.verify.internal.code.JavaValue.Context;
import dev.jtblgen.verify.internal.code.JavaValue.Name;
import dev.jtblgen.verify.internal.code.JavaValue.Node;
import dev.jtblgen.verify.internal.code.JavaValue.Primitive;
import dev.jtblgen.verify.internal.logic.Expr;
import dev.jtblgen.verify.internal.logic.ExprPool;
import dev.jtblgen.verify.internal.logic.Obligation;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The methods and constants of the JDK and of the runtime that a description's Java may use. */
final class Methods {
  private final JavaTranslator translator;
  private final Obligation obligation;
  private final ExprPool pool;

  Methods(JavaTranslator translator, Obligation obligation) {
    this.translator = translator;
    this.obligation = obligation;
    this.pool = obligation.pool();
  }

  JavaValue field(String owner, String name) {
    if (owner.equals("ValueType")) {
      return new JavaValue.Type(
          name.equals("OTHER") ? ValueType.OTHER : ValueType.named(name.toLowerCase(Locale.ROOT)));
    }
    int width = List.of("Byte", "Short", "Integer", "Long").indexOf(owner);
    int bits = width < 0 ? 0 : Byte.SIZE << width;
    ValueType type = bits == Long.SIZE ? I64 : I32;
    return switch (bits == 0 ? "" : name) {
      case "SIZE" -> integer(bits);
      case "MIN_VALUE" -> new Primitive(pool.constant(type, -1L << (bits - 1)));
      case "MAX_VALUE" -> new Primitive(pool.constant(type, ~(-1L << (bits - 1))));
      default -> new Name(owner + "." + name);
    };
  }

  /** Empty for a method that is not known. {@code text} is the whole call. */
  Optional<JavaValue> call(
      JavaValue receiver, String method, List<JavaValue> arguments, String text) {
    if (receiver instanceof Node node) {
      return Optional.ofNullable(ofNode(node.subject(), method, arguments, text));
    }
    if (receiver instanceof Access access) {
      return Optional.of(
          method.equals("type")
              ? new JavaValue.Type(access.subject().memoryType())
              : new Context(text));
    }
    if (receiver instanceof JavaValue.Type type) {
      return Optional.ofNullable(ofType(type.type(), method, arguments));
    }
    if (!(receiver instanceof Name owner) || arguments.isEmpty()) {
      return Optional.empty();
    }
    List<Expr> numbers = arguments.stream().map(JavaValue::primitive).toList();
    return Optional.ofNullable(ofClass(owner.text(), method, numbers)).map(Primitive::new);
  }

  private @Nullable JavaValue ofNode(
      MatchedNode node, String method, List<JavaValue> arguments, String text) {
    JavaValue argument = arguments.isEmpty() ? new Name("") : arguments.get(0);
    return switch (method) {
      case "type" -> new JavaValue.Type(node.type());
      case "hasType" -> ofType(node.type(), "equals", arguments);
      case "access" -> new Access(node);
      case "value" -> new Primitive(node.number());
      case "operandCount" -> node.operation().isPresent() ? integer(node.operands().size()) : null;
      case "operand" -> {
        int index = known(argument.primitive());
        yield index >= 0 && index < node.operands().size()
            ? new Node(node.operands().get(index))
            : null;
      }
      case "operation" -> node.operation().<JavaValue>map(Name::of).orElse(new Context(text));
      case "is" ->
          Name.isOperation(argument)
              ? node.operation()
                  .map(it -> truth(argument.equals(Name.of(it))))
                  .orElse(new Context(text))
              : null;
      case "isConstant" ->
          node.operation().equals(Optional.of(Operation.CONSTANT))
              ? new Primitive(
                  node.requireValue()
                      .lane(0)
                      .isEqualTo(argument.primitive().signed(node.type().element().bits())))
              : null;
      // These decide whether a rule applies, but do not affect the value.
      case "hasOneUse", "canFoldInto" -> new Context(text);
      case "synchronization", "isRegister", "isWrittenTo" -> new Context(text);
      default -> null;
    };
  }

  private @Nullable JavaValue ofType(ValueType type, String method, List<JavaValue> arguments) {
    return switch (method) {
      case "bits" -> integer(type.bits());
      case "bytes" -> integer(type.bytes());
      case "lanes" -> integer(type.lanes());
      case "isInteger" -> truth(type.isInteger());
      case "isFloat" -> truth(type.isFloat());
      case "isVector" -> truth(type.isVector());
      case "element" -> new JavaValue.Type(type.element());
      case "equals", "isOneOf" ->
          arguments.stream().allMatch(JavaValue.Type.class::isInstance)
              ? truth(arguments.contains(new JavaValue.Type(type)))
              : null;
      default -> null;
    };
  }

  private @Nullable Expr ofClass(String owner, String method, List<Expr> arguments) {
    return switch (owner) {
      case "Integer" -> ofBox(Integer.SIZE, method, arguments);
      case "Long" -> ofBox(Long.SIZE, method, arguments);
      case "Math" -> ofMath(method, arguments);
      case "Numbers" -> ofNumbers(method, arguments.get(0).signed(Long.SIZE), arguments);
      default ->
          owner.contains("Ranges.") && method.equals("contains")
              ? translator
                  .range(owner.substring(owner.lastIndexOf('.') + 1))
                  .map(it -> translator.takes(it, arguments.get(0).signed(Long.SIZE), obligation))
                  .orElse(null)
              : null;
    };
  }

  private static @Nullable Expr ofBox(int width, String method, List<Expr> arguments) {
    Expr a = arguments.get(0).signed(width);
    Expr b = arguments.get(arguments.size() - 1).signed(width);
    return switch (method) {
      case "bitCount" -> a.apply(Operation.CTPOP).signed(Integer.SIZE);
      case "numberOfLeadingZeros" -> a.apply(Operation.CTLZ).signed(Integer.SIZE);
      case "numberOfTrailingZeros" -> a.apply(Operation.CTTZ).signed(Integer.SIZE);
      case "reverse" -> a.apply(Operation.BITREVERSE);
      case "reverseBytes" -> a.apply(Operation.BSWAP);
      case "rotateLeft" -> a.apply(Operation.ROTL, b);
      case "rotateRight" -> a.apply(Operation.ROTR, b);
      case "lowestOneBit" -> a.and(a.negated());
      case "highestOneBit" -> a.powerOfTwo(width - 1).apply(Operation.SRL, a.apply(Operation.CTLZ));
      case "divideUnsigned" -> a.apply(Operation.UDIV, b);
      case "remainderUnsigned" -> a.apply(Operation.UREM, b);
      case "toUnsignedLong" -> a.unsigned(Long.SIZE);
      case "compare" -> order(SETLT, a, b);
      case "compareUnsigned" -> order(SETULT, a, b);
      case "signum" -> order(SETLT, a, a.like(0));
      case "min", "max" -> ofMath(method, List.of(a, b));
      default -> null;
    };
  }

  private static Expr order(Condition less, Expr a, Expr b) {
    return b.compare(less, a)
        .unsigned(Integer.SIZE)
        .apply(Operation.SUB, a.compare(less, b).unsigned(Integer.SIZE));
  }

  private static @Nullable Expr ofMath(String method, List<Expr> arguments) {
    int width = arguments.stream().mapToInt(Expr::width).max().orElseThrow();
    Expr a = arguments.get(0).signed(width);
    Expr b = arguments.get(arguments.size() - 1).signed(width);
    return switch (method) {
      case "abs" -> a.apply(Operation.ABS);
      case "min" -> a.apply(Operation.SMIN, b);
      case "max" -> a.apply(Operation.SMAX, b);
      case "floorMod" -> floorMod(a, b).signed(arguments.get(arguments.size() - 1).width());
      default -> null;
    };
  }

  private static Expr floorMod(Expr a, Expr b) {
    Expr rest = a.apply(Operation.SREM, b);
    return rest.isNotZero().and(rest.xor(b).sign()).select(rest.apply(Operation.ADD, b), rest);
  }

  /** The methods of the runtime's {@code Numbers}, which the Java of formulas calls. */
  private static @Nullable Expr ofNumbers(String method, Expr value, List<Expr> arguments) {
    int count = known(arguments.get(arguments.size() - 1));
    boolean hasCount = arguments.size() > 1 && count >= 1 && count <= Long.SIZE;
    Expr second = arguments.get(Math.min(1, arguments.size() - 1)).signed(Long.SIZE);
    return switch (method) {
      case "countOnes" -> value.apply(Operation.CTPOP);
      case "countTrailingZeros" -> value.apply(Operation.CTTZ);
      case "pick" -> {
        Expr choice = value.like(0);
        for (int at = 1; at < arguments.size(); at++) {
          choice = value.isEqualTo(at - 1L).select(arguments.get(at).signed(Long.SIZE), choice);
        }
        yield choice;
      }
      default -> hasCount ? ofLowBits(method, value, second, count, arguments.size()) : null;
    };
  }

  private static @Nullable Expr ofLowBits(
      String method, Expr value, Expr second, int count, int arity) {
    Expr low = value.unsigned(count);
    return switch (method + "/" + arity) {
      case "signExtend/2" -> low.signed(Long.SIZE);
      case "isSigned/2" -> low.signed(Long.SIZE).isEqualTo(value);
      case "isUnsigned/2" -> low.unsigned(Long.SIZE).isEqualTo(value);
      case "reverse/2" -> low.apply(Operation.BITREVERSE).unsigned(Long.SIZE);
      case "field/3" ->
          Operators.shift(Operation.SRL, value, second).unsigned(count).unsigned(Long.SIZE);
      case "rotateRight/3" ->
          low.apply(Operation.ROTR, floorMod(second, second.like(count)).unsigned(count))
              .unsigned(Long.SIZE);
      default -> null;
    };
  }

  /** A small constant, or else -1. */
  private static int known(Expr number) {
    Expr isSmall =
        number.compare(SETGE, number.like(0)).and(number.compare(SETLT, number.like(1024)));
    return isSmall.isTrue() ? number.constant().map(it -> it.bits().intValue()).orElse(-1) : -1;
  }

  private JavaValue integer(int value) {
    return new Primitive(pool.constant(I32, value));
  }

  private JavaValue truth(boolean value) {
    return new Primitive(pool.truth(value));
  }
}
