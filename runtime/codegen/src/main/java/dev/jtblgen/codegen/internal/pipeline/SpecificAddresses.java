package dev.jtblgen.codegen.internal.pipeline;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.internal.transform.AddressSpaceInference;
import dev.jtblgen.codegen.spi.AddressSpaces;
import dev.jtblgen.codegen.spi.ModuleContext;
import dev.jtblgen.ir.Definition;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Parameter;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.analysis.ArgumentReads;
import dev.jtblgen.mc.select.AddressSpace;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Moves accesses out of the generic address space where their origin is known. They are faster
 * there, and some processors have no generic addresses at all.
 */
final class SpecificAddresses {
  private SpecificAddresses() {}

  static void infer(ModuleContext context, boolean reservesNull) {
    AddressSpaces spaces = context.layout().spaces();
    int generic = spaces.numberOf(AddressSpace.GENERIC);
    if (generic < 0) {
      return;
    }
    if (context.layout().hasOpenClBuiltins()) {
      OpenClNulls.keep(context, reservesNull);
    }
    Set<Integer> specific = new HashSet<>(spaces.byNumber().keySet());
    specific.remove(generic);
    var inference = new AddressSpaceInference(generic, specific, specific, reservesNull);
    context.forEachFunction(
        function -> {
          markOrigins(function, spaces);
          inference.run(function);
        });
  }

  private static void markOrigins(IrFunction function, AddressSpaces spaces) {
    Type generic = new Type.Pointer(spaces.numberOf(AddressSpace.GENERIC));
    for (Instruction each : function.instructions(Opcode.ALLOCA)) {
      if (each.block().equals(function.entry()) && each.type().equals(generic)) {
        moveToSpace(each, spaces.numberOf(AddressSpace.PRIVATE));
      }
    }
    if (!function.convention().isKernel()) {
      return;
    }
    // The host can hand a kernel nothing but global memory.
    int global = spaces.numberOf(AddressSpace.GLOBAL);
    for (Parameter each : function.arguments()) {
      if (each.hasUses() && each.type().equals(generic) && !each.attributes().has("byval")) {
        declare(each, global, function.entry().first());
        continue;
      }
      for (Instruction load : ArgumentReads.of(each).map(ArgumentReads::loads).orElse(List.of())) {
        if (load.type().equals(generic)) {
          declare(load, global, requireNonNull(load.next()));
        }
      }
    }
  }

  private static void moveToSpace(Instruction alloca, int space) {
    IrBuilder builder = IrBuilder.before(alloca);

    Instruction moved = builder.insert(alloca.copy(new Type.Pointer(space), alloca.operands()));
    alloca.replaceWith(builder.cast(Opcode.ADDRSPACECAST, moved, alloca.type()));
  }

  /** Casts a pointer to its space and back, which is what the inference starts from. */
  private static void declare(Definition pointer, int space, Instruction before) {
    IrBuilder builder = IrBuilder.before(before);
    builder.setPosition(pointer.position());
    Instruction narrowed = builder.cast(Opcode.ADDRSPACECAST, pointer, new Type.Pointer(space));
    pointer.replaceAllUsesWith(builder.cast(Opcode.ADDRSPACECAST, narrowed, pointer.type()));
    narrowed.setOperand(0, pointer);
  }
}
