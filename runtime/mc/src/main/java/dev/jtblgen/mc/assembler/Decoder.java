package dev.jtblgen.mc.assembler;

import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Turns bytes into instructions. Thread-safe. */
public final class Decoder {
  /**
   * One instruction. A branch target is its distance.
   *
   * @param instruction the instruction
   * @param size how many bytes it has
   * @param isUnpredictable whether a bit of its {@code SoftFail} is not as it should be
   */
  public record Decoded(MachineInstruction instruction, int size, boolean isUnpredictable) {}

  private static final Comparator<FormReader> FIRST_TO_TRY =
      Comparator.<FormReader, Boolean>comparing(reader -> reader.form.namespace.isEmpty())
          .thenComparing(reader -> reader.form.namespace)
          .thenComparingInt(reader -> -reader.layout.fixedCount());

  private final DecisionTree tree;
  private final int longest;
  private final int alignment;

  /** Decodes the instructions that the subtarget of {@code table} has. */
  public Decoder(AssemblyTable table) {
    Map<List<Object>, @Nullable MachineOperand[]> byEncoding = new ConcurrentHashMap<>();
    List<FormReader> readers =
        table.forms.stream()
            .filter(form -> form.isDecoded && form.missing.isEmpty())
            .map(form -> new FormReader(form, table.registers, byEncoding))
            .sorted(FIRST_TO_TRY)
            .toList();
    tree = new DecisionTree(readers);
    longest = readers.stream().mapToInt(reader -> reader.layout.size).max().orElse(1);
    alignment =
        Math.max(
            1, readers.stream().mapToInt(reader -> reader.layout.size).reduce(0, Decoder::gcd));
  }

  private static int gcd(int first, int second) {
    return second == 0 ? first : gcd(second, first % second);
  }

  /** What every size is a multiple of, and so how many bytes to skip where nothing decodes. */
  public int alignment() {
    return alignment;
  }

  /** How many bytes to pass over, at least one, if nothing decodes at {@code start}. */
  public int skip(byte[] bytes, int start, int end) {
    return alignment;
  }

  /** The instruction that starts at {@code start} and ends by {@code end}, if there is one. */
  public Optional<Decoded> decode(byte[] bytes, int start, int end) {
    Objects.checkFromToIndex(start, end, bytes.length);
    int available = Math.min(longest, end - start);
    long[] words = new long[(longest + Long.BYTES - 1) / Long.BYTES];
    for (int index = 0; index < available; index++) {
      words[index / Long.BYTES] |= (bytes[start + index] & 0xFFL) << (index * Byte.SIZE);
    }
    for (FormReader reader : tree.candidates(words[0])) {
      BitLayout layout = reader.layout;
      MachineInstruction instruction =
          layout.size <= available && layout.agrees(words, layout.fixed)
              ? reader.read(words)
              : null;
      if (instruction != null) {
        return Optional.of(
            new Decoded(instruction, layout.size, !layout.agrees(words, layout.advised)));
      }
    }
    return Optional.empty();
  }
}
