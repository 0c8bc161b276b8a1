package dev.jtblgen.ptx.internal;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.spi.ModuleContext;
import dev.jtblgen.codegen.spi.ModuleLayout;
import dev.jtblgen.ir.Alignments;
import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.mc.select.AddressSpace;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Refuses what is beyond the sizes that ptxas allows. */
final class Limits {
  private static final long PARAMETER_BYTES = 4352;
  private static final long LARGE_PARAMETER_BYTES = 32764;
  private static final long CONSTANT_BYTES = 64 << 10;
  private static final long STATIC_SHARED_BYTES = 48 << 10;

  private Limits() {}

  static void checkParameters(IrFunction kernel, List<Signatures.Slot> slots, Version version) {
    long bytes = 0;
    for (Signatures.Slot slot : slots) {
      bytes = Alignments.roundUp(bytes, slot.alignment()) + slot.bytes();
    }
    String what = "a kernel with " + bytes + " bytes of parameters";
    if (bytes > LARGE_PARAMETER_BYTES) {
      throw new IrException(
          kernel.position(), what + " is beyond PTX's limit of " + LARGE_PARAMETER_BYTES);
    }
    if (bytes > PARAMETER_BYTES) {
      version.require(70, 81, what, kernel.position());
    }
  }

  static void checkMemories(ModuleContext context, Map<IrFunction, FunctionBody> bodies) {
    ModuleLayout layout = context.layout();
    List<GlobalVariable> variables = context.module().variables();
    requireRoom(variables, AddressSpace.CONSTANT, CONSTANT_BYTES, layout, "the module");
    if (firstOverLimit(variables, AddressSpace.SHARED, STATIC_SHARED_BYTES, layout) == null) {
      return;
    }
    for (IrFunction function : bodies.keySet()) {
      if (function.convention().isKernel()) {
        requireRoom(
            variablesOf(function, context.module(), bodies),
            AddressSpace.SHARED,
            STATIC_SHARED_BYTES,
            layout,
            "the kernel '" + function.name() + "'");
      }
    }
  }

  private static void requireRoom(
      List<GlobalVariable> variables,
      AddressSpace space,
      long most,
      ModuleLayout layout,
      String user) {
    GlobalVariable last = firstOverLimit(variables, space, most, layout);
    if (last != null) {
      throw new IrException(
          last.position(),
          "with this variable, %s has more than the %d bytes of %s memory that PTX allows"
              .formatted(user, most, VariablePrinter.nameOf(space)));
    }
  }

  /**
   * The variable with which a memory overflows, if any. Padding is not counted, since ptxas chooses
   * the order of the variables.
   */
  private static @Nullable GlobalVariable firstOverLimit(
      List<GlobalVariable> variables, AddressSpace space, long most, ModuleLayout layout) {
    long bytes = 0;
    for (GlobalVariable each : variables) {
      if (!each.isDeclaration() && each.addressSpace() == layout.spaces().numberOf(space)) {
        bytes += layout.sizeOf(each);
        if (bytes > most) {
          return each;
        }
      }
    }
    return null;
  }

  /** The variables that a kernel refers to, directly or through the functions that it refers to. */
  private static List<GlobalVariable> variablesOf(
      IrFunction kernel, IrModule module, Map<IrFunction, FunctionBody> bodies) {
    List<GlobalVariable> variables = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    Deque<FunctionBody> work = new ArrayDeque<>(List.of(requireNonNull(bodies.get(kernel))));
    while (!work.isEmpty()) {
      for (String name : work.pop().symbols()) {
        Global global = seen.add(name) ? module.global(name) : null;
        if (global instanceof GlobalVariable variable) {
          variables.add(variable);
        } else if (global instanceof IrFunction callee
            && !callee.convention().isKernel()
            && bodies.containsKey(callee)) {
          work.push(requireNonNull(bodies.get(callee)));
        }
      }
    }
    return variables;
  }
}
