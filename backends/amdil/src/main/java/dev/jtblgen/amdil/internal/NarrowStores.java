package dev.jtblgen.amdil.internal;

import dev.jtblgen.amdil.AmdilDevice;
import dev.jtblgen.amdil.Capability;
import dev.jtblgen.amdil.Support;
import dev.jtblgen.codegen.spi.ModuleLayout;
import dev.jtblgen.codegen.spi.RefusalException;
import dev.jtblgen.ir.Alignments;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Types;
import dev.jtblgen.ir.Value;
import dev.jtblgen.mc.select.AddressSpace;
import dev.jtblgen.mc.subtarget.Subtarget;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Handles stores of less than a word on a device that has no such stores to global memory.
 * Rewriting the whole word could lose a byte that another thread stores, so these stores are
 * refused. The exception is emulated local memory that only the kernel lays out. That memory is
 * <em>spread</em>: each of its bytes is kept in a word of its own.
 */
final class NarrowStores {
  private static final int WIDEST_SPREAD_VALUE = 1024;

  private NarrowStores() {}

  /** Whether a store has a part that is not a whole, aligned word. */
  static boolean isNarrow(Instruction store, ModuleLayout layout) {
    Type type = store.accessType();
    return layout.data().alignment(store) < Integer.BYTES
        || ModuleLayout.isBitVector(type)
        || layout.parts(type, store.position()).stream()
            .anyMatch(part -> (part.type().bytes() | part.offset()) % Integer.BYTES != 0);
  }

  /** Takes a kernel's functions, its own last, and returns whether its local memory is spread. */
  static boolean resolve(List<IrFunction> functions, Subtarget subtarget, ModuleLayout layout) {
    if (AmdilDevice.of(subtarget).support(Capability.BYTE_STORES) == Support.HARDWARE) {
      return false;
    }
    Type global = new Type.Pointer(layout.spaces().numberOf(AddressSpace.GLOBAL));
    Type local = new Type.Pointer(layout.spaces().numberOf(AddressSpace.SHARED));
    List<Instruction> all = functions.stream().flatMap(it -> it.instructions().stream()).toList();
    List<Instruction> accesses = all.stream().filter(each -> touches(each, local)).toList();
    boolean canSpread =
        functions.get(functions.size() - 1).arguments().stream()
                .noneMatch(each -> each.type().equals(local) && each.hasUses())
            && accesses.stream().allMatch(each -> canSpread(each, layout.data()));
    boolean spreads = false;
    for (Instruction each : all) {
      if (each.is(Opcode.STORE) && isNarrow(each, layout)) {
        boolean isEmulated =
            touches(each, local)
                && AmdilDevice.of(subtarget).support(Capability.LOCAL_MEMORY) == Support.SOFTWARE;
        if (touches(each, global) || (isEmulated && !canSpread)) {
          throw RefusalException.limit(
              each.position(),
              "this stores less than an aligned word, and the processor '%s' has no byte stores%s"
                  .formatted(
                      subtarget.processor(),
                      isEmulated ? " in the global memory that holds its local memory" : ""));
        }
        spreads |= isEmulated;
      }
    }
    if (spreads) {
      accesses.forEach(each -> spread(each, layout.data()));
    }
    return spreads;
  }

  private static boolean touches(Instruction instruction, Type pointer) {
    if (instruction.isCall()) {
      IrFunction callee = instruction.calledFunction();
      return IntStream.range(0, instruction.arguments().size())
          .filter(at -> instruction.operand(at + 1).type().equals(pointer))
          .anyMatch(
              at ->
                  callee == null
                      || callee.isDeclaration()
                      || callee.attributes().parameter(at).has("byval"));
    }
    return instruction.pointerIndex() >= 0 && instruction.pointer().type().equals(pointer);
  }

  private static boolean canSpread(Instruction access, DataLayout data) {
    if (!(access.is(Opcode.LOAD) || access.is(Opcode.STORE)) || access.atomicity().isAtomic()) {
      return false;
    }
    Type type = access.accessType();
    return !Types.isAggregate(type)
        && !(type instanceof Type.Vector && type.scalar() instanceof Type.Pointer)
        && data.sizeInBits(type) <= WIDEST_SPREAD_VALUE;
  }

  private static void spread(Instruction access, DataLayout data) {
    IrBuilder builder = IrBuilder.before(access);
    Type type = access.accessType();
    Type bits = new Type.Int((int) data.sizeInBits(type));
    int count = (int) Alignments.roundUp(data.sizeInBits(type), Byte.SIZE) / Byte.SIZE;
    Type bytes = new Type.Vector(count, Type.I8);
    Type whole = new Type.Int(count * Byte.SIZE);
    Type words = new Type.Vector(count, Type.I32);
    // The address is multiplied by four. Adding three times the address with a getelementptr keeps
    // the pointer's origin known.
    Value offset = builder.cast(Opcode.PTRTOINT, access.pointer(), Type.I32);
    Value address =
        builder.getElementPointer(
            new Type.Array(Integer.BYTES - 1, Type.I8), access.pointer(), offset);
    Instruction replacement;
    if (access.is(Opcode.STORE)) {
      Value value = builder.resize(builder.reinterpret(access.operand(0), bits), whole, false);
      Value spread = builder.cast(Opcode.ZEXT, builder.reinterpret(value, bytes), words);
      replacement = builder.store(spread, address, Integer.BYTES);
    } else {
      replacement = builder.load(words, address, Integer.BYTES);
      Value value = builder.reinterpret(builder.cast(Opcode.TRUNC, replacement, bytes), whole);
      access.replaceAllUsesWith(builder.reinterpret(builder.resize(value, bits, false), type));
    }
    replacement.setFlags(access.flags());
    access.erase();
  }
}
