package dev.jtblgen.iss;

import dev.jtblgen.iss.internal.code.CodeCache;
import dev.jtblgen.iss.internal.code.InstructionSet;
import dev.jtblgen.iss.internal.interpret.Core;
import dev.jtblgen.iss.internal.memory.MemoryExhausted;
import dev.jtblgen.iss.internal.memory.Overlay;
import dev.jtblgen.iss.internal.memory.Range;
import dev.jtblgen.iss.internal.memory.Watch;
import dev.jtblgen.iss.internal.translate.Translator;
import dev.jtblgen.mc.InvalidTargetException;
import dev.jtblgen.mc.assembler.ObjectFormat;
import dev.jtblgen.mc.behaviour.Behaviours;
import dev.jtblgen.mc.board.Board;
import dev.jtblgen.mc.machine.MachineDescription;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterDescriptor;
import dev.jtblgen.mc.registry.DescribedTarget;
import dev.jtblgen.mc.registry.TargetTables;
import dev.jtblgen.mc.select.BitValue;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A described machine with a program in its memory. Only {@link #interrupt} may be called from
 * another thread during a run.
 *
 * <pre>{@code
 * Simulation simulation =
 *     Simulation.builder(target).output(System.out).load(Executable.read("hello", bytes));
 * Stop stop = simulation.run();
 * }</pre>
 */
public final class Simulation {
  private final Executable program;
  private final TargetTables tables;
  private final MachineDescription machine;
  private final Board board;
  private final Core core;
  private final Registers registers;
  private final MappedRegisters mappedRegisters;
  private final CodeCache code;
  private final Translator translator;
  private final Symbolizer symbolizer;
  private final StopMessages messages;
  private final @Nullable Profiler profiler;
  private final Engine engine;
  private final Map<Watchpoint, Watch> watches = new HashMap<>();

  Simulation(SimulationBuilder settings, Executable program) {
    DescribedTarget target = settings.target;
    this.program = program;
    tables = target.tables(settings.processor, settings.features);
    machine = require(target.machine(settings.processor, settings.features), target, "Machine");
    Behaviours behaviours = require(tables.behaviours(), target, "encodings");
    board = settings.board != null ? settings.board : require(tables.board(), target, "encodings");
    boolean isSubtargetChosen = !settings.processor.isEmpty() || !settings.features.isEmpty();
    InstructionSet instructionSet = new InstructionSet(target, tables, isSubtargetChosen);
    long modeBit = instructionSet.unit() % 2 == 0 ? 1 : 0;

    program.requireFormat(new ObjectFormat(tables.assembly().orElseThrow()));
    ProgramLoader loader = new ProgramLoader(program, machine, board);
    core = new Core(loader.memory(), behaviours.cells().size());
    registers = new Registers(core, behaviours);
    registers.set(machine.stackPointer(), loader.load(settings.arguments));
    registers.setPc(loader.entry(tables.instructions()) & ~modeBit);

    mappedRegisters = new MappedRegisters(behaviours, core.memory, registers);
    Streams streams = new Streams(settings.input, settings.output, settings.error);
    Host host = new Host(board, core.memory.space(0), registers, streams);
    core.environment = host;
    code = new CodeCache(instructionSet, core.memory.space(board.codeSpace()), core);
    translator = new Translator(core.memory, code, behaviours.cells(), settings.hasProfile);
    symbolizer = new Symbolizer(program, board, modeBit);
    messages =
        new StopMessages(core, instructionSet, board.codeSpace(), loader.stackGuard(), symbolizer);
    profiler = settings.hasProfile ? new Profiler(code, symbolizer) : null;
    Tracing tracing =
        settings.tracer == null
            ? null
            : new Tracing(settings.tracer, core, behaviours.cells(), tables.registers());
    engine =
        new Engine(core, code, translator, host, streams, messages::diagnose, tracing, settings);
  }

  private static <T> T require(Optional<T> part, DescribedTarget target, String what) {
    return part.orElseThrow(
        () ->
            new InvalidTargetException(
                "the description of '%s' has no %s, so its programs cannot be simulated"
                    .formatted(target.name(), what)));
  }

  /** Starts the settings of a simulation. */
  public static SimulationBuilder builder(DescribedTarget target) {
    return new SimulationBuilder(target);
  }

  /** Runs with no limit. */
  public Stop run() {
    return run(Long.MAX_VALUE);
  }

  /**
   * Runs at most {@code limit} more instructions. A breakpoint at the first of them is passed over,
   * so that a run can go on after one.
   *
   * @throws java.io.UncheckedIOException if one of the standard streams fails
   * @throws ProgramException if the program touches 2 GiB of memory
   */
  public Stop run(long limit) {
    if (limit < 0) {
      throw new IllegalArgumentException("a limit is not negative, but got " + limit);
    }
    try {
      return engine.run(limit);
    } catch (MemoryExhausted exhausted) {
      throw new ProgramException(program.name(), String.valueOf(exhausted.getMessage()));
    }
  }

  /** Runs one instruction. */
  public Stop step() {
    return run(1);
  }

  /** Stops the current run soon, or else the next run before it starts. */
  public void interrupt() {
    engine.interrupt();
  }

  /** Describes the latest stop in one line, with the address, the symbol and the source line. */
  public String describe(Stop stop) {
    return messages.describe(stop);
  }

  /** The symbol and the offset of an instruction, such as {@code main+0x1c}. */
  public Optional<String> symbolize(long address) {
    return symbolizer.symbolAndOffset(address);
  }

  /** The instructions that have run. One that was skipped does not count. */
  public long instructions() {
    return core.instructions;
  }

  /** The cycles of the instructions that have run. */
  public long cycles() {
    return core.cycles;
  }

  /**
   * The costs so far.
   *
   * @throws IllegalStateException unless {@link SimulationBuilder#profile} was called
   */
  public Profile profile() {
    if (profiler == null) {
      throw new IllegalStateException("ask the builder for a profile first");
    }
    translator.settleCounts();
    return profiler.profile();
  }

  /** The address of the next instruction, in bytes. */
  public long pc() {
    return core.pc;
  }

  /** Chooses the next instruction. */
  public void setPc(long address) {
    registers.setPc(address);
  }

  /**
   * The register that a record or the assembly language calls {@code name}.
   *
   * @throws IllegalArgumentException if there is none
   */
  public Register register(String name) {
    Register spelled = null;
    for (RegisterDescriptor each : tables.registers().registers()) {
      if (each.register().name().equals(name)) {
        return each.register();
      } else if ((each.assemblyName().equals(name) || each.alternativeNames().containsValue(name))
          && (spelled == null || each.subRegisters().isEmpty())) {
        spelled = each.register();
      }
    }
    if (spelled == null) {
      throw new IllegalArgumentException("the machine has no register '" + name + "'");
    }
    return spelled;
  }

  /** The low 64 bits of a register, zero-extended. */
  public long get(Register register) {
    return registers.get(register);
  }

  /** Puts a number in a register, truncated or sign-extended. */
  public void set(Register register, long value) {
    registers.set(register, value);
  }

  /** All bits of a register, as an integer of its width. */
  public BitValue getBits(Register register) {
    return registers.getBits(register);
  }

  /** Puts bits in a register, truncated or zero-extended. */
  public void setBits(Register register, BitValue value) {
    registers.setBits(register, value);
  }

  /**
   * Whether every address of a range has memory or a memory-mapped register. A device does not
   * count.
   */
  public boolean isMapped(int space, long address, long length) {
    long skipped = 0;
    while (skipped < length && mappedRegisters.has(space, address + skipped)) {
      skipped++;
    }
    return core.memory.space(space).isMapped(address + skipped, length - skipped, false);
  }

  /**
   * Reads memory as a debugger does, bypassing devices and watchpoints.
   *
   * @throws IndexOutOfBoundsException unless the bytes are {@linkplain #isMapped mapped}
   */
  public byte[] read(int space, long address, int length) {
    requireMapped(space, address, length);
    byte[] bytes = new byte[length];
    for (int at = 0; at < length; at++) {
      bytes[at] = (byte) mappedRegisters.peek(space, address + at);
    }
    return bytes;
  }

  /**
   * Writes memory as a debugger does, even if it is read-only.
   *
   * @throws IndexOutOfBoundsException unless the bytes are {@linkplain #isMapped mapped}
   */
  public void write(int space, long address, byte[] bytes) {
    requireMapped(space, address, bytes.length);
    for (int at = 0; at < bytes.length; at++) {
      mappedRegisters.poke(space, address + at, bytes[at] & 0xff);
    }
  }

  private void requireMapped(int space, long address, int length) {
    if (!isMapped(space, address, length)) {
      throw new IndexOutOfBoundsException(
          "space %d has no %d bytes of memory at 0x%x".formatted(space, length, address));
    }
  }

  /** Gives a device the loads and stores that start at some addresses of space 0. */
  public void attach(long address, long size, Device device) {
    attach(0, address, size, device);
  }

  /** Attaches a device in any address space. The device hides memory, ports and earlier devices. */
  public void attach(int space, long address, long size, Device device) {
    core.memory.space(space).add(new Overlay(range(address, size), device::read, device::write));
  }

  private static Range range(long address, long size) {
    if (size <= 0) {
      throw new IllegalArgumentException("a size is positive, but got " + size);
    }
    return new Range(address, size);
  }

  /** Stops each run before the instruction at an address. */
  public void addBreakpoint(long address) {
    code.setBreakpoint(address, true);
  }

  /** Removes a breakpoint, if there is one. */
  public void removeBreakpoint(long address) {
    code.setBreakpoint(address, false);
  }

  /** Adds a watchpoint, unless an equal one is there. */
  public void addWatchpoint(Watchpoint point) {
    Watch.Listener listener =
        (address, size, value, isStore) ->
            engine.request(new Stop.AtWatchpoint(point, address, isStore));
    Watch watch =
        new Watch(range(point.address(), point.size()), point.onRead(), point.onWrite(), listener);
    if (watches.putIfAbsent(point, watch) == null) {
      core.memory.space(point.space()).add(watch);
    }
  }

  /** Removes a watchpoint, if there is one. */
  public void removeWatchpoint(Watchpoint point) {
    Watch watch = watches.remove(point);
    if (watch != null) {
      core.memory.space(point.space()).remove(watch);
    }
  }

  /** The program that was loaded. */
  public Executable program() {
    return program;
  }

  /** The tables of the subtarget. */
  public TargetTables tables() {
    return tables;
  }

  /** The description's {@code Machine} record. */
  public MachineDescription machine() {
    return machine;
  }

  /** The memories, the system calls and the ports. */
  public Board board() {
    return board;
  }
}
