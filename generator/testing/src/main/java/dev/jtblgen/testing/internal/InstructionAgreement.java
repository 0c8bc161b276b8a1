package dev.jtblgen.testing.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Runs single instructions on random registers and flags, in an emulator and in a simulator, and
 * compares all that each leaves behind. Compiled code would leave most flags unread.
 *
 * <p>The cases form one program. Its harness defines three macros: {@code enter state} loads the
 * registers from a label, {@code leave} stores them there, and {@code finish from, size} prints
 * memory and exits. A state has the 64-bit floats first, and then the 32-bit words.
 */
public final class InstructionAgreement {
  /**
   * How a processor's state is laid out, and how its assembly is read.
   *
   * @param words what assembly calls each word of the state, in order
   * @param floats how many floats of 64 bits the state has
   * @param address finds an access's base in the group "base", and any index in the group "index"
   * @param singles finds the instructions whose operands are floats of 32 bits
   * @param widensSingles whether a register holds one such float as a double, and not two
   */
  public record Processor(
      ByteOrder order,
      List<String> words,
      int floats,
      Pattern address,
      Pattern singles,
      boolean widensSingles) {
    private int stateBytes() {
      return Long.BYTES * (floats + (words.size() + 1) / 2);
    }
  }

  /** What is shown and searched of a case, and what is assembled for it. */
  private record Case(String text, String code) {}

  private static final int MEMORY_BYTES = 1 << 17;
  private static final int MOST_SHOWN = 30;
  private static final Pattern SAMPLE =
      Pattern.compile("(?m)^\\.org (\\d+)\n\\S+: (.*) \\S+ (\\w+)$");
  private static final int[] WORDS = {
    0,
    1,
    -1,
    2,
    31,
    32,
    33,
    63,
    64,
    0x80,
    0xFF,
    0x100,
    0x7FFF,
    0x8000,
    0xFFFF,
    0x7FFFFFFF,
    0x80000000,
    0x80000001,
    0xFFFF0000,
    0x80008000
  };
  private static final double[] FLOATS = {
    0,
    1,
    0.5,
    1.5,
    1e-40,
    4.9e-324,
    3e38,
    1e308,
    0x1p31,
    0x1p31 - 1,
    0x1p31 + 0.5,
    0x1p32,
    0x1p32 - 1,
    Double.POSITIVE_INFINITY,
    Double.NaN
  };

  private final Processor processor;
  private final Random random = new Random(1);
  private final List<Case> cases = new ArrayList<>();

  public InstructionAgreement(Processor processor) {
    this.processor = processor;
  }

  /**
   * Adds the 32-bit instructions that the runtime's {@code Samples} drew, apart from those whose
   * text is left out. Returns the names of the instructions of which none was taken.
   */
  public List<String> addSamples(String source, byte[] image, Predicate<String> isLeftOut) {
    List<String> heading = List.of(source.substring(0, source.indexOf('\n')).split(" "));
    List<String> missed = new ArrayList<>(heading.subList(1, heading.size()));
    for (Matcher sample = SAMPLE.matcher(source); sample.find(); ) {
      int at = Integer.parseInt(sample.group(1));
      String text = sample.group(2).replace('\t', ' ');
      if (!isLeftOut.test(text)) {
        int word = ByteBuffer.wrap(image).order(processor.order()).getInt(at);
        cases.add(new Case(text, ".long " + word));
        missed.remove(sample.group(3));
      }
    }
    return missed;
  }

  /** Adds some lines of assembly, to be run on {@code count} states. */
  public void add(String code, int count) {
    for (int round = 0; round < count; round++) {
      cases.add(new Case(code, code));
    }
  }

  /** Fails unless both give the same states and memory. Returns the number of cases. */
  public int check(CrossTools tools, String harness, CrossTools.Simulator simulator)
      throws IOException {
    List<List<String>> states = cases.stream().map(it -> stateFor(it.text())).toList();
    int size = cases.size() * processor.stateBytes() + MEMORY_BYTES;
    Path program = tools.link(tools.assemble(harness + program(states, size)));
    ByteBuffer actual = bytes(simulator.run(program), size, "the simulator");
    Oracles.Run run = tools.emulate(program);
    ByteBuffer expected = bytes(run.output(), size, "the emulator, which said: " + run.errors());

    Map<String, String> problems = new TreeMap<>();
    for (int index = 0; index < cases.size(); index++) {
      String difference = difference(expected, actual, index * processor.stateBytes());
      String text = cases.get(index).text();
      if (!difference.isEmpty() && problems.size() < MOST_SHOWN) {
        problems.putIfAbsent(
            text.split(" ", 2)[0], text + ":" + difference + "\n    from " + states.get(index));
      }
    }
    assertEquals("", String.join("\n", problems.values()));
    for (int at = size - MEMORY_BYTES; at < size; at += Long.BYTES) {
      assertEquals(
          Long.toHexString(expected.getLong(at)),
          Long.toHexString(actual.getLong(at)),
          "what the stores left at memory+" + (at - size + MEMORY_BYTES));
    }
    return cases.size();
  }

