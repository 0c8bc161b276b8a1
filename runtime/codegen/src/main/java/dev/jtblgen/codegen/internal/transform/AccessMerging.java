package dev.jtblgen.codegen.internal.transform;

import dev.jtblgen.ir.Alignments;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Metadata;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.OptionalLong;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Joins loads, and stores, of two or four neighbours into one access of a vector, where the whole
 * is known to be aligned to its size. Nothing is moved past an instruction that may touch its
 * bytes.
 */
final class AccessMerging {
  private static final int MOST_BYTES = 16;
  private static final int MOST_STEPS = 8;

  /** An access at an offset from a base, and its place in the block. */
  private record Access(Instruction instruction, long offset, int order) {}

  /** Accesses of one type from one base, any two of which may change places. */
  private static final class Group {
    final Value base;
    final Type type;
    final NavigableMap<Long, Access> members = new TreeMap<>();

    Group(Value base, Type type) {
      this.base = base;
      this.type = type;
    }
  }

  private final DataLayout layout;
  private final Map<List<Object>, Group> loads = new LinkedHashMap<>();
  private @Nullable Group stores;
  private int order;

  private AccessMerging(DataLayout layout) {
    this.layout = layout;
  }

  static void run(IrFunction function, DataLayout layout) {
    AccessMerging pass = new AccessMerging(layout);
    // A terminator is not pure, so no group outlasts its block.
    for (Instruction instruction : function.instructions()) {
      pass.visit(instruction);
    }
  }

  private void visit(Instruction instruction) {
    boolean isLoad = instruction.is(Opcode.LOAD) && instruction.isSimple();
    boolean isStore = instruction.is(Opcode.STORE) && instruction.isSimple();
    if (Effects.isPure(instruction)) {
      return;
    }
    if (!isLoad && !loads.isEmpty()) {
      finishLoads();
    }
    if ((isLoad || isStore) && isElement(instruction.accessType())) {
      add(instruction);
    } else {
      finishStores();
    }
  }

  private boolean isElement(Type type) {
    long bits = type instanceof Type.Int || type instanceof Type.Floating ? bitsOf(type) : 0;
    return bits >= Byte.SIZE && bits <= Long.SIZE && Long.bitCount(bits) == 1;
  }

  private long bitsOf(Type type) {
    return layout.sizeInBits(type);
  }

  private void add(Instruction instruction) {
    Value base = instruction.pointer();
    long offset = 0;
    for (int steps = 0; steps < MOST_STEPS; steps++) {
      if (!(base instanceof Instruction step) || !step.is(Opcode.GETELEMENTPTR)) {
        break;
      }
      OptionalLong bytes = Addresses.step(step, layout);
      // Larger offsets could wrap around, and two that differ be one address.
      if (bytes.isEmpty() || bytes.getAsLong() != bytes.getAsLong() << 40 >> 40) {
        break;
      }
      offset += bytes.getAsLong();
      base = step.operand(0);
    }
    Type type = instruction.accessType();
    Access access = new Access(instruction, offset, order++);
    if (instruction.is(Opcode.LOAD)) {
      finishStores();
      Group fresh = new Group(base, type);
      Group group = loads.putIfAbsent(List.of(base, type), fresh);
      (group == null ? fresh : group).members.putIfAbsent(offset, access);
      return;
    }
    long size = layout.storeSize(type);
    Group group = stores;
    if (group == null
        || !group.base.equals(base)
        || !group.type.equals(type)
        || !group.members.subMap(offset - size, false, offset + size, false).isEmpty()) {
      finishStores();
      group = new Group(base, type);
      stores = group;
    }
    group.members.put(offset, access);
  }

  private void finishLoads() {
    for (Group group : loads.values()) {
      merge(group);
    }
    loads.clear();
  }

  private void finishStores() {
    if (stores != null) {
      merge(stores);
      stores = null;
    }
  }

  private void merge(Group group) {
    if (group.members.size() < 2) {
      return;
    }
    List<Access> sorted = new ArrayList<>(group.members.values());
    Access witness = sorted.get(0);
    for (Access each : sorted) {
      if (layout.alignment(each.instruction()) > layout.alignment(witness.instruction())) {
        witness = each;
      }
    }
    long known = layout.alignment(witness.instruction());
    long size = layout.storeSize(group.type);
    int first = 0;
    while (first < sorted.size()) {
      long start = sorted.get(first).offset();
      long alignment = Alignments.atOffset(known, start - witness.offset());
      int count = 1;
      while (count < 4
          && (count + 1) * size <= Math.min(alignment, MOST_BYTES)
          && first + count < sorted.size()
          && sorted.get(first + count).offset() == start + count * size) {
        count++;
      }
      count = Integer.highestOneBit(count);
      if (count > 1) {
        join(sorted.subList(first, first + count), alignment);
      }
      first += count;
    }
  }

  /** Loads go where the earliest was, and stores where the latest was. */
  private void join(List<Access> run, long alignment) {
    boolean isLoad = run.get(0).instruction().is(Opcode.LOAD);
    Access anchor = run.get(0);
    for (Access each : run) {
      anchor = (each.order() < anchor.order()) == isLoad ? each : anchor;
    }
    IrBuilder builder = IrBuilder.before(anchor.instruction());
    Value pointer = anchor.instruction().pointer();
    if (anchor.offset() != run.get(0).offset()) {
      Constant back = Constant.integer(Type.I32, run.get(0).offset() - anchor.offset());
      pointer = builder.getElementPointer(Type.I8, pointer, back);
    }
    Type element = anchor.instruction().accessType();
    Type vector = new Type.Vector(run.size(), element);
    // No register holds a byte, so bytes travel in a word.
    Type moved = element.equals(Type.I8) ? new Type.Int(Byte.SIZE * run.size()) : vector;
    if (isLoad) {
      Instruction load = builder.load(moved, pointer, alignment);
      if (run.stream().allMatch(it -> it.instruction().metadata().containsKey("invariant.load"))) {
        load.setMetadata("invariant.load", new Metadata.Node());
      }
      Value whole = builder.reinterpret(load, vector);
      List<Value> lanes = new ArrayList<>();
      while (lanes.size() < run.size()) {
        lanes.add(builder.extractElement(whole, Constant.integer(Type.I32, lanes.size())));
      }
      for (int lane = 0; lane < run.size(); lane++) {
        run.get(lane).instruction().replaceWith(lanes.get(lane));
      }
    } else {
      Value whole = new Constant.Poison(vector);
      for (int lane = 0; lane < run.size(); lane++) {
        Value value = run.get(lane).instruction().operand(0);
        whole = builder.insertElement(whole, value, Constant.integer(Type.I32, lane));
      }
      builder.store(builder.reinterpret(whole, moved), pointer, alignment);
      run.forEach(each -> each.instruction().erase());
    }
  }
}
