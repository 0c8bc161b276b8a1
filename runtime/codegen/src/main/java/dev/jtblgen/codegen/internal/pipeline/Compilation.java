package dev.jtblgen.codegen.internal.pipeline;

import dev.jtblgen.codegen.internal.transform.AccessTuning;
import dev.jtblgen.codegen.internal.transform.AddressSpaceInference;
import dev.jtblgen.codegen.internal.transform.Budget;
import dev.jtblgen.codegen.internal.transform.IrPipeline;
import dev.jtblgen.codegen.spi.InliningPolicy;
import dev.jtblgen.codegen.spi.ModuleContext;
import dev.jtblgen.codegen.spi.ModuleLayout;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Position;
import dev.jtblgen.ir.Workers;
import dev.jtblgen.ir.analysis.CallGraph;
import dev.jtblgen.mc.select.AddressSpace;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** The state of one module while it is compiled. */
public final class Compilation implements ModuleContext {
  private final IrModule module;
  private final ModuleLayout layout;
  private final Request request;
  private final Budget budget;
  private final PassPipeline pipeline;

  Compilation(
      IrModule module, ModuleLayout layout, Request request, Budget budget, PassPipeline pipeline) {
    this.module = module;
    this.layout = layout;
    this.request = request;
    this.budget = budget;
    this.pipeline = pipeline;
  }

  Request request() {
    return request;
  }

  /** The threads that passes over the IR may use. */
  public Workers workers() {
    return new Workers(request.threads());
  }

  Budget budget() {
    return budget;
  }

  /** The pipeline, with the settings that only a described machine needs. */
  public PassPipeline pipeline() {
    return pipeline;
  }

  @Override
  public IrModule module() {
    return module;
  }

  @Override
  public ModuleLayout layout() {
    return layout;
  }

  @Override
  public int optimizationLevel() {
    return request.optimizationLevel();
  }

  @Override
  public Map<String, Integer> reflection() {
    return request.reflection();
  }

  @Override
  public void warn(Position place, String reason) {
    request.trace().warning(place.render("warning", reason));
  }

  @Override
  public void forEachFunction(Consumer<IrFunction> pass) {
    workers().forEachDefinition(module, pass);
  }

  @Override
  public void optimize(IrFunction function) {
    new IrPipeline(layout.data(), 1, InliningPolicy.ALWAYS_INLINE_ONLY).optimize(function);
  }

  @Override
  public void moveVariables(AddressSpace from, AddressSpace to, Predicate<GlobalVariable> test) {
    VariableMover.move(this, from, to, test);
  }

  @Override
  public void inferAddressSpace(AddressSpace wide, AddressSpace narrow) {
    Set<Integer> specific = Set.of(layout.spaces().numberOf(narrow));
    int generic = layout.spaces().numberOf(wide);
    forEachFunction(new AddressSpaceInference(generic, specific, specific, false)::run);
  }

  @Override
  public void mergeAccesses() {
    forEachFunction(new AccessTuning(layout.data(), layout.spaces())::run);
  }

  @Override
  public boolean canInlineAllInto(List<IrFunction> roots) {
    return budget.canSpare(budget.sizeWhenInlined(CallGraph.calleesFirst(roots), roots));
  }

  @Override
  public void budgetForCopy(IrFunction original, Position place) {
    budget.spend(budget.sizeOf(original), place);
  }
}
