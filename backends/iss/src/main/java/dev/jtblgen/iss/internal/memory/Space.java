package dev.jtblgen.iss.internal.memory;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One address space. Banks say which addresses have memory. The bytes are kept in aligned chunks,
 * each of which is allocated when it is first needed. An access has at most eight bytes. An access
 * is plain if it reaches only memory: no overlay, no watch, and for a store no decoded code.
 */
public final class Space {
  /** The bytes of a chunk, unless the whole space is smaller. */
  public static final int LARGEST_CHUNK = 1 << 20;

  private final Memory memory;
  private final int number;
  private final int chunkSize;
  private final PageTable loads;
  private final PageTable stores;
  private final List<Bank> banks = new ArrayList<>();
  private final List<Overlay> overlays = new ArrayList<>();
  private final List<Watch> watches = new ArrayList<>();

  /** Offsets in the memory's array, by the first address of each chunk. */
  private final Map<Long, Integer> chunks = new HashMap<>();

  private @Nullable Range flat;
  private long recentChunk = -1;
  private int recentOffset;

  // The bytes that were decoded as instructions, and their pages, by their offsets.
  private final BitSet codeBytes = new BitSet();
  private final BitSet codePages = new BitSet();
  private Consumer<Range> onCodeChange = range -> {};

  Space(Memory memory, int number, int addressBits) {
    this.memory = memory;
    this.number = number;
    chunkSize = (int) Math.min(LARGEST_CHUNK, 1L << Math.min(Math.max(addressBits, 8), 32));
    loads = new PageTable(addressBits);
    stores = new PageTable(loads);
  }

  /** Its number in the IR. */
  public int number() {
    return number;
  }

  /** The table for stores, or that for loads. */
  public PageTable pages(boolean isStore) {
    return isStore ? stores : loads;
  }

  /** Adds memory. Where banks overlap, an address has the permissions of both. */
  public void map(Bank bank) {
    banks.add(bank);
    refresh(bank.range());
  }

  /** The chunks that a range touches, in bytes. */
  public long footprint(Range range) {
    return ((range.end() - 1) | (chunkSize - 1)) + 1 - (range.start() & -chunkSize);
  }

  /** Allocates the bytes of a range now, so that translated code need not stop for that. */
  public void allocate(Range range) {
    for (long done = 0; done < footprint(range); done += chunkSize) {
      offset(range.start() + done);
    }
  }

  /**
   * Makes a range the whole of the memory's array, which must still be empty. Returns false, and
   * does nothing, unless the range consists of whole pages that banks cover.
   */
  public boolean allocateFlat(Range range) {
    if (((range.start() | range.size()) & (pageSize() - 1)) != 0
        || !isMapped(range.start(), range.size(), false)) {
      return false;
    }
    flat = range;
    memory.reserve(range.size());
    long first = range.start() & -chunkSize;
    for (long done = 0; done < footprint(range); done += chunkSize) {
      chunks.put(first + done, (int) (first + done - range.start()));
    }
    refresh(range);
    return true;
  }

  /**
   * The address of the array's first byte, if a load is plain exactly when it lies in the array. A
   * load then needs no page table.
   */
  public OptionalLong flatStart() {
    return flat == null ? OptionalLong.empty() : OptionalLong.of(flat.start());
  }

  private void endFlatIfTouched(Range range) {
    if (flat != null && flat.overlaps(range.start(), range.size())) {
      flat = null;
      memory.changeLayout();
    }
  }

  /** Adds an overlay, which hides memory and the earlier overlays. */
  public void add(Overlay overlay) {
    overlays.add(0, overlay);
    endFlatIfTouched(overlay.range());
    refresh(overlay.range());
  }

  /** Adds a watch. */
  public void add(Watch watch) {
    watches.add(watch);
    if (watch.seesLoads()) {
      endFlatIfTouched(watch.range());
    }
    refresh(watch.range());
  }

  /** Removes a watch. */
  public void remove(Watch watch) {
    watches.remove(watch);
    refresh(watch.range());
  }

