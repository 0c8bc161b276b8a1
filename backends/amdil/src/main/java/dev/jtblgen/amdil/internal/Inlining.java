package dev.jtblgen.amdil.internal;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.amdil.AmdilDevice;
import dev.jtblgen.amdil.Capability;
import dev.jtblgen.amdil.Support;
import dev.jtblgen.codegen.spi.AddressSpaces;
import dev.jtblgen.codegen.spi.InliningPolicy;
import dev.jtblgen.codegen.spi.ModuleContext;
import dev.jtblgen.codegen.spi.RefusalException;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.analysis.CallGraph;
import dev.jtblgen.mc.select.AddressSpace;
import dev.jtblgen.mc.subtarget.Subtarget;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Decides how much of a module is inlined. */
final class Inlining {
  /** Inlining can double a kernel at each level of calls. Beyond this size, calls are kept. */
  private static final long LARGEST_INLINED_KERNEL = 200_000;

  private Inlining() {}

  /** Marks the functions that must be inlined, and returns the policy for the rest. */
  static InliningPolicy prepare(
      ModuleContext context, Subtarget subtarget, List<IrFunction> kernels) {
    List<IrFunction> functions = CallGraph.calleesFirst(kernels);
    refuseRecursion(functions, subtarget);
    boolean keepsCalls =
        AmdilDevice.of(subtarget).support(Capability.NO_INLINE) != Support.UNSUPPORTED;

    if (!keepsCalls
        && largestInlinedSize(functions) <= LARGEST_INLINED_KERNEL
        && context.canInlineAllInto(kernels)) {
      return InliningPolicy.EVERYTHING;
    }
    for (IrFunction function : functions) {
      for (Instruction call : CallGraph.calls(function.instructions())) {
        IrFunction callee = requireNonNull(call.calledFunction());
        if (needsItsCaller(callee, context.layout().spaces())) {
          callee.setAttributes(callee.attributes().alwaysInlined());
          call.setAttributes(call.attributes().alwaysInlined());
        }
      }
    }
    return keepsCalls ? InliningPolicy.ALWAYS_INLINE_ONLY : InliningPolicy.BY_COST;
  }

  /** Takes functions in the order of {@link CallGraph#calleesFirst}. */
  static void refuseRecursion(List<IrFunction> functions, Subtarget subtarget) {
    Optional<Instruction> call = CallGraph.recursiveCall(functions);
    if (call.isPresent()) {
      throw RefusalException.limit(
          call.get().position(),
          "this call of '%s' is recursive, and the processor '%s' has no stack"
              .formatted(call.get().callee(), subtarget.processor()));
    }
  }

  /**
   * A function that takes or returns a generic pointer must be inlined, because the pointer's
   * address space must be known at compile time.
   */
  private static boolean needsItsCaller(IrFunction function, AddressSpaces spaces) {
    Type.Function signature = function.signature();
    return Stream.concat(signature.parameters().stream(), Stream.of(signature.result()))
        .anyMatch(
            type ->
                type instanceof Type.Pointer pointer
                    && pointer.addressSpace() == spaces.numberOf(AddressSpace.GENERIC));
  }

  /** The size of the largest of these functions, callees first, if every call were inlined. */
  private static long largestInlinedSize(List<IrFunction> order) {
    Map<IrFunction, Long> sizes = new HashMap<>();
    long largest = 0;
    for (IrFunction function : order) {
      List<Instruction> instructions = function.instructions();
      long size = instructions.size();
      for (Instruction call : CallGraph.calls(instructions)) {
        size += sizes.getOrDefault(call.calledFunction(), 0L);
      }
      sizes.put(function, Math.min(size, Integer.MAX_VALUE));
      largest = Math.max(largest, size);
    }
    return largest;
  }
}
