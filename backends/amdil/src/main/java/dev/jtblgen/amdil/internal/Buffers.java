package dev.jtblgen.amdil.internal;

import dev.jtblgen.amdil.AmdilDevice;
import dev.jtblgen.amdil.Capability;
import dev.jtblgen.amdil.Support;
import dev.jtblgen.amdil.internal.PointerGroups.Group;
import dev.jtblgen.amdil.internal.PointerGroups.Use;
import dev.jtblgen.amdil.internal.image.KernelImages;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Parameter;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import dev.jtblgen.mc.select.AddressSpace;
import dev.jtblgen.mc.select.Resource;
import dev.jtblgen.mc.subtarget.Subtarget;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives each group of a kernel's global and constant pointers its UAV or constant buffer. */
final class Buffers {
  private final PointerGroups groups;
  private final Subtarget subtarget;
  private final AmdilDevice device;
  private final ConstantData constants;
  private final Map<Group, List<Parameter>> arguments = new LinkedHashMap<>();
  private final Map<Group, Resource> assigned = new LinkedHashMap<>();
  private long nextUav;
  private long nextConstantBuffer = ConstantData.BUFFER.id();

  Buffers(
      IrFunction kernel,
      KernelImages images,
      PointerGroups groups,
      Subtarget subtarget,
      ConstantData constants) {
    this.groups = groups;
    this.subtarget = subtarget;
    this.device = AmdilDevice.of(subtarget);
    this.constants = constants;
    this.nextUav = Math.max(subtarget.numberAttribute("FirstOwnUavId"), images.writeImageCount());
    nextConstantBuffer += constants.size() > 0 ? 1 : 0;
    for (Parameter argument : kernel.arguments()) {
      if ((isIn(argument.type(), AddressSpace.GLOBAL)
              || isIn(argument.type(), AddressSpace.CONSTANT))
          && !argument.attributes().has("byval")
          && !images.has(argument)) {
        arguments.computeIfAbsent(groups.of(argument), key -> new ArrayList<>()).add(argument);
      }
    }
    arguments.values().forEach(each -> of(each.get(0)));
  }

  private boolean isIn(Type type, AddressSpace space) {
    return type.equals(pointerTo(space));
  }

  private Type pointerTo(AddressSpace space) {
    return new Type.Pointer(groups.layout().spaces().numberOf(space));
  }

  /** The UAV or constant buffer through which a global or constant pointer is accessed. */
  Resource of(Value pointer) {
    return assigned.computeIfAbsent(
        groups.of(pointer),
        group -> isIn(pointer.type(), AddressSpace.CONSTANT) ? constant(group) : global(group));
  }

  /** The resource for a pointer whose origin is not known. */
  Resource ofAny(AddressSpace space) {
    return of(Constant.zero(pointerTo(space)));
  }

  /** Every resource that was given out. */
  Collection<Resource> all() {
    return assigned.values();
  }

  boolean isWritten(Value pointer) {
    return groups.of(pointer).has(Use.STORE);
  }

  /** Whether the module's constant data is read from its buffer, and not from global memory. */
  boolean hasDataInBuffer() {
    return holdsDataInBuffer(groups.untraced(pointerTo(AddressSpace.CONSTANT)));
  }

  private boolean holdsDataInBuffer(Group group) {
    return !arguments.containsKey(group)
        && constants.size() > 0
        && constants.size() <= device.constantBufferBytes();
  }

  /**
   * Whether a constant pointer is an offset from the start of the module's constant data, and that
   * data is in global memory.
   */
  boolean isRelativeToData(@Nullable Value pointer) {
    return constants.size() > 0
        && !hasDataInBuffer()
        && (pointer == null || groups.of(pointer).has(Use.UNTRACED));
  }

  /**
   * An argument that has its own constant buffer is passed as the address 0. So it gets no buffer
   * if the kernel could compare it with null, or mix it with another argument.
   */
  private Resource constant(Group group) {
    if (group.has(Use.UNTRACED) && holdsDataInBuffer(group)) {
      return ConstantData.BUFFER;
    }
    if (arguments.getOrDefault(group, List.of()).size() == 1
        && !group.has(Use.UNTRACED)
        && !(group.has(Use.COMPARED) && group.has(Use.MEETS_NULL))
        && nextConstantBuffer < ConstantData.BUFFER.id() + device.constantBufferCount()) {
      return new Resource(Resources.CONSTANT_BUFFER, nextConstantBuffer++);
    }
    return raw(device.rawUavId(), true);
  }

  private Resource global(Group group) {
    if (subtarget.booleanAttribute("HasArena")
        && (group.has(Use.NARROW_STORE)
            || (group.has(Use.ATOMIC) && subtarget.booleanAttribute("KeepsAtomicsInArena")))) {
      return new Resource(Resources.ARENA, device.globalUavId());
    }
    List<Parameter> sources =
        group.has(Use.UNTRACED) ? List.of() : arguments.getOrDefault(group, List.of());
    boolean hasOwnUav =
        device.support(Capability.MULTI_UAV) == Support.HARDWARE
            && !sources.isEmpty()
            && nextUav <= subtarget.numberAttribute("LastOwnUavId");
    boolean isUnaliased =
        device.support(Capability.NO_ALIAS) == Support.HARDWARE
            || (!sources.isEmpty()
                && sources.stream().allMatch(it -> it.attributes().has("noalias")));
    return raw(hasOwnUav ? nextUav++ : device.rawUavId(), isUnaliased && !group.has(Use.STORE));
  }

  private Resource raw(long id, boolean isNeverWritten) {
    boolean isCached =
        isNeverWritten && device.support(Capability.CACHED_MEMORY) == Support.HARDWARE;
    return new Resource(isCached ? Resources.CACHED_UAV : Resources.RAW_UAV, id);
  }
}
