package dev.jtblgen.ir;

import dev.jtblgen.ir.internal.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The type of a value. Types are immutable, are compared with {@code equals}, and print as they are
 * written in IR.
 */
public sealed interface Type {
  // The records spell out equals and hashCode: the generated ones are linked through method
  // handles, which costs a short-lived compiler tens of milliseconds.

  Special VOID = Special.VOID;
  Special LABEL = Special.LABEL;
  Special METADATA = Special.METADATA;
  Special TOKEN = Special.TOKEN;
  Int I1 = new Int(1);
  Int I8 = new Int(8);
  Int I16 = new Int(16);
  Int I32 = new Int(32);
  Int I64 = new Int(64);
  Floating HALF = Floating.HALF;
  Floating BFLOAT = Floating.BFLOAT;
  Floating FLOAT = Floating.FLOAT;
  Floating DOUBLE = Floating.DOUBLE;
  Pointer PTR = new Pointer(0);

  /** The element type of a vector; any other type is its own scalar. */
  Type scalar();

  /** Types that have no size. */
  enum Special implements Type {
    VOID,
    LABEL,
    METADATA,
    TOKEN;

    @Override
    public Type scalar() {
      return this;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** An integer of any width; operations, not types, are signed or unsigned. */
  record Int(int bits) implements Type {
    /** The widest integer that IR allows. */
    public static final int MAX_BITS = 1 << 23;

    public Int {
      if (bits < 1 || bits > MAX_BITS) {
        throw new IllegalArgumentException("an integer cannot have " + bits + " bits");
      }
    }

    @Override
    public Type scalar() {
      return this;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Int that && bits == that.bits;
    }

    @Override
    public int hashCode() {
      return bits;
    }

    @Override
    public String toString() {
      return "i" + bits;
    }
  }

  /** The floating-point formats. */
  enum Floating implements Type {
    HALF(16, 10),
    BFLOAT(16, 7),
    FLOAT(32, 23),
    DOUBLE(64, 52),
    X86_FP80(80, 64),
    FP128(128, 112),
    PPC_FP128(128, 105);

    private final int bits;
    private final int fractionBits;

    Floating(int bits, int fractionBits) {
      this.bits = bits;
      this.fractionBits = fractionBits;
    }

    public int bits() {
      return bits;
    }

    /** The stored bits of the significand. */
    public int fractionBits() {
      return fractionBits;
    }

    @Override
    public Type scalar() {
      return this;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** An opaque pointer. The module's triple says what the number of its address space means. */
  record Pointer(int addressSpace) implements Type {
    @Override
    public Type scalar() {
      return this;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Pointer that && addressSpace == that.addressSpace;
    }

    @Override
    public int hashCode() {
      return ~addressSpace;
    }

    @Override
    public String toString() {
      return addressSpace == 0 ? "ptr" : "ptr addrspace(" + addressSpace + ")";
    }
  }

  /** A vector of a fixed number of integers, floats or pointers. */
  record Vector(int length, Type element) implements Type {
    @Override
    public Type scalar() {
      return element;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Vector that && length == that.length && element.equals(that.element);
    }

    @Override
    public int hashCode() {
      return 31 * element.hashCode() + length;
    }

    @Override
    public String toString() {
      return "<" + length + " x " + element + ">";
    }
  }

  /** An array. */
  record Array(long length, Type element) implements Type {
    @Override
    public Type scalar() {
      return this;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Array that && length == that.length && element.equals(that.element);
    }

    @Override
    public int hashCode() {
      return 37 * element.hashCode() + Long.hashCode(length);
    }

    @Override
    public String toString() {
      return "[" + length + " x " + element + "]";
    }
  }

  /** A struct. A literal one has the empty name. */
  record Struct(String name, List<Type> fields, boolean packed) implements Type {
    public Struct {
      fields = List.copyOf(fields);
    }

    /** A literal struct with natural padding. */
    public static Struct of(Type... fields) {
      return new Struct("", List.of(fields), false);
    }

    /** The fields in their braces, whether or not the struct has a name. */
    private String body() {
      String text = fields.isEmpty() ? "{}" : "{ " + Syntax.join(fields) + " }";
      return packed ? "<" + text + ">" : text;
    }

    @Override
    public Type scalar() {
      return this;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return this == other
          || (other instanceof Struct that
              && name.equals(that.name)
              && packed == that.packed
              && fields.equals(that.fields));
    }

    @Override
    public int hashCode() {
      return name.isEmpty() ? fields.hashCode() : name.hashCode();
    }

    @Override
    public String toString() {
      return name.isEmpty() ? body() : "%" + Syntax.name(name);
    }
  }

  /** A named struct whose fields are not known. */
  record Opaque(String name) implements Type {
    @Override
    public Type scalar() {
      return this;
    }

    @Override
    public String toString() {
      return "%" + Syntax.name(name);
    }
  }

  /** The signature of a function. */
  record Function(Type result, List<Type> parameters, boolean variadic) implements Type {
    public Function {
      parameters = List.copyOf(parameters);
    }

    /** A signature with a fixed number of parameters. */
    public static Function of(Type result, Type... parameters) {
      return new Function(result, List.of(parameters), false);
    }

    @Override
    public Type scalar() {
      return this;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Function that
          && variadic == that.variadic
          && result.equals(that.result)
          && parameters.equals(that.parameters);
    }

    @Override
    public int hashCode() {
      return 41 * result.hashCode() + parameters.hashCode();
    }

    @Override
    public String toString() {
      String rest = !variadic ? "" : parameters.isEmpty() ? "..." : ", ...";
      return result + " (" + Syntax.join(parameters) + rest + ")";
    }
  }

  /** A target extension type, such as {@code target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0)}. */
  record Target(String name, List<Type> types, List<Integer> integers) implements Type {
    public Target {
      types = List.copyOf(types);
      integers = List.copyOf(integers);
    }

    @Override
    public Type scalar() {
      return this;
    }

    @Override
    public String toString() {
      List<Object> parts = new ArrayList<>(List.of(Syntax.quote(name)));
      parts.addAll(types);
      parts.addAll(integers);
      return "target(" + Syntax.join(parts) + ")";
    }
  }
}
