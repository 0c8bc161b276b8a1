package dev.jtblgen.codegen.internal.pipeline;

import dev.jtblgen.codegen.CompileListener;
import dev.jtblgen.codegen.MachineOptions;
import dev.jtblgen.codegen.internal.transform.Budget;
import dev.jtblgen.codegen.spi.ModuleLayout;
import dev.jtblgen.ir.IrModule;

/** A private copy of the module that is compiled, with what was asked for. */
public record ModuleContext(
    IrModule module,
    ModuleLayout layout,
    MachineOptions options,
    CompileListener listener,
    Budget budget) {}
