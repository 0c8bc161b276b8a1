package dev.jtblgen.ptx.internal.nvvm;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.CodeGenTarget;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.link.IrLibrary;
import dev.jtblgen.ir.link.Linker;
import dev.jtblgen.ir.text.IrReader;
import dev.jtblgen.sim.Argument;
import dev.jtblgen.sim.ElementType;
import dev.jtblgen.sim.Launch;
import dev.jtblgen.sim.Simulator;
import dev.jtblgen.sim.Values;
import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.DoubleBinaryOperator;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Links kernels with CUDA's mathematical library, and runs them. */
class LibdeviceTest {
  /** The greater ones take sine's slow path, which reduces the argument with a table. */
  private static final double[] INPUTS = {1e-30, 0.001, 0.5, 1, 1.5, 3.140625, 10, 80, 2e5, 1e22};

  private static final double SECOND_OPERAND = -1.25;

  private static final Map<String, DoubleBinaryOperator> FUNCTIONS =
      Map.of(
          "exp", (x, y) -> StrictMath.exp(x),
          "log", (x, y) -> StrictMath.log(x),
          "sin", (x, y) -> StrictMath.sin(x),
          "tan", (x, y) -> StrictMath.tan(x),
          "cbrt", (x, y) -> StrictMath.cbrt(x),
          "rint", (x, y) -> StrictMath.rint(x),
          "pow", StrictMath::pow,
          "atan2", StrictMath::atan2,
          "fmod", (x, y) -> x % y);

  private static final Set<String> BINARY = Set.of("pow", "atan2", "fmod");

  @TempDir Path folder;

  private static String kernel(String function, boolean isSingle) {
    boolean isBinary = BINARY.contains(function);
    return """
        declare TYPE @__nv_NAME(%s)
        define ptx_kernel void @NAME_kernel(ptr %%values) {
          %%thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
          %%place = getelementptr TYPE, ptr %%values, i32 %%thread
          %%x = load TYPE, ptr %%place
          %%result = call TYPE @__nv_NAME(TYPE %%x%s)
          store TYPE %%result, ptr %%place
          ret void
        }
        """
        .formatted(isBinary ? "TYPE, TYPE" : "TYPE", isBinary ? ", TYPE " + SECOND_OPERAND : "")
        .replace("TYPE", isSingle ? "float" : "double")
        .replace("NAME", function + (isSingle ? "f" : ""));
  }

  private static String compile(boolean isWhole, int level) throws IOException {
    String toolkit = System.getenv().getOrDefault("CUDA_HOME", "/usr/local/cuda");
    Path library = Oracles.installed(toolkit + "/nvvm/libdevice/libdevice.10.bc");
    StringBuilder ir = new StringBuilder("target triple = \"nvptx64-nvidia-cuda\"\n");
    for (String function : new TreeMap<>(FUNCTIONS).keySet()) {
      ir.append(kernel(function, true)).append(kernel(function, false));
    }
    IrModule module = IrReader.read("kernels.ll", ir.toString());
    if (isWhole) {
      // The library is then the module, and takes the kernels that it declares.
      IrLibrary kernels = IrLibrary.of(module);
      List<IrFunction> wanted = module.functions();
      module = IrReader.read(library);
      for (IrFunction kernel : wanted) {
        module.declare(kernel.name(), kernel.signature());
      }
      assertThat(Linker.link(module, List.of(kernels))).isEmpty();
    } else {
      assertThat(Linker.link(module, List.of(IrLibrary.read(library)))).isEmpty();
    }
    return CodeGenTarget.find("nvptx64")
        .createMachine(Compiler.on(90).withOptimizationLevel(level))
        .compile(module);
  }

  @ParameterizedTest
  @CsvSource({"false, 0", "false, 2", "true, 2"})
  void givesTheValuesOfJavasLibrary(boolean isWhole, int level) throws IOException {
    String ptx = compile(isWhole, level);
    if (!isWhole) {
      assertThat(ptx).doesNotContainMatch("__nvvm_reflect|__nv_exp|\\.extern");
    }
    float[] singles = new float[INPUTS.length];
    for (int index = 0; index < INPUTS.length; index++) {
      singles[index] = (float) INPUTS[index];
    }
    // The simulator reads its text anew for each launch, so the whole library runs only these.
    for (String function : isWhole ? Set.of("sin", "pow") : FUNCTIONS.keySet()) {
      check(ptx, function, Values.ofFloats(singles));
      check(ptx, function, Values.ofDoubles(INPUTS));
    }
    Compiler.assertAssembles(ptx, folder);
  }

  private static void check(String ptx, String function, Values inputs) {
    boolean isSingle = inputs.type() == ElementType.F32;
    String kernel = function + (isSingle ? "f" : "") + "_kernel";
    Launch launch = Launch.of(kernel, 1, inputs.size(), Argument.buffer(inputs));
    Values results = new Simulator().run("linked.ptx", ptx, launch).buffer(0);
    for (int index = 0; index < inputs.size(); index++) {
      double input = inputs.getDouble(index);
      double exact = requireNonNull(FUNCTIONS.get(function)).applyAsDouble(input, SECOND_OPERAND);
      double expected = isSingle ? (float) exact : exact;
      double ulp = isSingle ? Math.ulp((float) exact) : Math.ulp(exact);
      var result = assertWithMessage("%s of %s", kernel, input).that(results.getDouble(index));
      if (Double.isFinite(expected)) {
        result.isWithin(4 * ulp).of(expected);
      } else {
        result.isEqualTo(expected);
      }
    }
  }
}
