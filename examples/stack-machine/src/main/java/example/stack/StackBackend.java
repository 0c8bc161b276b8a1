package example.stack;

import dev.jtblgen.codegen.spi.Backend;
import dev.jtblgen.codegen.spi.InitialData;
import dev.jtblgen.codegen.spi.MachineBlock;
import dev.jtblgen.codegen.spi.MachineFunction;
import dev.jtblgen.codegen.spi.ModuleContext;
import dev.jtblgen.codegen.spi.Pass;
import dev.jtblgen.codegen.spi.Pipeline;
import dev.jtblgen.codegen.spi.TargetLowering;
import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.registry.TargetTables;
import java.util.List;

/** Compiles one module, which is a whole program: the machine has no linker. */
final class StackBackend implements Backend {
  private final TargetTables tables;
  private final ModuleContext context;
  private final StringBuilder out = new StringBuilder();

  StackBackend(TargetTables tables, ModuleContext context) {
    this.tables = tables;
    this.context = context;
  }

  @Override
  public void configure(Pipeline pipeline) {
    pipeline.keepVirtualRegisters();
    pipeline.beforeSelection(Pass.of("rename-symbols", StackBackend::renameSymbols));
    pipeline.afterAllocation(new Stackify(tables.instructions()));
  }

  /** IR allows any name, or none, and the machine's text does not. */
  private static void renameSymbols(ModuleContext context) {
    int number = 0;
    for (Global global : context.module().globals()) {
      if (!global.name().matches("[A-Za-z_.][\\w.]*")) {
        while (context.module().global("symbol" + number) != null) {
          number++;
        }
        global.setName("symbol" + number);
      }
    }
  }

  @Override
  public TargetLowering lowering(IrFunction function) {
    return new StackLowering();
  }

  @Override
  public String print(List<MachineFunction> functions) {
    for (GlobalVariable variable : context.module().variables()) {
      if (!variable.isDeclaration()) {
        printVariable(variable);
      }
    }
    functions.forEach(this::printFunction);
    return out.toString();
  }

  private void printVariable(GlobalVariable variable) {
    InitialData data = InitialData.of(variable, context.layout());
    line(".data", variable.name(), data.size(), context.layout().alignmentOf(variable));
    for (int offset = 0; offset < data.startOfFinalZeros(); offset += Integer.BYTES) {
      if (data.read(offset, Integer.BYTES) != 0) {
        line("  .word", offset, data.read(offset, Integer.BYTES));
      }
    }
    data.addresses()
        .forEach(
            (offset, address) -> {
              String name = StackLowering.symbolOf(address.target(), variable.position());
              line("  .address", offset, name, address.addend());
            });
  }

  private void printFunction(MachineFunction function) {
    line(".func", function.source().name(), function.frame().size(), function.frame().alignment());
    for (MachineBlock block : function.blocks()) {
      if (!block.label().isEmpty()) {
        line(block.label() + ":");
      }
      for (MachineInstruction instruction : block.instructions()) {
        line("  " + tables.asmWriter().print(instruction));
      }
    }
  }

  private void line(String start, Object... fields) {
    out.append(start);
    for (Object field : fields) {
      out.append(' ').append(field);
    }
    out.append('\n');
  }
}
