package dev.jtblgen.amdil.internal;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.jtblgen.amdil.AmdilDevice;
import dev.jtblgen.amdil.Capability;
import dev.jtblgen.amdil.Support;
import dev.jtblgen.codegen.spi.ModuleLayout;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Metadata;
import dev.jtblgen.ir.Parameter;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Types;
import dev.jtblgen.mc.select.AddressSpace;
import dev.jtblgen.mc.select.Resource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** The {@code ;ARGSTART} blocks, from which the runtime binds a kernel's arguments. */
final class KernelMetadata {
  /** The first version whose pointer records say whether the kernel writes through them. */
  private static final String VERSION = "2:0:88";

  private final Kernel kernel;
  private final AmdilDevice device;
  private final ModuleLayout layout;
  private final Map<IrFunction, Integer> ids;

  KernelMetadata(Kernel kernel, Map<IrFunction, Integer> ids) {
    this.kernel = kernel;
    this.device = AmdilDevice.of(kernel.subtarget());
    this.layout = kernel.layout();
    this.ids = ids;
  }

  /** The block of a plain function. */
  static List<String> ofFunction(String name, int id) {
    return List.of(line("ARGSTART", name), line("uniqueid", id), line("ARGEND", name));
  }

  List<String> lines() {
    List<String> lines = new ArrayList<>();
    lines.add(line("ARGSTART", kernel.symbol()));
    lines.add(line("version", VERSION));
    lines.add(line("device", device.name()));
    lines.add(line("uniqueid", idOf(kernel.function())));
    lines.add(memory(AddressSpace.PRIVATE));
    if (device.support(Capability.REGION_MEMORY) != Support.UNSUPPORTED) {
      lines.add(memory(AddressSpace.REGION));
    }
    lines.add(memory(AddressSpace.SHARED));
    if (!kernel.requiredGroupSize().isEmpty()) {
      lines.add(line("cws", kernel.requiredGroupSize().toArray()));
    }
    kernel.function().arguments().forEach(argument -> lines.add(describe(argument)));
    if (kernel.variables().needsConstantData()) {
      lines.add(line("memory", "datareqd"));
    }
    if (kernel.barriers().hasCopies()) {
      lines.add(";limitgroupsize");
    }
    if (!kernel.callees().isEmpty()) {
      String callees = kernel.callees().stream().map(each -> ":" + idOf(each)).collect(joining());
      lines.add(line("function", kernel.callees().size() + callees));
    }
    lines.addAll(kernel.images().samplerLines(KernelMetadata::nameOf));
    if (device.is64Bit()) {
      lines.add(line("memory", "64bitABI"));
    }
    if (kernel.barriers().hasCopies()) {
      lines.add(line("warning", "W001", Barriers.COPIED));
    }
    lines.add(line("uavid", device.rawUavId()));
    lines.add(line("privateid", device.privateMemoryId()));
    lines.add(line("ARGEND", kernel.symbol()));
    return lines;
  }

  private int idOf(IrFunction function) {
    return requireNonNull(ids.get(function));
  }

  private String memory(AddressSpace space) {
    boolean isUav =
        space == AddressSpace.PRIVATE && device.support(Capability.PRIVATE_UAV) == Support.HARDWARE;
    String place = kernel.variables().isEmulated(space) ? "" : isUav ? "uav" : "hw";
    return line("memory", place + KernelVariables.nameOf(space), kernel.variables().sizeOf(space));
  }

  /**
   * An argument's name in the metadata. The names are distinct, because the runtime finds a sampler
   * by its name.
   */
  private static String nameOf(Parameter argument) {
    return argument.name().matches("(?!arg\\d+$)[A-Za-z_]\\w*")
        ? argument.name()
        : "arg" + argument.index();
  }

  private String describe(Parameter argument) {
    String name = nameOf(argument);
    Type type = ModuleLayout.passedType(argument);
    long offset = kernel.arguments().offsetOf(argument);
    if (kernel.images().has(argument)) {
      return kernel.images().describe(argument, name, offset);
    }
    if (argument.attributes().has("byval") || Types.isAggregate(type)) {
      return line("value", name, "struct", layout.data().allocationSize(type), 1, offset);
    }
    if (!(type instanceof Type.Pointer)) {
      int count = type instanceof Type.Vector vector ? vector.length() : 1;
      // The runtime knows no 16-bit floats, and only copies their bits.
      Type element = Types.primitiveBits(type.scalar()) == Short.SIZE ? Type.I16 : type.scalar();
      return line("value", name, element, count, 1, offset);
    }
    AddressSpace space = layout.spaces().of(type, kernel.function().position());
    boolean isReadOnly =
        space == AddressSpace.CONSTANT
            || (space == AddressSpace.GLOBAL && !kernel.buffers().isWritten(argument));
    // The IR need not state the pointee's alignment, although accesses rely on it. So the default
    // is a whole entry.
    long stated = argument.attributes().alignment();
    long alignment = stated == 0 ? Kernel.ENTRY_BYTES : stated;
    return line(
        "pointer",
        name,
        pointee(argument),
        1,
        1,
        offset,
        binding(argument, space),
        alignment,
        isReadOnly ? "RO" : "RW");
  }

  /** The kind of memory that the runtime binds a pointer to, and its id. */
  private String binding(Parameter argument, AddressSpace space) {
    return switch (space) {
      case GLOBAL -> "uav:" + kernel.buffers().of(argument).id();
      case CONSTANT -> {
        Resource buffer = kernel.buffers().of(argument);
        yield (buffer.is(Resources.CONSTANT_BUFFER) ? "hc:" : "c:") + buffer.id();
      }
      case REGION, SHARED -> {
        String kind = space == AddressSpace.SHARED ? "l:" : "r:";
        yield kernel.variables().isEmulated(space)
            ? kind + device.globalUavId()
            : "h" + kind + ResourceDeclarations.ON_CHIP_ID;
      }
      default ->
          throw kernel.refuse(
              "the pointers that a kernel takes must be to global, constant, local or region memory");
    };
  }

  /** Pointers are opaque, but clang keeps the source's spelling in metadata. */
  private String pointee(Parameter argument) {
    Metadata.Node types = kernel.function().metadata().get("kernel_arg_base_type");
    String spelled = types == null ? null : types.text(argument.index());
    return switch (spelled == null
        ? ""
        : spelled.replaceFirst("^u", "").replaceFirst("[\\d *].*", "")) {
      case "char" -> "i8";
      case "short" -> "i16";
      case "int" -> "i32";
      case "long" -> "i64";
      case "float" -> "float";
      case "double" -> "double";
      case "struct" -> "struct";
      default -> "opaque";
    };
  }

  private static String line(String key, Object... fields) {
    return Arrays.stream(fields).map(String::valueOf).collect(joining(":", ";" + key + ":", ""));
  }
}
