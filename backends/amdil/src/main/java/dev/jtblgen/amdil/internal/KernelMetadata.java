package dev.jtblgen.amdil.internal;

import static java.util.stream.Collectors.joining;

import dev.jtblgen.amdil.internal.AMDILSubtarget.Generation;
import dev.jtblgen.codegen.internal.layout.ModuleLayout;
import dev.jtblgen.ir.Argument;
import dev.jtblgen.ir.Metadata;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Types;
import dev.jtblgen.mc.select.AddressSpace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The {@code ;ARGSTART} block, from which the runtime binds a kernel's arguments. */
final class KernelMetadata {
  /** The first version whose pointer records say whether the kernel writes through them. */
  private static final String VERSION = "2:0:88";

  private static final int LOCAL_MEMORY_ID = 1;
  private static final int PRIVATE_MEMORY_ID = 1;

  private final Kernel kernel;
  private final AMDILSubtarget subtarget;
  private final ModuleLayout layout;

  KernelMetadata(Kernel kernel, AMDILSubtarget subtarget, ModuleLayout layout) {
    this.kernel = kernel;
    this.subtarget = subtarget;
    this.layout = layout;
  }

  /** The name under which the runtime looks for a kernel. */
  static String nameOf(Kernel kernel) {
    return "__OpenCL_" + kernel.function().name() + "_kernel";
  }

  List<String> lines(long privateBytes, long localBytes, boolean needsConstantData) {
    List<String> lines = new ArrayList<>();
    lines.add(line("ARGSTART", nameOf(kernel)));
    lines.add(line("version", VERSION));
    lines.add(line("device", subtarget.processor()));
    lines.add(line("uniqueid", kernel.id()));
    lines.add(line("memory", "hwprivate", privateBytes));
    if (subtarget.generation() != Generation.HD4XXX) {
      lines.add(line("memory", "hwregion", 0));
      lines.add(line("memory", "hwlocal", localBytes));
    }
    if (!kernel.requiredGroupSize().isEmpty()) {
      lines.add(line("cws", kernel.requiredGroupSize().toArray()));
    }
    kernel.function().arguments().forEach(argument -> lines.add(describe(argument)));
    if (needsConstantData) {
      lines.add(line("memory", "datareqd"));
    }
    lines.add(line("uavid", subtarget.constantUav()));
    lines.add(line("privateid", PRIVATE_MEMORY_ID));
    lines.add(line("ARGEND", nameOf(kernel)));
    return lines;
  }

  private String describe(Argument argument) {
    String name =
        argument.name().matches("[A-Za-z_]\\w*") ? argument.name() : "arg" + argument.index();
    Type type = ModuleLayout.passedType(argument);
    long offset = kernel.offsetOf(argument);
    if (argument.attributes().has("byval") || Types.isAggregate(type)) {
      return line("value", name, "struct", layout.data().allocationSize(type), 1, offset);
    }
    if (!(type instanceof Type.Pointer)) {
      int count = type instanceof Type.Vector vector ? vector.length() : 1;
      return line("value", name, type.scalar(), count, 1, offset);
    }
    AddressSpace space = layout.spaces().of(type, kernel.function().position());
    String memory =
        switch (space) {
          case GLOBAL -> "uav:" + subtarget.globalUav();
          case CONSTANT -> "c:" + subtarget.constantUav();
          case SHARED -> "hl:" + LOCAL_MEMORY_ID;
          default ->
              throw kernel.refuse(
                  "the pointers that a kernel takes must be to global, constant or local memory");
        };
    boolean isReadOnly = space == AddressSpace.CONSTANT || argument.attributes().has("readonly");
    // Accesses may assume any alignment that the pointee has, and IR need not state it.
    long stated = argument.attributes().alignment();
    long alignment = stated == 0 ? Kernel.ENTRY_BYTES : stated;
    return line(
        "pointer",
        name,
        pointee(argument),
        1,
        1,
        offset,
        memory,
        alignment,
        isReadOnly ? "RO" : "RW");
  }

  /** Pointers are opaque, but clang keeps the source's spelling in metadata. */
  private String pointee(Argument argument) {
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
