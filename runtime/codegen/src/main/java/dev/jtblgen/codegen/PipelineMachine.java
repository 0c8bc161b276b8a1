package dev.jtblgen.codegen;

import dev.jtblgen.codegen.internal.pipeline.ModuleCompiler;
import dev.jtblgen.codegen.internal.pipeline.Request;
import dev.jtblgen.codegen.internal.pipeline.Trace;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.mc.subtarget.Subtarget;
import java.util.List;
import java.util.function.Supplier;

/** A target machine for one subtarget: hands the options and the listener to its compiler. */
final class PipelineMachine implements TargetMachine {
  private static final class Relay implements Trace {
    private final CompileListener listener;

    Relay(CompileListener listener) {
      this.listener = listener;
    }

    @Override
    public void warning(String diagnostic) {
      listener.warning(diagnostic);
    }

    @Override
    public void beforePasses(List<String> names) {
      listener.beforePasses(names);
    }

    @Override
    public void afterPass(String pass, Supplier<String> code) {
      listener.afterPass(pass, code);
    }
  }

  private final ModuleCompiler compiler;
  private final MachineOptions options;

  PipelineMachine(ModuleCompiler compiler, MachineOptions options) {
    this.compiler = compiler;
    this.options = options;
  }

  @Override
  public Subtarget subtarget() {
    return compiler.subtarget();
  }

  @Override
  public String consume(IrModule module, CompileListener listener) {
    if (options.optimizesForSize()) {
      for (IrFunction function : module.functions()) {
        if (!function.isDeclaration()) {
          function.setAttributes(function.attributes().withKeyword("optsize"));
        }
      }
    }
    return compiler.compile(
        module,
        new Request(
            options.optimizationLevel(),
            options.reflection(),
            options.threads(),
            new Relay(listener)));
  }
}
