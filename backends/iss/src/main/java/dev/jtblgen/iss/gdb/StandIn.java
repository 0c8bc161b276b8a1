package dev.jtblgen.iss.gdb;

import dev.jtblgen.iss.Simulation;
import dev.jtblgen.mc.debug.CallFrames;
import dev.jtblgen.mc.debug.Debugging.Feature;
import dev.jtblgen.mc.debug.Debugging.View;
import dev.jtblgen.mc.debug.DwarfRegisters;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterDescriptor;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Presents a machine that GDB does not know. GDB cannot debug without an architecture that is built
 * into it, so it is told of a bare RISC-V. For that one GDB steps and stops through the server and
 * unwinds by DWARF alone, so it never has to decode an instruction. Each DWARF number of the
 * stand-in holds the machine's register of that number.
 */
final class StandIn {
  /** The feature that lists the machine's registers under their own names. */
  static final String OWN_FEATURE = "dev.jtblgen.machine";

  private static final int BANK = 32;
  private static final int DOUBLE_ABI = 4;
  private static final int MOST_BITS = 128;

  /** The names that GDB has for registers of the stand-in. */
  private static final String TAKEN = "zero|ra|[sgtf]p|pc|ps|f?[xtsa]\\d+|f\\d+|fflags|frm|fcsr";

  private final Simulation simulation;
  private final DwarfRegisters numbers;
  private final int bits;

  StandIn(Simulation simulation) {
    CallFrames frames = simulation.tables().debugging().orElseThrow().frames();
    this.simulation = simulation;
    this.numbers = new DwarfRegisters(simulation.tables().registers(), frames);
    this.bits = frames.addressBytes() * Byte.SIZE;
  }

  static boolean isNeeded(Simulation simulation) {
    return simulation.tables().debugging().orElseThrow().architecture().isEmpty();
  }

  String architecture() {
    return "riscv:rv" + bits;
  }

  List<Feature> features() {
    List<View> general = bank("x", 0, bits);
    general.add(View.pc("pc", bits));
    // GDB takes the flags of any ELF file for RISC-V's, and insists on the width that they ask for.
    boolean hasDoubles =
        simulation
            .program()
            .elf()
            .filter(it -> (it.header().flags() & DOUBLE_ABI) != 0)
            .isPresent();
    List<View> more = bank("f", BANK, hasDoubles ? Long.SIZE : bits);
    for (String control : List.of("fflags", "frm", "fcsr")) {
      more.add(View.of(control, Integer.SIZE, "int"));
    }
    return List.of(
        new Feature("org.gnu.gdb.riscv.cpu", general),
        new Feature("org.gnu.gdb.riscv.fpu", more),
        new Feature(OWN_FEATURE, own()));
  }

  private List<View> bank(String prefix, int first, int width) {
    List<View> views = new ArrayList<>();
    for (int at = 0; at < BANK; at++) {
      List<Register> parts = numbers.register(first + at).stream().toList();
      views.add(new View(prefix + at, width, "int", parts, false));
    }
    return views;
  }

  /**
   * The machine's own registers. A name that GDB already has for a register of the stand-in is
   * written in capitals.
   */
  private List<View> own() {
    List<View> views = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (RegisterDescriptor each : simulation.tables().registers().registers()) {
      Register register = each.register();
      if (numbers.isNumbered(register) && simulation.tables().registers().exists(register)) {
        String spelled = each.assemblyName().replaceFirst("^\\W+", "");
        String name = spelled.matches("[A-Za-z_]\\w*") ? spelled : register.name();
        name = name.matches(TAKEN) ? name.toUpperCase(Locale.ROOT) : name;
        int width = Math.max(Byte.SIZE, simulation.getBits(register).type().bits());
        int rounded = Integer.highestOneBit(2 * width - 1);
        if (rounded <= MOST_BITS && names.add(name)) {
          views.add(View.of(name, rounded, "uint" + rounded, register));
        }
      }
    }
    views.sort(Comparator.comparing(it -> numbers.of(it.parts().get(0))));
    return views;
  }
}
