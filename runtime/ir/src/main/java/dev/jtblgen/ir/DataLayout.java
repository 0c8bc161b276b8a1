package dev.jtblgen.ir;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.OptionalLong;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.WeakHashMap;

/** The sizes, alignments and offsets of types, in bytes unless a name says bits. Thread-safe. */
public final class DataLayout {
  private static final int LARGE_VARIABLE_ALIGNMENT = 16;

  /** Unless the text says otherwise, floats and vectors are aligned to their size. */
  private static final Map<Long, Integer> DEFAULT_INTEGERS =
      Map.of(1L, 1, 8L, 1, 16L, 2, 32L, 4, 64L, 4);

  private record PointerShape(
      int bits, int alignment, int preferred, int indexBits, boolean hasExternalState) {}

  /** The offset of each field, then the size. */
  private static final class StructShape {
    final long[] offsets;
    long alignment = 1;

    StructShape(int fields) {
      offsets = new long[fields + 1];
    }
  }

  private final String text;
  private final Map<Integer, PointerShape> pointers = new HashMap<>();
  private final NavigableMap<Long, Integer> integers = new TreeMap<>(DEFAULT_INTEGERS);
  private final Map<Long, Integer> floats = new HashMap<>();
  private final Map<Long, Integer> vectors = new HashMap<>();
  private final Map<Type.Struct, StructShape> structs =
      Collections.synchronizedMap(new WeakHashMap<>());

  /** The preferred alignment of each item, by its kind and width, as in "i64". */
  private final Map<String, Integer> preferred = new HashMap<>(Map.of("i64", 8, "a", 8));

  private final Map<Type.Struct, Boolean> sizedStructs =
      Collections.synchronizedMap(new WeakHashMap<>());

  private int aggregateAlignment = 1;
  private int functionAlignment = 1;
  private int allocaAddressSpace;
  private int programAddressSpace;
  private int globalsAddressSpace;
  private boolean bigEndian;

  private DataLayout(String text) {
    this.text = text;
    pointers.put(0, new PointerShape(Long.SIZE, Long.BYTES, Long.BYTES, Long.SIZE, false));
    for (String item : text.isEmpty() ? new String[0] : text.split("-", -1)) {
      try {
        read(item);
      } catch (IllegalArgumentException | IndexOutOfBoundsException malformed) {
        throw new IrException("malformed item '" + item + "' in the data layout");
      }
    }
  }

  /**
   * Reads the string of {@code target datalayout}; the empty string gives LLVM's defaults.
   *
   * @throws IrException if it is malformed
   */
  public static DataLayout parse(String text) {
    return new DataLayout(text);
  }

  private void read(String item) {
    String[] fields = item.substring(1).split(":", -1);
    switch (item.charAt(0)) {
      case 'e', 'E' -> {
        require(item.length() == 1);
        bigEndian = item.equals("E");
      }
      case 'p' -> readPointer(fields);
      case 'i' -> integers.put(width(fields[0]), readAlignments('i', fields));
      case 'f' -> floats.put(width(fields[0]), readAlignments('f', fields));
      case 'v' -> vectors.put(width(fields[0]), readAlignments('v', fields));
      case 'a' -> aggregateAlignment = readAlignments('a', fields);
      case 'A' -> allocaAddressSpace = number(item.substring(1));
      case 'P' -> programAddressSpace = number(item.substring(1));
      case 'G' -> globalsAddressSpace = number(item.substring(1));
      case 'F' -> {
        require(item.startsWith("Fi") || item.startsWith("Fn"));
        functionAlignment = alignmentBytes(item.substring(2));
      }
      case 'S', 'm', 'n', 's' -> require(item.length() > 1);
      default -> require(false);
    }
  }

  /** Reads {@code size:abi:preferred}, and returns the ABI's alignment. */
  private int readAlignments(char kind, String[] fields) {
    int required = kind == 'a' && number(fields[1]) == 0 ? 1 : alignmentBytes(fields[1]);
    preferred.put(
        kind == 'a' ? "a" : kind + Long.toString(width(fields[0])),
        fields.length > 2 && number(fields[2]) != 0 ? alignmentBytes(fields[2]) : required);
    return required;
  }

  private void readPointer(String[] fields) {
    String head =
        fields[0].contains("(") ? fields[0].substring(0, fields[0].indexOf('(')) : fields[0];
    String space = head.replace("u", "").replace("e", "");
    int bits = (int) width(fields[1]);
    int required = alignmentBytes(fields[2]);
    pointers.put(
        space.isEmpty() ? 0 : number(space),
        new PointerShape(
            bits,
            required,
            Math.max(required, fields.length > 3 ? alignmentBytes(fields[3]) : 1),
            fields.length > 4 ? (int) width(fields[4]) : bits,
            head.contains("e")));
  }

