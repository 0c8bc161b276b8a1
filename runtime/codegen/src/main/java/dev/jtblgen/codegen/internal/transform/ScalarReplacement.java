package dev.jtblgen.codegen.internal.transform;

import dev.jtblgen.ir.Alignments;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Types;
import dev.jtblgen.ir.Value;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableMap;
import org.jspecify.annotations.Nullable;

/**
 * Splits an alloca into one for each group of overlapping accesses, which {@link AllocaPromotion}
 * can then take. Copies, fills and accesses to whole aggregates are first cut along the same lines.
 */
final class ScalarReplacement {
  private final Instruction alloca;
  private final DataLayout layout;

  private ScalarReplacement(Instruction alloca, DataLayout layout) {
    this.alloca = alloca;
    this.layout = layout;
  }

  /** Returns whether anything was split. */
  static boolean run(IrFunction function, DataLayout layout) {
    boolean changed = false;
    for (Instruction alloca : function.instructions(Opcode.ALLOCA)) {
      if (alloca.isAttached()
          && alloca.block() == function.entry()
          && alloca.operand(0) instanceof Constant.Int count
          && count.isOne()
          && !AllocaPromotion.isPromotable(alloca)) {
        changed |= new ScalarReplacement(alloca, layout).split();
      }
    }
    return changed;
  }

  private boolean split() {
    AllocaUses uses = AllocaUses.of(alloca, layout);
    if (uses != null && !uses.aggregates.isEmpty()) {
      for (AllocaUses.Access access : uses.aggregates) {
        splitAggregate(access.instruction());
      }
      uses = AllocaUses.of(alloca, layout);
    }
    NavigableMap<Long, Slice> slices = uses == null ? null : Slice.partition(uses.accesses, layout);
    if (uses != null && slices != null && !uses.bulk.isEmpty()) {
      for (AllocaUses.Bulk bulk : uses.bulk) {
        // A copy within the alloca is listed twice.
        if (bulk.operation().call().isAttached()) {
          splitBulk(bulk.operation(), bulk.start(), slices);
        }
      }
      uses = AllocaUses.of(alloca, layout);
      slices = uses == null ? null : Slice.partition(uses.accesses, layout);
    }
    if (uses == null || slices == null) {
      return false;
    }
    for (Slice slice : slices.values()) {
      slice.moveOutOf(alloca);
    }
    for (Instruction marker : uses.markers) {
      marker.erase();
    }
    for (Instruction address : uses.addresses) {
      address.erase();
    }
    return true;
  }

  private void splitAggregate(Instruction access) {
    IrBuilder builder = IrBuilder.before(access);
    if (access.is(Opcode.LOAD)) {
      access.replaceWith(load(builder, access, access.type(), 0));
    } else {
      store(builder, access, access.operand(0), 0);
      access.erase();
    }
  }

  private Value load(IrBuilder builder, Instruction original, Type type, long offset) {
    if (!Types.isAggregate(type)) {
      return builder.load(type, address(builder, original, offset), alignment(original, offset));
    }
    Value whole = new Constant.Undef(type);
    for (int i = 0; i < members(type); i++) {
      Value member =
          load(builder, original, Types.member(type, i), offset + layout.offset(type, i));
      whole = builder.insertValue(whole, member, i);
    }
    return whole;
  }

  private void store(IrBuilder builder, Instruction original, Value value, long offset) {
    Type type = value.type();
    if (!Types.isAggregate(type)) {
      builder.store(value, address(builder, original, offset), alignment(original, offset));
      return;
    }
    for (int i = 0; i < members(type); i++) {
      store(builder, original, builder.extractValue(value, i), offset + layout.offset(type, i));
    }
  }

  /** An aggregate without bytes may have any number of members, and none of them matters. */
  private long members(Type aggregate) {
    return layout.storeSize(aggregate) == 0 ? 0 : Types.memberCount(aggregate);
  }

  private static Value address(IrBuilder builder, Instruction original, long offset) {
    return MemoryOperation.at(builder, original.pointer(), Constant.Int.of(Type.I32, offset));
  }

  private long alignment(Instruction original, long offset) {
    return Alignments.atOffset(layout.alignment(original), offset);
  }

  private void splitBulk(MemoryOperation operation, long start, NavigableMap<Long, Slice> slices) {
    IrBuilder builder = IrBuilder.before(operation.call());
    boolean fills = operation.kind() == MemoryOperation.Kind.FILL;
    long length = operation.knownLength();
    // All is read before anything is written, because the ranges of a move may overlap.
    Map<Long, Value> pieces = new LinkedHashMap<>();
    for (long offset = 0; offset < length; ) {
      Type type = piece(start + offset, length - offset, slices);
      Value at = Constant.Int.of(Type.I32, offset);
      Type read = fills ? new Type.Int((int) layout.sizeInBits(type)) : type;
      pieces.put(
          offset, Slice.convert(builder, operation.read(builder, read, at, offset), type, layout));
      offset += layout.storeSize(type);
    }
    for (var piece : pieces.entrySet()) {
      long offset = piece.getKey();
      operation.write(builder, piece.getValue(), Constant.Int.of(Type.I32, offset), offset);
    }
    operation.call().erase();
  }

  /** The type to move at an offset: that of its slice, or the declared one, or an integer. */
  private Type piece(long offset, long room, NavigableMap<Long, Slice> slices) {
    var before = slices.floorEntry(offset);
    Slice slice = before != null && before.getValue().end() > offset ? before.getValue() : null;
    Long next = slice != null ? Long.valueOf(slice.end()) : slices.higherKey(offset);
    long limit = next == null ? room : Math.min(room, next - offset);
    Type type = slice == null ? declared(offset) : slice.start() == offset ? slice.type() : null;
    if (type != null && Slice.isPlainBits(type, layout) && layout.storeSize(type) <= limit) {
      return type;
    }
    return new Type.Int(
        8 * (int) Math.min(Long.highestOneBit(limit), Alignments.atOffset(4, offset)));
  }

  /** The scalar or vector of at least a word that the alloca's type has at an offset. */
  private @Nullable Type declared(long offset) {
    Type type = alloca.elementType();
    long rest = offset;
    while (Types.isAggregate(type) && rest < layout.storeSize(type)) {
      long index = Addresses.memberAt(type, rest, layout);
      rest -= layout.offset(type, index);
      type = Types.member(type, index);
    }
    return rest == 0 && !Types.isAggregate(type) && layout.storeSize(type) >= 4 ? type : null;
  }
}
