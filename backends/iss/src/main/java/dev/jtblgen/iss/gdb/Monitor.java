package dev.jtblgen.iss.gdb;

import dev.jtblgen.iss.Simulation;
import dev.jtblgen.mc.assembler.AssemblyTable;
import dev.jtblgen.mc.assembler.Decoder;
import dev.jtblgen.mc.assembler.InstructionPrinter;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Answers GDB's {@code monitor} command. */
final class Monitor {
  private static final String HELP =
      """
      monitor stats                          the instructions and cycles so far
      monitor disassemble [COUNT [ADDRESS]]  instructions as the description spells them
      """;

  private static final Pattern DISASSEMBLE =
      Pattern.compile("disassemble(?:\\s+(\\d{1,3})(?:\\s+0x(\\p{XDigit}{1,16}))?)?");

  private static final int USUAL_COUNT = 8;
  private static final int LONGEST_INSTRUCTION = 32;

  private final Simulation simulation;
  private final AddressMap memory;

  Monitor(Simulation simulation) {
    this.simulation = simulation;
    this.memory = new AddressMap(simulation, false);
  }

  String answer(String command) {
    Matcher disassemble = DISASSEMBLE.matcher(command);
    if (disassemble.matches()) {
      String count = disassemble.group(1);
      String address = disassemble.group(2);
      return disassemble(
          count == null ? USUAL_COUNT : Integer.parseInt(count),
          address == null ? pc() : Long.parseUnsignedLong(address, 16));
    }
    return command.equals("stats")
        ? "instructions: " + simulation.instructions() + "\ncycles: " + simulation.cycles() + "\n"
        : HELP;
  }

  private long pc() {
    return simulation.pc() + memory.codeOffset();
  }

  private String disassemble(int count, long start) {
    AssemblyTable table = simulation.tables().assembly().orElseThrow();
    Decoder decoder = new Decoder(table);
    InstructionPrinter printer = new InstructionPrinter(table);
    StringBuilder text = new StringBuilder();
    long address = start;
    for (int left = count; left > 0; left--) {
      text.append(address == pc() ? "=> 0x" : "   0x").append(Long.toHexString(address));
      simulation
          .symbolize(address - memory.codeOffset())
          .ifPresent(it -> text.append(" <" + it + ">"));
      byte[] bytes = memory.read(address, LONGEST_INSTRUCTION);
      Optional<Decoder.Decoded> decoded = decoder.decode(bytes, 0, bytes.length);
      if (decoded.isEmpty()) {
        return text + (bytes.length == 0 ? ":\tno memory\n" : ":\tunknown instruction\n");
      }
      text.append(":\t").append(printer.print(decoded.get().instruction()).strip()).append('\n');
      address += decoded.get().size();
    }
    return text.toString();
  }
}
