package dev.jtblgen.mc.object;

/**
 * An entry of an executable's program header table. A section whose addresses lie in a {@link
 * #LOAD} segment shares that segment's bytes in the file, as does a segment of another type.
 *
 * @param address where the program uses the bytes
 * @param loadAddress where an image puts them, which for initialized data may be in ROM
 * @param memorySize at least the size of {@code data}; zeros fill the rest
 */
public record ElfSegment(
    int type,
    int flags,
    long address,
    long loadAddress,
    long memorySize,
    long alignment,
    Bytes data) {
  /** The type of a segment that a loader puts in memory. */
  public static final int LOAD = 1;

  /** The type of the segment that names a dynamic linker. */
  public static final int INTERPRETER = 3;

  /** The type of the first values of thread-local variables. */
  public static final int TLS = 7;

  /** The type of the segment whose flags are those of the stack. */
  public static final int STACK = 0x6474e551;

  /** The flag of code. */
  public static final int EXECUTE = 1;

  /** The flag of memory that a program may change. */
  public static final int WRITE = 2;

  /** The flag of memory that a program may read. */
  public static final int READ = 4;
}
