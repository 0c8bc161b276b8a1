package dev.jtblgen.amdil.internal;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.amdil.AmdilDevice;
import dev.jtblgen.amdil.Capability;
import dev.jtblgen.amdil.Support;
import dev.jtblgen.codegen.spi.FunctionBuilder;
import dev.jtblgen.codegen.spi.Graph;
import dev.jtblgen.codegen.spi.ModuleLayout;
import dev.jtblgen.codegen.spi.Place;
import dev.jtblgen.ir.Parameter;
import dev.jtblgen.ir.Value;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.AddressSpace;
import dev.jtblgen.mc.select.Condition;
import dev.jtblgen.mc.select.Node;
import dev.jtblgen.mc.select.Operation;
import dev.jtblgen.mc.select.Resource;
import dev.jtblgen.mc.subtarget.Subtarget;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns the pointers of one function into the addresses and resources of instructions. A pointer
 * into emulated memory is still an offset, to which each access adds the base.
 */
final class MemoryMap {
  private static final Resource LAUNCH_DATA = new Resource(Resources.CONSTANT_BUFFER, 0);
  private static final int PRIVATE_MEMORY_ENTRY = 3;
  private static final int LOCAL_MEMORY_ENTRY = 4;
  private static final int CONSTANT_DATA_ENTRY = 8;

  private final Kernel kernel;
  private final Subtarget subtarget;
  private final AmdilDevice device;
  private final FunctionBuilder context;
  private final Graph graph;
  private final ValueType globalAddress;
  private final Map<AddressSpace, Node> bases = new EnumMap<>(AddressSpace.class);

  /**
   * Computes the base addresses at the function's entry. The selector drops any base that nothing
   * uses.
   */
  MemoryMap(Kernel kernel, FunctionBuilder context) {
    this.kernel = kernel;
    this.subtarget = kernel.subtarget();
    this.device = AmdilDevice.of(subtarget);
    this.context = context;
    this.graph = context.graph();
    this.globalAddress =
        subtarget.booleanAttribute("HasWideAddresses") ? ValueType.I64 : ValueType.I32;
    if (kernel.variables().isEmulated(AddressSpace.PRIVATE)) {
      bases.put(AddressSpace.PRIVATE, slice(PRIVATE_MEMORY_ENTRY, "AMDILISD::FlatThreadId"));
    }
    if (kernel.variables().isEmulated(AddressSpace.SHARED)) {
      bases.put(AddressSpace.SHARED, slice(LOCAL_MEMORY_ENTRY, "AMDILISD::FlatGroupId"));
    }
    if (kernel.buffers().isRelativeToData(null)) {
      bases.put(AddressSpace.CONSTANT, launchData(globalAddress, CONSTANT_DATA_ENTRY, 0));
    }
  }

  /**
   * The start of this thread's or this group's part of an emulated memory. The entry of cb0 holds
   * the memory's base address, and then the size of one part.
   */
  private Node slice(int entry, String indexNode) {
    int sizeOffset = device.is64Bit() ? Long.BYTES : Integer.BYTES;
    Node index = graph.compute(indexNode, ValueType.I32);
    Node size = launchData(ValueType.I32, entry, sizeOffset);
    return graph.apply(
        Operation.ADD,
        graph.apply(Operation.MUL, inGlobal(index), inGlobal(size)),
        launchData(globalAddress, entry, 0));
  }

  private Node launchData(ValueType type, int entry, int offset) {
    Node address = graph.constant(ValueType.I32, (long) entry * Kernel.ENTRY_BYTES);
    return context.load(
        new ModuleLayout.Part(type, offset),
        new Place(address, AddressSpace.PARAMETER, Kernel.ENTRY_BYTES, false, LAUNCH_DATA));
  }

  private Node inGlobal(Node value) {
    return graph.resize(value, globalAddress, Operation.ZERO_EXTEND);
  }

  /** The pointer that the kernel computes with, for the address that the runtime passed. */
  Node pointerFor(Parameter argument, Node passed) {
    if (context.spaceOf(argument.type()) != AddressSpace.CONSTANT
        || !kernel.buffers().isRelativeToData(argument)) {
      return passed;
    }
    Node base = requireNonNull(bases.get(AddressSpace.CONSTANT));
    Node offset =
        graph.apply(
            Operation.SUB, passed, graph.resize(base, passed.type(), Operation.ZERO_EXTEND));
    return graph.select(graph.compare(Condition.SETEQ, passed, 0), passed, offset);
  }

  Place locate(Place place, @Nullable Value pointer) {
    AddressSpace space = place.space();
    return switch (space) {
      case CONSTANT, GLOBAL -> inBuffer(place, pointer);
      case PRIVATE, REGION, SHARED ->
          kernel.variables().isEmulated(space) ? emulated(place) : onChip(place);
      default ->
          throw context
              .graph()
              .refuse("IL has no generic pointers, and it is not known where this one points");
    };
  }

  private Place inBuffer(Place place, @Nullable Value pointer) {
    Buffers buffers = kernel.buffers();
    Resource resource = pointer == null ? buffers.ofAny(place.space()) : buffers.of(pointer);
    if (resource.is(Resources.CONSTANT_BUFFER)) {
      return place.reachedAs(lowWord(place), place.space(), resource);
    }
    if (place.isVolatile() && resource.is(Resources.CACHED_UAV)) {
      resource = new Resource(Resources.RAW_UAV, resource.id());
    }
    boolean isRelative =
        place.space() == AddressSpace.CONSTANT && buffers.isRelativeToData(pointer);
    return place.reachedAs(
        isRelative ? fromBase(place) : inGlobal(place.address()), place.space(), resource);
  }

  private Place onChip(Place place) {
    Resource resource =
        switch (place.space()) {
          case SHARED -> new Resource(Resources.LDS, ResourceDeclarations.ON_CHIP_ID);
          case REGION -> new Resource(Resources.GDS, ResourceDeclarations.ON_CHIP_ID);
          default ->
              new Resource(
                  device.support(Capability.PRIVATE_UAV) == Support.HARDWARE
                      ? Resources.RAW_UAV
                      : Resources.INDEXED_ARRAY,
                  device.privateMemoryId());
        };
    return place.reachedAs(lowWord(place), place.space(), resource);
  }

  /**
   * An access to emulated private memory keeps its address space. No other thread shares the word,
   * so a byte can be stored by rewriting the whole word.
   */
  private Place emulated(Place place) {
    return place.reachedAs(
        place.space() == AddressSpace.REGION ? inGlobal(place.address()) : fromBase(place),
        place.space() == AddressSpace.PRIVATE ? AddressSpace.PRIVATE : AddressSpace.GLOBAL,
        Resources.emulation(subtarget));
  }

  private Node fromBase(Place place) {
    return graph.apply(
        Operation.ADD, requireNonNull(bases.get(place.space())), inGlobal(place.address()));
  }

  private Node lowWord(Place place) {
    return graph.resize(place.address(), ValueType.I32, Operation.ZERO_EXTEND);
  }
}
