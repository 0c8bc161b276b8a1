package dev.jtblgen.iss;

import dev.jtblgen.iss.internal.code.CannotExecute;
import dev.jtblgen.iss.internal.code.InstructionSet;
import dev.jtblgen.iss.internal.interpret.Core;
import dev.jtblgen.iss.internal.memory.Range;
import dev.jtblgen.mc.instruction.Opcode;
import java.util.HexFormat;

/** Says why a run has stopped, and where. */
final class StopMessages {
  private static final int BYTES_SHOWN = 4;

  private final Core core;
  private final InstructionSet instructionSet;
  private final int codeSpace;
  private final Range stackGuard;
  private final Symbolizer symbolizer;

  StopMessages(
      Core core,
      InstructionSet instructionSet,
      int codeSpace,
      Range stackGuard,
      Symbolizer symbolizer) {
    this.core = core;
    this.instructionSet = instructionSet;
    this.codeSpace = codeSpace;
    this.stackGuard = stackGuard;
    this.symbolizer = symbolizer;
  }

  Stop.Fault diagnose(CannotExecute failure) {
    byte[] bytes = failure.bytes;
    if (failure.match.isPresent()) {
      InstructionSet.Match match = failure.match.get();
      Opcode opcode = match.instruction().opcode();
      String reason = instructionSet.behaviours().whyUnknown(opcode);
      return new Stop.NoBehaviour(opcode.name(), match.text(), reason);
    } else if (bytes.length < instructionSet.unit()) {
      return new Stop.BadAccess(Stop.Access.FETCH, codeSpace, core.pc, instructionSet.unit());
    }
    int shown = Math.min(bytes.length, Math.max(BYTES_SHOWN, instructionSet.unit()));
    return new Stop.UnknownInstruction(
        HexFormat.ofDelimiter(" ").formatHex(bytes, 0, shown),
        instructionSet.missingFeature(bytes));
  }

  String describe(Stop stop) {
    if (stop instanceof Stop.Exited exited) {
      return "the program has ended with the status " + exited.status();
    }
    return "at 0x"
        + Long.toHexString(core.pc)
        + symbolizer.symbolAndOffset(core.pc).map(symbol -> " in " + symbol).orElse("")
        + symbolizer.line(core.pc).map(line -> " (" + line + ")").orElse("")
        + ": "
        + cause(stop);
  }

  private String cause(Stop stop) {
    if (stop instanceof Stop.BadAccess access) {
      return "bad access: " + badAccess(access);
    } else if (stop instanceof Stop.UnknownInstruction unknown) {
      return "unknown instruction "
          + unknown.bytes()
          + unknown.missingFeature().map(key -> "; it needs -mattr=+" + key).orElse("");
    } else if (stop instanceof Stop.NoBehaviour missing) {
      return "cannot run '" + missing.text() + "': " + missing.reason();
    } else if (stop instanceof Stop.UnknownSystemCall call) {
      return call.number() == -1
          ? "unknown system call; the description's SystemCalls say which there are"
          : "unknown system call " + Long.toUnsignedString(call.number());
    } else if (stop instanceof Stop.AtWatchpoint hit) {
      return "the watched address 0x%x was %s"
          .formatted(hit.address(), hit.isWrite() ? "written" : "read");
    } else if (stop instanceof Stop.LimitReached) {
      return "the step limit was reached after " + core.instructions + " instructions";
    } else if (stop instanceof Stop.Stuck) {
      return "the program can never end, since this instruction only jumps to itself";
    } else if (stop instanceof Stop.Trapped) {
      return "the program has trapped";
    }
    return stop instanceof Stop.AtBreakpoint
        ? "a breakpoint was reached"
        : "the run was interrupted";
  }

  private String badAccess(Stop.BadAccess access) {
    String bytes = access.size() + (access.size() == 1 ? " byte" : " bytes");
    String what =
        switch (access.access()) {
          case LOAD -> "a load of " + bytes + " from";
          case STORE -> "a store of " + bytes + " to";
          case FETCH -> "an instruction is fetched from";
        };
    String space = access.space() == 0 ? "" : " in address space " + access.space();
    return "%s 0x%x%s, which %s".formatted(what, access.address(), space, defect(access));
  }

  private String defect(Stop.BadAccess access) {
    long address = access.address();
    if (access.access() == Stop.Access.FETCH
        && address % Integer.lowestOneBit(access.size()) != 0) {
      return "is not aligned";
    } else if (!core.memory.space(access.space()).isMapped(address, access.size(), false)) {
      return "has no memory";
    } else if (stackGuard.contains(address)) {
      return "is below the stack and above the variables";
    }
    return access.access() == Stop.Access.STORE ? "is read-only" : "is not executable";
  }
}
