package dev.jtblgen.amdil.internal;

import dev.jtblgen.codegen.spi.MachineFunction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.MachineOperand.Immediate;
import dev.jtblgen.mc.instruction.OperandDescriptor;
import dev.jtblgen.mc.instruction.OperandType;
import dev.jtblgen.mc.registry.TargetTables;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The constants of a program. IL has no immediates, so each constant is read from a four-word
 * literal through a swizzle. A constant's words may therefore lie in any lanes of the literal, and
 * several constants can share a word.
 */
final class LiteralPool {
  private static final int LANES = 4;
  private static final int LANE_BITS = 2;

  private final List<List<Integer>> literals = new ArrayList<>();
  private final Map<Integer, List<Integer>> literalsByWord = new HashMap<>();
  private final Set<Integer> unfilled = new LinkedHashSet<>();
  private final Map<List<Integer>, Immediate> places = new HashMap<>();

  private final TargetTables tables;

  LiteralPool(TargetTables tables) {
    this.tables = tables;
  }

  /** The name of the literal that holds a constant. */
  static String nameOf(Immediate place) {
    return "l" + (place.value() >> (LANES * LANE_BITS));
  }

  /** The lane of the literal that holds one word of a constant. */
  static int laneOf(Immediate place, int word) {
    return (int) (place.value() >> (word * LANE_BITS)) % LANES;
  }

  /** Replaces each constant that stands for a register by its place in the pool. */
  void collect(MachineFunction function) {
    function.replaceInstructions(
        instruction -> {
          List<OperandDescriptor> declared =
              tables.instructions().describe(instruction.opcode()).operands();
          List<MachineOperand> operands = new ArrayList<>(instruction.operands());
          for (int index = 0; index < declared.size(); index++) {
            List<Integer> words = wordsOf(operands.get(index), declared.get(index).type());
            if (!words.isEmpty()) {
              operands.set(index, places.computeIfAbsent(words, this::place));
            }
          }
          return instruction.withOperands(operands);
        });
  }

  /** The 32-bit words of a constant operand; empty if the operand needs no literal. */
  private List<Integer> wordsOf(MachineOperand operand, OperandType type) {
    if (operand instanceof MachineOperand.VectorImmediate vector) {
      return vector.lanes().stream().map(Long::intValue).toList();
    }
    if (!(type instanceof OperandType.RegisterOrImmediate source)) {
      return List.of();
    }
    long bits;
    if (operand instanceof Immediate integer) {
      bits = integer.value();
    } else if (operand instanceof MachineOperand.FloatImmediate number) {
      bits = number.bits();
    } else {
      return List.of();
    }
    boolean isPair = tables.registers().describe(source.registerClass()).bits() == Long.SIZE;
    return isPair ? List.of((int) bits, (int) (bits >> Integer.SIZE)) : List.of((int) bits);
  }

  private Immediate place(List<Integer> words) {
    int number = literalFor(words);
    List<Integer> literal = literals.get(number);
    long place = (long) number << (LANES * LANE_BITS);
    for (int index = 0; index < LANES; index++) {
      Integer word = words.get(index % words.size());
      if (!literal.contains(word)) {
        literal.add(word);
        literalsByWord.computeIfAbsent(word, key -> new ArrayList<>()).add(number);
      }
      place |= (long) literal.indexOf(word) << (index * LANE_BITS);
    }
    if (literal.size() == LANES) {
      unfilled.remove(number);
    }
    return new Immediate(place);
  }

  /** The number of a literal that holds the words already, or has room for the missing ones. */
  private int literalFor(List<Integer> words) {
    for (Collection<Integer> numbers :
        List.of(literalsByWord.getOrDefault(words.get(0), List.of()), unfilled)) {
      for (int number : numbers) {
        if (Stream.concat(literals.get(number).stream(), words.stream()).distinct().count()
            <= LANES) {
          return number;
        }
      }
    }
    unfilled.add(literals.size());
    literals.add(new ArrayList<>());
    return literals.size() - 1;
  }

  /** The {@code dcl_literal} directives. */
  List<String> declarations() {
    List<String> lines = new ArrayList<>();
    for (List<Integer> literal : literals) {
      StringBuilder line = new StringBuilder("dcl_literal l" + lines.size());
      for (int lane = 0; lane < LANES; lane++) {
        int word = lane < literal.size() ? literal.get(lane) : 0;
        line.append(", 0x").append(HexFormat.of().withUpperCase().toHexDigits(word));
      }
      lines.add(line.toString());
    }
    return lines;
  }
}
