package dev.jtblgen.codegen.spi;

import dev.jtblgen.ir.Attributes;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.Parameter;
import dev.jtblgen.ir.Position;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Types;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.call.Argument;
import dev.jtblgen.mc.call.Argument.Attribute;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * A module's types as a target sees them. Vectors and aggregates are taken apart into scalars.
 *
 * @param data the module's layout, with the target's width of pointers
 * @param hasOpenClBuiltins whether OpenCL's names stand for functions that the compiler supplies
 */
public record ModuleLayout(
    DataLayout data, AddressSpaces spaces, ValueType pointer, boolean hasOpenClBuiltins) {
  /** Wider integers are refused, since their code grows faster than their width. */
  private static final int WIDEST_INTEGER = 1024;

  private static final int MOST_PARTS = 1 << 16;

  private static final Map<String, Attribute> PASSING =
      Map.of(
          "byval",
          Attribute.BY_VALUE,
          "inreg",
          Attribute.IN_REGISTER,
          "signext",
          Attribute.SIGN_EXTEND,
          "sret",
          Attribute.STRUCT_RETURN,
          "zeroext",
          Attribute.ZERO_EXTEND);

  /** A scalar within a value, and where it lies in memory. */
  public record Part(ValueType type, long offset) {}

  /** The machine type of an integer, a floating-point number or a pointer. */
  public ValueType scalar(Type type, Position place) {
    if (type instanceof Type.Int integer && integer.bits() <= WIDEST_INTEGER) {
      return ValueType.integer(integer.bits());
    }
    if (type instanceof Type.Pointer address) {
      return address.addressSpace() == 0 ? pointer : ValueType.integer((int) data.sizeInBits(type));
    }
    if (type instanceof Type.Target opaque && opaque.name().equals("spirv.Event")) {
      return pointer;
    }
    if (type == Type.FLOAT || type == Type.DOUBLE) {
      return type == Type.FLOAT ? ValueType.F32 : ValueType.F64;
    }
    if (type == Type.HALF || type == Type.BFLOAT) {
      return type == Type.HALF ? ValueType.F16 : ValueType.named("bf16");
    }
    // Only a GPU has several address spaces, and no GPU has a type for fp128.
    if (type == Type.Floating.FP128 && spaces.isFlat()) {
      return ValueType.named("f128");
    }
    throw new IrException(place, "values of the type " + type + " are not supported");
  }

  /** The types of a value's scalars, in order. */
  public List<ValueType> scalars(Type type, Position place) {
    if (isScalar(type)) {
      return type == Type.VOID ? List.of() : List.of(scalar(type, place));
    }
    List<Part> parts = new ArrayList<>();
    collect(type, 0, false, parts, place);
    return parts.stream().map(Part::type).toList();
  }

  /** The scalars of a value with their offsets. The lanes of a vector of bits have no offsets. */
  public List<Part> parts(Type type, Position place) {
    if (type != Type.VOID && isScalar(type)) {
      return List.of(new Part(scalar(type, place), 0));
    }
    List<Part> parts = new ArrayList<>();
    collect(type, 0, true, parts, place);
    return parts;
  }

  /** Whether a vector's lanes do not each start at a byte. */
  public static boolean isBitVector(Type type) {
    return type instanceof Type.Vector vector
        && vector.element() instanceof Type.Int lane
        && lane.bits() % Byte.SIZE != 0;
  }

  private static boolean isScalar(Type type) {
    return !(type instanceof Type.Vector || Types.isAggregate(type));
  }

  private void collect(Type type, long offset, boolean inMemory, List<Part> parts, Position place) {
    if (!isScalar(type)) {
      long count = Types.memberCount(type);
      if (count + parts.size() > MOST_PARTS || (inMemory && isBitVector(type))) {
        throw new IrException(place, "a value that holds " + type + " is not supported here");
      }
      for (long index = 0; index < count; index++) {
        collect(Types.member(type, index), offset + offset(type, index), inMemory, parts, place);
      }
    } else if (type != Type.VOID) {
      parts.add(new Part(scalar(type, place), offset));
    }
  }

  /** Where a field, element or lane starts. Lanes have no padding between them. */
  long offset(Type whole, long index) {
    return whole instanceof Type.Vector vector
        ? index * data.sizeInBits(vector.element()) / Byte.SIZE
        : data.offset(whole, index);
  }

  /** The size of a variable. */
  public long sizeOf(GlobalVariable variable) {
    return data.isSized(variable.valueType()) ? data.allocationSize(variable.valueType()) : 0;
  }

  /** The alignment of a variable: as stated, or else the preferred one. */
  public long alignmentOf(GlobalVariable variable) {
    return data.alignment(variable);
  }

  /** What a parameter holds in memory: for one passed by value, what it points to. */
  public static Type passedType(Parameter parameter) {
    return Objects.requireNonNullElse(parameter.attributes().type("byval"), parameter.type());
  }

  /** A parameter or result as a calling convention sees it. */
  public Argument describe(Type type, Attributes attributes, Position place) {
    Type pointee = attributes.type("byval");
    Type passed = pointee == null ? type : pointee;

    Set<Attribute> flags = EnumSet.noneOf(Attribute.class);
    for (Attributes.Attribute each : attributes.all()) {
      Attribute flag = PASSING.get(each.name());
      if (flag != null) {
        flags.add(flag);
      }
    }
    ValueType machineType =
        isScalar(passed) && pointee == null ? scalar(passed, place) : ValueType.OTHER;
    if (!data.isSized(passed)) {
      throw new IrException(place, "values of the type " + passed + " are not supported");
    }
    return new Argument(
        machineType,
        data.allocationSize(passed),
        Math.max(data.alignment(passed), pointee == null ? 1 : attributes.alignment()),
        flags);
  }
}