  private String program(List<List<String>> states, int size) {
    StringBuilder text = new StringBuilder("\n.text\n.globl main\nmain:\n");
    for (int index = 0; index < cases.size(); index++) {
      // The symbol lets a message about a fault name the case.
      text.append("\"%d: %s\":\n".formatted(index, cases.get(index).text()));
      text.append("enter .L%d\n%s\nleave\n".formatted(index, cases.get(index).code()));
    }
    text.append("finish .L0, ").append(size).append("\n.data\n");
    for (int index = 0; index < cases.size(); index++) {
      List<String> state = states.get(index);
      text.append(".balign 8\n.L").append(index).append(":\n.quad ");
      text.append(String.join(",", state.subList(0, processor.floats()))).append("\n.long ");
      text.append(String.join(",", state.subList(processor.floats(), state.size()))).append('\n');
    }
    return text.append(".balign 8\nmemory:\n.quad ")
        .append(
            random
                .longs(MEMORY_BYTES / Long.BYTES)
                .mapToObj(Long::toString)
                .collect(Collectors.joining(",")))
        .append('\n')
        .toString();
  }

  private List<String> stateFor(String text) {
    List<String> state = new ArrayList<>();
    boolean isSingle = processor.singles().matcher(text).find();
    // Many registers share a value, since equal operands are an edge too.
    long sharedFloat = floatBits(isSingle);
    int sharedWord = word();
    for (int index = 0; index < processor.floats(); index++) {
      long bits = random.nextInt(4) == 0 ? sharedFloat : floatBits(isSingle);
      state.add("0x" + HexFormat.of().toHexDigits(bits));
    }
    Matcher address = processor.address().matcher(text);
    boolean isAccess = address.find();
    for (String name : processor.words()) {
      if (isAccess && name.equals(address.group("base"))) {
        state.add("memory+" + (MEMORY_BYTES / 2 + Long.BYTES * random.nextInt(1024)));
      } else if (isAccess && name.equals(address.group("index"))) {
        state.add(Integer.toString(Long.BYTES * random.nextInt(8)));
      } else {
        state.add("0x" + HexFormat.of().toHexDigits(random.nextInt(4) == 0 ? sharedWord : word()));
      }
    }
    return state;
  }

  private int word() {
    return random.nextBoolean() ? WORDS[random.nextInt(WORDS.length)] : random.nextInt();
  }

  private long floatBits(boolean isSingle) {
    if (!isSingle || processor.widensSingles()) {
      return Double.doubleToRawLongBits(isSingle ? (float) number() : number());
    }
    return (long) Float.floatToRawIntBits((float) number()) << Integer.SIZE
        | Integer.toUnsignedLong(Float.floatToRawIntBits((float) number()));
  }

  private double number() {
    double size =
        random.nextBoolean()
            ? FLOATS[random.nextInt(FLOATS.length)]
            : Math.scalb(random.nextDouble(), random.nextInt(40));
    return random.nextBoolean() ? size : -size;
  }

  private ByteBuffer bytes(String output, int size, String source) {
    assertEquals(size, output.length(), "the bytes that came from " + source);
    return ByteBuffer.wrap(output.getBytes(StandardCharsets.ISO_8859_1)).order(processor.order());
  }

  private String difference(ByteBuffer expected, ByteBuffer actual, int start) {
    StringBuilder text = new StringBuilder();
    int at = start;
    for (int index = 0; index < processor.floats(); index++, at += Long.BYTES) {
      if (!isSameFloat(expected.getLong(at), actual.getLong(at))) {
        text.append(
            " float %d is %016x, not %016x"
                .formatted(index, actual.getLong(at), expected.getLong(at)));
      }
    }
    for (String name : processor.words()) {
      if (expected.getInt(at) != actual.getInt(at)) {
        text.append(
            " %s is %08x, not %08x".formatted(name, actual.getInt(at), expected.getInt(at)));
      }
      at += Integer.BYTES;
    }
    return text.toString();
  }

  /** The descriptions do not say which NaN arithmetic gives. */
  private boolean isSameFloat(long first, long second) {
    return Double.compare(Double.longBitsToDouble(first), Double.longBitsToDouble(second)) == 0
        || (!processor.widensSingles()
            && isSameSingle((int) first, (int) second)
            && isSameSingle((int) (first >> Integer.SIZE), (int) (second >> Integer.SIZE)));
  }

  private static boolean isSameSingle(int first, int second) {
    return Float.compare(Float.intBitsToFloat(first), Float.intBitsToFloat(second)) == 0;
  }
}
