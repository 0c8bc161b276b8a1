package dev.jtblgen.codegen.internal.firmware;

import dev.jtblgen.codegen.internal.assembly.AssemblyDialect;
import dev.jtblgen.codegen.internal.assembly.AssemblyJumps;
import dev.jtblgen.codegen.internal.graph.Detail;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.internal.legalize.Legality;
import dev.jtblgen.codegen.internal.legalize.Legalizer;
import dev.jtblgen.codegen.internal.lower.MachineLowering;
import dev.jtblgen.codegen.internal.pipeline.Compilation;
import dev.jtblgen.codegen.spi.Construct;
import dev.jtblgen.codegen.spi.Pass;
import dev.jtblgen.codegen.spi.Pipeline;
import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.InlineAsm;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.analysis.CallGraph;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.machine.MachineDescription;
import dev.jtblgen.mc.machine.TargetProperty;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.registry.TargetTables;
import dev.jtblgen.mc.select.Operation;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Adds the passes of this package to the compilation of one module, and keeps what they find. */
public final class Firmware {
  private static final Detail THREAD_POINTER = new Detail.Name("RunTime::ThreadPointer", false);
  private static final Detail THREAD_ADDRESS = new Detail.Name("RunTime::ThreadAddress", false);

  private static final Pattern DEFINITION =
      Pattern.compile("(?m)(^|;)\\s*([A-Za-z_.][\\w.]*\\s*:|\\.macro\\b)");

  private final Compilation context;
  private final TargetTables tables;
  private final MachineDescription machine;
  private final Legality legality;
  private Map<BasicBlock, ComputedJumps.Label> labels = Map.of();
  private @Nullable AssemblyDialect dialect;

  public Firmware(Compilation context, TargetTables tables, MachineDescription machine) {
    this.context = context;
    this.tables = tables;
    this.machine = machine;
    this.legality = context.pipeline().legality();
  }

  public static Set<Construct> honours() {
    Set<Construct> honoured = Construct.Kind.KEYWORD.named("asm thread_local");
    honoured.addAll(Construct.Kind.ATTRIBUTE.named("returns_twice"));
    honoured.add(Construct.ANY_ALIAS);
    return honoured;
  }

  public void configure(Pipeline pipeline) {
    pipeline.beforeOptimization(Pass.of("lower-firmware", it -> prepare()));
    AtomicCalls atomics = new AtomicCalls(context, legality, machine.runTime());
    pipeline.beforeInlining(Pass.of("call-atomics", it -> atomics.run()));
    pipeline.beforeSelection(Pass.of("call-atomics-in-loops", it -> atomics.run()));
    pipeline.beforeSelection(Pass.of("place-thread-locals", it -> ThreadLocals.run(it, model())));
    pipeline.afterAllocation(
        Pass.of(
            "expand-asm-goto",
            function -> AssemblyJumps.expand(function, context.pipeline()::select)));
  }

  private void prepare() {
    Constructors.run(context, machine.runTime());
    Detail jump = new Detail.Name(MachineLowering.INDIRECT_JUMP, true);
    boolean canJumpToRegister =
        legality.covers(Operation.NAMED, ValueType.OTHER, jump, List.of(machine.pointer()));
    ComputedJumps jumps = ComputedJumps.run(context, machine.labelPrefix(), canJumpToRegister);
    labels = jumps.labels();
    if (context.optimizationLevel() > 0) {
      context
          .pipeline()
          .lowerSwitchesFor(new SwitchSupport(context, machine, jumps, canJumpToRegister));
    }
    new SystemIntrinsics(context, legality, this::dialect).run();
    for (IrFunction function : context.module().functions()) {
      AssemblyJumps.toSwitches(function);
      if (CallGraph.hasCallThatReturnsTwice(function)) {
        keepFrame(function);
      } else if (definesSymbol(function) && !function.hasAttribute("alwaysinline")) {
        Routines.forbidInlining(function);
      }
    }
  }

  /** Whether inline assembly defines a label or a macro, which inlining would define twice. */
  private static boolean definesSymbol(IrFunction function) {
    for (Instruction call : function.instructions(Opcode.CALL)) {
      if (call.callee() instanceof InlineAsm assembly
          && DEFINITION.matcher(assembly.text()).find()) {
        return true;
      }
    }
    return false;
  }

  /**
   * After a second return of setjmp, an alloca may be used whose lifetime had ended. So no alloca
   * may share its memory.
   */
  private static void keepFrame(IrFunction function) {
    Routines.forbidInlining(function);
    for (Instruction call : function.instructions(Opcode.CALL)) {
      if (call.intrinsicFamily().startsWith("lifetime.")) {
        call.erase();
      }
    }
  }

  private ThreadLocals.Model model() {
    ValueType word = machine.pointer();
    GraphNode symbol = new GraphNode(Operation.GLOBAL_ADDRESS, word, new Detail.Name("x", false));
    if (legality.selector().select(new GraphNode(Operation.NAMED, word, THREAD_ADDRESS, symbol))
        != null) {
      return ThreadLocals.Model.BY_THREAD_POINTER;
    }
    return legality.has(TargetProperty.IS_SINGLE_THREADED)
        ? ThreadLocals.Model.PLAIN
        : ThreadLocals.Model.EMULATED;
  }

  /** The dialect of inline assembly. It is built on first use, which reads every instruction. */
  public synchronized AssemblyDialect dialect() {
    if (dialect == null) {
      dialect =
          new AssemblyDialect(
              tables, machine, context.pipeline()::select, context.layout().data().isBigEndian());
    }
    return dialect;
  }

  /** The registers that a function's inline assembly asks for by name. */
  public Set<Register> registersNamedIn(IrFunction function) {
    for (Instruction call : function.instructions(Opcode.CALL)) {
      if (call.callee() instanceof InlineAsm) {
        return dialect().namedIn(function);
      }
    }
    return Set.of();
  }

  /** The address of a global, given its symbol. */
  public GraphNode addressOf(Global global, GraphNode symbol, Legalizer graph) {
    return ThreadLocals.isThreadLocal(global)
        ? graph.node(Operation.NAMED, machine.pointer(), THREAD_ADDRESS, symbol)
        : symbol;
  }

  public GraphNode threadPointer(Legalizer graph) {
    return graph.node(Operation.NAMED, machine.pointer(), THREAD_POINTER);
  }

  /** The symbol that labels a block, if the address of the block is taken. */
  public Optional<Global> labelOf(BasicBlock block) {
    return Optional.ofNullable(labels.get(block)).map(ComputedJumps.Label::symbol);
  }

  /**
   * The labels whose blocks were optimized away, by the function that they were in. Nothing jumps
   * to them, but they must be defined.
   */
  public Map<IrFunction, List<Global>> lostLabels() {
    Map<IrFunction, List<Global>> lost = new LinkedHashMap<>();
    labels.forEach(
        (block, label) -> {
          if (!block.isAttached()) {
            lost.computeIfAbsent(label.owner(), key -> new ArrayList<>()).add(label.symbol());
          }
        });
    return lost;
  }
}
