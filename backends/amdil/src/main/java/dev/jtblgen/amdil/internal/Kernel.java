package dev.jtblgen.amdil.internal;

import dev.jtblgen.codegen.internal.layout.Kernels;
import dev.jtblgen.codegen.internal.layout.ModuleLayout;
import dev.jtblgen.codegen.internal.layout.Region;
import dev.jtblgen.ir.Argument;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Types;
import dev.jtblgen.mc.call.CallState;
import dev.jtblgen.mc.call.Location;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A kernel's place in the ABI: its number, where its arguments are, and its local memory. */
final class Kernel {
  /** The size of an entry of a constant buffer or an indexed array. */
  static final int ENTRY_BYTES = 16;

  /** The most entries that either may have. */
  static final int MOST_ENTRIES = 4096;

  private static final int FIRST_ID = 1024;

  private final IrFunction function;
  private final int id;
  private final List<Long> argumentOffsets = new ArrayList<>();
  private final long argumentBytes;
  private final Region localMemory = new Region();

  Kernel(IrFunction function, int number, AMDILTables tables, ModuleLayout layout) {
    this.function = function;
    this.id = FIRST_ID + number;
    if (!function.name().matches("[\\w.$]+")
        || function.signature().result() != Type.VOID
        || function.signature().variadic()) {
      throw refuse(
          "a kernel is void and not variadic, and its name has only letters, digits and _ . $");
    }
    CallState call = new CallState(tables.registers());
    for (Argument argument : function.arguments()) {
      checkType(argument);
      Optional<Location> place =
          call.place(
              layout.describe(argument.type(), argument.attributes(), function.position()),
              tables.callingConventions()::CC_AMDIL_Kernel);
      if (!(place.orElse(null) instanceof Location.OnStack slot)) {
        throw refuse("no slot of cb1 can hold " + argument.type());
      }
      argumentOffsets.add(slot.offset());
    }
    this.argumentBytes = call.stackSize();
    if (argumentEntries() > MOST_ENTRIES) {
      throw refuse("the arguments do not fit in a constant buffer of 64 KiB");
    }
  }

  // The ABI spreads a longer vector of narrow elements over slots, unlike its layout in memory.
  private void checkType(Argument argument) {
    Type type = argument.type();
    boolean isOddInteger =
        type.scalar() instanceof Type.Int integer
            && !Set.of(8, 16, 32, 64).contains(integer.bits());
    boolean isSpread =
        type instanceof Type.Vector vector
            && vector.length() > 4
            && Types.primitiveBits(vector.element()) < Integer.SIZE;
    if (isOddInteger || isSpread) {
      throw refuse("a kernel argument of the type " + type + " is not supported");
    }
  }

  IrFunction function() {
    return function;
  }

  int id() {
    return id;
  }

  /** Where an argument starts in cb1, in bytes. */
  long offsetOf(Argument argument) {
    return argumentOffsets.get(argument.index());
  }

  long argumentEntries() {
    return DataLayout.alignUp(argumentBytes, ENTRY_BYTES) / ENTRY_BYTES;
  }

  /** The kernel's own arrays in local memory. */
  Region localMemory() {
    return localMemory;
  }

  /** The group size that the source requires, or none. */
  List<Long> requiredGroupSize() {
    return Kernels.requiredGroupSize(function);
  }

  IrException refuse(String reason) {
    return new IrException(function.position(), reason);
  }
}
