package dev.jtblgen.codegen.internal.transform;

import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Predicate;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Lowers memcpy, memmove and memset to loads and stores, in loops if they are many. Each access is
 * as wide as the alignment allows, up to 64 bits. A loop may test for more alignment than is
 * stated.
 */
final class MemoryIntrinsics {
  private static final int MAX_UNROLLED = 16;
  private static final int SPIR_GENERIC = 4;

  /** A narrower word does not repay the test of the addresses. */
  private static final int LEAST_WORD = 4;

  private final MemoryOperation operation;
  private final Type.Int index;
  private final int width;

  /** The width of the main loop. If that is more than is promised, the addresses are tested. */
  private final int stride;

  private IrBuilder builder;

  private MemoryIntrinsics(
      MemoryOperation operation, DataLayout layout, int widestUnaligned, int word) {
    this.operation = operation;
    this.index = layout.pointerInteger(space(operation.destination()));
    long alignment = Math.min(operation.destinationAlignment(), operation.sourceAlignment());
    this.width = (int) Math.min(8, Math.max(alignment, widestUnaligned));
    boolean tests =
        word >= LEAST_WORD
            && Integer.bitCount(word) == 1
            && operation.isPlain()
            && layout.isPlainPointer(0)
            && !operation.call().block().function().isOptimizedForSize();
    // The bytes left after the main loop must not be moved in narrower pieces than without the
    // test.
    boolean gains =
        width == 1 || (operation.knownLength() >= 0 && operation.knownLength() % width == 0);
    this.stride = tests && gains ? Math.max(width, Math.min(8, word)) : width;
    this.builder = IrBuilder.before(operation.call());
  }

  /** Returns whether there was anything to lower. */
  static boolean lower(
      IrFunction function, DataLayout layout, String triple, int widestUnaligned, int word) {
    List<Instruction> instructions = function.instructions(Opcode.CALL);
    // Backwards, so that splitting a block moves each instruction only once.
    Collections.reverse(instructions);
    boolean changed = false;
    for (Instruction instruction : instructions) {
      MemoryOperation operation = MemoryOperation.of(instruction);
      if (operation != null) {
        new MemoryIntrinsics(operation, layout, widestUnaligned, word)
            .lower(triple.startsWith("spir") ? SPIR_GENERIC : 0);
        instruction.erase();
        changed = true;
      }
    }
    return changed;
  }

  private void lower(int genericSpace) {
    long known = operation.knownLength();
    if (known >= 0 && known <= (long) MAX_UNROLLED * width) {
      unrolled(0, known);
      return;
    }
    Instruction call = operation.call();
    BasicBlock start = call.block();
    BasicBlock done = start.splitAt(call, "memory.done");
    builder = new IrBuilder(start);
    builder.setPosition(call.position());
    Value length = known >= 0 ? number(known) : builder.resize(operation.length(), index, false);
    Value whole =
        known >= 0
            ? number(known & -stride)
            : stride == 1 ? length : builder.binary(Opcode.AND, length, number(-stride));
    if (stride > width) {
      whole = builder.select(areAligned(), whole, number(0));
    }
    Value overlaps = operation.kind() == MemoryOperation.Kind.MOVE ? movesUp(genericSpace) : null;
    if (overlaps != null) {
      BasicBlock upwards = start.addBlockAfter("memory.upwards");
      BasicBlock downwards = start.addBlockAfter("memory.downwards");
      builder.branch(overlaps, downwards, upwards);
      builder.moveToEnd(downwards);
      tail(whole, length, -1);
      loop(whole, number(0), -stride);
      builder.branch(done);
      builder.moveToEnd(upwards);
    }
    loop(number(0), whole, stride);
    tail(whole, length, 1);
    builder.branch(done);
  }

  private Value areAligned() {
    Value bits = builder.cast(Opcode.PTRTOINT, operation.destination(), index);
    if (operation.kind() != MemoryOperation.Kind.FILL) {
      bits =
          builder.binary(Opcode.OR, bits, builder.cast(Opcode.PTRTOINT, operation.source(), index));
    }
    return builder.compare(
        Predicate.EQ, builder.binary(Opcode.AND, bits, number(stride - 1)), number(0));
  }

  /** Whether the destination lies above the source; null if the two cannot overlap. */
  private @Nullable Value movesUp(int genericSpace) {
    Value destination = operation.destination();
    Value source = operation.source();
    if (space(destination) != space(source)) {
      if (space(destination) == genericSpace) {
        source = builder.cast(Opcode.ADDRSPACECAST, source, destination.type());
      } else if (space(source) == genericSpace) {
        destination = builder.cast(Opcode.ADDRSPACECAST, destination, source.type());
      } else {
        return null;
      }
    }
    return builder.compare(Predicate.UGT, destination, source);
  }

  /** The bytes after the last whole word. */
  private void tail(Value whole, Value length, int direction) {
    if (whole instanceof Constant.Int from && length instanceof Constant.Int to) {
      unrolled(from.unsignedLong(), to.unsignedLong());
    } else if (stride > 1) {
      int step = direction * (stride > width ? width : 1);
      loop(direction > 0 ? whole : length, direction > 0 ? length : whole, step);
    }
  }

  private void unrolled(long from, long to) {
    Map<Long, Value> held = new LinkedHashMap<>();
    for (long offset = from; offset < to; ) {
      int size = (int) Math.min(width, Long.highestOneBit(to - offset));
      Value value = operation.read(builder, new Type.Int(8 * size), number(offset), offset);
      if (operation.kind() == MemoryOperation.Kind.MOVE) {
        held.put(offset, value);
      } else {
        operation.write(builder, value, number(offset), offset);
      }
      offset += size;
    }
    for (var entry : held.entrySet()) {
      operation.write(builder, entry.getValue(), number(entry.getKey()), entry.getKey());
    }
  }

  /** Moves the bytes between two offsets; a negative step starts at the upper one. */
  private void loop(Value from, Value to, int step) {
    BasicBlock before = builder.block();
    BasicBlock after = before.addBlockAfter("memory.after");
    BasicBlock body = before.addBlockAfter("memory.loop");
    if (from instanceof Constant.Int && to instanceof Constant.Int && !from.equals(to)) {
      builder.branch(body);
    } else {
      builder.branch(builder.compare(Predicate.NE, from, to), body, after);
    }
    builder.moveToEnd(body);
    Instruction position = builder.phi(index);
    Value next = builder.binary(Opcode.ADD, position, number(step));
    Value offset = step > 0 ? position : next;
    int size = Math.abs(step);
    MemoryOperation known = size > width ? operation.alignedTo(size) : operation;
    Value value = known.read(builder, new Type.Int(8 * size), offset, size);
    known.write(builder, value, offset, size);
    builder.branch(builder.compare(Predicate.NE, next, to), body, after);
    position.addIncoming(from, before);
    position.addIncoming(next, body);
    builder.moveToEnd(after);
  }

  private Constant number(long value) {
    return Constant.Int.of(index, value);
  }

  private static int space(Value pointer) {
    return ((Type.Pointer) pointer.type()).addressSpace();
  }
}
