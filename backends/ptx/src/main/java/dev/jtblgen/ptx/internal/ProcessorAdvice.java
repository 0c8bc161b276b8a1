package dev.jtblgen.ptx.internal;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.CompileListener;
import dev.jtblgen.codegen.MachineOptions;
import dev.jtblgen.codegen.TargetMachine;
import dev.jtblgen.codegen.spi.Refusal;
import dev.jtblgen.codegen.spi.RefusalException;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import dev.jtblgen.mc.subtarget.Subtarget;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Adds advice to the error for an intrinsic that the processor lacks. The advice names the
 * processors that have the intrinsic, which are found by compiling that one call for each
 * processor.
 */
final class ProcessorAdvice implements TargetMachine {
  private final PtxTargets.PtxTarget target;
  private final TargetMachine machine;

  ProcessorAdvice(PtxTargets.PtxTarget target, TargetMachine machine) {
    this.target = target;
    this.machine = machine;
  }

  @Override
  public Subtarget subtarget() {
    return machine.subtarget();
  }

  @Override
  public String consume(IrModule module, CompileListener listener) {
    try {
      return machine.consume(module, listener);
    } catch (RefusalException failure) {
      Instruction call = refusedCall(module, failure);
      if (call == null) {
        throw failure;
      }
      String capable = capableProcessors(moduleWithOnly(call, module));
      String advice =
          capable.isEmpty() ? "no processor has it with these operands" : "it needs " + capable;
      throw new RefusalException(
          failure.position(), failure.refusal(), failure.reason() + "; " + advice);
    }
  }

  private static @Nullable Instruction refusedCall(IrModule module, RefusalException failure) {
    if (failure.refusal() instanceof Refusal.NoInstruction refusal) {
      for (IrFunction function : module.functions()) {
        for (Instruction call : function.instructions(Opcode.CALL)) {
          IrFunction callee = call.calledFunction();
          if (callee != null
              && callee.name().equals(refusal.operation().name())
              && call.position().toString().equals(failure.position().toString())) {
            return call;
          }
        }
      }
    }
    return null;
  }

  /** A module whose only function makes the same call, with the same constant integer arguments. */
  private static IrModule moduleWithOnly(Instruction call, IrModule original) {
    IrModule module = new IrModule();
    module.setTriple(original.triple());
    module.setDataLayout(original.dataLayout());
    String name = requireNonNull(call.calledFunction()).name();
    Type.Function type = call.signature();
    IrFunction function = module.add(new IrFunction("f", type));
    List<Value> arguments = new ArrayList<>(function.arguments());
    for (int index = 0; index < arguments.size(); index++) {
      if (call.arguments().get(index) instanceof Constant.Int number) {
        arguments.set(index, number);
      }
    }
    IrBuilder builder = new IrBuilder(function.addBlock("entry"));
    Value result = builder.call(module, name, type.result(), arguments);
    if (type.result() == Type.VOID) {
      builder.returnVoid();
    } else {
      builder.returnValue(result);
    }
    return module;
  }

  /**
   * Lists the processors that compile the module; empty if none does. Processors before sm_20 have
   * no real calls, and are not tried.
   */
  private String capableProcessors(IrModule module) {
    List<String> capable = new ArrayList<>();
    for (ProcessorName name : ProcessorName.allOf(target.features())) {
      if (name.number() >= 20 && name.text().startsWith("sm_") && compiles(module, name)) {
        if (name.isPlain()) {
          capable.add(name.text() + " or later");
          break;
        }
        capable.add(name.text());
      }
    }
    return (capable.size() > 1 ? "one of " : "") + String.join(", ", capable);
  }

  private boolean compiles(IrModule module, ProcessorName processor) {
    try {
      target.machineFor(MachineOptions.DEFAULT.withProcessor(processor.text())).compile(module);
      return true;
    } catch (IrException refusal) {
      return false;
    }
  }
}
