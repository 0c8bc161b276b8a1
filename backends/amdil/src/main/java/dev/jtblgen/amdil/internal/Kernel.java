package dev.jtblgen.amdil.internal;

import dev.jtblgen.amdil.internal.image.KernelImages;
import dev.jtblgen.codegen.spi.ModuleContext;
import dev.jtblgen.codegen.spi.ModuleLayout;
import dev.jtblgen.ir.Alignments;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.analysis.Kernels;
import dev.jtblgen.mc.registry.TargetTables;
import dev.jtblgen.mc.select.AddressSpace;
import dev.jtblgen.mc.subtarget.Subtarget;
import java.util.List;

/** A kernel with the functions that it calls, and where its arguments and its data are. */
final class Kernel {
  /** The size of an entry of a constant buffer or an indexed array, and of a register. */
  static final int ENTRY_BYTES = 16;

  private final List<IrFunction> functions;
  private final Subtarget subtarget;
  private final ModuleLayout layout;
  private final KernelArguments arguments;
  private final KernelVariables variables;
  private final KernelImages images;
  private final Buffers buffers;
  private final Barriers barriers;

  /** {@code functions} has callees before their callers, and so ends in the kernel's own. */
  Kernel(
      List<IrFunction> functions,
      KernelImages images,
      TargetTables tables,
      ModuleContext context,
      ConstantData constants) {
    this.functions = List.copyOf(functions);
    this.subtarget = tables.subtarget();
    this.layout = context.layout();
    IrFunction function = functions.get(functions.size() - 1);
    if (!function.name().matches("[\\w.$]+")
        || function.signature().result() != Type.VOID
        || function.signature().variadic()) {
      throw new IrException(
          function.position(),
          "a kernel is void and not variadic, and its name has only letters, digits and _ . $");
    }
    this.images = images;
    this.arguments = new KernelArguments(images, function, tables, layout);
    boolean spreadsLocalMemory = NarrowStores.resolve(functions, subtarget, layout);
    this.variables =
        new KernelVariables(functions, subtarget, layout, constants, spreadsLocalMemory);
    this.buffers =
        new Buffers(function, images, new PointerGroups(functions, layout), subtarget, constants);
    this.barriers = new Barriers(functions, subtarget, context);
    if (variables.uses(AddressSpace.REGION) && !variables.isEmulated(AddressSpace.REGION)) {
      barriers.orderRegionMemory(context.module());
    }
  }

  /** How many entries hold so many bytes. */
  static long entries(long bytes) {
    return Alignments.roundUp(bytes, ENTRY_BYTES) / ENTRY_BYTES;
  }

  IrFunction function() {
    return functions.get(functions.size() - 1);
  }

  /** Every function that it calls, directly or not. */
  List<IrFunction> callees() {
    return functions.subList(0, functions.size() - 1);
  }

  /** The name under which the runtime looks for it. */
  String symbol() {
    return "__OpenCL_" + function().name() + "_kernel";
  }

  Subtarget subtarget() {
    return subtarget;
  }

  ModuleLayout layout() {
    return layout;
  }

  KernelArguments arguments() {
    return arguments;
  }

  KernelVariables variables() {
    return variables;
  }

  KernelImages images() {
    return images;
  }

  Buffers buffers() {
    return buffers;
  }

  Barriers barriers() {
    return barriers;
  }

  /** The group size that the source requires, or none. */
  List<Long> requiredGroupSize() {
    return Kernels.requiredGroupSize(function());
  }

  IrException refuse(String reason) {
    return new IrException(function().position(), reason);
  }
}
