package dev.jtblgen.testing.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Gives the same bytes to jmc and to llvm-mc, and then the text that they print. */
public final class McAgreement {
  private static final Pattern PLACE = Pattern.compile("(?m)^\\S+?:(\\d+):(\\d+): (warning|error)");
  private static final int MOST_SHOWN = 5;

  /** The entry point of jmc. */
  public interface Command {
    int run(String[] arguments, InputStream in, OutputStream out, OutputStream err);
  }

  /**
   * What both did alike.
   *
   * @param rejected how often no instruction was found
   * @param refused how many of the printed lines neither assembles
   */
  public record Counts(int printed, int rejected, int refused) {}

  private final Command jmc;
  private final Path jar;
  private final Path llvmMc;
  private final Path folder;
  private final List<String> flags;

  /** Both are given {@code flags}, and their inputs are written to {@code folder}. */
  public McAgreement(Command jmc, Path jar, Path llvmMc, Path folder, String... flags) {
    this.jmc = jmc;
    this.jar = jar;
    this.llvmMc = llvmMc;
    this.folder = folder;
    this.flags = List.of(flags);
  }

  /** Little-endian words of four bytes, in each of which {@code ones} are set. */
  public static byte[] randomWords(long seed, int count, int ones) {
    Random random = new Random(seed);
    ByteBuffer words = ByteBuffer.allocate(count * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    while (words.hasRemaining()) {
      words.putInt(random.nextInt() | ones);
    }
    return words.array();
  }

  /** Fails unless both print the same, reject the same bytes, and assemble each line alike. */
  public Counts check(byte[] bytes) throws IOException {
    StringBuilder text = new StringBuilder();
    for (int index = 0; index < bytes.length; index++) {
      text.append("0x").append(HexFormat.of().toHexDigits(bytes[index]));
      text.append(index % Integer.BYTES == Integer.BYTES - 1 ? '\n' : ' ');
    }
    Path input = Files.writeString(folder.resolve("bytes.txt"), text);
    Oracles.Run theirs = theirs("--disassemble", input);
    Oracles.Run ours = ours("--disassemble", input);
    List<String> lines = instructions(theirs);
    requireSame("line of the disassembly", lines, instructions(ours));
    List<String> rejected = places(theirs, "warning", true);
    requireSame("rejected place", rejected, places(ours, "warning", true));
    return new Counts(lines.size(), rejected.size(), checkAssembly(lines));
  }

  /** Fails unless both refuse the same lines and encode the rest alike. Returns how many. */
  public int checkAssembly(List<String> lines) throws IOException {
    Path source = Files.write(folder.resolve("all.s"), lines);
    Oracles.Run theirs = theirs("--show-encoding", source);
    Oracles.Run ours = ours("--show-encoding", source);
    Set<Integer> refused = refusedLines(theirs);
    requireSame(
        "refused line",
        refused.stream().map(line -> lines.get(line - 1)).toList(),
        refusedLines(ours).stream().map(line -> lines.get(line - 1)).toList());
    // After an error jmc lists nothing.
    if (!refused.isEmpty()) {
      Files.write(
          source,
          IntStream.range(0, lines.size())
              .filter(index -> !refused.contains(index + 1))
              .mapToObj(lines::get)
              .toList());
      ours = ours("--show-encoding", source);
    }
    requireSame("encoding", instructions(theirs), instructions(ours));
    return refused.size();
  }

  private static Set<Integer> refusedLines(Oracles.Run run) {
    return new TreeSet<>(places(run, "error", false).stream().map(Integer::valueOf).toList());
  }

  private Oracles.Run theirs(String action, Path input) {
    return Oracles.run(llvmMc, Stream.concat(flags.stream(), Stream.of(action, input)).toArray());
  }

  private Oracles.Run ours(String action, Path input) {
    List<String> arguments = new ArrayList<>(flags);
    arguments.addAll(List.of("--load", jar.toString(), action, input.toString()));
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status = jmc.run(arguments.toArray(String[]::new), InputStream.nullInputStream(), out, err);
    return new Oracles.Run(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  private static List<String> instructions(Oracles.Run run) {
    return run.output().lines().filter(line -> !line.isBlank() && !line.equals("\t.text")).toList();
  }

  private static List<String> places(Oracles.Run run, String severity, boolean withColumn) {
    return PLACE
        .matcher(run.errors())
        .results()
        .filter(found -> found.group(3).equals(severity))
        .map(found -> found.group(1) + (withColumn ? ":" + found.group(2) : ""))
        .toList();
  }

  /** Compares a few from the first that differs on, so that a failure is short enough to read. */
  private static void requireSame(String what, List<String> theirs, List<String> ours) {
    int first = 0;
    while (first < Math.min(theirs.size(), ours.size())
        && theirs.get(first).equals(ours.get(first))) {
      first++;
    }
    List<String> expected = theirs.subList(first, Math.min(first + MOST_SHOWN, theirs.size()));
    List<String> actual = ours.subList(first, Math.min(first + MOST_SHOWN, ours.size()));
    if (!expected.equals(actual)) {
      throw new AssertionError(
          "from %s %s on, llvm-mc has %s but jmc has %s"
              .formatted(what, first + 1, expected, actual));
    }
  }
}
