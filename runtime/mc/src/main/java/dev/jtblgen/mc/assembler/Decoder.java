package dev.jtblgen.mc.assembler;

import dev.jtblgen.mc.MissingHookException;
import dev.jtblgen.mc.hooks.AssemblyHooks;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.internal.decode.DecisionTree;
import dev.jtblgen.mc.internal.decode.FieldReader;
import dev.jtblgen.mc.internal.decode.FormReader;
import dev.jtblgen.mc.internal.table.BitLayout;
import dev.jtblgen.mc.internal.table.Form;
import dev.jtblgen.mc.internal.table.Table;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/** Turns bytes into instructions. Thread-safe. */
public final class Decoder {
  /** One instruction. A branch target is its distance. Immutable. */
  public static final class Decoded {
    private final MachineInstruction instruction;
    private final int size;
    private final boolean isUnpredictable;

    private Decoded(MachineInstruction instruction, int size, boolean isUnpredictable) {
      this.instruction = instruction;
      this.size = size;
      this.isUnpredictable = isUnpredictable;
    }

    /** The instruction. */
    public MachineInstruction instruction() {
      return instruction;
    }

    /** How many bytes it has. */
    public int size() {
      return size;
    }

    /** Whether a bit in the instruction's {@code SoftFail} mask differs from its expected value. */
    public boolean isUnpredictable() {
      return isUnpredictable;
    }
  }

  private final DecisionTree tree;
  private final AssemblyHooks hooks;
  private final boolean finishesDecoding;
  private final boolean breaksTiesAsTblgen;
  private final boolean needsNamespaceOrder;
  private final int longest;

  /** What every size is a multiple of. */
  private final int alignment;

  /** Decodes for the subtarget of {@code assembly}. */
  public Decoder(AssemblyTable assembly) {
    Table table = assembly.table;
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
    finishesDecoding = finishesDecoding(hooks);
    breaksTiesAsTblgen = table.breaksTiesAsTblgen;
    needsNamespaceOrder = table.needsNamespaceOrder;
    longest = most;
    alignment = Math.max(1, common);
  }

  // Whether the hooks override {@code finishDecoding}. The default returns its argument, so calling
  // it cannot tell.
  private static boolean finishesDecoding(AssemblyHooks hooks) {
    for (Method method : hooks.getClass().getMethods()) {
      if (method.getName().equals("finishDecoding")
          && method.getDeclaringClass() != AssemblyHooks.class) {
        return true;
      }
    }
    return false;
  }

  private static int gcd(int first, int second) {
    return second == 0 ? first : gcd(second, first % second);
  }

  /** The number of bytes of which every instruction's size is a multiple. */
  public int alignment() {
    return alignment;
  }

  /**
   * How many of the bytes from {@code start} on to skip, if no instruction starts there: at least
   * 1.
   */
  public int skip(byte[] bytes, int start, int end) {
    int count = hooks.bytesToSkip(bytes, start, end);
    return count > 0 ? count : alignment;
  }

  /**
   * The number of bytes from {@code start} on that determine the result of {@link #decode}, or 0 if
   * no instruction starts there. This is much faster than decoding, so a caller can cache results
   * by those bytes.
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

  /**
   * The instruction that starts at {@code start} and ends by {@code end}, if there is one.
   *
   * @throws MissingHookException if it needs a hook that is not implemented
   */
  public Optional<Decoded> decode(byte[] bytes, int start, int end) {
    long[] words = words(bytes, start, end);
    int available = end - start;
    FormReader rejecting = null;
    for (FormReader reader : tree.candidates(words[0])) {
      BitLayout layout = reader.layout;
      if (layout.size > available
          || !layout.agrees(words, layout.fixed)
          || (rejecting != null && reader.sharesTableWith(rejecting))) {
        continue;
      }
      if (needsNamespaceOrder) {
        requireOneNamespace(reader, words, available);
      }
      if (reader.form.isUnfinished && !finishesDecoding) {
        throw new MissingHookException("finishDecoding, which " + reader.form.name() + " needs,");
      }
      MachineInstruction instruction = reader.read(words);
      if (instruction != null && finishesDecoding) {
        instruction = hooks.finishDecoding(instruction, layout.toNumber(words)).orElse(null);
      }
      if (instruction != null) {
        return Optional.of(
            new Decoded(instruction, layout.size, !layout.agrees(words, layout.advised)));
      }
      rejecting = breaksTiesAsTblgen && reader.form.hasFinalDecoder ? reader : rejecting;
    }
    return Optional.empty();
  }

  private void requireOneNamespace(FormReader first, long[] words, int available) {
    for (FormReader other : tree.candidates(words[0])) {
      // An enabled extension takes the place of a base instruction, so that is not ambiguous.
      boolean isReplaced =
          other.form.namespace.isEmpty() && other.form.predicateCount < first.form.predicateCount;
      if (!isReplaced
          && !other.form.namespace.equals(first.form.namespace)
          && other.layout.size <= available
          && other.layout.agrees(words, other.layout.fixed)) {
        throw new MissingHookException(
            "configure, with a call of decoderNamespaces to choose between '%s' and '%s',"
                .formatted(first.form.namespace, other.form.namespace));
      }
    }
  }
}
