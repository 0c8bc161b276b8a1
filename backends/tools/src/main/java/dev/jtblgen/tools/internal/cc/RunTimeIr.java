package dev.jtblgen.tools.internal.cc;

import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.assembler.InstructionPrinter;
import dev.jtblgen.mc.board.Board.SystemCalls;
import dev.jtblgen.mc.instruction.InstructionInfo;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.Opcode;
import dev.jtblgen.mc.register.Register;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Writes the IR of the code that jcc supplies. In its text, {@code $int} and {@code $size} stand
 * for C's {@code int} and {@code size_t}, {@code $word} for the integer of the stack pointer, and
 * {@code $code} for a pointer to a function.
 *
 * @param callsPointers false for a machine that has only direct calls, and so no constructors
 */
record RunTimeIr(Platform platform, CModel model, boolean callsPointers) {
  RunTimeIr withDirectCallsOnly() {
    return new RunTimeIr(platform, model, false);
  }

  /** A whole module. */
  String module(String body) {
    int bits = model.pointerBits();
    String layout =
        platform.machine().dataLayout()
            + (bits == platform.pointerBits() ? "" : "-p:" + bits + ":" + bits);
    return "target datalayout = \"%s\"\ntarget triple = \"%s\"\n".formatted(layout, model.triple())
        + body.replace("$int", "i" + model.intBits())
            .replace("$size", "i" + bits)
            .replace("$word", "i" + platform.pointerBits())
            .replace("$code", "ptr addrspace(" + functionSpace() + ")");
  }

  /** The address space that the IR gives functions. */
  int functionSpace() {
    return DataLayout.parse(platform.machine().dataLayout()).programAddressSpace();
  }

  /** A statement that executes an instruction with no operands. */
  String execute(Opcode opcode) {
    return "call void asm sideeffect \"%s\", \"~{memory}\"()\n".formatted(assembly(opcode));
  }

  /** The text of an instruction with no operands, as a string of inline assembly holds it. */
  String assembly(Opcode opcode) {
    InstructionPrinter printer = new InstructionPrinter(Platform.assemblyOf(platform.tables()));
    return printable(MachineInstruction.of(opcode)).stream()
        .map(printer::print)
        .collect(Collectors.joining("\n"))
        .chars()
        .mapToObj(it -> it == '$' ? "\\24\\24" : "\\%02X".formatted(it))
        .collect(Collectors.joining());
  }

  /** The instruction itself, or its steps if it is a pseudo-instruction that is never printed. */
  List<MachineInstruction> printable(MachineInstruction instruction) {
    InstructionInfo table = platform.tables().instructions();
    return table.describe(instruction.opcode()).isReplacedBeforePrinting()
        ? table.steps(instruction).orElseThrow()
        : List.of(instruction);
  }

  /** An integer of the IR. */
  record Value(String name, int bits) {}

  /** Statements that make a system call, and leave its result in {@code %result}. */
  String systemCall(SystemCalls calls, long number, List<Value> arguments) {
    StringBuilder text = new StringBuilder();
    List<String> constraints =
        new ArrayList<>(List.of("=" + constraint(calls.result()), constraint(calls.number())));
    List<String> operands = new ArrayList<>(List.of("i" + bitsOf(calls.number()) + " " + number));
    for (int at = 0; at < arguments.size(); at++) {
      Register register = calls.arguments().get(at);
      Value value = arguments.get(at);
      int bits = bitsOf(register);
      text.append("%%argument%d = %s\n".formatted(at, resized(value.name(), value.bits(), bits)));
      constraints.add(constraint(register));
      operands.add("i%d %%argument%d".formatted(bits, at));
    }
    return text
        + "%%result = call i%d asm sideeffect \"%s\", \"%s,~{memory}\"(%s)\n"
            .formatted(
                bitsOf(calls.result()),
                assembly(calls.call()),
                String.join(",", constraints),
                String.join(", ", operands));
  }

  /** The constraint of inline assembly that names a register. */
  static String constraint(Register register) {
    return "{" + register.name() + "}";
  }

  /** The widest integer that a register holds. */
  int bitsOf(Register register) {
    return platform.tables().registers().classes().stream()
        .filter(each -> each.members().contains(register))
        .flatMap(each -> each.types().stream())
        .filter(type -> type.isInteger() && !type.isVector())
        .mapToInt(ValueType::bits)
        .max()
        .orElse(platform.pointerBits());
  }

  /** An expression for a signed integer in another width. */
  static String resized(String value, int from, int to) {
    String cast = from == to ? "bitcast" : from < to ? "sext" : "trunc";
    return "%s i%d %s to i%d".formatted(cast, from, value, to);
  }

  /** The operand of an access to a fixed address. */
  static String pointerTo(long address) {
    return "ptr inttoptr ($size " + address + " to ptr)";
  }
}
