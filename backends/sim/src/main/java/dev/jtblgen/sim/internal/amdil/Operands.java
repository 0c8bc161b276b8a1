package dev.jtblgen.sim.internal.amdil;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.sim.internal.machine.Trap;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decodes operands into slots. */
record Operands(Code code, Device device, Declarations declarations, RegisterScope names) {
  private static final Pattern OPERAND =
      Pattern.compile(
          "([a-zA-Z]+)(\\d*)(?:\\[([^]]*)])?(?:\\.([xyzw01_]*?))?((?:_abs|_neg\\(\\w*\\))*)");
  private static final Pattern MODIFIERS =
      Pattern.compile("(?:_abs)?(?:_neg\\((?=\\w)(x?y?z?w?)\\))?(?:_abs)?");

  /** The parts of {@code file number [index] .lanes modifiers}. */
  private record Parts(
      Token word,
      String file,
      Token number,
      @Nullable Token index,
      @Nullable String lanes,
      String modifiers) {
    static Parts of(Token word) {
      Matcher matcher = OPERAND.matcher(word.text());
      if (!matcher.matches()) {
        throw word.error("expected a register, found '" + word.text() + "'");
      }
      String file = matcher.group(1);
      Token index = matcher.group(3) == null ? null : word.group(matcher, 3);
      if ((index != null) != (file.equals("cb") || file.equals("x"))) {
        throw word.error("cb and x registers need an index, and no others have one");
      }
      Token number = new Token(matcher.group(2), word.location());
      return new Parts(word, file, number, index, matcher.group(4), matcher.group(5));
    }
  }

  SourceOperand input(Token word) {
    return input(word, false);
  }

  /** Only {@code mov} may name an indexed array. */
  SourceOperand input(Token word, boolean inMove) {
    Parts parts = Parts.of(word);
    String swizzle = parts.lanes() == null ? "xyzw" : parts.lanes();
    Matcher modifiers = MODIFIERS.matcher(parts.modifiers());
    if (swizzle.isEmpty()
        || swizzle.length() > 4
        || swizzle.contains("_")
        || !modifiers.matches()) {
      throw word.error("'" + word.text() + "' has an invalid swizzle or modifier");
    }
    int[] register = read(parts, inMove);
    int[] slots = new int[4];
    for (int lane = 0; lane < 4; lane++) {
      char letter = swizzle.charAt(Math.min(lane, swizzle.length() - 1));
      int from = "xyzw".indexOf(letter);
      slots[lane] =
          from >= 0 ? register[from] : code.constant(letter == '0' ? 0 : FloatInstructions.ONE);
    }
    String negated = Objects.requireNonNullElse(modifiers.group(1), "");
    return new SourceOperand(word, code, slots, parts.modifiers().contains("_abs"), negated);
  }

  DestinationOperand output(Token word) {
    return output(word, false);
  }

  DestinationOperand output(Token word, boolean inMove) {
    Parts parts = Parts.of(word);
    String mask = mask(parts);
    if (parts.file().equals("r") || parts.file().equals("out")) {
      return new DestinationOperand(
          word, code, four(names.register(parts.file(), parts.number())), mask, null);
    }
    if (!parts.file().equals("x")) {
      throw word.error("'" + word.text() + "' cannot be written");
    }
    Declarations.Array array = array(parts, inMove);
    ToIntFunction<int[]> entry = entry(parts, array.entries(), array.entries());
    int[] staged = scratch();
    int[] lanes = IntStream.range(0, 4).filter(lane -> mask.charAt(lane) != '_').toArray();
    MicroOp store =
        (thread, r) -> {
          int first = array.firstSlot() + 4 * entry.applyAsInt(r);
          for (int lane : lanes) {
            r[first + lane] = r[staged[lane]];
          }
        };
    return new DestinationOperand(word, code, staged, mask, store);
  }

  /** The number of dwords that the mask of a store's {@code mem0} names. */
  int storedLanes(Token word) {
    Parts parts = Parts.of(word);
    int count = List.of("x___", "xy__", "xyz_", "xyzw").indexOf(mask(parts)) + 1;
    if (count == 0 || !(parts.file() + parts.number().text()).matches("mem0?")) {
      throw word.error("expected mem0 with the mask x___, xy__, xyz_ or xyzw");
    }
    return count;
  }

