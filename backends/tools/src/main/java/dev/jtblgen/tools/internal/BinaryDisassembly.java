package dev.jtblgen.tools.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.cli.internal.command.CommandException;
import dev.jtblgen.mc.MissingHookException;
import dev.jtblgen.mc.assembler.Decoder;
import dev.jtblgen.mc.instruction.ImmediateRange;
import dev.jtblgen.mc.instruction.InstructionInfo;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.OperandDescriptor;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.regex.Pattern;

/** Prints machine code as assembly. A comment gives each line's address, and what it refers to. */
final class BinaryDisassembly {
  private static final int DATA_PER_LINE = 4;
  private static final HexFormat DATA = HexFormat.ofDelimiter(", ").withPrefix("0x");

  private static final Pattern WRITTEN_BYTE = Pattern.compile("0[xX]\\p{XDigit}|\\d[ ,]+\\d");

  private final Decoder decoder;
  private final InstructionInfo instructions;
  private final Listing listing;

  /** What starts a comment; empty if lines have no addresses. */
  private final Optional<String> comment;

  private Page page = new Page();
  private int lines;

  BinaryDisassembly(
      Decoder decoder, InstructionInfo instructions, Listing listing, Optional<String> comment) {
    this.decoder = decoder;
    this.instructions = instructions;
    this.listing = listing;
    this.comment = comment;
  }

  /** Whether a file is binary. A text file may have bytes of any encoding in its comments. */
  static boolean isBinary(byte[] file) {
    int zeros = 0;
    for (byte each : file) {
      if (each > 0 && Character.isISOControl(each) && "\t\n\f\r".indexOf(each) < 0) {
        return true;
      }
      zeros += each == 0 ? 1 : 0;
    }
    if (zeros > 0) {
      // Text in UTF-16 or UTF-32 counts as text, so that the user gets the error that names its
      // encoding.
      String narrow = new String(file, ISO_8859_1).replace("\0", "");
      return zeros < file.length / 3 || !WRITTEN_BYTE.matcher(narrow).find();
    }
    return new String(file, UTF_8).replaceAll("#.*", "").indexOf('\ufffd') >= 0;
  }

  void printTo(List<MachineCode> all, Pages pages) {
    for (MachineCode code : all) {
      page.add(code.name().isEmpty() ? "" : "\t.section\t" + code.name() + "\n");
      byte[] bytes = code.bytes().toArray();
      for (int at = 0; at < bytes.length; ) {
        at += print(code, bytes, at);
        if (++lines == Pages.LENGTH) {
          pages.add(page, true);
          page = new Page();
          lines = 0;
        }
      }
    }
    pages.add(page, false);
  }

  /** Prints the labels and one line, and returns how many bytes that line has. */
  private int print(MachineCode code, byte[] bytes, int at) {
    long address = code.address() + at;
    code.labels().getOrDefault(address, List.of()).forEach(label -> page.add(label + ":\n"));
    // No instruction runs over a label, or into data.
    int room = Math.min(roomBefore(code.labels(), address), roomBefore(code.isData(), address));
    int end = at + Math.min(room, bytes.length - at);
    Map.Entry<Long, Boolean> run = code.isData().floorEntry(address);
    boolean isData = run != null && run.getValue();
    try {
      Decoder.Decoded decoded = isData ? null : decoder.decode(bytes, at, end).orElse(null);
      if (decoded == null) {
        int size = Math.min(end - at, isData ? DATA_PER_LINE : decoder.skip(bytes, at, end));
        add(
            "\t.byte\t" + DATA.formatHex(bytes, at, at + size),
            address,
            notes(code, address, size));
        return size;
      }
      List<String> notes = notes(code, address, decoded.size());
      if (notes.isEmpty()) {
        targetOf(decoded.instruction(), address).ifPresent(it -> notes.add(nameOf(it, code)));
      }
      if (decoded.isUnpredictable()) {
        notes.add("potentially undefined");
      }
      byte[] line = listing.line(decoded.instruction(), bytes, at, decoded.size());
      add(new String(line, UTF_8).stripTrailing(), address, notes);
      return decoded.size();
    } catch (MissingHookException missing) {
      throw new CommandException(
          "cannot disassemble the instruction at 0x%x: %s"
              .formatted(address, missing.getMessage()));
    }
  }

  private static int roomBefore(NavigableMap<Long, ?> places, long address) {
    Long next = places.higherKey(address);
    return next == null || (next - address) >>> (Integer.SIZE - 1) != 0
        ? Integer.MAX_VALUE
        : (int) (next - address);
  }

  private static List<String> notes(MachineCode code, long address, int size) {
    List<String> notes = new ArrayList<>();
    if (!code.relocations().isEmpty()) {
      code.relocations().subMap(address, address + size).values().forEach(notes::addAll);
    }
    return notes;
  }

  private Optional<Long> targetOf(MachineInstruction instruction, long address) {
    List<OperandDescriptor> operands = instructions.describe(instruction.opcode()).operands();
    for (int index = 0; index < Math.min(operands.size(), instruction.operands().size()); index++) {
      ImmediateRange range = operands.get(index).type().declaredRange();
      if (range != null
          && range.isRelative()
          && instruction.operand(index) instanceof MachineOperand.Immediate distance) {
        return Optional.of(range.originAt(address) + distance.value());
      }
    }
    return Optional.empty();
  }

  private static String nameOf(long target, MachineCode code) {
    Map.Entry<Long, List<String>> label = target < 0 ? null : code.labels().floorEntry(target);
    String name = "to " + (target < 0 ? "-" : "") + "0x" + Long.toHexString(Math.abs(target));
    if (label == null) {
      return name;
    }
    long offset = target - label.getKey();
    return "%s <%s%s>"
        .formatted(
            name, label.getValue().get(0), offset == 0 ? "" : "+0x" + Long.toHexString(offset));
  }

  private void add(String line, long address, List<String> notes) {
    if (comment.isEmpty()) {
      page.add(line + "\n");
      return;
    }
    String place = "0x" + Long.toHexString(address) + (notes.isEmpty() ? "" : ": ");
    page.add(Listing.padded(line) + comment.get() + " " + place + String.join(", ", notes) + "\n");
  }
}
