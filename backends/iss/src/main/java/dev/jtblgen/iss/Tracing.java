package dev.jtblgen.iss;

import dev.jtblgen.iss.internal.code.GuestInstruction;
import dev.jtblgen.iss.internal.interpret.Core;
import dev.jtblgen.iss.internal.memory.Range;
import dev.jtblgen.iss.internal.memory.Space;
import dev.jtblgen.iss.internal.memory.Watch;
import dev.jtblgen.mc.behaviour.Cell;
import dev.jtblgen.mc.register.RegisterDescriptor;
import dev.jtblgen.mc.register.RegisterInfo;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds what each instruction changes, for a {@link Tracer}. */
final class Tracing {
  private final Tracer tracer;
  private final Core core;
  private final List<Cell> cells;
  private final Map<String, String> assemblyNames = new HashMap<>();
  private final long[] before;
  private final List<Tracer.Store> stores = new ArrayList<>();

  Tracing(Tracer tracer, Core core, List<Cell> cells, RegisterInfo registers) {
    this.tracer = tracer;
    this.core = core;
    this.cells = cells;
    before = new long[cells.size()];
    for (RegisterDescriptor each : registers.registers()) {
      if (!each.assemblyName().isEmpty()) {
        assemblyNames.put(each.register().name(), each.assemblyName());
      }
    }
    for (Space space : core.memory.spaces()) {
      Watch.Listener listener =
          (address, size, value, isStore) ->
              stores.add(new Tracer.Store(space.number(), address, size, value));
      space.add(new Watch(Range.ALL, false, true, listener));
    }
  }

  void begin() {
    System.arraycopy(core.cells, 0, before, 0, before.length);
    stores.clear();
  }

  void end(GuestInstruction instruction) {
    List<Tracer.Change> changes = new ArrayList<>();
    for (Cell cell : cells) {
      long value = core.cells[cell.number()];
      if (value != before[cell.number()]) {
        String name = assemblyNames.getOrDefault(cell.name(), cell.name());
        changes.add(new Tracer.Change(name, cell.type().bits(), value));
      }
    }
    tracer.executed(instruction.address, instruction.match.text(), changes, List.copyOf(stores));
  }
}
