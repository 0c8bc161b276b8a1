package example;

import dev.jtblgen.codegen.CodeGenTarget;
import dev.jtblgen.codegen.MachineOptions;
import dev.jtblgen.ir.CallingConvention;
import dev.jtblgen.ir.Flag;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import dev.jtblgen.sim.Argument;
import dev.jtblgen.sim.Launch;
import dev.jtblgen.sim.Simulator;
import dev.jtblgen.sim.Values;

/** Builds a kernel in Java, compiles it to PTX, and runs that on the CPU. */
public final class Saxpy {
  private Saxpy() {}

  /** Prints the PTX and what it computes. */
  public static void main(String[] arguments) {
    String ptx = compile();
    System.out.println(ptx);
    System.out.println(run(ptx, 2.5f, new float[] {1, 2, 3}, new float[] {10, 20, 30}));
  }

  /** {@code y[i] = a * x[i] + y[i]}, for one block of threads. */
  static IrModule build() {
    IrModule module = new IrModule();
    IrFunction thread = module.declare("llvm.nvvm.read.ptx.sreg.tid.x", Type.Function.of(Type.I32));
    IrFunction kernel =
        module.declare("saxpy", Type.Function.of(Type.VOID, Type.FLOAT, Type.PTR, Type.PTR));
    kernel.setAttributes(kernel.attributes().withConvention(CallingConvention.PTX_KERNEL));

    IrBuilder code = new IrBuilder(kernel.addBlock("entry"));
    Value index = code.call(thread);
    Value a = kernel.arguments().get(0);
    Value x = code.getElementPointer(Type.FLOAT, kernel.arguments().get(1), index);
    Value y = code.getElementPointer(Type.FLOAT, kernel.arguments().get(2), index);
    Value product = code.binary(Opcode.FMUL, a, code.load(Type.FLOAT, x), Flag.CONTRACT);
    code.store(code.binary(Opcode.FADD, product, code.load(Type.FLOAT, y), Flag.CONTRACT), y);
    code.returnVoid();
    return module;
  }

  static String compile() {
    return CodeGenTarget.find("nvptx64")
        .createMachine(MachineOptions.DEFAULT.withProcessor("sm_80"))
        .compile(build());
  }

  static Values run(String ptx, float a, float[] x, float[] y) {
    Launch launch =
        Launch.of(
            "saxpy",
            1,
            x.length,
            Argument.value(Values.ofFloats(a)),
            Argument.buffer(Values.ofFloats(x)).readOnly(),
            Argument.buffer(Values.ofFloats(y)));
    return new Simulator().run("saxpy.ptx", ptx, launch).buffer(2);
  }
}
