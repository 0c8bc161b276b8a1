package dev.jtblgen.codegen.internal.transform;

import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Types;
import dev.jtblgen.ir.Use;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Every access to an alloca whose address is only ever offset by constants. */
final class AllocaUses {
  /** A load or a store of the bytes from {@code start} up to {@code end}. */
  record Access(Instruction instruction, long start, long end) implements Comparable<Access> {
    @Override
    public int compareTo(Access other) {
      return Long.compare(start, other.start);
    }
  }

  /** A memcpy, memmove or memset that begins at {@code start}. */
  record Bulk(MemoryOperation operation, long start) {}

  /** Longer copies are better left in memory. */
  private static final int MAX_BULK_BYTES = 256;

  /** The accesses of scalars and vectors, in the order of their offsets. */
  final List<Access> accesses = new ArrayList<>();

  final List<Access> aggregates = new ArrayList<>();
  final List<Bulk> bulk = new ArrayList<>();
  final List<Instruction> markers = new ArrayList<>();

  /** The alloca, then the instructions that derive addresses from it. */
  final List<Instruction> addresses = new ArrayList<>();

  private final List<Long> offsets = new ArrayList<>();
  private final DataLayout layout;
  private final long size;

  private AllocaUses(Instruction alloca, DataLayout layout) {
    this.layout = layout;
    this.size = layout.allocationSize(alloca.elementType());
    addresses.add(alloca);
    offsets.add(0L);
  }

  /** Null if the address escapes, or an access is variable, volatile, atomic or out of bounds. */
  static @Nullable AllocaUses of(Instruction alloca, DataLayout layout) {
    AllocaUses uses = new AllocaUses(alloca, layout);
    for (int i = 0; i < uses.addresses.size(); i++) {
      for (Use use : uses.addresses.get(i).uses()) {
        if (!uses.add(use, uses.offsets.get(i))) {
          return null;
        }
      }
    }
    Collections.sort(uses.accesses);
    return uses;
  }

  private boolean add(Use use, long offset) {
    Instruction user = use.user();
    if (use.index() == user.pointerIndex()) {
      Type type = user.accessType();
      long length = layout.storeSize(type);
      boolean aggregate = Types.isAggregate(type);
      (aggregate ? aggregates : accesses).add(new Access(user, offset, offset + length));
      return user.isSimple() && fits(offset, length) && !(aggregate && length > MAX_BULK_BYTES);
    }
    if (Lifetimes.isMarker(user)) {
      markers.add(user);
      return true;
    }
    MemoryOperation operation = MemoryOperation.of(user);
    if (operation != null) {
      long length = operation.knownLength();
      bulk.add(new Bulk(operation, offset));
      return !operation.isVolatile() && fits(offset, length) && length <= MAX_BULK_BYTES;
    }
    OptionalLong step = Addresses.step(user, layout);
    if (step.isPresent()) {
      addresses.add(user);
      offsets.add(offset + step.getAsLong());
    }
    return step.isPresent();
  }

  private boolean fits(long offset, long length) {
    return offset >= 0 && length >= 0 && offset <= size - length;
  }
}
