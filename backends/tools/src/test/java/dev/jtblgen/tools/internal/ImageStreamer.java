package dev.jtblgen.tools.internal;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.mc.assembler.Encoder;
import dev.jtblgen.mc.instruction.ImmediateRange;
import dev.jtblgen.mc.instruction.InstructionInfo;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.OperandDescriptor;
import dev.jtblgen.mc.instruction.OperandType;
import dev.jtblgen.mc.registry.TargetTables;
import dev.jtblgen.mc.stream.Section;
import dev.jtblgen.mc.stream.Streamer;
import dev.jtblgen.mc.stream.SymbolAttribute;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A streamer that writes bytes and records fixups, as an object writer does, and then links them
 * into a little-endian image. It neither prints nor reads any text.
 */
final class ImageStreamer implements Streamer {
  private static final class Contents {
    final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    long alignment = 1;
    int address;
  }

  private record Place(Contents section, int offset) {
    int address() {
      return section.address + offset;
    }
  }

  /** An instruction that names a symbol. A relative part counts from {@code anchor}. */
  private record CodeFixup(Place place, Place anchor, MachineInstruction instruction) {}

  private record DataFixup(Place place, MachineOperand.Symbolic value, int bytes) {}

  final List<MachineInstruction> code = new ArrayList<>();
  final Map<String, List<SymbolAttribute>> attributes = new HashMap<>();
  final Map<String, Integer> sizes = new HashMap<>();

  private final InstructionInfo instructions;
  private final Encoder encoder;
  private final Map<Section, Contents> sections = new LinkedHashMap<>();
  private final Contents commons = new Contents();
  private final Map<String, Place> labels = new HashMap<>();
  private final List<CodeFixup> codeFixups = new ArrayList<>();
  private final List<DataFixup> dataFixups = new ArrayList<>();
  private Contents current = commons;

  ImageStreamer(TargetTables tables) {
    this.instructions = tables.instructions();
    this.encoder = new Encoder(tables.assembly().orElseThrow());
  }

  private Place here() {
    return new Place(current, current.bytes.size());
  }

  @Override
  public void section(Section section) {
    current = sections.computeIfAbsent(section, key -> new Contents());
  }

  @Override
  public void align(long bytes) {
    current.alignment = Math.max(current.alignment, bytes);
    zeros(-current.bytes.size() & (bytes - 1));
  }

  @Override
  public void label(String symbol) {
    labels.put(symbol, here());
  }

  @Override
  public void attribute(String symbol, SymbolAttribute attribute) {
    attributes.computeIfAbsent(symbol, key -> new ArrayList<>()).add(attribute);
  }

  @Override
  public void end(String symbol) {
    sizes.put(symbol, here().offset() - requireNonNull(labels.get(symbol)).offset());
  }

  @Override
  public void common(String symbol, long size, long alignment) {
    current = commons;
    align(alignment);
    label(symbol);
    zeros(size);
  }

  @Override
  public void integer(long value, int bytes) {
    current.bytes.writeBytes(littleEndian(value, bytes));
  }

  private static byte[] littleEndian(long value, int count) {
    byte[] bytes = new byte[count];
    for (int at = 0; at < count; at++) {
      bytes[at] = (byte) (value >> (at * Byte.SIZE));
    }
    return bytes;
  }

  @Override
  public void address(MachineOperand.Symbolic value, int bytes) {
    dataFixups.add(new DataFixup(here(), value, bytes));
    zeros(bytes);
  }

  @Override
  public void zeros(long count) {
    current.bytes.writeBytes(new byte[(int) count]);
  }

  @Override
  public void instruction(MachineInstruction instruction) {
    Place anchor = here();
    for (MachineInstruction step : instructions.steps(instruction).orElse(List.of(instruction))) {
      code.add(step);
      if (step.operands().stream().anyMatch(MachineOperand.Symbolic.class::isInstance)) {
        codeFixups.add(new CodeFixup(here(), anchor, step));
        zeros(instructions.describe(step.opcode()).size());
      } else {
        current.bytes.writeBytes(encoder.encode(step));
      }
    }
  }

  @Override
  public void assembly(String line) {
    throw new UnsupportedOperationException(line);
  }

  /** Places code, constants, data and zeros in that order, and applies the fixups. */
  byte[] link(int base) {
    List<Section.Kind> order =
        List.of(Section.Kind.CODE, Section.Kind.READ_ONLY, Section.Kind.DATA, Section.Kind.ZEROS);
    List<Contents> placed = new ArrayList<>();
    sections.entrySet().stream()
        .sorted(Comparator.comparing(it -> order.indexOf(it.getKey().kind())))
        .forEach(it -> placed.add(it.getValue()));
    placed.add(commons);
    int end = base;
    for (Contents each : placed) {
      each.address = end + (-end & (int) (each.alignment - 1));
      end = each.address + each.bytes.size();
    }
    ByteBuffer image = ByteBuffer.allocate(end - base);
    placed.forEach(each -> image.put(each.address - base, each.bytes.toByteArray()));
    for (DataFixup each : dataFixups) {
      image.put(
          each.place().address() - base,
          littleEndian(valueOf(each.value(), each.place()), each.bytes()));
    }
    codeFixups.forEach(each -> image.put(each.place().address() - base, encode(each)));
    return image.array();
  }

  int addressOf(String symbol) {
    return requireNonNull(labels.get(symbol), symbol).address();
  }

  private byte[] encode(CodeFixup fixup) {
    MachineInstruction exact = fixup.instruction();
    List<OperandDescriptor> declared = instructions.describe(exact.opcode()).operands();
    for (int at = 0; at < declared.size(); at++) {
      if (exact.operand(at) instanceof MachineOperand.Symbolic address) {
        long origin =
            ((OperandType.Immediate) declared.get(at).type())
                .range()
                .filter(ImmediateRange::isRelative)
                .map(it -> fixup.place().address() + it.origin())
                .orElse(0);
        exact =
            exact.withOperand(
                at, new MachineOperand.Immediate(valueOf(address, fixup.anchor()) - origin));
      }
    }
    return encoder.encode(exact);
  }

  private long valueOf(MachineOperand.Symbolic address, Place anchor) {
    if (address instanceof MachineOperand.Relocated part) {
      long origin = part.relocation().isRelative() ? anchor.address() : 0;
      return part.relocation().value().applyAsLong(valueOf(part.whole(), anchor) - origin);
    }
    return addressOf(address.symbol().name()) + address.symbol().addend();
  }
}
