package dev.jtblgen.codegen.spi;

import dev.jtblgen.ir.Alignments;
import dev.jtblgen.ir.Definition;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.Position;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** A stretch of memory that objects are laid out in, one after another. */
public final class Region {
  /** Offsets are 32-bit constants on every target. */
  private static final long LARGEST = Integer.MAX_VALUE;

  private final Map<GlobalVariable, Long> variables = new LinkedHashMap<>();
  private final Map<Definition, Long> objects = new LinkedHashMap<>();
  private long size;
  private long alignment = 1;
  private boolean isEmpty = true;

  /** An empty region. */
  public Region() {}

  /** Reserves {@code bytes} at the start of the region, before its first object, if it gets one. */
  public void skip(long bytes) {
    size += bytes;
  }

  /** Whether nothing was allocated, not even an object of no size. */
  public boolean isEmpty() {
    return isEmpty;
  }

  /** Takes the next free bytes that are so aligned, and returns their offset. */
  public long allocate(long bytes, long multiple, Position place) {
    long offset = Alignments.roundUp(size, multiple);
    if (bytes < 0 || bytes > LARGEST - offset) {
      throw new IrException(place, "this needs more than 2 GiB of memory");
    }
    size = offset + bytes;
    isEmpty = false;
    alignment = Math.max(alignment, multiple);
    return offset;
  }

  /** Notes that a local value, such as an alloca, is the address of the bytes at an offset. */
  public void name(long offset, Definition address) {
    objects.put(address, offset);
  }

  /** The values that {@link #name} was given, in order. */
  public Map<Definition, Long> objects() {
    return Collections.unmodifiableMap(objects);
  }

  /** The offset of a variable, which is given one the first time. */
  public long offsetOf(GlobalVariable variable, ModuleLayout layout) {
    return variables.computeIfAbsent(
        variable, it -> allocate(layout.sizeOf(it), layout.alignmentOf(it), it.position()));
  }

  /** The variables that have an offset, in order. */
  public Map<GlobalVariable, Long> variables() {
    return Collections.unmodifiableMap(variables);
  }

  public long size() {
    return isEmpty ? 0 : size;
  }

  public long alignment() {
    return alignment;
  }
}
