package dev.jtblgen.iss.internal.memory;

/**
 * Maps each page below 4 GiB to its place in {@link Memory#words}: an address XOR its page's entry
 * is its offset. A page that needs a slower path is closed, and gives a negative offset. So
 * translated code needs no check but the JVM's own check of the array's bounds.
 */
public final class PageTable {
  private static final int MOST_INDEX_BITS = 20;

  /** An aligned access never crosses a page. */
  private static final int LEAST_PAGE_BITS = 3;

  private final int pageBits;
  private final int[] entries;

  /** Starts with every page closed. */
  PageTable(int addressBits) {
    int covered = Math.max(LEAST_PAGE_BITS, Math.min(addressBits, Integer.SIZE));
    pageBits = Math.max(LEAST_PAGE_BITS, covered - MOST_INDEX_BITS);
    entries = new int[1 << (covered - pageBits)];
    for (int page = 0; page < entries.length; page++) {
      entries[page] = (page << pageBits) ^ Integer.MIN_VALUE;
    }
  }

  PageTable(PageTable original) {
    pageBits = original.pageBits;
    entries = original.entries.clone();
  }

  /** The logarithm of the size of a page. */
  public int pageBits() {
    return pageBits;
  }

  /** The live entries. */
  public int[] entries() {
    return entries;
  }

  /** The offset of an access, or a negative number if it is not aligned or its page is closed. */
  int offset(long address, int size) {
    long page = address >>> pageBits;
    boolean isAligned = ((address | size) & (size - 1)) == 0;
    return isAligned && page < entries.length ? (int) address ^ entries[(int) page] : -1;
  }

  /** Says where the page that starts at an address lies, and whether it may be used directly. */
  void set(long address, int offset, boolean isOpen) {
    long page = address >>> pageBits;
    if (page < entries.length) {
      entries[(int) page] = (int) address ^ (isOpen ? offset : Integer.MIN_VALUE);
    }
  }
}
