package dev.jtblgen.mc.assembler;

import dev.jtblgen.mc.instruction.MachineInstruction;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** What the assembler made of a source. After an error it has only its problems. Immutable. */
public final class Program {
  /**
   * An error or a warning.
   *
   * @param isError false for a warning
   * @param start the offset in the source of the first byte at fault
   * @param end the offset after the last
   * @param message what is wrong
   */
  public record Problem(boolean isError, int start, int end, String message) {}

  /** A line of the listing. */
  public sealed interface Line {}

  /** A label, as it was written. */
  public record Label(String name) implements Line {}

  /** A directive, as it was written. */
  public record Directive(String name, String arguments) implements Line {}

  /** An instruction and its bytes. */
  public static final class Code implements Line {
    private final MachineInstruction instruction;
    final byte[] bytes;

    /** It may be shorter than the bytes. */
    private final byte[] unknown;

    Code(MachineInstruction instruction, byte[] bytes, byte[] unknown) {
      this.instruction = instruction;
      this.bytes = bytes;
      this.unknown = unknown;
    }

    static int sizeOf(List<Code> code) {
      int size = 0;
      for (Code each : code) {
        size += each.bytes.length;
      }
      return size;
    }

    static byte[] bytesOf(List<Code> code) {
      return (code.size() == 1 ? code.get(0) : join(code.get(0).instruction, code)).bytes;
    }

    /** An instruction of the size of {@code steps}, none of whose bits is known. */
    static Code unknown(MachineInstruction instruction, List<Code> steps) {
      byte[] all = new byte[sizeOf(steps)];
      Arrays.fill(all, (byte) -1);
      return new Code(instruction, new byte[all.length], all);
    }

    static Code join(MachineInstruction instruction, List<Code> steps) {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      ByteArrayOutputStream unknown = new ByteArrayOutputStream();
      for (Code step : steps) {
        bytes.writeBytes(step.bytes);
        unknown.writeBytes(step.unknownBits());
      }
      return new Code(instruction, bytes.toByteArray(), unknown.toByteArray());
    }

    /** The instruction. An operand that was written with a symbol is that text. */
    public MachineInstruction instruction() {
      return instruction;
    }

    /** Its bytes, with 0 for each unknown bit. */
    public byte[] bytes() {
      return bytes.clone();
    }

    /** For each byte, the bits that depend on a symbol which the source does not define. */
    public byte[] unknownBits() {
      return Arrays.copyOf(unknown, bytes.length);
    }
  }

  private final List<Problem> problems;
  private final List<Line> listing;
  private final SortedMap<String, Long> symbols;
  private final byte[] image;

  Program(List<Problem> problems, List<Line> listing, Map<String, Long> symbols, byte[] image) {
    this.problems =
        problems.stream().distinct().sorted(Comparator.comparingInt(Problem::start)).toList();
    this.listing = List.copyOf(listing);
    this.symbols = Collections.unmodifiableSortedMap(new TreeMap<>(symbols));
    this.image = image;
  }

  /** The errors and warnings, in the order of the source. */
  public List<Problem> problems() {
    return problems;
  }

  /** Whether any problem is an error. */
  public boolean hasErrors() {
    return problems.stream().anyMatch(Problem::isError);
  }

  /** The statements, in the order of the source. */
  public List<Line> listing() {
    return listing;
  }

  /** The value of each symbol that is defined and not private. */
  public SortedMap<String, Long> symbols() {
    return symbols;
  }

  /** Memory from the base address on: code, constants, data, and then zeros. */
  public byte[] image() {
    return image.clone();
  }
}
