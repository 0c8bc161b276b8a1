package dev.jtblgen.mc.assembler;

import dev.jtblgen.mc.instruction.MachineInstruction;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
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

  private final DecisionTree tree;
  private final @Nullable AssemblyHooks hooks;
  private final int longest;
  private final int alignment;

  /** Decodes the instructions that the subtarget of {@code table} has. */
  public Decoder(AssemblyTable table) {
    FieldReader.Shared shared = new FieldReader.Shared(table.registers);
    Map<String, List<FormReader>> byNamespace = new TreeMap<>();
    for (Form form : table.forms) {
      if (form.isDecoded && form.missing.isEmpty()) {
        byNamespace
            .computeIfAbsent(form.namespace, key -> new ArrayList<>())
            .add(new FormReader(form, shared));
      }
    }
    List<String> namespaces = new ArrayList<>(table.namespaces);
    if (namespaces.isEmpty()) {
      namespaces.addAll(byNamespace.keySet());
      namespaces.remove("");
      namespaces.add("");
    }
    List<FormReader> readers = new ArrayList<>();
    for (String namespace : namespaces) {
      List<FormReader> own = byNamespace.getOrDefault(namespace, new ArrayList<>());
      own.sort((first, second) -> second.layout.fixedCount() - first.layout.fixedCount());
      readers.addAll(own);
    }
    int most = 1;
    int common = 0;
    for (FormReader reader : readers) {
      most = Math.max(most, reader.layout.size);
      common = gcd(common, reader.layout.size);
    }
    tree = new DecisionTree(readers);
    hooks = table.hooks;
    longest = most;
    alignment = Math.max(1, common);
  }

  private static int gcd(int first, int second) {
    return second == 0 ? first : gcd(second, first % second);
  }

  /** What every size is a multiple of, and so how many bytes to skip where nothing decodes. */
  public int alignment() {
    return alignment;
  }

  /** How many of the bytes from {@code start} on to skip, if no instruction starts there. */
  public int skip(byte[] bytes, int start, int end) {
    int count = hooks == null ? 0 : hooks.bytesToSkip(bytes, start, end);
    return count > 0 ? count : alignment;
  }

  /**
   * How many of the bytes from {@code start} on decide what {@link #decode} gives, or 0 if they are
   * no instruction. This is much quicker than to decode, so results can be kept by those bytes.
   */
  public int reach(byte[] bytes, int start, int end) {
    long[] words = words(bytes, start, end);
    int reach = 0;
    for (FormReader reader : tree.candidates(words[0])) {
      BitLayout layout = reader.layout;
      if (layout.size > reach && layout.size <= end - start && layout.agrees(words, layout.fixed)) {
        reach = layout.size;
      }
    }
    return reach;
  }

  private long[] words(byte[] bytes, int start, int end) {
    Objects.checkFromToIndex(start, end, bytes.length);
    long[] words = new long[(longest + Long.BYTES - 1) / Long.BYTES];
    for (int index = Math.min(longest, end - start) - 1; index >= 0; index--) {
      words[index >> 3] |= (bytes[start + index] & 0xFFL) << (index * Byte.SIZE);
    }
    return words;
  }

  /** The instruction that starts at {@code start} and ends by {@code end}, if there is one. */
  public Optional<Decoded> decode(byte[] bytes, int start, int end) {
    long[] words = words(bytes, start, end);
    int available = end - start;
    FormReader refuser = null;
    for (FormReader reader : tree.candidates(words[0])) {
      BitLayout layout = reader.layout;
      if (layout.size > available
          || !layout.agrees(words, layout.fixed)
          || (refuser != null && reader.isRivalOf(refuser))) {
        continue;
      }
      MachineInstruction instruction = reader.read(words);
      if (instruction != null && hooks != null) {
        instruction = hooks.finishDecoding(instruction, layout.toNumber(words)).orElse(null);
      }
      if (instruction != null) {
        return Optional.of(
            new Decoded(instruction, layout.size, !layout.agrees(words, layout.advised)));
      }
      // In LLVM's targets, the most special match has the last word in its namespace.
      refuser = hooks != null && reader.form.hasFinalDecoder ? reader : refuser;
    }
    return Optional.empty();
  }
}