  /** Sets the listener that is called when bytes that were {@linkplain #markCode marked} change. */
  public void onCodeChange(Consumer<Range> listener) {
    onCodeChange = listener;
  }

  /** Notes that some bytes were decoded, so that a store to them is seen. */
  public void markCode(long address, int size) {
    for (int at = 0; at < size; at++) {
      int offset = offset(address + at);
      codeBytes.set(offset);
      if (!codePages.get(offset >>> stores.pageBits())) {
        codePages.set(offset >>> stores.pageBits());
        refreshPage((address + at) & -pageSize());
      }
    }
  }

  /** The program's load. */
  public long load(long address, int size) {
    int offset = loads.offset(address, size);
    if (offset >= 0) {
      return memory.read(offset, size);
    }
    require(address, size, false);
    long value = read(address, size);
    finish(address, size, value, false);
    return value;
  }

  /** The program's store. One that fails changes nothing. */
  public void store(long address, int size, long value) {
    int offset = stores.offset(address, size);
    if (offset >= 0) {
      memory.write(offset, size, value);
    } else {
      require(address, size, true);
      write(address, size, value);
      finish(address, size, value, true);
    }
  }

  /** A load for translated code. It fails unless the load has no other effect. */
  public long loadPlain(long address, int size) {
    return memory.read(plainOffset(address, size, false), size);
  }

  /** A store for translated code. It fails unless the store has no other effect. */
  public void storePlain(long address, int size, long value) {
    memory.write(plainOffset(address, size, true), size, value);
  }

  private int plainOffset(long address, int size, boolean isStore) {
    int offset = findPlain(address, size, isStore);
    if (offset < 0) {
      throw new AccessFault(number, address, size, isStore);
    }
    return offset;
  }

  private int findPlain(long address, int size, boolean isStore) {
    int first = pages(isStore).offset(address, 1);
    if (first >= 0 && pages(isStore).offset(address + size - 1, 1) == first + size - 1) {
      return first;
    }
    int offset = findOffset(address);
    boolean isPlain =
        offset >= 0
            && findOffset(address + size - 1) == offset + size - 1
            && isPlain(address, size, isStore);
    for (int at = 0; isPlain && isStore && at < size; at++) {
      isPlain = !codeBytes.get(offset + at);
    }
    return isPlain ? offset : -1;
  }

  /**
   * Whether one bank allows an access to all of a range, and no overlay or watch covers any of the
   * range.
   */
  private boolean isPlain(long address, long size, boolean isStore) {
    for (Overlay overlay : overlays) {
      if (overlay.range().overlaps(address, size)) {
        return false;
      }
    }
    for (Watch watch : watches) {
      if (watch.sees(address, size, isStore)) {
        return false;
      }
    }
    for (Bank bank : banks) {
      if (bank.range().contains(address, size) && (!isStore || bank.isWritable())) {
        return true;
      }
    }
    return false;
  }

  private void require(long address, int size, boolean isStore) {
    for (int at = 0; at < size && overlayAt(address) == null; at++) {
      if (overlayAt(address + at) == null && !isMapped(address + at, 1, isStore)) {
        throw new AccessFault(number, address, size, isStore);
      }
    }
  }

  private void finish(long address, int size, long value, boolean isStore) {
    // An access that only allocated its chunk is direct from now on.
    if (pages(isStore).offset(address, size) < 0) {
      boolean isPlain = findPlain(address, size, isStore) >= 0;
      memory.notePath(isPlain ? AccessPath.CHECKED : AccessPath.INTERPRETED);
    }
    for (Watch watch : watches) {
      if (watch.sees(address, size, isStore)) {
        watch.listener().accessed(address, size, value, isStore);
      }
    }
  }

  private long read(long address, int size) {
    Overlay overlay = overlayAt(address);
    if (overlay != null) {
      long value = overlay.reader().read(address - overlay.range().start(), size);
      return memory.part(value, size, 0, size);
    }
    return size == 1
        ? peek(address)
        : memory.join(peek(address), 1, read(address + 1, size - 1), size - 1);
  }

