package dev.jtblgen.codegen.internal.dwarf;

import dev.jtblgen.codegen.internal.select.IrPosition;
import dev.jtblgen.codegen.spi.MachineFunction;
import dev.jtblgen.ir.DebugLocation;
import dev.jtblgen.ir.DebugNode;
import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.mc.debug.CallFrames;
import dev.jtblgen.mc.debug.DwarfRegisters;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.SourcePosition;
import dev.jtblgen.mc.register.RegisterInfo;
import dev.jtblgen.mc.stream.Streamer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Adds debug information to a module as it is emitted. */
public final class DebugEmitter {
  private final Directives out;
  private final RegisterInfo registers;
  private final CallFrames frames;
  private final DwarfRegisters numbers;
  private final CompileUnit unit;

  public DebugEmitter(Streamer out, RegisterInfo registers, CallFrames frames, String labelPrefix) {
    this.out = new Directives(out, labelPrefix, frames.addressBytes());
    this.registers = registers;
    this.frames = frames;
    this.numbers = new DwarfRegisters(registers, frames);
    this.unit = new CompileUnit(this.out, frames);
    // Otherwise the assembler would put the frames in .eh_frame, which is loaded.
    this.out.write(".cfi_sections .debug_frame");
  }

  /** Whether a module was compiled for a debugger, and not only for the reports of an optimizer. */
  public static boolean isWanted(IrModule module) {
    return module.globals().stream()
        .anyMatch(
            each ->
                each instanceof IrFunction function
                    ? subprogramOf(function).exists()
                    : !each.debugInfo().isEmpty());
  }

  private static DebugNode subprogramOf(IrFunction function) {
    return function.debugInfo().stream()
        .filter(it -> it.is("DISubprogram") && it.node("unit").number("emissionKind") != 0)
        .findFirst()
        .orElse(DebugNode.NONE);
  }

  /** The line of source that an instruction is for. A prologue has none. */
  public static @Nullable DebugLocation locationOf(MachineInstruction instruction) {
    SourcePosition position = instruction.position().orElse(null);
    if (position instanceof FramePosition frame) {
      position = frame.isPrologue() ? null : frame.source();
    }
    return position instanceof IrPosition ir ? ir.place().origin() : null;
  }

  /**
   * Is called after the label of a function.
   *
   * @param declared the declarations that the function had before it was optimized
   */
  public Function start(MachineFunction function, FrameSummary frame, List<DebugNode> declared) {
    return new Function(function, frame, declared);
  }

  /** Notes a variable that is defined, with its symbol unless each thread has its own address. */
  public void variable(Global variable, Optional<String> symbol) {
    variable.debugInfo().forEach(each -> unit.addGlobal(each, symbol));
  }

  /** Writes the sections, after all else. */
  public void finish() {
    unit.write();
  }

  /** One function while it is emitted. Without a {@code !DISubprogram} it has only its frame. */
  public final class Function {
    private final FrameSummary frame;
    private final List<CompileUnit.Local> locals = new ArrayList<>();
    private final Scopes scopes;
    private final @Nullable LineDirectives lines;
    private final FrameDirectives rules;
    private final String start;

    private Function(MachineFunction function, FrameSummary frame, List<DebugNode> declared) {
      DebugNode subprogram = subprogramOf(function.source());
      unit.noteUnit(subprogram.node("unit"));
      this.frame = frame;
      this.scopes = new Scopes(subprogram);
      this.start = subprogram.exists() ? out.label() : "";
      this.lines = subprogram.exists() ? new LineDirectives(out, subprogram) : null;
      this.rules = new FrameDirectives(out, registers, numbers, frames);
      declared.forEach(each -> locals.add(new CompileUnit.Local(each, Optional.empty())));
      function
          .frame()
          .objects()
          .forEach(
              (object, offset) ->
                  object
                      .debugInfo()
                      .forEach(it -> locals.add(new CompileUnit.Local(it, Optional.of(offset)))));
    }

    /** Is called before each instruction, with its line of source unless the last one goes on. */
    public void before(MachineInstruction instruction, @Nullable DebugLocation location) {
      rules.change(
          instruction.position().orElse(null) instanceof FramePosition position
              ? position.before()
              : frame.body());
      if (location != null && lines != null) {
        scopes.enter(location.node(), out::label);
        lines.moveTo(location);
      }
    }

    public void end() {
      if (lines != null) {
        scopes.close(new Scopes.Range(start, out.label()));
        unit.addFunction(
            scopes,
            Operations.fromRegister(
                numbers.of(frame.base()), frames.stackBias(), frame.alignment()),
            locals);
      }
      rules.end();
    }
  }
}