  private static int number(String digits) {
    int value = Integer.parseInt(digits);
    require(value < 1 << 24);
    return value;
  }

  private static long width(String digits) {
    int bits = number(digits);
    require(bits > 0 && bits <= Type.Int.MAX_BITS);
    return bits;
  }

  private static int alignmentBytes(String digits) {
    int bits = number(digits);
    require(bits >= 8 && Integer.bitCount(bits) == 1);
    return bits / 8;
  }

  private static void require(boolean condition) {
    if (!condition) {
      throw new IllegalArgumentException();
    }
  }

  /**
   * This layout with pointers of {@code bits} bits in every address space except those in {@code
   * kept}. If the width differs from that of space 0, the pointers are naturally aligned.
   */
  public DataLayout withPointerBits(int bits, int... kept) {
    PointerShape own = pointer(0);
    String alignments =
        own.bits() == bits && own.preferred() != own.alignment()
            ? Byte.SIZE * own.alignment() + ":" + Byte.SIZE * own.preferred()
            : Integer.toString(own.bits() == bits ? Byte.SIZE * own.alignment() : bits);
    StringJoiner items = new StringJoiner("-");
    for (String item : text.split("-", -1)) {
      if (!item.isEmpty() && (!item.startsWith("p") || isPointerIn(item, kept))) {
        items.add(item);
      }
    }
    return parse(items.add("p:" + bits + ":" + alignments).toString());
  }

  private static boolean isPointerIn(String item, int[] spaces) {
    for (int space : spaces) {
      if (item.startsWith("p".concat(Integer.toString(space)).concat(":"))) {
        return true;
      }
    }
    return false;
  }

  public boolean isBigEndian() {
    return bigEndian;
  }

  /**
   * The shift, in bytes, that extracts a part from a number in this layout's byte order.
   *
   * @param offset where the part starts, from the number's address
   */
  public long bytesBelow(long offset, long partBytes, long wholeBytes) {
    return bigEndian ? wholeBytes - partBytes - offset : offset;
  }

  /** The address space of allocas. */
  public int allocaAddressSpace() {
    return allocaAddressSpace;
  }

  /** The address space of functions. */
  public int programAddressSpace() {
    return programAddressSpace;
  }

  /** The address space of variables that name none. */
  public int globalsAddressSpace() {
    return globalsAddressSpace;
  }

  /** The width of a pointer. A space that the layout does not name is like space 0. */
  public int pointerBits(int addressSpace) {
    return pointer(addressSpace).bits();
  }

  /** Whether a pointer is only an address: all its bits are indexed, and it has no hidden tag. */
  public boolean isPlainPointer(int addressSpace) {
    PointerShape shape = pointer(addressSpace);
    return shape.indexBits() == shape.bits() && !shape.hasExternalState();
  }

  /** The integer as wide as a pointer into an address space. */
  public Type.Int pointerInteger(int addressSpace) {
    return new Type.Int(pointerBits(addressSpace));
  }

  private PointerShape pointer(int addressSpace) {
    PointerShape shape = pointers.get(addressSpace);
    return shape != null ? shape : requireNonNull(pointers.get(0));
  }

  /** Like {@link Types#isSized}, but caches the answer for each struct. */
  public boolean isSized(Type type) {
    if (!(type instanceof Type.Struct struct)) {
      return type instanceof Type.Array array ? isSized(array.element()) : Types.isSized(type);
    }
    Boolean known = sizedStructs.get(struct);
    if (known == null) {
      known = true;
      for (Type field : struct.fields()) {
        known = known && isSized(field);
      }
      sizedStructs.put(struct, known);
    }
    return known;
  }

  /** The bits that a value holds. The lanes of a vector are packed. */
  public long sizeInBits(Type type) {
    if (type instanceof Type.Pointer pointer) {
      return pointerBits(pointer.addressSpace());
    }
    if (type instanceof Type.Target) {
      return pointerBits(0);
    }
    if (type instanceof Type.Vector vector) {
      return vector.length() * sizeInBits(vector.element());
    }
    if (type instanceof Type.Array array) {
      return 8 * array.length() * allocationSize(array.element());
    }
    if (type instanceof Type.Struct struct) {
      return 8 * offset(struct, struct.fields().size());
    }
    long bits = Types.primitiveBits(type);
    if (bits == 0) {
      throw new IrException("the type '" + type + "' has no size");
    }
    return bits;
  }

  /** The bytes that a store may write. */
  public long storeSize(Type type) {
    return (sizeInBits(type) + 7) / 8;
  }

