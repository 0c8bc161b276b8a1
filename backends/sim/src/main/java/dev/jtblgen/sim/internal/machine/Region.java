package dev.jtblgen.sim.internal.machine;

import org.jspecify.annotations.Nullable;

/** One object in memory, such as a buffer or a variable. An access must lie inside a single one. */
public final class Region {
  private static final byte[] FREED = {};

  private final String name;
  private final long base;
  private final int size;
  private final int start;
  private byte[] bytes;
  private int loadLimit;
  private int storeLimit;
  private String restriction = "";
  private boolean isShared;
  private @Nullable AccessHistory history;

  /** A region whose contents are {@code size} bytes of an array, from {@code start} on. */
  public Region(String name, long base, byte[] bytes, int start, int size) {
    this.name = name;
    this.base = base;
    this.bytes = bytes;
    this.start = start;
    this.size = size;
    this.loadLimit = size;
    this.storeLimit = size;
  }

  public Region(String name, long base, byte[] bytes) {
    this(name, base, bytes, 0, bytes.length);
  }

  /** Stands for the freed memory between two addresses, whatever blocks it once held. */
  static Region freed(long base, long end) {
    Region region = new Region("earlier blocks from malloc", base, FREED, 0, (int) (end - base));
    region.forbidAccess("have been freed");
    return region;
  }

  public String name() {
    return name;
  }

  public long base() {
    return base;
  }

  public int size() {
    return size;
  }

  long end() {
    return base + size;
  }

  public byte[] bytes() {
    return bytes;
  }

  /** Refuses stores; the reason continues the sentence "store to NAME, which ...". */
  public void forbidStores(String reason) {
    storeLimit = 0;
    restriction = reason;
  }

  /** Refuses loads and stores. */
  public void forbidAccess(String reason) {
    loadLimit = 0;
    forbidStores(reason);
  }

  /** Drops the contents and the history of accesses, and refuses every later access. */
  void free() {
    forbidAccess("has been freed");
    bytes = FREED;
    if (history != null) {
      history.discard();
      history = null;
    }
  }

  public boolean isFreed() {
    return bytes == FREED;
  }

  public void allowAccess() {
    loadLimit = size;
    storeLimit = size;
  }

  /** Lets a load run on into the word that holds the last byte; it finds garbage there. */
  public void allowLoadsOfLastWord() {
    loadLimit = (int) Bytes.alignUp(size, 4);
  }

  /** Says that several threads can reach the region, so that its accesses may race. */
  public Region share() {
    isShared = true;
    return this;
  }

  /** Null if no access to the region can race, or if races are not looked for. */
  @Nullable AccessHistory history(RaceDetector detector) {
    if (history == null && isShared && storeLimit > 0 && detector.isOn()) {
      history = new AccessHistory(this, detector);
    }
    return history;
  }

  /** A region at the same address that holds other garbage. */
  Region freshCopy(long seed) {
    Region copy = new Region(name, base, new byte[size]);
    Garbage.fill(copy.bytes, base + seed);
    copy.loadLimit = loadLimit;
    copy.storeLimit = storeLimit;
    copy.restriction = restriction;
    copy.isShared = isShared;
    return copy;
  }

  boolean contains(long address) {
    return address >= base && address - base < size;
  }

  /** Checks an access as a whole, before its elements are read or written. */
  public void check(long address, int length, int alignment, boolean store) {
    long offset = address - base;
    if (offset < 0
        || offset > (store ? storeLimit : loadLimit) - length
        || (address & (alignment - 1)) != 0) {
      throw violation(address, length, alignment, store);
    }
  }

  public long read(long address, int length) {
    int offset = (int) (address - base);
    if (offset + length <= size) {
      return Bytes.read(bytes, start + offset, length);
    }
    byte[] padded = Garbage.bytes(length);
    System.arraycopy(bytes, start + Math.min(offset, size), padded, 0, Math.max(0, size - offset));
    return Bytes.read(padded, 0, length);
  }

  public void write(long address, int length, long value) {
    Bytes.write(bytes, start + (int) (address - base), length, value);
  }

  private Trap violation(long address, int length, int alignment, boolean store) {
    long offset = address - base;
    String access = describe(length, store) + " at offset " + offset + " of " + name;
    if (loadLimit == 0 && !restriction.isEmpty()) {
      return new Trap(access + ", which " + restriction);
    }
    if (offset < 0 || offset > size - length) {
      return new Trap("out-of-bounds " + access + ", which has " + size + " bytes");
    }
    if ((address & (alignment - 1)) != 0) {
      String hex = Long.toHexString(address);
      return new Trap(
          "misaligned " + access + ": address 0x" + hex + " is not a multiple of " + alignment);
    }
    return new Trap(access + ", which " + restriction);
  }

  static String describe(int length, boolean store) {
    return length + "-byte " + (store ? "store" : "load");
  }
}
