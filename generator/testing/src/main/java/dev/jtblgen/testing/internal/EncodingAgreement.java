package dev.jtblgen.testing.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Has llvm-mc and ld.lld make an image of the program that the runtime's {@code Samples} draws, and
 * compares each instruction's bytes with those of our assembler.
 */
public final class EncodingAgreement {
  private static final Pattern ERROR = Pattern.compile("(?m)^\\S+?:(\\d+):\\d+: error: (.*)");
  private static final int LINES_OF_A_SAMPLE = 3;
  private static final int MOST_SHOWN = 20;

  /** Some errors are found only once the others are gone. */
  private static final int MOST_ROUNDS = 4;

  /**
   * What was compared.
   *
   * @param instructions how many different ones there are, without aliases
   * @param agreed the samples for which both made the same bytes
   * @param refusals llvm-mc's messages for the samples that it does not take, such as those whose
   *     operands have no predictable result
   */
  public record Counts(int instructions, int agreed, Set<String> refusals) {}

  private final Path folder;
  private final List<String> flags;
  private String preamble = "";
  private Pattern ignored = Pattern.compile("(?!)");

  /** llvm-mc is given {@code flags}, and its files are written to {@code folder}. */
  public EncodingAgreement(Path folder, String... flags) {
    this.folder = folder;
    this.flags = List.of(flags);
  }

  /** Gives llvm-mc these lines first. */
  public EncodingAgreement after(String lines) {
    preamble = lines;
    return this;
  }

  /** Leaves out the samples in whose text {@code regex} is found. */
  public EncodingAgreement ignoring(String regex) {
    ignored = Pattern.compile(regex);
    return this;
  }

  /**
   * Fails if there are faults, if a sample's bytes differ, or if an instruction has no sample that
   * both assemblers take. The arguments are the three results of a {@code Samples}.
   */
  public Counts check(String source, byte[] image, List<String> faults) throws IOException {
    require(faults);
    List<String> lines = new ArrayList<>(source.lines().toList());
    List<String> heading = List.of(lines.set(0, "").split(" "));
    String comment = " " + heading.get(0) + " ";
    lines.replaceAll(
        line -> line.contains(": ") && ignored.matcher(textOf(line, comment)).find() ? "" : line);
    Map<String, String> refusals = new HashMap<>();
    byte[] theirs = link(assemble(lines, refusals));

    Set<String> uncovered = new LinkedHashSet<>(heading.subList(1, heading.size()));
    Map<String, String> problems = new TreeMap<>();
    int agreed = 0;
    for (int index = 2; index < lines.size(); index += LINES_OF_A_SAMPLE) {
      String line = lines.get(index);
      if (line.isEmpty()) {
        continue;
      }
      int start = originOf(lines.get(index - 1));
      int end = index + 2 < lines.size() ? originOf(lines.get(index + 2)) : image.length;
      String name = nameOf(line, comment);
      uncovered.remove(name);
      String expected = hex(theirs, start, end);
      if (expected.equals(hex(image, start, end))) {
        agreed++;
      } else {
        problems.putIfAbsent(
            name.isEmpty() ? textOf(line, comment).split("\\s", 2)[0] : name,
            "%s: llvm-mc gives %s, but jmc %s"
                .formatted(
                    (line + " " + lines.get(index + 1)).strip(), expected, hex(image, start, end)));
      }
    }
    for (String name : uncovered) {
      String reason =
          refusals.entrySet().stream()
              .filter(it -> nameOf(it.getKey(), comment).equals(name))
              .map(it -> "llvm-mc says of '" + textOf(it.getKey(), comment) + "': " + it.getValue())
              .findFirst()
              .orElse("its text is ignored, or always assembled as another instruction");
      problems.put(name, name + " was not covered; " + reason);
    }
    require(List.copyOf(problems.values()));
    return new Counts(heading.size() - 1, agreed, new TreeSet<>(refusals.values()));
  }

  /** Empties the lines that llvm-mc refuses, and notes why it does. */
  private Path assemble(List<String> lines, Map<String, String> refusals) throws IOException {
    Path source = folder.resolve("samples.s");
    Path object = folder.resolve("samples.o");
    int before = (int) (preamble + "\n").lines().count();
    for (int round = 0; ; round++) {
      Files.writeString(source, preamble + "\n" + String.join("\n", lines) + "\n");
      Oracles.Run run =
          Oracles.run(
              Oracles.program("llvm-mc-22"),
              Stream.concat(flags.stream(), Stream.of("-filetype=obj", "-o", object, source))
                  .toArray());
      if (run.status() == 0) {
        return object;
      }
      if (round == MOST_ROUNDS) {
        throw new AssertionError(run.errors());
      }
      ERROR
          .matcher(run.errors())
          .results()
          .forEach(
              error -> {
                int index = Integer.parseInt(error.group(1)) - 1 - before;
                if (index >= 2 && index % LINES_OF_A_SAMPLE == 2 && !lines.get(index).isEmpty()) {
                  refusals.put(lines.set(index, ""), error.group(2));
                }
              });
    }
  }

  private byte[] link(Path object) throws IOException {
    Path image = folder.resolve("samples.bin");
    Path script =
        Files.writeString(folder.resolve("samples.ld"), "SECTIONS { .text 0 : { *(.text) } }");
    Oracles.Run run =
        Oracles.run(
            Oracles.program("ld.lld-22"),
            "--oformat=binary",
            "-e0",
            "-T",
            script,
            "-o",
            image,
            object);
    if (run.status() != 0) {
      throw new AssertionError(run.errors());
    }
    return Files.readAllBytes(image);
  }

  private static int originOf(String line) {
    return Integer.parseInt(line.substring(".org ".length()));
  }

  /** The instruction without its label and comment; empty for a line that has none. */
  private static String textOf(String line, String comment) {
    int end = nameOf(line, comment).isEmpty() ? line.length() : line.lastIndexOf(comment);
    return line.contains(": ") ? line.substring(line.indexOf(": ") + 2, end) : "";
  }

  private static String nameOf(String line, String comment) {
    int at = line.lastIndexOf(comment);
    return at < 0 ? "" : line.substring(at + comment.length());
  }

  /** Without the zeros that fill the rest of the sample's place. */
  private static String hex(byte[] image, int start, int end) {
    byte[] bytes = Arrays.copyOfRange(image, Math.min(start, image.length), end);
    return HexFormat.ofDelimiter(" ").formatHex(bytes).replaceFirst("( 00)+$", "");
  }

  private static void require(List<String> problems) {
    if (!problems.isEmpty()) {
      throw new AssertionError(
          problems.size()
              + " disagreements:\n"
              + String.join("\n", problems.subList(0, Math.min(MOST_SHOWN, problems.size()))));
    }
  }
}
