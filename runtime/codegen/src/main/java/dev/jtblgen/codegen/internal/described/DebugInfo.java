package dev.jtblgen.codegen.internal.described;

import static java.util.Objects.requireNonNull;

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
  private final Map<IrFunction, FrameSummary> frames = new HashMap<>();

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

  void noteFrame(IrFunction function, FrameSummary frame) {
    frames.put(function, frame);
  }

  DebugEmitter.Function start(MachineFunction function, DebugEmitter emitter) {
    IrFunction source = function.source();
    return emitter.start(
        function, requireNonNull(frames.get(source)), declarations.getOrDefault(source, List.of()));
  }
}