  /** The distance between two elements of an array: the store size with padding. */
  public long allocationSize(Type type) {
    return Alignments.roundUp(storeSize(type), alignment(type));
  }

  /** The alignment that the ABI requires. */
  public long alignment(Type type) {
    if (type instanceof Type.Pointer pointer) {
      return pointer(pointer.addressSpace()).alignment();
    }
    if (type instanceof Type.Target) {
      return pointer(0).alignment();
    }
    if (type instanceof Type.Array array) {
      return alignment(array.element());
    }
    if (type instanceof Type.Struct struct) {
      return struct.packed() ? 1 : Math.max(shape(struct).alignment, aggregateAlignment);
    }
    long bits = sizeInBits(type);
    if (type instanceof Type.Int) {
      var wider = integers.ceilingEntry(bits);
      return (wider != null ? wider : integers.lastEntry()).getValue();
    }
    Integer stated = (type instanceof Type.Vector ? vectors : floats).get(bits);
    return stated != null ? stated : Long.highestOneBit(2 * storeSize(type) - 1);
  }

  /** The alignment of a variable or an alloca that states none. It is never below the ABI's. */
  public long preferredAlignment(Type type) {
    if (type instanceof Type.Pointer pointer) {
      return pointer(pointer.addressSpace()).preferred();
    }
    if (type instanceof Type.Array array) {
      return preferredAlignment(array.element());
    }
    String item = "a";
    if (type instanceof Type.Int integer) {
      Long wider = integers.ceilingKey((long) integer.bits());
      item = "i" + (wider != null ? wider : integers.lastKey());
    } else if (!(type instanceof Type.Struct)) {
      item = (type instanceof Type.Vector ? "v" : "f") + sizeInBits(type);
    }
    return Math.max(alignment(type), preferred.getOrDefault(item, 1));
  }

  /** The alignment of a variable: as stated, or else what LLVM's optimizer takes it to have. */
  public long alignment(GlobalVariable variable) {
    Type type = variable.valueType();
    if (variable.alignment() != 0 || !isSized(type)) {
      return Math.max(1, variable.alignment());
    }
    if (variable.isDeclaration()) {
      return alignment(type);
    }
    boolean isLarge = allocationSize(type) > LARGE_VARIABLE_ALIGNMENT;
    return Math.max(preferredAlignment(type), isLarge ? LARGE_VARIABLE_ALIGNMENT : 1);
  }

  /** The alignment that the address of every function is known to have. */
  public long functionAlignment() {
    return functionAlignment;
  }

  /** The alignment of an alloca or a memory access: as stated, or else what its type implies. */
  public long alignment(Instruction access) {
    if (access.alignment() != 0) {
      return access.alignment();
    }
    return switch (access.opcode()) {
      case ALLOCA -> preferredAlignment(access.elementType());
      case CMPXCHG, ATOMICRMW -> storeSize(access.accessType());
      default -> alignment(access.accessType());
    };
  }

  /** The offset of a field of a struct, an element of an array, or a lane of whole bytes. */
  public long offset(Type aggregate, long index) {
    if (aggregate instanceof Type.Struct struct) {
      return shape(struct).offsets[Math.toIntExact(index)];
    }
    Type element = Types.member(aggregate, index);
    return index
        * (aggregate instanceof Type.Vector ? storeSize(element) : allocationSize(element));
  }

  private StructShape shape(Type.Struct struct) {
    StructShape shape = structs.get(struct);
    if (shape == null) {
      int count = struct.fields().size();
      shape = new StructShape(count);
      long end = 0;
      for (int i = 0; i < count; i++) {
        Type field = struct.fields().get(i);
        long alignment = struct.packed() ? 1 : alignment(field);
        shape.alignment = Math.max(shape.alignment, alignment);
        shape.offsets[i] = Alignments.roundUp(end, alignment);
        end = shape.offsets[i] + allocationSize(field);
      }
      shape.offsets[count] = Alignments.roundUp(end, shape.alignment);
      structs.put(struct, shape);
    }
    return shape;
  }

  /** The bytes that a getelementptr adds, if all its indices are constant integers. */
  public OptionalLong constantOffset(Type elementType, List<? extends Value> indices) {
    long offset = 0;
    Type type = new Type.Array(0, elementType);
    for (int i = 0; i < indices.size(); i++) {
      if (!(indices.get(i) instanceof Constant.Int constant)) {
        return OptionalLong.empty();
      }
      offset += offset(type, constant.signedLong());
      type = Types.member(type, constant.signedLong());
    }
    return OptionalLong.of(offset);
  }

  /** The layout string. */
  @Override
  public String toString() {
    return text;
  }
}
