package dev.jtblgen.amdil.internal;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.spi.ModuleContext;
import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.CallingConvention;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Linkage;
import dev.jtblgen.ir.Value;
import dev.jtblgen.ir.analysis.CallGraph;
import dev.jtblgen.ir.transform.DeadGlobals;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gives each root of the call graph its own copies of the functions that it calls. */
final class CalleeCloning {
  private CalleeCloning() {}

  /**
   * Clones functions until no two roots share a callee and no root is called. Each root's callees
   * can then get their own fixed frame addresses. There must be no recursion.
   *
   * @param mayShare functions that call nothing and need no copy
   */
  static void run(ModuleContext context, List<IrFunction> roots, Set<IrFunction> mayShare) {
    IrModule module = context.module();
    Map<IrFunction, List<IrFunction>> reached = new LinkedHashMap<>();
    Set<IrFunction> seen = new HashSet<>();
    Set<IrFunction> shared = new LinkedHashSet<>();
    for (IrFunction root : roots) {
      List<IrFunction> functions = CallGraph.calleesFirst(List.of(root));
      functions.removeAll(mayShare);
      for (IrFunction each : functions) {
        if (!seen.add(each)) {
          shared.add(each);
          context.budgetForCopy(each, root.position());
        }
      }
      reached.put(root, functions);
    }
    // Every copy is made before any call is redirected, since a root may be among the originals.
    Map<Instruction, IrFunction> redirected = new LinkedHashMap<>();
    reached.forEach(
        (root, functions) -> {
          Map<IrFunction, IrFunction> own = new HashMap<>();
          for (IrFunction function : functions) {
            boolean isCopied = shared.contains(function) && !function.equals(root);
            IrFunction kept = isCopied ? copy(module, function, root.name()) : function;
            own.put(function, kept);
            for (Instruction call : CallGraph.calls(kept.instructions())) {
              IrFunction callee = requireNonNull(call.calledFunction());
              redirected.put(call, own.getOrDefault(callee, callee));
            }
          }
        });
    redirected.forEach((call, callee) -> call.setOperand(0, callee));
    DeadGlobals.remove(module);
  }

  private static IrFunction copy(IrModule module, IrFunction original, String suffix) {
    String name = module.unusedName(original.name() + "." + suffix);
    IrFunction copy = module.add(new IrFunction(name, original.signature()));
    copy.copyPropertiesFrom(original);
    copy.setLinkage(Linkage.INTERNAL);
    copy.setAttributes(original.attributes().withConvention(CallingConvention.C));
    Map<Value, Value> copies = new HashMap<>();
    original.arguments().forEach(each -> copies.put(each, copy.arguments().get(each.index())));
    for (BasicBlock block : original.blocks()) {
      IrBuilder builder = new IrBuilder(copy.addBlock(block.name()));
      copies.put(block, builder.block());
      for (Instruction each : block.instructions()) {
        copies.put(each, builder.insert(each.copy(each.type(), each.operands())));
      }
    }
    for (Instruction each : copy.instructions()) {
      for (int index = 0; index < each.operandCount(); index++) {
        each.setOperand(index, copies.getOrDefault(each.operand(index), each.operand(index)));
      }
    }
    return copy;
  }
}
