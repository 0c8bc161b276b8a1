package dev.jtblgen.codegen.internal.pipeline;

import dev.jtblgen.codegen.internal.layout.ModuleLayout;
import dev.jtblgen.ir.IrModule;

/** A private copy of the module that is compiled, with its layout and the level of optimization. */
public record ModuleContext(IrModule module, ModuleLayout layout, int level) {}
