package dev.jtblgen.amdil.internal;

import static java.util.stream.Collectors.joining;

import dev.jtblgen.amdil.AmdilDevice;
import dev.jtblgen.amdil.Capability;
import dev.jtblgen.amdil.Support;
import dev.jtblgen.codegen.spi.RefusalException;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.Type;
import dev.jtblgen.mc.select.AddressSpace;
import dev.jtblgen.mc.select.Resource;
import dev.jtblgen.mc.subtarget.Subtarget;
import java.math.BigInteger;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The directives with which a kernel's function starts: its group size and its memories. */
final class ResourceDeclarations {
  /** The one id that the hardware has for the LDS, and for the GDS. */
  static final int ON_CHIP_ID = 1;

  private final Kernel kernel;
  private final Subtarget subtarget;
  private final AmdilDevice device;
  private final KernelVariables variables;
  private final Set<String> lines = new LinkedHashSet<>();

  private ResourceDeclarations(Kernel kernel) {
    this.kernel = kernel;
    this.subtarget = kernel.subtarget();
    this.device = AmdilDevice.of(subtarget);
    this.variables = kernel.variables();
  }

  static Collection<String> of(Kernel kernel, ConstantData constants) {
    ResourceDeclarations declarations = new ResourceDeclarations(kernel);
    declarations.groupSize();
    if (kernel.arguments().entries() > 0) {
      declarations.lines.add("dcl_cb cb1[" + kernel.arguments().entries() + "]");
    }
    declarations.lines.addAll(kernel.images().declarations());
    kernel.buffers().all().forEach(each -> declarations.buffer(each, constants));
    Stream.of(AddressSpace.SHARED, AddressSpace.REGION, AddressSpace.PRIVATE)
        .filter(kernel.variables()::uses)
        .forEach(declarations::memory);
    return declarations.lines;
  }

  private void groupSize() {
    List<Long> sizes = kernel.requiredGroupSize();
    boolean isRequired = !sizes.isEmpty();
    if (!isRequired) {
      sizes = device.defaultGroupSize();
    }
    BigInteger threads =
        sizes.stream().map(BigInteger::valueOf).reduce(BigInteger.ONE, BigInteger::multiply);

    Optional<Instruction> barrier = kernel.barriers().first();
    long wavefront = device.wavefrontSize();
    if (!subtarget.booleanAttribute("HasBarriersAcrossWavefronts")
        && barrier.isPresent()
        && threads.compareTo(BigInteger.valueOf(wavefront)) > 0) {
      if (isRequired || threads.longValue() != subtarget.numberAttribute("UsualGroupSize")) {
        throw RefusalException.limit(
            barrier.get().position(),
            "the group has %s threads, and a barrier on the processor '%s' holds at most %s"
                .formatted(threads, subtarget.processor(), wavefront));
      }
      sizes = List.of(wavefront, 1L, 1L);
    }
    lines.add(
        isRequired || subtarget.booleanAttribute("NeedsExactGroupSize")
            ? sizes.stream()
                .map(String::valueOf)
                .collect(joining(", ", "dcl_num_thread_per_group ", ""))
            : "dcl_max_thread_per_group " + threads);
  }

  private void buffer(Resource resource, ConstantData constants) {
    if (resource.is(Resources.CONSTANT_BUFFER)) {
      boolean isData = resource.equals(ConstantData.BUFFER) && constants.size() > 0;
      long bytes = isData ? constants.size() : device.constantBufferBytes();
      lines.add("dcl_cb cb" + resource.id() + "[" + Kernel.entries(bytes) + "]");
    } else {
      uav(resource);
    }
  }

  private void uav(Resource resource) {
    if (subtarget.booleanAttribute("HasTypelessUavs")) {
      lines.add(typeless(resource.id(), Integer.BYTES, "read_write"));
    } else {
      lines.add(
          "dcl_"
              + (resource.is(Resources.ARENA) ? "arena" : "raw")
              + "_uav_id("
              + resource.id()
              + ")");
    }
  }

  private static String typeless(long id, long bytes, String access) {
    return "dcl_typeless_uav_id(%s)_stride(4)_length(%s)_access(%s)".formatted(id, bytes, access);
  }

  private void memory(AddressSpace space) {
    long bytes = variables.sizeOf(space);
    if (variables.isEmulated(space)) {
      uav(Resources.emulation(subtarget));
    } else if (space != AddressSpace.PRIVATE) {
      // The runtime places the memory of pointer arguments after the kernel's own arrays. Its size
      // is unknown here, so such a kernel declares the whole memory.
      Type pointer = new Type.Pointer(kernel.layout().spaces().numberOf(space));
      boolean isOpen = kernel.function().signature().parameters().contains(pointer);
      lines.add(
          "dcl_%s_id(%s) %s"
              .formatted(
                  space == AddressSpace.SHARED ? Resources.LDS : Resources.GDS,
                  ON_CHIP_ID,
                  isOpen ? variables.capacityOf(space) : bytes));
    } else if (device.support(Capability.PRIVATE_UAV) == Support.HARDWARE) {
      lines.add(typeless(device.privateMemoryId(), bytes, "private"));
    } else {
      lines.add(
          "dcl_indexed_temp_array x"
              + device.privateMemoryId()
              + "["
              + Kernel.entries(bytes)
              + "]");
    }
  }
}
