package dev.jtblgen.codegen.internal.firmware;

import dev.jtblgen.codegen.internal.assembly.AssemblyDialect;
import dev.jtblgen.codegen.internal.graph.Detail;
import dev.jtblgen.codegen.internal.legalize.Legality;
import dev.jtblgen.codegen.spi.ModuleContext;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Metadata;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.select.Operation;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;

/** Rewrites the intrinsics that reach the machine itself: traps, caches and named registers. */
record SystemIntrinsics(
    ModuleContext context, Legality legality, Supplier<AssemblyDialect> dialect) {

  void run() {
    for (IrFunction function : context.module().functions()) {
      function.instructions(Opcode.CALL).forEach(this::rewrite);
    }
  }

  private void rewrite(Instruction call) {
    IrBuilder builder = IrBuilder.before(call);
    switch (call.intrinsicFamily()) {
      case "trap", "ubsantrap", "debugtrap" -> {
        if (!hasPattern(call)) {
          boolean canTrap = legality.covers(Operation.TRAP, ValueType.OTHER, List.of());
          call.replaceWith(
              Routines.call(
                  context, builder, canTrap ? "llvm.trap" : "abort", Type.VOID, List.of()));
        }
      }
      case "clear_cache" -> {
        if (!hasPattern(call)) {
          call.replaceWith(
              Routines.call(context, builder, "__clear_cache", Type.VOID, call.arguments()));
        }
      }
      case "read_register", "read_volatile_register" ->
          call.replaceWith(
              Routines.emptyAssembly(builder, "=" + registerOf(call), call.type(), List.of()));
      case "write_register" ->
          call.replaceWith(
              Routines.emptyAssembly(
                  builder, registerOf(call), Type.VOID, List.of(call.operand(2))));
      default -> {}
    }
  }

  private boolean hasPattern(Instruction call) {
    return legality.covers(
        Operation.NAMED,
        ValueType.OTHER,
        new Detail.Name("llvm." + call.intrinsicFamily(), true),
        Collections.nCopies(call.arguments().size(), context.layout().pointer()));
  }

  /**
   * The assembly constraint for the register that a call names. An allocatable register is refused,
   * since it could hold any value.
   */
  private String registerOf(Instruction call) {
    String name =
        call.operand(1) instanceof Metadata.Operand operand
                && operand.metadata() instanceof Metadata.Node node
            ? node.text(0)
            : null;
    List<Register> named = name == null ? List.of() : dialect.get().named(name).orElse(List.of());
    if (named.isEmpty()) {
      throw new IrException(call.position(), "'" + name + "' is no register of the target");
    }
    if (named.stream().anyMatch(dialect.get()::isAllocated)) {
      throw new IrException(
          call.position(),
          "a variable can stay in '%s' only if the Machine has it in Reserved".formatted(name));
    }
    return "{" + name + "}";
  }
}
