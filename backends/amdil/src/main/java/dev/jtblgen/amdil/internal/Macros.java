package dev.jtblgen.amdil.internal;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.amdil.AmdilDevice;
import dev.jtblgen.amdil.Capability;
import dev.jtblgen.amdil.Support;
import dev.jtblgen.codegen.spi.InliningPolicy;
import dev.jtblgen.codegen.spi.ModuleContext;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Linkage;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import dev.jtblgen.ir.analysis.CallGraph;
import dev.jtblgen.mc.subtarget.Subtarget;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The helper routines that {@code macrodb} turns into macros: built-in functions, and the
 * operations whose expansions are long. A macro is straight code that touches no memory and calls
 * nothing.
 */
final class Macros {
  /** Every macro takes this many registers, and gives one. */
  static final int INPUTS = 2;

  private static final Set<Opcode> DIVISIONS =
      EnumSet.of(Opcode.SDIV, Opcode.SREM, Opcode.UDIV, Opcode.UREM);
  private static final Set<Opcode> CONVERSIONS =
      EnumSet.of(Opcode.FPTOSI, Opcode.FPTOUI, Opcode.SITOFP, Opcode.UITOFP);

  private final IrModule module;
  private final DataLayout data;
  private final Set<IrFunction> userFunctions;
  private final Set<IrFunction> functions = new LinkedHashSet<>();
  private final Map<String, IrFunction> operations = new HashMap<>();

  Macros(ModuleContext context) {
    this.module = context.module();
    this.data = context.layout().data();
    this.userFunctions = new LinkedHashSet<>(module.functions());
  }

  Set<IrFunction> functions() {
    return functions;
  }

  /** The number of a macro in the program. */
  int idOf(IrFunction macro) {
    return List.copyOf(functions).indexOf(macro);
  }

  /**
   * Chooses the built-in routines that become macros. The user's calls of those routines are kept,
   * and the calls inside the routines are marked to be inlined.
   */
  void keepRoutines() {
    Map<IrFunction, Boolean> canBeMacro = new HashMap<>();
    for (IrFunction function : userFunctions) {
      for (Instruction call : CallGraph.calls(function.instructions())) {
        IrFunction callee = requireNonNull(call.calledFunction());
        if (!userFunctions.contains(callee)
            && canBeMacro.computeIfAbsent(callee, this::canBeMacro)) {
          functions.add(callee);
          mark(call, InliningPolicy.KEEP_CALL);
        }
      }
    }
    for (IrFunction routine : CallGraph.calleesFirst(List.copyOf(functions))) {
      CallGraph.calls(routine.instructions()).forEach(call -> mark(call, "alwaysinline"));
    }
  }

  private static void mark(Instruction call, String keyword) {
    call.setAttributes(call.attributes().withKeyword(keyword));
  }

  private boolean canBeMacro(IrFunction routine) {
    Type.Function signature = routine.signature();
    return signature.parameters().size() <= INPUTS * Kernel.ENTRY_BYTES / Long.BYTES
        && Stream.concat(signature.parameters().stream(), Stream.of(signature.result()))
            .allMatch(this::isNumber)
        && CallGraph.calleesFirst(List.of(routine)).stream()
            .allMatch(
                each ->
                    each.blocks().size() == 1
                        && each.instructions().stream().allMatch(it -> it.pointerIndex() < 0));
  }

  private boolean isNumber(Type type) {
    return (type instanceof Type.Int || type instanceof Type.Floating)
        && data.sizeInBits(type) <= Long.SIZE;
  }

  /** Replaces each operation that has a long expansion by a call of a macro that does it. */
  void outlineOperations(Subtarget subtarget) {
    functions.retainAll(new HashSet<>(module.functions()));
    for (IrFunction function : module.functions()) {
      for (Instruction each :
          functions.contains(function) ? List.<Instruction>of() : function.instructions()) {
        if (isNumber(each.type()) && hasLongExpansion(each, subtarget)) {
          Value[] inputs =
              (each.isCall() ? each.arguments() : each.operands()).toArray(Value[]::new);
          each.replaceWith(IrBuilder.before(each).call(macroFor(each, inputs), inputs));
        }
      }
    }
  }

  private boolean hasLongExpansion(Instruction operation, Subtarget subtarget) {
    if (DIVISIONS.contains(operation.opcode())) {
      boolean isSigned = operation.is(Opcode.SDIV) || operation.is(Opcode.SREM);
      return !(operation.operand(1) instanceof Constant)
          && (isSigned || data.sizeInBits(operation.type()) > Integer.SIZE);
    }
    if (CONVERSIONS.contains(operation.opcode())) {
      Type source = operation.operand(0).type();
      return isNumber(source) && (source.equals(Type.I64) || operation.type().equals(Type.I64));
    }
    return operation.isCall()
        && operation.intrinsicFamily().equals("fma")
        && AmdilDevice.of(subtarget).support(Capability.FMA) != Support.HARDWARE;
  }

  private IrFunction macroFor(Instruction operation, Value[] inputs) {
    Type[] types = Stream.of(inputs).map(Value::type).toArray(Type[]::new);
    String action = operation.isCall() ? "fma" : operation.opcode().keyword();
    String suffix = types[0].equals(operation.type()) ? "" : "_" + operation.type();
    return operations.computeIfAbsent(
        "__jtblgen_" + action + "_" + types[0] + suffix,
        name -> define(name, Type.Function.of(operation.type(), types), operation));
  }

  private IrFunction define(String wanted, Type.Function signature, Instruction operation) {
    IrFunction macro = module.add(new IrFunction(module.unusedName(wanted), signature));
    macro.setLinkage(Linkage.INTERNAL);
    macro.setPosition(operation.position());
    List<Value> operands = new ArrayList<>(macro.arguments());
    if (operation.isCall()) {
      operands.add(0, operation.callee());
    }
    IrBuilder builder = new IrBuilder(macro.addBlock(""));
    builder.returnValue(builder.insert(operation.copy(operation.type(), operands)));
    functions.add(macro);
    return macro;
  }
}
