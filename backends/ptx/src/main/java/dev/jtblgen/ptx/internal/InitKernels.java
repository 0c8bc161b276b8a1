package dev.jtblgen.ptx.internal;

import dev.jtblgen.codegen.spi.ModuleContext;
import dev.jtblgen.ir.Attributes;
import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.CallAttributes;
import dev.jtblgen.ir.CallingConvention;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Linkage;
import dev.jtblgen.ir.Position;
import dev.jtblgen.ir.Predicate;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import dev.jtblgen.mc.select.AddressSpace;
import java.util.List;

/**
 * Gives constructors and destructors the form that LLVM's offloading runtime expects. Each gets an
 * exported constant that holds its address, and the constant's name ends in the priority. The
 * loader sorts those addresses into an array, stores the array's bounds, and launches a kernel that
 * calls each function in the array.
 */
final class InitKernels {
  private final ModuleContext context;
  private final IrModule module;

  /** Either "init" or "fini", as it appears in the protocol's symbols. */
  private final String phase;

  private InitKernels(ModuleContext context, String phase) {
    this.context = context;
    this.module = context.module();
    this.phase = phase;
  }

  /**
   * {@code hasInitKernels} says that the user's loader follows the protocol, as OpenMP's always
   * does.
   */
  static void lower(ModuleContext context, boolean hasInitKernels) {
    IrModule module = context.module();
    boolean hasLoader =
        hasInitKernels
            || module.namedMetadata().getOrDefault("llvm.module.flags", List.of()).stream()
                .anyMatch(flag -> "openmp-device".equals(flag.text(1)));
    new InitKernels(context, "init").lower("llvm.global_ctors", hasLoader);
    new InitKernels(context, "fini").lower("llvm.global_dtors", hasLoader);
  }

  private void lower(String name, boolean hasLoader) {
    if (!(module.global(name) instanceof GlobalVariable list)
        || !(list.initializer() instanceof Constant.Aggregate entries)
        || entries.elements().isEmpty()) {
      return;
    }
    if (!hasLoader) {
      throw new IrException(
          list.position(),
          "constructors and destructors are not supported by the driver; give +init-kernels if your loader launches nvptx$device$init");
    }
    for (int at = 0; at < entries.elements().size(); at++) {
      if (!(entries.elements().get(at) instanceof Constant.Aggregate entry)
          || entry.elements().size() < 2
          || !(entry.elements().get(0) instanceof Constant.Int priority)
          || !(entry.elements().get(1) instanceof Global function)) {
        throw new IrException(list.position(), "each entry must hold a priority and a function");
      }
      // The file's name keeps the internal functions of two modules apart.
      String object =
          "__%s_array_object_%s_%x%x_%d"
              .formatted(
                  phase,
                  function.name().replaceAll("\\W", "_"),
                  module.sourceFileName().hashCode(),
                  at,
                  priority.unsignedLong());
      variable(object, AddressSpace.CONSTANT, function, list.position()).setConstant(true);
    }
    module.remove(list);
    if (module.global("nvptx$device$" + phase) == null) {
      addKernel(list.position());
    }
  }

  private GlobalVariable variable(String name, AddressSpace space, Constant value, Position place) {
    GlobalVariable variable =
        new GlobalVariable(name, value.type(), context.layout().spaces().numberOf(space));
    variable.setInitializer(value);
    variable.setPosition(place);
    return module.add(variable);
  }

  private Value loadBound(IrBuilder builder, String which, Position place) {
    Type array = new Type.Pointer(context.layout().spaces().numberOf(AddressSpace.GLOBAL));
    String name = "__" + phase + "_array_" + which;
    Global bound = module.global(name);
    if (bound == null) {
      bound = variable(name, AddressSpace.GLOBAL, Constant.zero(array), place);
      bound.setLinkage(Linkage.WEAK);
    }
    return builder.load(array, bound);
  }

  /** Destructors run from the end of their array. */
  private void addKernel(Position place) {
    Type.Function signature = Type.Function.of(Type.VOID);
    IrFunction kernel = module.add(new IrFunction("nvptx$device$" + phase, signature));
    kernel.setLinkage(Linkage.WEAK_ODR);
    kernel.setPosition(place);
    kernel.setAttributes(
        CallAttributes.NONE
            .withConvention(CallingConvention.PTX_KERNEL)
            .withFunction(
                Attributes.NONE.with(new Attributes.Attribute("nvvm.maxntid", "1", null, true))));
    BasicBlock entry = kernel.addBlock("");
    BasicBlock loop = kernel.addBlock("loop");
    BasicBlock done = kernel.addBlock("done");
    boolean goesUp = phase.equals("init");

    IrBuilder builder = new IrBuilder(entry);
    builder.setPosition(place);
    Value first = loadBound(builder, goesUp ? "start" : "end", place);
    Value last = loadBound(builder, goesUp ? "end" : "start", place);
    builder.branch(builder.compare(Predicate.NE, first, last), loop, done);

    builder.moveToEnd(loop);
    Instruction cursor = builder.phi(first.type());
    Value next =
        builder.getElementPointer(Type.PTR, cursor, Constant.Int.of(Type.I32, goesUp ? 1 : -1));
    builder.call(signature, builder.load(Type.PTR, goesUp ? cursor : next), List.of());
    builder.branch(builder.compare(Predicate.NE, next, last), loop, done);
    cursor.addIncoming(first, entry);
    cursor.addIncoming(next, loop);

    builder.moveToEnd(done);
    builder.returnVoid();
  }
}
