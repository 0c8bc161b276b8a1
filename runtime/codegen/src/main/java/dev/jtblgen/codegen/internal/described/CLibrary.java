package dev.jtblgen.codegen.internal.described;

import dev.jtblgen.codegen.internal.graph.ScalarTypes;
import dev.jtblgen.codegen.internal.pipeline.PassPipeline;
import dev.jtblgen.codegen.spi.ModuleLayout;
import dev.jtblgen.codegen.spi.Pass;
import dev.jtblgen.ir.Attributes;
import dev.jtblgen.ir.CallAttributes;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import dev.jtblgen.mc.machine.MachineDescription;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Adds calls of C's library to a module, which may itself be part of that library. */
final class CLibrary {
  private static final Attributes PURE = Attributes.of("nounwind", "readnone", "willreturn");
  private static final Set<String> COPIES = Set.of("memcpy", "memmove", "memset");

  private final IrModule module;
  private final ModuleLayout layout;
  private final MachineDescription machine;

  /** For each function of the library that the module defines, those that it may run. */
  private final Map<IrFunction, Set<IrFunction>> reached = new HashMap<>();

  CLibrary(IrModule module, ModuleLayout layout, MachineDescription machine) {
    this.module = module;
    this.layout = layout;
    this.machine = machine;
  }

  /** Adds the passes that make such calls. */
  static void addPasses(PassPipeline pipeline, MachineDescription machine) {
    pipeline.beforeOptimization(
        Pass.of(
            "call-math-library",
            it ->
                it.module()
                    .functions()
                    .forEach(
                        new MathLibrary(it.module(), it.layout(), machine, pipeline.legality())
                            ::rewrite)));
    OptionalInt longest = machine.callRules().longestInlineCopy();
    if (longest.isPresent()) {
      pipeline.beforeInlining(
          Pass.of(
              "call-for-long-copies",
              it -> {
                CLibrary library = new CLibrary(it.module(), it.layout(), machine);
                for (IrFunction function : it.module().functions()) {
                  library.callForLongCopies(function, longest.getAsInt());
                }
              }));
    }
  }

  /** C's {@code int}. */
  Type.Int integer() {
    return new Type.Int(ScalarTypes.cInt(machine.pointer()).bits());
  }

  /** False for a module with wider pointers than the machine's, which the library cannot take. */
  boolean takesPointers() {
    return layout.pointer().equals(machine.pointer());
  }

  /**
   * Builds the call. Null if the module uses the name for something else, or if the call could
   * recurse into its caller.
   */
  @Nullable Instruction call(
      IrBuilder builder, String name, Type result, List<Value> arguments, boolean isPure) {
    Type.Function signature =
        new Type.Function(result, arguments.stream().map(Value::type).toList(), false);
    Global known = module.global(name);
    if (known != null
        && !(known instanceof IrFunction function
            && function.signature().equals(signature)
            && !function.linkage().isLocal()
            && !runs(function, builder.block().function()))) {
      return null;
    }
    IrFunction callee = module.declare(name, signature);
    Instruction call = builder.call(signature, callee, arguments);
    CallAttributes attributes = CallAttributes.NONE.withConvention(callee.convention());
    for (int index = 0; index < arguments.size(); index++) {
      if (arguments.get(index).type().equals(integer())) {
        attributes = attributes.withParameter(index, Attributes.of("signext"));
      }
    }
    call.setAttributes(isPure ? attributes.withFunction(PURE) : attributes);
    return call;
  }

  private boolean runs(IrFunction root, IrFunction function) {
    return reached.computeIfAbsent(root, CLibrary::reachedFrom).contains(function);
  }

  private static Set<IrFunction> reachedFrom(IrFunction root) {
    Set<IrFunction> found = new HashSet<>(Set.of(root));
    List<IrFunction> pending = new ArrayList<>(found);
    while (!pending.isEmpty()) {
      for (Instruction call : pending.remove(pending.size() - 1).instructions(Opcode.CALL)) {
        IrFunction callee = call.calledFunction();
        if (callee != null && found.add(callee)) {
          pending.add(callee);
        }
      }
    }
    return found;
  }

  /** Calls memcpy, memmove and memset for more than so many bytes, or for an unknown number. */
  private void callForLongCopies(IrFunction function, int longestInLine) {
    // The module may implement one of these routines, and a call of another could then recurse.
    if (!takesPointers()
        || COPIES.stream().map(module::function).anyMatch(it -> it != null && runs(it, function))) {
      return;
    }
    for (Instruction each : function.instructions(Opcode.CALL)) {
      if (COPIES.contains(each.intrinsicFamily()) && isLong(each, longestInLine)) {
        IrBuilder builder = IrBuilder.before(each);
        Value second = each.arguments().get(1);
        List<Value> arguments =
            List.of(
                each.arguments().get(0),
                second.type() instanceof Type.Int
                    ? builder.resize(second, integer(), false)
                    : second,
                builder.resize(
                    each.arguments().get(2), new Type.Int(machine.pointer().bits()), false));
        if (call(builder, each.intrinsicFamily(), Type.PTR, arguments, false) != null) {
          each.erase();
        }
      }
    }
  }

  /** Whether to call the library. It cannot do volatile copies, nor reach other address spaces. */
  private static boolean isLong(Instruction copy, int longestInLine) {
    List<Value> arguments = copy.arguments();
    return arguments.stream()
            .noneMatch(each -> each.type() instanceof Type.Pointer it && it.addressSpace() != 0)
        && !arguments.get(3).equals(Constant.TRUE)
        && !(arguments.get(2) instanceof Constant.Int bytes
            && bytes.value().bitLength() < Integer.SIZE
            && bytes.unsignedLong() <= longestInLine);
  }
}
