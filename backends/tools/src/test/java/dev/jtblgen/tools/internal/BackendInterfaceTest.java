package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.jtblgen.codegen.CompileListener;
import dev.jtblgen.codegen.MachineOptions;
import dev.jtblgen.codegen.TargetMachine;
import dev.jtblgen.codegen.spi.Backend;
import dev.jtblgen.codegen.spi.DataModel;
import dev.jtblgen.codegen.spi.FunctionBuilder;
import dev.jtblgen.codegen.spi.InliningPolicy;
import dev.jtblgen.codegen.spi.MachineFunction;
import dev.jtblgen.codegen.spi.ModuleContext;
import dev.jtblgen.codegen.spi.Pass;
import dev.jtblgen.codegen.spi.Pipeline;
import dev.jtblgen.codegen.spi.TargetLowering;
import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.text.IrReader;
import dev.jtblgen.mc.select.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the pipeline promises a back end. The stack machine tests a whole one. */
final class BackendInterfaceTest {
  private static final String IR =
      """
      define internal void @callee() { ret void }
      define void @f() {
        call void @callee()
        ret void
      }
      """;

  /** For functions that take nothing, give nothing and call nothing. */
  private static final class Leaves implements TargetLowering {
    @Override
    public List<List<Node>> enter(FunctionBuilder function) {
      return List.of();
    }

    @Override
    public Node address(FunctionBuilder function, Global global) {
      throw function.graph().refuse("no addresses");
    }

    @Override
    public Node frameBase(FunctionBuilder function) {
      throw function.graph().refuse("no frame");
    }

    @Override
    public void storeResult(FunctionBuilder function, List<Node> result) {
      throw function.graph().refuse("no results");
    }

    @Override
    public List<Node> call(FunctionBuilder function, Instruction call, List<List<Node>> arguments) {
      throw function.graph().refuse("no calls");
    }
  }

  private record Configured(Consumer<Pipeline> passes) implements Backend {
    @Override
    public void configure(Pipeline pipeline) {
      passes.accept(pipeline);
    }

    @Override
    public TargetLowering lowering(IrFunction function) {
      return new Leaves();
    }

    @Override
    public String print(List<MachineFunction> functions) {
      return functions.size() + " functions";
    }
  }

  private static String compile(Consumer<Pipeline> passes, CompileListener listener) {
    return TargetMachine.of(
            JmcRun.load(JmcRun.RV32).tables("", ""),
            DataModel.flat(32, "e-p:32:32"),
            MachineOptions.DEFAULT,
            context -> new Configured(passes))
        .compile(IrReader.read("f.ll", IR), listener);
  }

  @Test
  void eachPassGetsTheCodeOfItsPoint() {
    List<String> seen = new ArrayList<>();
    Function<String, Pass<ModuleContext>> onModule =
        name -> Pass.of(name, it -> seen.add(name + " " + it.module().functions().size()));
    Function<String, Pass<MachineFunction>> onFunction =
        name -> Pass.of(name, it -> seen.add(name + " " + it.source().name()));

    String output =
        compile(
            pipeline -> {
              pipeline.afterAllocation(onFunction.apply("f"));
              pipeline.beforeAllocation(onFunction.apply("e"));
              pipeline.beforeSelection(onModule.apply("c"));
              pipeline.beforeSelection(onModule.apply("d"));
              pipeline.beforeInlining(onModule.apply("b"));
              pipeline.beforeOptimization(onModule.apply("a"));
            },
            new CompileListener() {});

    assertThat(seen).containsExactly("a 2", "b 2", "c 1", "d 1", "e f", "f f").inOrder();
    assertThat(output).isEqualTo("1 functions");
  }

  @ParameterizedTest
  @ValueSource(strings = {"mine", "inline", "expand-atomics"})
  void aNameStandsForOnePass(String taken) {
    Consumer<Pipeline> passes =
        pipeline -> {
          pipeline.beforeInlining(Pass.of("mine", it -> {}));
          pipeline.afterAllocation(Pass.of(taken, it -> {}));
        };
    assertThat(
            assertThrows(
                IllegalArgumentException.class, () -> compile(passes, new CompileListener() {})))
        .hasMessageThat()
        .contains("'" + taken + "'");
  }

  @Test
  void aPassThatComesTooLateIsNotDroppedSilently() {
    Consumer<Pipeline> passes =
        pipeline ->
            pipeline.beforeSelection(
                Pass.of("adds", it -> pipeline.beforeInlining(Pass.of("late", again -> {}))));
    assertThrows(IllegalStateException.class, () -> compile(passes, new CompileListener() {}));
  }

  @Test
  void warningsAndRefusalsHaveTheirPlaces() {
    List<String> warnings = new ArrayList<>();
    Consumer<Pipeline> passes =
        pipeline -> {
          pipeline.inline(InliningPolicy.ALWAYS_INLINE_ONLY);
          pipeline.beforeSelection(
              Pass.of("warn", it -> it.warn(it.module().functions().get(1).position(), "odd")));
        };
    CompileListener listener =
        new CompileListener() {
          @Override
          public void warning(String diagnostic) {
            warnings.add(diagnostic);
          }
        };

    assertThat(assertThrows(IrException.class, () -> compile(passes, listener)))
        .hasMessageThat()
        .containsMatch("^f.ll:3:\\d+: error: no calls");
    assertThat(String.join("", warnings)).containsMatch("^f.ll:2:\\d+: warning: odd");
  }
}
