package dev.jtblgen.amdil.internal;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.amdil.AmdilDevice;
import dev.jtblgen.amdil.Capability;
import dev.jtblgen.amdil.Support;
import dev.jtblgen.codegen.spi.MachineFunction;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.mc.instruction.InstructionFlag;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.registry.TargetTables;
import dev.jtblgen.mc.subtarget.Subtarget;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Puts the parts of a program in order. Its instructions are printed by the generated writer. */
final class ProgramPrinter {
  /** What the runtime replaces by the call of the kernel that it launches. */
  private static final String MAIN_MARKER = ";$$$$$$$$$$";

  /**
   * The id of a dummy macro, which comes first because a text that defines macros must begin with
   * one.
   */
  private static final int OPENING_MACRO = 16383;

  private static final int LAUNCH_DATA_ENTRIES = 15;

  private final Subtarget subtarget;
  private final TargetTables tables;
  private final Map<IrFunction, Integer> ids;
  private final Macros macros;
  private final Map<IrFunction, MachineFunction> compiled = new LinkedHashMap<>();
  private final StringBuilder out = new StringBuilder();

  ProgramPrinter(
      TargetTables tables,
      Map<IrFunction, Integer> ids,
      Macros macros,
      List<MachineFunction> functions) {
    this.tables = tables;
    this.subtarget = tables.subtarget();
    this.ids = ids;
    this.macros = macros;
    functions.forEach(each -> compiled.put(each.source(), each));
  }

  String print(List<Kernel> kernels, ConstantData constants) {
    if (AmdilDevice.of(subtarget).support(Capability.MACRO_DB) != Support.UNSUPPORTED) {
      line(macroHead(OPENING_MACRO));
      line("  mov out0, in0");
      line("mend");
    }
    line("il_cs_2_0");
    if (subtarget.booleanAttribute("mDumpCode")) {
      printDump();
    }
    line("dcl_cb cb0[" + LAUNCH_DATA_ENTRIES + "]");
    printLiterals(compiled.values().stream().filter(it -> ids.containsKey(it.source())).toList());
    line(MAIN_MARKER);
    line("endmain");
    kernels.forEach(kernel -> printKernel(kernel, constants));
    macros.functions().forEach(this::printMacro);
    kernels.stream()
        .filter(
            kernel ->
                kernel.variables().needsConstantData()
                    || kernel.buffers().all().contains(ConstantData.BUFFER))
        .filter(kernel -> constants.size() > 0)
        .map(kernel -> kernel.buffers().hasDataInBuffer())
        .distinct()
        .forEach(isInBuffer -> constants.lines(isInBuffer).forEach(this::line));
    line("end");
    return out.toString();
  }

  /** The runtime drops what stands between these two comments. */
  private void printDump() {
    line(";DEBUGSTART");
    for (MachineFunction function : compiled.values()) {
      function.toString().lines().forEach(each -> line("; " + each.replaceAll("[^ -~]", "?")));
    }
    line(";DEBUGEND");
  }

  private void printLiterals(List<MachineFunction> functions) {
    LiteralPool literals = new LiteralPool(tables);
    functions.forEach(literals::collect);
    literals.declarations().forEach(this::line);
  }

  private void printKernel(Kernel kernel, ConstantData constants) {
    printFunction(kernel.function(), kernel.symbol(), ResourceDeclarations.of(kernel, constants));
    new KernelMetadata(kernel, ids).lines().forEach(this::line);
    for (IrFunction callee : kernel.callees()) {
      // The runtime needs a name that is not empty, and would take a function whose name starts
      // with __OpenCL_ for a kernel.
      String name = nameOf(callee).replaceFirst("^(?=__OpenCL_|$)", "f");
      printFunction(callee, name, List.of());
      KernelMetadata.ofFunction(name, requireNonNull(ids.get(callee))).forEach(this::line);
    }
  }

  private static String nameOf(IrFunction function) {
    return function.name().replaceAll("[^\\w.$]", "_");
  }

  private void printFunction(IrFunction function, String name, Collection<String> declarations) {
    line("func " + ids.get(function) + " ; " + name);
    declarations.forEach(this::line);
    printBody(requireNonNull(compiled.get(function)).instructions());
    line("endfunc ; " + name);
  }

  /**
   * Prints a macro, which has its own literals and no return. Its first line gets no comment,
   * because the runtime would take that for the name of a function.
   */
  private void printMacro(IrFunction macro) {
    MachineFunction function = requireNonNull(compiled.get(macro));
    line(macroHead(macros.idOf(macro)));
    printLiterals(List.of(function));
    List<MachineInstruction> body = function.instructions();
    body.removeIf(it -> tables.instructions().describe(it.opcode()).has(InstructionFlag.IS_RETURN));
    printBody(body);
    line("mend");
  }

  private static String macroHead(int id) {
    return "mdef(" + id + ")_out(1)_in(" + Macros.INPUTS + ")";
  }

  private void printBody(List<MachineInstruction> instructions) {
    int depth = 1;
    for (MachineInstruction instruction : instructions) {
      depth -= (int) tables.instructions().field(instruction.opcode(), "ClosesScope");
      line("  ".repeat(depth) + tables.asmWriter().print(instruction));
      depth += (int) tables.instructions().field(instruction.opcode(), "OpensScope");
    }
  }

  private void line(String text) {
    out.append(text).append('\n');
  }
}
