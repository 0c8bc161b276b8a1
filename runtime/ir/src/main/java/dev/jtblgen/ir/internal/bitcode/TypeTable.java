package dev.jtblgen.ir.internal.bitcode;

import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Types;
import dev.jtblgen.ir.internal.Limits;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The types by number. Each is built when it is first used, and a typed pointer becomes opaque. */
final class TypeTable {
  private static final int COUNT = 1;
  private static final int VOID = 2;
  private static final int FLOAT = 3;
  private static final int DOUBLE = 4;
  private static final int LABEL = 5;
  private static final int OPAQUE = 6;
  private static final int INTEGER = 7;
  private static final int TYPED_POINTER = 8;
  private static final int HALF = 10;
  private static final int ARRAY = 11;
  private static final int VECTOR = 12;
  private static final int X86_FP80 = 13;
  private static final int FP128 = 14;
  private static final int PPC_FP128 = 15;
  private static final int METADATA = 16;
  private static final int X86_MMX = 17;
  private static final int LITERAL_STRUCT = 18;
  private static final int NAME = 19;
  private static final int NAMED_STRUCT = 20;
  private static final int FUNCTION = 21;
  private static final int TOKEN = 22;
  private static final int BFLOAT = 23;
  private static final int X86_AMX = 24;
  private static final int POINTER = 25;
  private static final int TARGET = 26;

  /** Bounds the time to hash or print a type, which visits all its parts down to named structs. */
  private static final long MOST_PARTS = 1 << 20;

  private static final class Slot {
    final Entry entry;
    final String name;
    @Nullable Type type;
    @Nullable MalformedBitcode fault;
    boolean isStarted;
    int height = 1;
    long parts = 1;
    double bytes;

    Slot(Entry entry, String name) {
      this.entry = entry;
      this.name = name;
    }
  }

  private final List<Slot> slots = new ArrayList<>();

  void read(Block block) {
    Set<String> taken = new HashSet<>();
    int unnamed = 0;
    String name = "";
    while (block.advance()) {
      Entry entry = block.entry();
      if (entry.code() == NAME) {
        name = entry.restAsText();
      } else if (entry.code() != COUNT) {
        if (entry.code() == NAMED_STRUCT || entry.code() == OPAQUE) {
          while (name.isEmpty() || !taken.add(name)) {
            name = Integer.toString(unnamed++);
          }
        }
        slots.add(new Slot(entry, name));
        name = "";
      }
    }
  }

  Type get(long id) {
    return resolve(Entry.element(slots, id, "type"), 1);
  }

  /** The type of a value: anything but void and a signature. */
  Type ofValue(long id) {
    return checkValue(get(id));
  }

  private static Type checkValue(Type type) {
    if (type == Type.VOID || type instanceof Type.Function) {
      throw MalformedBitcode.damaged("a value cannot have the type '" + type + "'");
    }
    return type;
  }

  Type.Function signature(long id) {
    if (get(id) instanceof Type.Function signature) {
      return signature;
    }
    throw MalformedBitcode.damaged("'" + get(id) + "' stands where the type of a function must");
  }

  /** What a fixed parameter of a signature points to, in a file that has typed pointers. */
  Type pointee(long signature, int parameter) {
    long id = Entry.element(slots, signature, "type").entry.get(2 + parameter);
    Entry pointer = Entry.element(slots, id, "type").entry;
    if (pointer.code() != TYPED_POINTER) {
      throw MalformedBitcode.damaged("an attribute lacks its type");
    }
    return ofValue(pointer.get(0));
  }

  private Type resolve(Slot slot, int depth) {
    if (slot.type != null) {
      return slot.type;
    }
    if (slot.fault != null) {
      throw slot.fault;
    }
    ExpansionBudget.checkNesting(depth);
    if (slot.isStarted) {
      throw MalformedBitcode.damaged("a type contains itself");
    }
    slot.isStarted = true;
    try {
      Type type = build(slot, depth);
      ExpansionBudget.checkNesting(slot.height);
      slot.bytes =
          Types.isAggregate(type) ? slot.bytes : Math.max(1, Types.primitiveBits(type) / 8.0);
      if (slot.bytes > Limits.BYTES || slot.parts > MOST_PARTS) {
        throw MalformedBitcode.refused("this makes a type that is too large");
      }
      slot.parts = slot.entry.code() == NAMED_STRUCT ? 1 : slot.parts;
      slot.type = type;
      return type;
    } catch (MalformedBitcode fault) {
      // A library is still used after an error, and must then report the same error again.
      slot.fault = fault;
      throw fault;
    }
  }

