package dev.jtblgen.ptx.internal;

import dev.jtblgen.codegen.spi.ModuleContext;
import dev.jtblgen.codegen.spi.Pass;
import dev.jtblgen.ir.Alignments;
import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.CallAttributes;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.GlobalAlias;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Linkage;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Predicate;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import dev.jtblgen.mc.select.AddressSpace;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Initializes shared variables with code, since PTX allows them no initializer. Each kernel that
 * can reach such a variable starts by filling it, using all the threads of the block.
 */
final class SharedInitializers implements Pass<ModuleContext> {
  /** The globals whose bodies or initializers name each global. */
  private final Map<Global, Set<Global>> users = new HashMap<>();

  /** The globals that have a use other than as the callee of a call. */
  private final Set<Global> addressTaken = new HashSet<>();

  @Override
  public String name() {
    return "initialize-shared-memory";
  }

  @Override
  public void run(ModuleContext context) {
    IrModule module = context.module();
    findUsers(module);
    Map<IrFunction, List<IrFunction>> fillers = new HashMap<>();
    for (GlobalVariable variable : module.variables()) {
      if (VariablePrinter.isInitializedShared(variable, context.layout())) {
        List<IrFunction> kernels = kernelsThatReach(variable);
        IrFunction filler = filler(context, variable);
        kernels.forEach(it -> fillers.computeIfAbsent(it, key -> new ArrayList<>()).add(filler));
        variable.setInitializer(new Constant.Undef(variable.valueType()));
        variable.setConstant(false);
      }
    }
    for (IrFunction kernel : module.functions()) {
      if (fillers.containsKey(kernel)) {
        IrBuilder builder = IrBuilder.before(kernel.entry().first());
        fillers.get(kernel).forEach(builder::call);
        builder.call(
            module, "llvm.nvvm.barrier.cta.sync.aligned.all", Type.VOID, List.of(number(0)));
      }
    }
  }

  private void findUsers(IrModule module) {
    for (Global global : module.globals()) {
      if (global instanceof IrFunction function) {
        for (Instruction each : function.instructions()) {
          for (int at = 0; at < each.operandCount(); at++) {
            note(each.operand(at), function, each.isCall() && at == 0);
          }
        }
      } else if (global instanceof GlobalAlias alias) {
        note(alias.target(), alias, false);
      } else if (global instanceof GlobalVariable variable && !global.name().startsWith("llvm.")) {
        note(variable.initializer(), variable, false);
      }
    }
  }

  private void note(@Nullable Value value, Global user, boolean isCallee) {
    if (value instanceof Global global) {
      users.computeIfAbsent(global, key -> new LinkedHashSet<>()).add(user);
      if (!isCallee) {
        addressTaken.add(global);
      }
    } else if (value instanceof Constant.Aggregate aggregate) {
      aggregate.elements().forEach(each -> note(each, user, false));
    } else if (value instanceof Constant.Expression expression) {
      expression.operands().forEach(each -> note(each, user, false));
    }
  }

  /**
   * The kernels that must fill a variable. It is an error if another module could reach the
   * variable, because that module's kernels would not fill it.
   */
  private List<IrFunction> kernelsThatReach(GlobalVariable variable) {
    List<IrFunction> kernels = new ArrayList<>();
    Set<Global> seen = new HashSet<>();
    Deque<Global> work = new ArrayDeque<>(List.of(variable));
    while (!work.isEmpty()) {
      Global global = work.pop();
      if (global instanceof IrFunction function && function.convention().isKernel()) {
        kernels.add(function);
        continue;
      }
      if (!global.linkage().isDiscardable()
          || (!global.equals(variable) && addressTaken.contains(global))) {
        throw new IrException(
            variable.position(),
            "shared memory cannot have an initializer if other modules can reach it, as they can through '"
                + global
                + "'");
      }
      users.getOrDefault(global, Set.of()).stream().filter(seen::add).forEach(work::add);
    }
    return kernels;
  }

  /** A function in which each thread writes every nth word, for a block of n threads. */
  private static IrFunction filler(ModuleContext context, GlobalVariable variable) {
    IrModule module = context.module();
    long size = context.layout().sizeOf(variable);
    long alignment = context.layout().alignmentOf(variable);
    long step = Alignments.atOffset(Math.min(Long.BYTES, alignment), size);
    Type word = new Type.Int((int) step * Byte.SIZE);

    IrFunction function =
        module.add(new IrFunction(freeName(module, variable), Type.Function.of(Type.VOID)));
    function.setLinkage(Linkage.INTERNAL);
    function.setPosition(variable.position());
    function.setAttributes(CallAttributes.NONE.alwaysInlined());
    BasicBlock entry = function.addBlock("");
    BasicBlock test = function.addBlock("fill.test");
    BasicBlock body = function.addBlock("fill.body");
    BasicBlock done = function.addBlock("fill.done");
    IrBuilder builder = new IrBuilder(entry);
    builder.setPosition(variable.position());
    Value thread = number(0);
    Value threads = number(1);
    for (String axis : List.of("z", "y", "x")) {
      Value extent =
          builder.call(module, "llvm.nvvm.read.ptx.sreg.ntid." + axis, Type.I32, List.of());
      Value place =
          builder.call(module, "llvm.nvvm.read.ptx.sreg.tid." + axis, Type.I32, List.of());
      thread = builder.binary(Opcode.ADD, builder.binary(Opcode.MUL, thread, extent), place);
      threads = builder.binary(Opcode.MUL, threads, extent);
    }
    builder.branch(test);

    builder.moveToEnd(test);
    Instruction index = builder.phi(Type.I32);
    builder.branch(builder.compare(Predicate.ULT, index, number(size / step)), body, done);

    builder.moveToEnd(body);
    Value value = Constant.zero(word);
    if (!Constant.zero(variable.valueType()).equals(variable.initializer())) {
      value =
          builder.load(
              word, builder.getElementPointer(word, initialData(context, variable), index), step);
    }
    builder.store(value, builder.getElementPointer(word, variable, index), step);
    index.addIncoming(thread, entry);
    index.addIncoming(builder.binary(Opcode.ADD, index, threads), body);
    builder.branch(test);

    builder.moveToEnd(done);
    builder.returnVoid();
    return function;
  }

  /** A constant in global memory with the variable's initializer. */
  private static GlobalVariable initialData(ModuleContext context, GlobalVariable variable) {
    int global = context.layout().spaces().numberOf(AddressSpace.GLOBAL);
    GlobalVariable data =
        new GlobalVariable(freeName(context.module(), variable), variable.valueType(), global);
    data.setLinkage(Linkage.INTERNAL);
    data.setPosition(variable.position());
    data.setAlignment(context.layout().alignmentOf(variable));
    data.setConstant(true);
    data.setInitializer(variable.initializer());
    return context.module().add(data);
  }

  private static String freeName(IrModule module, GlobalVariable variable) {
    return module.unusedName(variable.name() + ".initial");
  }

  private static Constant number(long value) {
    return Constant.Int.of(Type.I32, value);
  }
}
