package dev.jtblgen.codegen.internal.described;

import dev.jtblgen.codegen.internal.dwarf.DebugEmitter;
import dev.jtblgen.codegen.internal.dwarf.FrameSummary;
import dev.jtblgen.codegen.spi.MachineFunction;
import dev.jtblgen.ir.DebugNode;
import dev.jtblgen.ir.Definition;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What is gathered for a debugger while a module is compiled. */
final class DebugInfo {
  private final Map<IrFunction, List<DebugNode>> declarations = new HashMap<>();

  /** Takes the module before it is optimized, so that a variable that goes is still listed. */
  DebugInfo(IrModule module) {
    for (IrFunction function : module.functions()) {
      declarations.put(
          function,
          Stream.<Definition>concat(function.arguments().stream(), function.instructions().stream())
              .flatMap(each -> each.debugInfo().stream())
              .toList());
    }
  }

  DebugEmitter.Function start(MachineFunction function, FrameSummary frame, DebugEmitter emitter) {
    return emitter.start(function, frame, declarations.getOrDefault(function.source(), List.of()));
  }
}