  private Type build(Slot slot, int depth) {
    Entry entry = slot.entry;
    return switch (entry.code()) {
      case VOID -> Type.VOID;
      case LABEL -> Type.LABEL;
      case METADATA -> Type.METADATA;
      case TOKEN -> Type.TOKEN;
      case HALF -> Type.HALF;
      case BFLOAT -> Type.BFLOAT;
      case FLOAT -> Type.FLOAT;
      case DOUBLE -> Type.DOUBLE;
      case X86_FP80 -> Type.Floating.X86_FP80;
      case FP128 -> Type.Floating.FP128;
      case PPC_FP128 -> Type.Floating.PPC_FP128;
      case INTEGER -> integer(entry.next());
      case TYPED_POINTER -> {
        entry.next();
        yield new Type.Pointer(nextAddressSpace(entry));
      }
      case POINTER -> new Type.Pointer(nextAddressSpace(entry));
      case OPAQUE -> new Type.Opaque(slot.name);
      case ARRAY -> {
        long length = entry.next(Long.MAX_VALUE, "the length of an array");
        Type array = new Type.Array(length, member(slot, depth));
        slot.bytes *= (double) length;
        yield array;
      }
      case VECTOR -> vector(slot, depth);
      case LITERAL_STRUCT -> struct("", slot, depth);
      case NAMED_STRUCT -> struct(slot.name, slot, depth);
      case FUNCTION -> function(slot, depth);
      case TARGET -> target(slot, depth);
      case X86_MMX -> throw MalformedBitcode.refused("the type 'x86_mmx' is not supported");
      case X86_AMX -> throw MalformedBitcode.refused("the type 'x86_amx' is not supported");
      default -> throw MalformedBitcode.unknown("type record", entry.code());
    };
  }

  static int nextAddressSpace(Entry entry) {
    return (int) entry.next(Limits.ADDRESS_SPACE, "an address space");
  }

  static Type.Int integer(long bits) {
    if (bits < 1 || bits > Type.Int.MAX_BITS) {
      throw MalformedBitcode.damaged(
          "an integer must have between 1 and " + Type.Int.MAX_BITS + " bits");
    }
    return new Type.Int((int) bits);
  }

  /**
   * Reads the next type that {@code whole} is made of, and adds its size and height to the whole's.
   */
  private Type part(Slot whole, int depth) {
    Slot part = Entry.element(slots, whole.entry.next(), "type");
    Type type = resolve(part, depth + 1);
    whole.height = Math.max(whole.height, part.height + 1);
    whole.parts += part.parts;
    whole.bytes += part.bytes;
    return type;
  }

  private Type member(Slot whole, int depth) {
    Type type = part(whole, depth);
    if (type instanceof Type.Special || type instanceof Type.Function) {
      throw MalformedBitcode.damaged("a struct or an array cannot hold '" + type + "'");
    }
    return type;
  }

  private Type vector(Slot slot, int depth) {
    long length = slot.entry.next();
    Type element = part(slot, depth);
    if (slot.entry.nextOrZero() != 0) {
      throw MalformedBitcode.refused("scalable vectors are not supported");
    }
    if (length < 1 || length > Limits.LANES) {
      throw MalformedBitcode.refused(
          "the length of a vector must be between 1 and " + Limits.LANES);
    }
    if (!(element instanceof Type.Int
        || element instanceof Type.Floating
        || element instanceof Type.Pointer)) {
      throw MalformedBitcode.refused("a vector cannot hold '" + element + "'");
    }
    return new Type.Vector((int) length, element);
  }

  private Type struct(String name, Slot slot, int depth) {
    boolean packed = slot.entry.next() != 0;
    List<Type> fields = new ArrayList<>();
    while (slot.entry.hasNext()) {
      fields.add(member(slot, depth));
    }
    return new Type.Struct(name, fields, packed);
  }

  private Type function(Slot slot, int depth) {
    boolean variadic = slot.entry.next() != 0;
    Type result = part(slot, depth);
    if (result == Type.LABEL || result == Type.METADATA || result instanceof Type.Function) {
      throw MalformedBitcode.damaged("a function cannot return '" + result + "'");
    }
    List<Type> parameters = new ArrayList<>();
    while (slot.entry.hasNext()) {
      parameters.add(checkValue(part(slot, depth)));
    }
    return new Type.Function(result, parameters, variadic);
  }

  private Type target(Slot slot, int depth) {
    List<Type> types = new ArrayList<>();
    for (int count = slot.entry.nextInt(); count > 0; count--) {
      types.add(part(slot, depth));
    }
    List<Integer> integers = new ArrayList<>();
    while (slot.entry.hasNext()) {
      integers.add(slot.entry.nextInt());
    }
    return new Type.Target(slot.name, types, integers);
  }
}
