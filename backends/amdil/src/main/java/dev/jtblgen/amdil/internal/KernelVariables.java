package dev.jtblgen.amdil.internal;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.amdil.AmdilDevice;
import dev.jtblgen.amdil.Capability;
import dev.jtblgen.amdil.Support;
import dev.jtblgen.codegen.spi.InitialData;
import dev.jtblgen.codegen.spi.ModuleLayout;
import dev.jtblgen.codegen.spi.RefusalException;
import dev.jtblgen.codegen.spi.Region;
import dev.jtblgen.ir.Alignments;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Position;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import dev.jtblgen.ir.analysis.CallGraph;
import dev.jtblgen.ir.analysis.HiddenNulls;
import dev.jtblgen.mc.select.AddressSpace;
import dev.jtblgen.mc.subtarget.Subtarget;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * Lays out a kernel's private, local and region memory. There is no recursion, so each function's
 * frame has a fixed address, above the frames of all its callees.
 */
final class KernelVariables {
  /** Keeps the first object from the address 0, which is the null pointer. */
  private static final int NULL_GUARD = 4;

  private final AmdilDevice device;
  private final ModuleLayout layout;
  private final ConstantData constants;
  private final Map<AddressSpace, Region> regions = new EnumMap<>(AddressSpace.class);
  private final Set<AddressSpace> used = EnumSet.noneOf(AddressSpace.class);
  private final Map<IrFunction, Long> frameEnds = new HashMap<>();
  private final boolean spreadsLocalMemory;
  private boolean needsConstantData;

  KernelVariables(
      List<IrFunction> functions,
      Subtarget subtarget,
      ModuleLayout layout,
      ConstantData constants,
      boolean spreadsLocalMemory) {
    this.device = AmdilDevice.of(subtarget);
    this.spreadsLocalMemory = spreadsLocalMemory;
    this.layout = layout;
    this.constants = constants;
    Set<Constant> operands = new LinkedHashSet<>();
    for (IrFunction function : functions) {
      function.arguments().forEach(each -> noteSpace(each.type(), function.position()));
      for (Instruction instruction : function.instructions()) {
        for (Value operand : instruction.operands()) {
          if (!(operand instanceof IrFunction)) {
            noteSpace(operand.type(), instruction.position());
          }
          if (operand instanceof Constant constant) {
            operands.add(constant);
          }
        }
      }
    }
    Set<Constant> reached = withParts(operands);
    for (AddressSpace space : List.of(AddressSpace.SHARED, AddressSpace.REGION)) {
      // A kernel may need every byte of these memories. So address 0 is reserved only if the kernel
      // may use a null pointer into the memory.
      Type.Pointer pointer = new Type.Pointer(layout.spaces().numberOf(space));
      if (reached.contains(new Constant.Null(pointer))
          || (uses(space) && HiddenNulls.comparedIn(functions).contains(pointer))) {
        regionOf(space).allocate(NULL_GUARD, 1, Position.NONE);
      }
    }
    regionOf(AddressSpace.PRIVATE).skip(NULL_GUARD);
    for (Constant constant : reached) {
      if (constant instanceof GlobalVariable variable && !variable.isDeclaration()) {
        layOut(variable);
      }
    }
  }

  private void noteSpace(Type type, Position position) {
    if (type instanceof Type.Pointer
        && used.add(layout.spaces().of(type, position))
        && used.contains(AddressSpace.REGION)
        && device.support(Capability.REGION_MEMORY) == Support.UNSUPPORTED) {
      throw RefusalException.limit(
          position, "the processor '" + device.name() + "' has no region memory");
    }
  }

  /**
   * The pointer constants that these constants contain, directly or through the initializers of
   * variables.
   */
  private static Set<Constant> withParts(Set<Constant> constants) {
    Set<Constant> found = new LinkedHashSet<>();
    Deque<Constant> pending = new ArrayDeque<>(constants);
    while (!pending.isEmpty()) {
      Constant next = pending.pop();
      if (next instanceof Constant.Aggregate aggregate) {
        pending.addAll(aggregate.elements());
      } else if (next instanceof Constant.Expression expression) {
        pending.addAll(expression.operands());
      } else if (next.type() instanceof Type.Pointer
          && found.add(next)
          && next instanceof GlobalVariable variable
          && !variable.isDeclaration()) {
        pending.add(requireNonNull(variable.initializer()));
      }
    }
    return found;
  }

