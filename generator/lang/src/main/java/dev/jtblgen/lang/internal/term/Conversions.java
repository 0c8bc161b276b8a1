package dev.jtblgen.lang.internal.term;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.lang.internal.base.Operator;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Converts terms between types. */
public final class Conversions {
  private Conversions() {}

  /** The number that a bit, bits or int stands for, if it is known. */
  public static @Nullable IntTerm toInt(Term term) {
    if (term instanceof IntTerm number) {
      return number;
    } else if (term instanceof BitTerm bit) {
      return IntTerm.of(bit.isSet);
    }
    return term instanceof BitsTerm bits ? bits.toInt() : null;
  }

  /** Converts at once, or returns null if that is impossible or must wait for a value. */
  public static @Nullable Term convert(Term term, Type type) {
    if (term instanceof UnsetTerm) {
      return term;
    } else if (term instanceof BitsTerm bits) {
      return switch (type.kind) {
        case BITS -> bits.width == type.width ? bits : null;
        case BIT -> bits.width == 1 ? bits.bit(0) : null;
        case INT -> bits.toInt();
        default -> null;
      };
    } else if (term instanceof IntTerm number) {
      return switch (type.kind) {
        case INT -> number;
        case BIT -> number.value == 0 || number.value == 1 ? BitTerm.of(number.value == 1) : null;
        case BITS -> fits(number.value, type.width) ? BitsTerm.of(number.value, type.width) : null;
        default -> null;
      };
    } else if (term instanceof ListTerm list) {
      return list.type().equals(type) ? list : type.isList() ? convertElements(list, type) : null;
    } else if (term.type().isA(type)) {
      return term;
    } else if (type.isNumber() && chosenBits(term) != null) {
      return resize(requireNonNull(chosenBits(term)), type);
    } else if (term.type().kind == Type.Kind.BIT && type.isBits() && type.width == 1) {
      return BitsTerm.of(new Term[] {term});
    }
    return term instanceof BitTerm && type.kind == Type.Kind.INT ? toInt(term) : null;
  }

  /** The bits of a {@code !cond} of type int whose chosen value is bits that are not all known. */
  private static @Nullable Term chosenBits(Term term) {
    if (term instanceof Operation operation
        && operation.operator() == Operator.COND
        && operation.type().kind == Type.Kind.INT
        && operation.parts[0] instanceof IntTerm test
        && test.value != 0) {
      Term value = operation.parts[1];
      return value.type().kind == Type.Kind.INT ? null : value;
    }
    return null;
  }

  /** Adds or drops leading zeros, as a conversion through an int would. Null if more is needed. */
  private static @Nullable Term resize(Term value, Type type) {
    for (int i = widthOf(type); i < widthOf(value.type()); i++) {
      if (!(bitOf(value, i) instanceof BitTerm bit) || bit.isSet) {
        return null;
      }
    }
    Term[] bits = new Term[widthOf(type)];
    Arrays.setAll(bits, i -> bitOrZero(value, i));
    return type.isBits() ? BitsTerm.of(bits) : bits[0];
  }

  private static Term bitOrZero(Term bits, int index) {
    return index < widthOf(bits.type()) ? bitOf(bits, index) : BitTerm.of(false);
  }

  private static int widthOf(Type type) {
    return type.isBits() ? type.width : 1;
  }

  /** Whether the number fits as unsigned or as signed. */
  private static boolean fits(long number, int width) {
    return width >= Long.SIZE || number >> width == 0 || (width > 0 && number >> (width - 1) == -1);
  }

  private static @Nullable Term convertElements(ListTerm list, Type type) {
    Term[] elements = new Term[list.parts.length];
    boolean isChanged = false;
    for (int i = 0; i < elements.length; i++) {
      Term element = convert(list.parts[i], type.element());
      if (element == null) {
        return null;
      }
      elements[i] = element;
      isChanged |= element != list.parts[i];
    }
    return isChanged ? new ListTerm(type, elements) : list;
  }

  /** Converts now or leaves a cast for later. Returns null if the types rule it out. */
  public static @Nullable Term coerce(Term term, Type type, long at) {
    if (term instanceof ListTerm && term.type().isA(type)) {
      return term;
    }
    Term converted = convert(term, type);
    if (converted != null || !term.type().convertsTo(type)) {
      return converted;
    }
    return new Operation(new Operation.Head(Operator.CAST, type, at), new Term[] {term});
  }

  /** As {@link #coerce}, but a {@code bits} value is spelt out bit by bit, as a field holds it. */
  public static @Nullable Term store(Term term, Type type, long at) {
    Term coerced = coerce(term, type, at);
    if (coerced == null || !type.isBits() || coerced instanceof BitsTerm) {
      return coerced;
    } else if (coerced instanceof UnsetTerm) {
      return BitsTerm.unset(type.width);
    }
    Term[] bits = new Term[type.width];
    for (int i = 0; i < bits.length; i++) {
      bits[i] = bitOf(coerced, i);
    }
    return BitsTerm.of(bits);
  }

  /** What a field of this type holds before it is given a value. */
  public static Term unset(Type type) {
    return type.isBits() ? BitsTerm.unset(type.width) : UnsetTerm.INSTANCE;
  }

  /** One bit of a term. For {@code bits}, the index must be in range. */
  public static Term bitOf(Term term, int index) {
    if (term instanceof BitsTerm bits) {
      return bits.bit(index);
    } else if (term instanceof IntTerm number) {
      return BitTerm.of(index < Long.SIZE && (number.value >>> index & 1) != 0);
    }
    Term chosen = chosenBits(term);
    if (chosen != null) {
      return bitOrZero(chosen, index);
    }
    boolean isOwnBit = term.type().kind == Type.Kind.BIT && !isAlwaysIndexed(term);
    return term instanceof UnsetTerm || isOwnBit ? term : new BitOf(term, index);
  }

  /** llvm-tblgen prints a bit of these as {@code x{0}}, even if they are one bit. */
  static boolean isAlwaysIndexed(Term term) {
    return term instanceof Operation operation
        && (operation.operator() == Operator.COND || operation.operator() == Operator.FOLDL);
  }

  /** Whether a value is or holds {@code ?}; what is in a dag does not count. */
  public static boolean isIncomplete(Term term) {
    if (term instanceof BitsTerm bits) {
      return Arrays.asList(bits.toArray()).contains(UnsetTerm.INSTANCE);
    } else if (term instanceof ListTerm list) {
      for (Term element : list.parts) {
        if (isIncomplete(element)) {
          return true;
        }
      }
    }
    return term instanceof UnsetTerm;
  }
}
