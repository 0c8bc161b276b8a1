package dev.jtblgen.mc.assembler;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.mc.asm.AsmStream;
import dev.jtblgen.mc.hooks.Numbers;
import dev.jtblgen.mc.instruction.ImmediateRange;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.Step;
import dev.jtblgen.mc.internal.table.Form;
import dev.jtblgen.mc.internal.table.Table;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A program that has every instruction and alias of a subtarget, with random operands. Another
 * assembler should make the same image of it, which checks a description's encodings.
 */
public final class Samples {
  /** Each sample has a place of its own, so that one of another size disturbs no other. */
  private static final int SLOT = 32;

  private static final int DRAWS_FOR_EACH = 8;

  private final AssemblyTable assembly;
  private final Table table;
  private final Assembler assembler;
  private final Encoder encoder;
  private final Decoder decoder;
  private final InstructionPrinter printer;
  private final StringBuilder lines = new StringBuilder();
  private final ByteArrayOutputStream image = new ByteArrayOutputStream();
  private final List<String> faults = new ArrayList<>();
  private final List<String> names = new ArrayList<>();

  private Samples(AssemblyTable assembly) {
    this.assembly = assembly;
    this.table = assembly.table;
    this.assembler = new Assembler(assembly);
    this.encoder = new Encoder(assembly);
    this.decoder = new Decoder(assembly);
    this.printer = new InstructionPrinter(assembly);
  }

  /**
   * Draws up to {@code count} different samples of each instruction and alias. The same seed gives
   * the same samples.
   */
  public static Samples of(AssemblyTable assembly, long seed, int count) {
    Samples samples = new Samples(assembly);
    RandomOperands operands = new RandomOperands(assembly.table, seed);
    for (Form form : assembly.table.forms) {
      Form real = assembly.table.formOf(form.descriptor.opcode());
      if (!form.syntax.isBlank() && (form.missing + real.missing).isEmpty() && real.isEncoded()) {
        samples.draw(form, operands, count);
      }
    }
    return samples;
  }

  /**
   * The program. Its first line is a comment that names the instructions. Each sample has three
   * lines: an {@code .org}; a label, the instruction, and the instruction's name as a comment if
   * the assembler chose that instruction; and the {@code .set} of a label that it names, if any.
   */
  public String source() {
    return assembly.commentString() + " " + String.join(" ", names) + "\n" + lines;
  }

  /** What this assembler makes of the program, at address 0. */
  public byte[] image() {
    return image.toByteArray();
  }

  /** Where the printer, the assembler, the encoder and the decoder disagree with each other. */
  public List<String> faults() {
    return List.copyOf(faults);
  }

  private void draw(Form form, RandomOperands random, int count) {
    if (!form.isAlias) {
      names.add(form.name());
    }
    Set<List<MachineOperand>> seen = new HashSet<>();
    int faultsBefore = faults.size();
    String refusal = "";
    int taken = 0;
    for (int round = 0; round < count * DRAWS_FOR_EACH && taken < count; round++) {
      List<MachineOperand> operands = random.of(form, round);
      if (!seen.add(operands) || faults.size() > faultsBefore) {
        continue;
      }
      MachineInstruction own = new MachineInstruction(form.descriptor.opcode(), operands);
      MachineInstruction instruction = form.isAlias ? form.steps.get(0).of(own) : own;
      byte[] bytes;
      try {
        bytes = encoder.encode(instruction);
      } catch (IllegalArgumentException mismatch) {
        refusal = String.valueOf(mismatch.getMessage());
        continue;
      }
      add(form, instruction, bytes, taken++);
    }
    if (taken == 0) {
      faults.add("no operands were found for '" + form.syntax + "': " + refusal);
    }
  }