  private void write(long address, int size, long value) {
    for (int at = 0; at < size; at++) {
      Overlay overlay = overlayAt(address + at);
      if (overlay != null) {
        long rest = memory.part(value, size, at, size - at);
        overlay.writer().write(address + at - overlay.range().start(), size - at, rest);
        return;
      }
      poke(address + at, (int) memory.part(value, size, at, 1));
    }
  }

  private @Nullable Overlay overlayAt(long address) {
    for (Overlay overlay : overlays) {
      if (overlay.range().contains(address)) {
        return overlay;
      }
    }
    return null;
  }

  /** Whether banks cover a range, and with {@code forStore}, whether writable banks do. */
  public boolean isMapped(long address, long size, boolean forStore) {
    return size >= 0 && covered(address, size, forStore, false) == size;
  }

  /** The bytes at an address that may be executed, up to a limit. */
  public byte[] fetch(long address, int limit) {
    return peek(address, (int) covered(address, limit, false, true));
  }

  private long covered(long address, long limit, boolean forStore, boolean forFetch) {
    long length = 0;
    for (long before = -1; length > before && length < limit; ) {
      before = length;
      for (Bank bank : banks) {
        if (bank.range().contains(address + length)
            && (!forStore || bank.isWritable())
            && (!forFetch || bank.isExecutable())) {
          length = bank.range().end() - address;
        }
      }
    }
    return Math.min(length, limit);
  }

  /** Reads memory, bypassing overlays and watches. */
  public byte[] peek(long address, int size) {
    byte[] bytes = new byte[size];
    for (int at = 0; at < size; at++) {
      bytes[at] = (byte) peek(address + at);
    }
    return bytes;
  }

  /** Reads one byte, bypassing overlays and watches. */
  public long peek(long address) {
    return memory.read(offset(address), 1);
  }

  /** Writes memory even if it is read-only, bypassing overlays and watches. */
  public void poke(long address, byte[] bytes) {
    for (int at = 0; at < bytes.length; at++) {
      poke(address + at, bytes[at] & 0xff);
    }
  }

  /** Writes one byte even if it is read-only, bypassing overlays and watches. */
  public void poke(long address, int value) {
    int offset = offset(address);
    if (codeBytes.get(offset) && memory.read(offset, 1) != value) {
      codeBytes.clear(offset);
      onCodeChange.accept(new Range(address, 1));
    }
    memory.write(offset, 1, value);
  }

  /** The offset of an address in the memory's array, or -1 if its chunk is not allocated. */
  private int findOffset(long address) {
    long chunk = address & -chunkSize;
    if (chunk != recentChunk) {
      Integer offset = chunks.get(chunk);
      if (offset == null) {
        return -1;
      }
      recentChunk = chunk;
      recentOffset = offset;
    }
    return recentOffset + (int) (address - chunk);
  }

  private int offset(long address) {
    if (findOffset(address) < 0) {
      long chunk = address & -chunkSize;
      chunks.put(chunk, memory.allocate(chunkSize));
      refreshChunk(chunk, Range.ALL);
    }
    return findOffset(address);
  }

  private int pageSize() {
    return 1 << loads.pageBits();
  }

  private void refresh(Range changed) {
    for (long chunk : chunks.keySet()) {
      if (changed.overlaps(chunk, chunkSize)) {
        refreshChunk(chunk, changed);
      }
    }
  }

  private void refreshChunk(long chunk, Range changed) {
    for (int at = 0; at < chunkSize; at += pageSize()) {
      if (changed.overlaps(chunk + at, pageSize())) {
        refreshPage(chunk + at);
      }
    }
  }

  private void refreshPage(long page) {
    int offset = findOffset(page);
    boolean hasCode = offset >= 0 && codePages.get(offset >>> stores.pageBits());
    loads.set(page, offset, isPlain(page, pageSize(), false));
    stores.set(page, offset, !hasCode && isPlain(page, pageSize(), true));
  }
}
