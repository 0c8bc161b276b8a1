package dev.jtblgen.codegen.internal.transform;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.CallingConvention;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Linkage;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Questions about the direct calls between the defined functions of a module. */
public final class CallGraph {
  private CallGraph() {}

  /** The roots and all that they call, each after its callees, unless they call it back. */
  public static List<IrFunction> calleesFirst(List<IrFunction> roots) {
    List<IrFunction> order = new ArrayList<>();
    Set<IrFunction> seen = new HashSet<>();
    Deque<IrFunction> path = new ArrayDeque<>();
    Deque<Iterator<Instruction>> untried = new ArrayDeque<>();
    for (IrFunction root : roots) {
      IrFunction next = root.isDeclaration() ? null : root;
      while (next != null || !path.isEmpty()) {
        if (next != null && seen.add(next)) {
          path.push(next);
          untried.push(calls(next.instructions(Opcode.CALL, Opcode.INVOKE)).iterator());
        }
        next = null;
        if (!path.isEmpty() && untried.element().hasNext()) {
          next = untried.element().next().calledFunction();
        } else if (!path.isEmpty()) {
          untried.pop();
          order.add(path.pop());
        }
      }
    }
    return order;
  }

  /** Those of {@code instructions} that call a defined function by name. */
  public static List<Instruction> calls(List<Instruction> instructions) {
    List<Instruction> calls = new ArrayList<>();
    for (Instruction instruction : instructions) {
      IrFunction callee = instruction.calledFunction();
      if (callee != null && !callee.isDeclaration()) {
        calls.add(instruction);
      }
    }
    return calls;
  }

  /** A call that closes a cycle, among functions in the order of {@link #calleesFirst}. */
  public static Optional<Instruction> recursiveCall(List<IrFunction> order) {
    Set<IrFunction> finished = new HashSet<>();
    for (IrFunction function : order) {
      for (Instruction call : calls(function.instructions())) {
        if (!finished.contains(call.calledFunction())) {
          return Optional.of(call);
        }
      }
      finished.add(function);
    }
    return Optional.empty();
  }

  /** The size of the largest of these functions, in that order, if every call were inlined. */
  public static long largestInlinedSize(List<IrFunction> order) {
    Map<IrFunction, Long> sizes = new HashMap<>();
    long largest = 0;
    for (IrFunction function : order) {
      List<Instruction> instructions = function.instructions();
      long size = instructions.size();
      for (Instruction call : calls(instructions)) {
        size += sizes.getOrDefault(call.calledFunction(), 0L);
      }
      sizes.put(function, Math.min(size, Integer.MAX_VALUE));
      largest = Math.max(largest, size);
    }
    return largest;
  }

  /**
   * Copies functions until no root shares one with another or is called, which lets a target give
   * each root's functions addresses of their own. There must be no recursion.
   *
   * @param mayShare functions that call nothing and need no copy
   */
  public static void separate(IrModule module, List<IrFunction> roots, Set<IrFunction> mayShare) {
    Map<IrFunction, List<IrFunction>> reached = new LinkedHashMap<>();
    Set<IrFunction> seen = new HashSet<>();
    Set<IrFunction> shared = new LinkedHashSet<>();
    for (IrFunction root : roots) {
      List<IrFunction> functions = calleesFirst(List.of(root));
      functions.removeAll(mayShare);
      functions.stream().filter(each -> !seen.add(each)).forEach(shared::add);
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
            for (Instruction call : calls(kept.instructions())) {
              IrFunction callee = requireNonNull(call.calledFunction());
              redirected.put(call, own.getOrDefault(callee, callee));
            }
          }
        });
    redirected.forEach((call, callee) -> call.setOperand(0, callee));
    DeadGlobals.remove(module);
  }

  private static IrFunction copy(IrModule module, IrFunction original, String suffix) {
    String name = original.name() + "." + suffix;
    while (module.global(name) != null) {
      name += "_";
    }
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