  private void layOut(GlobalVariable variable) {
    noteSpace(variable.type(), variable.position());
    AddressSpace space = layout.spaces().of(variable.type(), variable.position());
    switch (space) {
      case CONSTANT -> needsConstantData = true;
      case PRIVATE, REGION, SHARED -> {
        if (space != AddressSpace.PRIVATE && !InitialData.isUndefined(variable.initializer())) {
          throw new IrException(
              variable.position(), nameOf(space) + " memory cannot have an initializer");
        }
        regionOf(space).offsetOf(variable, layout);
        requireRoom(space, regionOf(space).size(), variable.position());
      }
      default ->
          throw new IrException(
              variable.position(),
              "a variable must be in constant, local, region or private memory");
    }
  }

  private void requireRoom(AddressSpace space, long bytes, Position position) {
    long limit = capacityOf(space);
    if (bytes > limit && (space == AddressSpace.PRIVATE || !isEmulated(space))) {
      throw RefusalException.limit(
          position,
          "the kernel needs %s bytes of %s memory, and the processor '%s' has %s"
              .formatted(bytes, nameOf(space), device.name(), limit));
    }
  }

  /** The most that the hardware has of a memory. */
  long capacityOf(AddressSpace space) {
    return switch (space) {
      case SHARED -> device.localMemoryBytes();
      case REGION -> device.regionMemoryBytes();
      default -> device.privateMemoryBytes();
    };
  }

  /** What OpenCL calls a memory. */
  static String nameOf(AddressSpace space) {
    return space == AddressSpace.SHARED ? "local" : space.name().toLowerCase(Locale.ROOT);
  }

  /**
   * Whether private, local or region memory is kept in global memory. The ABI has no base address
   * for a kernel's own region variables, so they keep that memory in hardware.
   */
  boolean isEmulated(AddressSpace space) {
    return switch (space) {
      case SHARED -> device.support(Capability.LOCAL_MEMORY) == Support.SOFTWARE;
      case REGION ->
          device.support(Capability.REGION_MEMORY) == Support.SOFTWARE && regionOf(space).isEmpty();
      default -> device.support(Capability.PRIVATE_MEMORY) == Support.SOFTWARE;
    };
  }

  private Region regionOf(AddressSpace space) {
    return regions.computeIfAbsent(space, key -> new Region());
  }

  /** Whether the kernel has a pointer into a memory. */
  boolean uses(AddressSpace space) {
    return used.contains(space);
  }

  /** Whether it reaches a variable in constant memory. */
  boolean needsConstantData() {
    return needsConstantData;
  }

  /** The variables of which each work-item has a copy. */
  Set<GlobalVariable> privateVariables() {
    return regionOf(AddressSpace.PRIVATE).variables().keySet();
  }

  /** Where a variable is in the memory that holds it. */
  long offsetOf(GlobalVariable variable) {
    AddressSpace space = layout.spaces().of(variable.type(), variable.position());
    return space == AddressSpace.CONSTANT
        ? constants.offsetOf(variable)
        : regionOf(space).offsetOf(variable, layout);
  }

  /** Where a function's frame starts. Its callees must have been compiled. */
  long frameStart(IrFunction function) {
    long start = Math.max(NULL_GUARD, regionOf(AddressSpace.PRIVATE).size());
    for (Instruction call : CallGraph.calls(function.instructions())) {
      start = Math.max(start, frameEnds.getOrDefault(call.calledFunction(), 0L));
    }
    return start;
  }

  void noteFrame(IrFunction function, Region frame) {
    long end = Math.max(frame.size(), frameStart(function));
    requireRoom(AddressSpace.PRIVATE, end, function.position());
    frameEnds.put(function, end);
    if (!frame.isEmpty()) {
      used.add(AddressSpace.PRIVATE);
    }
  }

  /** The bytes that the kernel itself takes of a memory, as the metadata counts them. */
  long sizeOf(AddressSpace space) {
    if (space == AddressSpace.SHARED && spreadsLocalMemory) {
      return regionOf(space).size() * Integer.BYTES;
    }
    if (space != AddressSpace.PRIVATE) {
      return Alignments.roundUp(regionOf(space).size(), Integer.BYTES);
    }
    return uses(space)
        ? Kernel.ENTRY_BYTES * Kernel.entries(Collections.max(frameEnds.values()))
        : 0;
  }
}
