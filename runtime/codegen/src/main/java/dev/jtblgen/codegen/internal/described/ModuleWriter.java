package dev.jtblgen.codegen.internal.described;

import dev.jtblgen.codegen.internal.dwarf.DebugEmitter;
import dev.jtblgen.codegen.internal.firmware.Firmware;
import dev.jtblgen.codegen.internal.loops.MergedGlobals;
import dev.jtblgen.codegen.spi.MachineFunction;
import dev.jtblgen.codegen.spi.ModuleContext;
import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Linkage;
import dev.jtblgen.mc.machine.MachineDescription;
import dev.jtblgen.mc.registry.TargetTables;
import dev.jtblgen.mc.stream.Streamer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Puts the parts of a module in order: its assembly, functions, data and debug information. */
final class ModuleWriter {
  private final IrModule module;
  private final MachineDescription machine;
  private final Symbols symbols;
  private final Streamer out;
  private final ModuleEmitter emitter;
  private final @Nullable DebugInfo debugInfo;
  private final @Nullable DebugEmitter debug;
  private final List<FloatConstants> constants = new ArrayList<>();

  /** Writes what comes before the first function. */
  ModuleWriter(
      ModuleContext context,
      TargetTables tables,
      MachineDescription machine,
      Firmware firmware,
      UniqueSections ownSections,
      @Nullable DebugInfo debugInfo,
      Streamer out) {
    this.module = context.module();
    this.machine = machine;
    this.symbols = new Symbols(machine);
    this.out = out;
    this.debugInfo = debugInfo;
    this.debug =
        debugInfo == null
            ? null
            : new DebugEmitter(
                out,
                tables.registers(),
                tables.debugging().orElseThrow().frames(),
                machine.labelPrefix());
    this.emitter = new ModuleEmitter(machine, symbols, firmware, context, ownSections, out);
    module.assembly().forEach(out::assembly);
  }

  void write(MachineFunction function, List<Line> lines, Attempts attempts) {
    emitter.emitFunction(
        function.source(),
        lines,
        () ->
            debugInfo == null || debug == null
                ? null
                : debugInfo.start(function, attempts.frame().summary(), debug));
    Handlers.emitVector(function.source(), symbols.of(function.source()), machine, out);
    constants.add(attempts.constants());
  }

  /** Writes what follows the last function. */
  void finish(MergedGlobals neighbours) {
    constants.forEach(FloatConstants::addToModule);
    emitter.emitLabelsOfDeadFunctions();
    neighbours.arrange(module.globals()).forEach(emitter::emitOther);
    if (debug != null) {
      for (GlobalVariable variable : module.variables()) {
        describe(variable, debug);
      }
      debug.finish();
    }
  }

  private void describe(GlobalVariable variable, DebugEmitter debug) {
    if (!variable.isDeclaration() && variable.linkage() != Linkage.AVAILABLE_EXTERNALLY) {
      boolean isShared = variable.property(Global.Property.THREAD_LOCAL) == null;
      debug.variable(variable, Optional.of(symbols.of(variable)).filter(it -> isShared));
    }
  }
}