  private static String mask(Parts parts) {
    String lanes = parts.lanes() == null ? "xyzw" : parts.lanes();
    if (parts.modifiers().isEmpty() && lanes.matches("[x_01][y_01][z_01][w_01]")) {
      return lanes;
    }
    if (!parts.modifiers().isEmpty() || lanes.isEmpty() || !lanes.matches("x?y?z?w?")) {
      throw parts.word().error("'" + parts.word().text() + "' has an invalid write mask");
    }
    return Stream.of("x", "y", "z", "w")
        .map(letter -> lanes.contains(letter) ? letter : "_")
        .collect(Collectors.joining());
  }

  /** The slots of a register's four lanes. An indexed entry is first copied to scratch slots. */
  private int[] read(Parts parts, boolean inMove) {
    String file = parts.file();
    String number = parts.number().text();
    if (Code.ID_REGISTERS.contains(file) && number.matches("0?")) {
      return four(4 * Code.ID_REGISTERS.indexOf(file));
    }
    if (file.equals("Tmr") && number.isEmpty()) {
      device.require(5, parts.word());
      int[] slots = scratch();
      code.emit(
          (thread, r) -> {
            r[slots[0]] = thread.group().run().tick();
            r[slots[1]] = 0;
          });
      return slots;
    }
    return switch (file) {
      case "r", "in", "out" -> four(names.register(file, parts.number()));
      case "l" -> names.literal(parts.number());
      case "cb" -> {
        Declarations.ConstantBuffer buffer = declarations.constantBuffer(parts.number());
        int[] words = buffer.words;
        ToIntFunction<int[]> entry = entry(parts, buffer.entries, words.length / 4);
        if (!isFixed(parts)) {
          yield load(entry, r -> words, 0);
        }
        int first = 4 * requireNonNull(parts.index()).natural();
        yield IntStream.range(first, first + 4).map(i -> code.constant(words[i])).toArray();
      }
      case "x" -> {
        Declarations.Array array = array(parts, inMove);
        yield load(entry(parts, array.entries(), array.entries()), r -> r, array.firstSlot());
      }
      default -> throw parts.word().error("unknown register '" + file + number + "'");
    };
  }

  private int[] load(ToIntFunction<int[]> entry, UnaryOperator<int[]> storage, int base) {
    int[] slots = scratch();
    code.emit(
        (thread, r) -> {
          int first = base + 4 * entry.applyAsInt(r);
          int[] words = storage.apply(r);
          for (int lane = 0; lane < 4; lane++) {
            r[slots[lane]] = words[first + lane];
          }
        });
    return slots;
  }

  private Declarations.Array array(Parts parts, boolean inMove) {
    if (!inMove) {
      throw parts.word().error("only 'mov' can access an indexed array");
    }
    return declarations.array(parts.number());
  }

  private static boolean isFixed(Parts parts) {
    return requireNonNull(parts.index()).text().matches("\\d+");
  }

  /** Computes an index, and checks it against the declared entries and those that hold data. */
  private ToIntFunction<int[]> entry(Parts parts, int declared, int bound) {
    Token index = requireNonNull(parts.index());
    int limit = Math.min(declared, bound);
    IntFunction<String> complaint =
        value ->
            "out-of-bounds entry %d of %s%s, which %s %d entries"
                .formatted(
                    value,
                    parts.file(),
                    parts.number().text(),
                    declared <= bound ? "has" : "the launch fills with",
                    limit);
    if (isFixed(parts)) {
      int fixed = index.natural();
      if (fixed >= limit) {
        throw index.error(complaint.apply(fixed));
      }
      return r -> fixed;
    }
    if (!index.text().matches("\\w+\\.([xyzw])\\1{0,3}")) {
      throw index.error("an index is a number or one lane, as in r5.x");
    }
    int slot = input(index).first();
    return r -> {
      if (r[slot] < 0 || r[slot] >= limit) {
        throw new Trap(complaint.apply(r[slot]));
      }
      return r[slot];
    };
  }

  private int[] scratch() {
    return IntStream.generate(code::scratch).limit(4).toArray();
  }

  private static int[] four(int first) {
    return new int[] {first, first + 1, first + 2, first + 3};
  }
}