  private void add(Form form, MachineInstruction instruction, byte[] encoded, int number) {
    // Every second sample is offset by an instruction's size, to test origins that are rounded.
    int start =
        (image.size() / SLOT + 1) * SLOT + (number % 2) * Integer.lowestOneBit(encoded.length);
    String label = table.dialect.privatePrefix() + "sample" + start;
    MachineInstruction shown = labelled(instruction, label, start);
    // Some assemblers take only a plain name for a label.
    String definition = "";
    for (int index = 0; index < shown.operands().size() && definition.isEmpty(); index++) {
      if (shown.operand(index) instanceof MachineOperand.Symbol target) {
        definition = ".set " + label + "_to, " + AsmStream.spell(target);
        shown = shown.withOperand(index, new MachineOperand.Symbol(label + "_to"));
      }
    }
    String text = print(form, shown, number % 3 == 2);
    Program program =
        assembler.assemble((label + ": " + text + "\n" + definition).getBytes(UTF_8), start);
    if (program.hasErrors()) {
      faults.add("'" + text + "' is not assembled: " + program.problems().get(0).message());
      return;
    }
    image.writeBytes(new byte[start - image.size()]);
    image.writeBytes(program.image());
    boolean isOwn = !form.isAlias && Arrays.equals(program.image(), encoded);
    lines.append(".org ").append(start).append('\n').append(label).append(": ").append(text);
    lines.append(isOwn ? " " + assembly.commentString() + " " + form.name() : "").append('\n');
    lines.append(definition).append('\n');
    if (form.isDecoded) {
      checkDecoding(instruction, encoded, text);
    }
  }

  /** Another instruction may be a special case of this one, and then has the same bytes. */
  private void checkDecoding(MachineInstruction instruction, byte[] bytes, String text) {
    Optional<MachineInstruction> back =
        decoder.decode(bytes, 0, bytes.length).map(Decoder.Decoded::instruction);
    if (back.isEmpty()
        || !Arrays.equals(encoder.encode(back.get()), bytes)
        || (back.get().opcode().equals(instruction.opcode())
            && !back.get().operands().equals(signedAs(back.get(), instruction)))) {
      faults.add(
          "'%s' is encoded as %s, which is decoded as %s"
              .formatted(
                  text,
                  HexFormat.ofDelimiter(" ").formatHex(bytes),
                  back.map(it -> "'" + printer.print(it) + "'").orElse("nothing")));
    }
  }

  /**
   * The operands of an instruction, with an unsigned immediate replaced by the signed one of {@code
   * model} if both have the same bits.
   */
  private List<MachineOperand> signedAs(MachineInstruction model, MachineInstruction instruction) {
    List<MachineOperand> operands = new ArrayList<>(instruction.operands());
    for (Form.Stored place : table.formOf(model.opcode()).stored()) {
      if (operands.get(place.index()) instanceof MachineOperand.Immediate own
          && model.operand(place.index()) instanceof MachineOperand.Immediate other
          && own.value() - other.value() == 1L << place.field().width) {
        operands.set(place.index(), other);
      }
    }
    return operands;
  }

  /** Replaces each distance by a label, since assemblers differ on what a number means there. */
  private MachineInstruction labelled(MachineInstruction instruction, String label, int start) {
    MachineInstruction labelled = instruction;
    for (int index = 0; index < instruction.operands().size(); index++) {
      ImmediateRange range = table.formOf(instruction.opcode()).rangeOf(index);
      if (range != null && range.isRelative()) {
        long addend = range.originAt(start) + instruction.immediate(index) - start;
        labelled = labelled.withOperand(index, new MachineOperand.Symbol(label, addend));
      } else if (range != null && hasRelativePart(table.formOf(instruction.opcode()), index)) {
        // A distance that is written as unsigned wraps around.
        int width = Long.SIZE - Long.numberOfLeadingZeros(range.most() - range.least());
        long addend = Numbers.signExtend(instruction.immediate(index), Math.max(1, width - 1));
        labelled = labelled.withOperand(index, new MachineOperand.Symbol(label, addend));
      }
    }
    return labelled;
  }

  private static boolean hasRelativePart(Form form, int index) {
    return form.steps.stream()
        .flatMap(step -> step.sources().stream())
        .anyMatch(
            it ->
                it instanceof Step.Applied part
                    && part.whole().equals(Step.operand(index))
                    && part.relocation().isRelative());
  }

  private String print(Form form, MachineInstruction instruction, boolean usesAliases) {
    if (!form.isAlias) {
      return (usesAliases ? printer.print(instruction) : assembly.writer.print(instruction))
          .strip();
    }
    List<Step.Source> sources = form.steps.get(0).sources();
    int[] places =
        IntStream.range(0, form.operands.size())
            .map(index -> sources.indexOf(new Step.Copied(index)))
            .toArray();
    AsmStream out = new AsmStream(table.registers, true);
    printer.print(form, places, instruction, out);
    return out.toString().strip();
  }
}
