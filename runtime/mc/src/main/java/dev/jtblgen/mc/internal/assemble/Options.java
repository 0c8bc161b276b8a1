package dev.jtblgen.mc.internal.assemble;

import dev.jtblgen.mc.instruction.InstructionFlag;
import dev.jtblgen.mc.internal.table.Form;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Carries out {@code .option} and {@code .attribute}. Only the command line chooses features, so a
 * source can turn compression off, and on again, but can add no instruction.
 */
final class Options {
  /** Options with no effect: this assembler marks nothing for relaxation, and never writes PIC. */
  private static final Set<String> WITHOUT_EFFECT = Set.of("relax", "norelax", "nopic", "noexact");

  /** The numbers of the attributes that have names. */
  private static final Map<String, Integer> TAGS =
      Map.of(
          "stack_align", 4,
          "arch", 5,
          "unaligned_access", 6,
          "priv_spec", 8,
          "priv_spec_minor", 10,
          "priv_spec_revision", 12,
          "atomic_abi", 14,
          "x3_reg_usage", 16);

  private static final int ARCHITECTURE_TAG = 5;

  /** The width of the registers, and then the extensions with their versions. */
  private static final Pattern ARCHITECTURE = Pattern.compile("[a-z]+(\\d{1,3})([a-z][a-z\\d_]*)");

  /** A {@code c} among the extensions of one letter, or a longer name that begins with "zc". */
  private static final Pattern COMPRESSED = Pattern.compile("(?:^|_)(?:[^_sxz]*c|zc)");

  /**
   * Linkers accept the string only if underscores separate the extensions and each has a version.
   */
  private static final Pattern VERSIONED = Pattern.compile("(?:[a-z][a-z\\d]*\\dp\\d+(?:_|$))++");

  private final Unit unit;
  private final Deque<Boolean> pushed = new ArrayDeque<>();

  Options(Unit unit) {
    this.unit = unit;
  }

  void option(Cursor cursor) {
    int start = cursor.skip();
    String name = cursor.word();
    Boolean compresses = unit.table.dialect.compressionOptions().get(name);
    if (name.isEmpty()) {
      throw cursor.expected("an option");
    } else if (name.equals("push")) {
      pushed.push(unit.mayCompress);
    } else if (name.equals("pop")) {
      if (pushed.isEmpty()) {
        throw new SourceError(start, cursor.at, "there is no .option push before this");
      }
      unit.mayCompress = pushed.pop();
    } else if (Objects.equals(compresses, true)) {
      if (!unit.table.compressor.compressesAny()) {
        throw new SourceError(
            start, cursor.at, "no feature with compressed instructions is on; see -mattr");
      }
      unit.mayCompress = true;
    } else if (compresses != null || name.equals("norvc")) {
      stopCompressing(start, cursor.at);
    } else if (!WITHOUT_EFFECT.contains(name)) {
      String hint = name.equals("arch") ? "; choose features with -mattr" : "";
      throw new SourceError(
          start, cursor.at, "the option '" + Cursor.decode(name) + "' is not supported" + hint);
    }
  }

  /**
   * Turns compression off. That is refused if short instructions have no {@code CompressPat}, since
   * they cannot then be told from the others.
   */
  private void stopCompressing(int start, int end) {
    if (!unit.table.compressor.hasRules()
        && encoded().anyMatch(it -> it.layout().size < Integer.BYTES)) {
      throw new SourceError(
          start,
          end,
          "short instructions cannot be turned off here; turn off their feature with -mattr");
    }
    unit.mayCompress = false;
  }

  void attribute(Cursor cursor) {
    int start = cursor.skip();
    long tag;
    if (Cursor.isDigit(cursor.peek())) {
      tag = ExpressionParser.constant(unit, cursor, 0, Long.MAX_VALUE);
    } else {
      tag = TAGS.getOrDefault(cursor.word().replaceFirst("^Tag_", ""), -1);
      if (tag < 0) {
        cursor.at = start;
        throw cursor.expected("the number or the name of an attribute");
      }
    }
    cursor.expect(",");
    // A reader of the section knows the kind of a value only from its tag.
    if (tag == ARCHITECTURE_TAG) {
      architecture(cursor);
    } else if (unit.output == Output.OBJECT ? tag % 2 == 1 : cursor.peek() == '"') {
      unit.attributes.set(tag, cursor.string());
    } else {
      unit.attributes.set(tag, ExpressionParser.constant(unit, cursor, 0, Long.MAX_VALUE));
    }
  }

  /**
   * An extension that the subtarget lacks does no harm, since its instructions are refused and a
   * long instruction does what its compressed form does.
   */
  private void architecture(Cursor cursor) {
    int start = cursor.skip();
    Matcher parts = ARCHITECTURE.matcher(cursor.string());
    if (!parts.matches()) {
      throw new SourceError(start, cursor.at, "this is not the name of an architecture");
    }
    int width = Integer.parseInt(parts.group(1));
    int[] widths = comparedWidths();
    if (widths.length > 0 && IntStream.of(widths).noneMatch(it -> it == width)) {
      throw new SourceError(
          start,
          cursor.at,
          "this source is for registers of %s bits, but the target's have %s"
              .formatted(width, widths[0]));
    }
    if (VERSIONED.matcher(parts.group(2)).matches()) {
      unit.attributes.set(ARCHITECTURE_TAG, parts.group());
    }
    if (COMPRESSED.matcher(parts.group(2)).find()) {
      unit.mayCompress = true;
    } else {
      stopCompressing(start, cursor.at);
    }
  }

  /** The sizes of the registers that branches read, which are the general ones. */
  private int[] comparedWidths() {
    return encoded()
        .filter(it -> it.descriptor.has(InstructionFlag.IS_BRANCH))
        .flatMap(it -> IntStream.range(0, it.operands.size()).mapToObj(it::classOf))
        .filter(Objects::nonNull)
        .mapToInt(it -> unit.table.registers.describe(it).bits())
        .toArray();
  }

  private Stream<Form> encoded() {
    return unit.table.forms.stream().filter(it -> it.hasBits() && it.missing.isEmpty());
  }
}
