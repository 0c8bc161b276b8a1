package dev.jtblgen.amdil.internal;

import dev.jtblgen.amdil.AmdilDevice;
import dev.jtblgen.amdil.Capability;
import dev.jtblgen.amdil.Support;
import dev.jtblgen.amdil.internal.image.KernelImages;
import dev.jtblgen.codegen.spi.FunctionBuilder;
import dev.jtblgen.codegen.spi.ModuleLayout;
import dev.jtblgen.codegen.spi.Place;
import dev.jtblgen.codegen.spi.RefusalException;
import dev.jtblgen.ir.Alignments;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Parameter;
import dev.jtblgen.ir.Position;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Types;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.call.CallState;
import dev.jtblgen.mc.call.Location;
import dev.jtblgen.mc.registry.TargetTables;
import dev.jtblgen.mc.select.AddressSpace;
import dev.jtblgen.mc.select.Node;
import dev.jtblgen.mc.select.Operation;
import dev.jtblgen.mc.select.Resource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Where a kernel's arguments are in cb1, and how they are read from there. */
final class KernelArguments {
  private static final Resource BUFFER = new Resource(Resources.CONSTANT_BUFFER, 1);
  private static final int MOST_ENTRIES = 4096;
  private static final int LANES = 4;

  private final KernelImages images;
  private final AmdilDevice device;
  private final List<Long> offsets = new ArrayList<>();
  private final long entries;

  KernelArguments(
      KernelImages images, IrFunction kernel, TargetTables tables, ModuleLayout layout) {
    this.images = images;
    this.device = AmdilDevice.of(tables.subtarget());
    CallState call = new CallState(tables.registers());
    for (Parameter argument : kernel.arguments()) {
      check(argument, kernel.position());
      Optional<Location> place =
          call.place(
              layout.describe(typeInBuffer(argument), argument.attributes(), kernel.position()),
              tables.convention("CC_AMDIL_Kernel"));
      offsets.add(((Location.OnStack) place.orElseThrow()).offset());
    }
    this.entries = Kernel.entries(call.stackSize());
    if (entries > MOST_ENTRIES) {
      throw new IrException(
          kernel.position(), "the arguments do not fit in a constant buffer of 64 KiB");
    }
  }

  private void check(Parameter argument, Position position) {
    Type type = argument.type();
    if ((type.scalar() instanceof Type.Int integer
            && !Set.of(8, 16, 32, 64).contains(integer.bits()))
        || (type instanceof Type.Vector && type.scalar() instanceof Type.Pointer)) {
      throw new IrException(
          position, "a kernel argument of the type " + type + " is not supported");
    }
    if (type.scalar() == Type.DOUBLE
        && device.support(Capability.DOUBLE_OPS) == Support.UNSUPPORTED) {
      throw RefusalException.limit(
          position,
          "the kernel takes a double, and the processor '%s' has no doubles"
              .formatted(device.name()));
    }
  }

  /**
   * Whether a vector has another layout in cb1 than in memory. Each 16-byte entry holds only four
   * elements, even if they are bytes or shorts.
   */
  private static boolean isSpread(Type type) {
    return type instanceof Type.Vector vector
        && vector.length() > LANES
        && Types.primitiveBits(vector.element()) < Integer.SIZE;
  }

  private Type typeInBuffer(Parameter argument) {
    if (images.has(argument)) {
      return new Type.Array(images.bytesOf(argument), Type.I8);
    }
    Type type = argument.type();
    if (isSpread(type)) {
      return new Type.Array(Alignments.roundUp(Types.memberCount(type), LANES), Type.I32);
    }
    return type instanceof Type.Pointer ? pointerType() : type;
  }

  private Type.Int pointerType() {
    return device.is64Bit() ? Type.I64 : Type.I32;
  }

  /** Where an argument starts, in bytes. */
  long offsetOf(Parameter argument) {
    return offsets.get(argument.index());
  }

  /** The size of cb1. */
  long entries() {
    return entries;
  }

  /** The scalars of an argument. A struct is copied to private memory. */
  List<Node> read(FunctionBuilder context, Parameter argument) {
    if (images.has(argument)) {
      return List.of();
    }
    Type type = argument.type();
    long offset = offsetOf(argument);
    if (isSpread(type)) {
      List<Node> lanes = new ArrayList<>();
      while (lanes.size() < Types.memberCount(type)) {
        int count = (int) Math.min(LANES, Types.memberCount(type) - lanes.size());
        long slot = offset + (long) lanes.size() / LANES * Kernel.ENTRY_BYTES;
        lanes.addAll(context.load(new Type.Vector(count, type.scalar()), at(context, slot)));
      }
      return lanes;
    }
    if (type instanceof Type.Pointer && !argument.attributes().has("byval")) {
      Node passed = context.load(pointerType(), at(context, offset)).get(0);
      return List.of(
          context.graph().resize(passed, context.layout().pointer(), Operation.ZERO_EXTEND));
    }
    return context.receive(type, argument.attributes(), at(context, offset));
  }

  private static Place at(FunctionBuilder context, long offset) {
    Node address = context.graph().constant(ValueType.I32, offset);
    return new Place(address, AddressSpace.PARAMETER, Kernel.ENTRY_BYTES, false, BUFFER);
  }
}
