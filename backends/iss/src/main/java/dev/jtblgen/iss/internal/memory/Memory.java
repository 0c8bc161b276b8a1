package dev.jtblgen.iss.internal.memory;

import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;

/**
 * The address spaces, and the one array that holds all their bytes. The array is of {@code int},
 * because the JVM then needs no call for an aligned access of any size.
 */
public final class Memory {
  /** Offsets have 31 bits, so that the page table can mark a closed page with the highest bit. */
  private static final long MOST_BYTES = Integer.MAX_VALUE & -Space.LARGEST_CHUNK;

  private final boolean isBigEndian;
  private final Map<Integer, Space> spaces = new TreeMap<>();
  private int[] words = new int[0];
  private long used;
  private int layout;
  private AccessPath slowestPath = AccessPath.DIRECT;

  /** Starts with no space. */
  public Memory(boolean isBigEndian) {
    this.isBigEndian = isBigEndian;
  }

  /** Whether the first byte of a number is its highest. */
  public boolean isBigEndian() {
    return isBigEndian;
  }

  /** Adds a space whose addresses usually have this many bits. */
  public void addSpace(int number, int addressBits) {
    spaces.put(number, new Space(this, number, addressBits));
  }

  /** A space. One that was not added has nothing mapped. */
  public Space space(int number) {
    return spaces.computeIfAbsent(number, _number -> new Space(this, number, Byte.SIZE));
  }

  /** The spaces so far. */
  public Iterable<Space> spaces() {
    return spaces.values();
  }

  /** The bytes, four to a word in the machine's order. The array is replaced when it must grow. */
  public int[] words() {
    return words;
  }

  /**
   * A version number, which changes when the array is replaced or a space stops being {@linkplain
   * Space#flatStart flat}.
   */
  public int layout() {
    return layout;
  }

  void changeLayout() {
    layout++;
  }

  /** The slowest path that an access has needed since the last call. */
  public AccessPath takeSlowestPath() {
    AccessPath path = slowestPath;
    slowestPath = AccessPath.DIRECT;
    return path;
  }

  void notePath(AccessPath path) {
    slowestPath = slowestPath.orSlower(path);
  }

  /** Makes room for more bytes at once, so that the array is not copied for each chunk. */
  public void reserve(long bytes) {
    long wanted = Math.min(used + bytes, MOST_BYTES);
    if (wanted > (long) words.length * Integer.BYTES) {
      words = Arrays.copyOf(words, (int) (wanted / Integer.BYTES));
      layout++;
    }
  }

  /**
   * Allocates zeroed bytes and returns their offset. The size is a power of two, and the offset is
   * a multiple of the size.
   */
  int allocate(int size) {
    long start = (used + size - 1) & -size;
    if (start + size > MOST_BYTES) {
      throw new MemoryExhausted();
    }
    if (start + size > (long) words.length * Integer.BYTES) {
      reserve(start + size);
    }
    used = start + size;
    return (int) start;
  }

  /** The unsigned number in at most eight bytes. */
  long read(int offset, int size) {
    int first = Integer.BYTES - (offset & 3);
    if (size <= first) {
      return readInWord(offset, size);
    }
    int rest = size - first;
    long later =
        rest <= Integer.BYTES ? readInWord(offset + first, rest) : read(offset + first, rest);
    return join(readInWord(offset, first), first, later, rest);
  }

  void write(int offset, int size, long value) {
    for (int done = 0; done < size; ) {
      int length = Math.min(size - done, Integer.BYTES - ((offset + done) & 3));
      int shift = shiftInWord(offset + done, length);
      int mask = maskOf(length) << shift;
      int index = (offset + done) >>> 2;
      words[index] =
          (words[index] & ~mask) | (((int) part(value, size, done, length) << shift) & mask);
      done += length;
    }
  }

  private long readInWord(int offset, int size) {
    return Integer.toUnsignedLong(
        (words[offset >>> 2] >>> shiftInWord(offset, size)) & maskOf(size));
  }

  private int shiftInWord(int offset, int size) {
    return Byte.SIZE * (isBigEndian ? Integer.BYTES - size - (offset & 3) : offset & 3);
  }

  private static int maskOf(int size) {
    return -1 >>> (Integer.SIZE - Byte.SIZE * size);
  }

  /** The number whose bytes in memory are those of {@code first} and then of {@code second}. */
  public long join(long first, int firstSize, long second, int secondSize) {
    return isBigEndian
        ? (first << (Byte.SIZE * secondSize)) | second
        : first | (second << (Byte.SIZE * firstSize));
  }

  /** The {@code length} bytes that a number of {@code size} bytes has at an offset in memory. */
  public long part(long value, int size, int offset, int length) {
    long shifted = value >>> (Byte.SIZE * (isBigEndian ? size - offset - length : offset));
    return shifted & (-1L >>> (Long.SIZE - Byte.SIZE * length));
  }
}
