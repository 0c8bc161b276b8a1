package dev.jtblgen.mc.assembler;

import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.internal.assemble.Inputs;
import dev.jtblgen.mc.internal.assemble.Listing;
import dev.jtblgen.mc.internal.assemble.Output;
import dev.jtblgen.mc.internal.assemble.SourceAssembler;
import dev.jtblgen.mc.internal.assemble.SourceMap;
import dev.jtblgen.mc.internal.encode.Encoding;
import dev.jtblgen.mc.object.ElfFile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** What the assembler made of a source. After an error it has only its problems. Immutable. */
public final class Program {
  /** An error or a warning. Immutable. */
  public static final class Problem {
    private final boolean isError;
    private final SourceMap.Place place;
    private final String message;
    private final List<Problem> notes;

    private Problem(boolean isError, SourceMap.Place place, String message, List<Problem> notes) {
      this.isError = isError;
      this.place = place;
      this.message = message;
      this.notes = notes;
    }

    private static Problem of(dev.jtblgen.mc.internal.assemble.Problem found, SourceMap sources) {
      return new Problem(
          found.isError(),
          sources.placeOf(found.start(), found.end()),
          found.message(),
          sources.usesOf(found.start()).stream()
              .map(use -> new Problem(false, use.place(), use.remark(), List.of()))
              .toList());
    }

    /** False for a warning. */
    public boolean isError() {
      return isError;
    }

    /** The included file that it is in; empty for the source itself. */
    public Optional<IncludedFile> file() {
      return Optional.ofNullable(place.file()).map(IncludedFile::new);
    }

    /** The offset in the source, or in {@link #file}, of the first byte at fault. */
    public int start() {
      return place.start();
    }

    /** The offset after the last. */
    public int end() {
      return place.end();
    }

    /** What is wrong. */
    public String message() {
      return message;
    }

    /** The uses of macros, the repetitions and the includes that led here, the innermost first. */
    public List<Problem> notes() {
      return notes;
    }

    @Override
    public String toString() {
      return file().map(it -> it.name() + ":").orElse("")
          + start()
          + ": "
          + (isError ? "error: " : "warning: ")
          + message;
    }
  }

  /** A line of the listing: a label, a directive or code. Later releases may add other kinds. */
  public abstract static class Line {
    private final int start;

    private Line(int start) {
      this.start = start;
    }

    /** The offset in the source of the statement that it comes from, or is expanded from. */
    public final int start() {
      return start;
    }
  }

  /** A label. */
  public static final class Label extends Line {
    private final String name;

    private Label(int start, String name) {
      super(start);
      this.name = name;
    }

    /** Its name as it was written, without the colon. */
    public String name() {
      return name;
    }
  }

  /** A directive. An assignment is listed as {@code .set}. */
  public static final class Directive extends Line {
    private final String name;
    private final String arguments;

    private Directive(int start, String name, String arguments) {
      super(start);
      this.name = name;
      this.arguments = arguments;
    }

    /** Its name as it was written. */
    public String name() {
      return name;
    }

    /** The rest of the statement. */
    public String arguments() {
      return arguments;
    }
  }

  /** An instruction and its bytes. A pseudo-instruction may give several. */
  public static final class Code extends Line {
    private final Encoding encoding;

    private Code(int start, Encoding encoding) {
      super(start);
      this.encoding = encoding;
    }

    /** The instruction. An operand that was written with a symbol is that text. */
    public MachineInstruction instruction() {
      return encoding.instruction;
    }

    /** Its bytes, with 0 for each unknown bit. */
    public byte[] bytes() {
      return encoding.bytes.clone();
    }

    /** For each byte, the bits that depend on a symbol which the source does not define. */
    public byte[] unknownBits() {
      return encoding.unknownBits();
    }
  }

  private static final class Lines implements Listing {
    final List<Line> all = new ArrayList<>();
    final SourceMap sources = new SourceMap();

    @Override
    public void label(int start, String name) {
      all.add(new Label(sources.outermost(start), name));
    }

    @Override
    public void directive(int start, String name, String arguments) {
      all.add(new Directive(sources.outermost(start), name, arguments));
    }

    @Override
    public void code(int start, Encoding code) {
      all.add(new Code(sources.outermost(start), code));
    }
  }

  private final List<Problem> problems;
  private final List<Line> listing;
  private final SortedMap<String, Long> symbols;
  private final byte[] image;
  private final Optional<ElfFile> object;

  Program(SourceAssembler assembler, Inputs inputs, byte[] source, long base, Output output) {
    Lines lines = new Lines();
    SourceAssembler.Outcome outcome =
        assembler.assemble(source, inputs, lines.sources, base, output, lines);
    this.problems =
        outcome.problems().stream()
            .distinct()
            .sorted(Comparator.comparing(it -> it.start(), lines.sources.order()))
            .map(it -> Problem.of(it, lines.sources))
            .toList();
    this.listing = Collections.unmodifiableList(lines.all);
    this.symbols = Collections.unmodifiableSortedMap(new TreeMap<>(outcome.symbols()));
    this.image = outcome.image();
    this.object = outcome.object();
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

  /**
   * What {@link Assembler#assembleObject} has made.
   *
   * @throws IllegalStateException after an error, or if the program is no object
   */
  public ElfFile object() {
    return object.orElseThrow(() -> new IllegalStateException("there is no object: " + problems));
  }
}
