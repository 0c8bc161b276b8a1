package dev.jtblgen.codegen.internal.legalize;

import dev.jtblgen.codegen.internal.graph.Detail;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.instruction.StandardOpcode;
import dev.jtblgen.mc.register.BitRange;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterClass;
import dev.jtblgen.mc.register.RegisterClassDescriptor;
import dev.jtblgen.mc.register.RegisterInfo;
import dev.jtblgen.mc.register.SubRegisterIndex;
import dev.jtblgen.mc.select.InstructionSelector;
import dev.jtblgen.mc.select.Node;
import dev.jtblgen.mc.select.Operation;
import dev.jtblgen.mc.select.Selection;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The integer types whose registers are made of two halves that hold integers themselves. Joining
 * and parting such halves needs no pattern. Immutable.
 */
final class RegisterPairs {
  /**
   * @param holder the class in which a value is joined and parted
   * @param isNatural whether no class of the type is larger, so that values are in it anyway
   * @param indices the low half and the high one
   */
  private record Pair(RegisterClass holder, boolean isNatural, List<SubRegisterIndex> indices) {}

  private final RegisterInfo registers;
  private final Map<ValueType, Pair> pairs = new HashMap<>();

  /** No type is a pair. */
  RegisterPairs(RegisterInfo registers) {
    this.registers = registers;
  }

  /** Finds the pairs. The {@code reserved} registers, such as a stack pointer, need no halves. */
  RegisterPairs(RegisterInfo registers, Collection<Register> reserved) {
    this(registers);
    List<RegisterClassDescriptor> classes = new ArrayList<>(registers.classes());
    classes.removeIf(each -> !each.isAllocatable());
    classes.sort(Comparator.comparingInt(each -> -each.members().size()));
    for (RegisterClassDescriptor each : classes) {
      for (ValueType type : each.types()) {
        if (type.isInteger()
            && !type.isVector()
            && type.bits() >= Short.SIZE
            && !pairs.containsKey(type)) {
          find(type, classes, reserved).ifPresent(pair -> pairs.put(type, pair));
        }
      }
    }
  }

  /** The largest class whose registers all have halves, or else the largest in which some have. */
  private Optional<Pair> find(
      ValueType type, List<RegisterClassDescriptor> largestFirst, Collection<Register> reserved) {
    ValueType half = ValueType.integer(type.bits() / 2);
    List<Register> halves =
        largestFirst.stream()
            .filter(each -> each.types().contains(half))
            .flatMap(each -> each.members().stream())
            .toList();
    List<RegisterClassDescriptor> holders =
        largestFirst.stream().filter(each -> each.types().contains(type)).toList();
    Optional<Pair> partial = Optional.empty();
    for (RegisterClassDescriptor holder : holders) {
      List<List<SubRegisterIndex>> found =
          holder.members().stream()
              .filter(each -> !reserved.contains(each))
              .map(each -> indicesOf(each, half, halves))
              .distinct()
              .toList();
      Optional<Pair> pair =
          found.stream()
              .filter(each -> each.size() == 2)
              .findFirst()
              .map(each -> new Pair(holder.registerClass(), holder.equals(holders.get(0)), each));
      if (pair.isPresent() && found.size() == 1) {
        return pair;
      }
      partial = partial.or(() -> pair);
    }
    return partial;
  }

  private List<SubRegisterIndex> indicesOf(Register whole, ValueType half, List<Register> halves) {
    List<SubRegisterIndex> indices = new ArrayList<>();
    for (int offset : new int[] {0, half.bits()}) {
      registers.describe(whole).subRegisters().entrySet().stream()
          .filter(
              each ->
                  registers.range(each.getKey()).equals(new BitRange(half.bits(), offset))
                      && halves.contains(each.getValue()))
          .findFirst()
          .ifPresent(each -> indices.add(each.getKey()));
    }
    return indices;
  }

  boolean holds(ValueType type) {
    return pairs.containsKey(type);
  }

  /** The low half, 0, or the high half, 1, of a register that holds {@code type}. */
  Optional<Register> half(Register whole, ValueType type, int index) {
    return Optional.ofNullable(pairs.get(type))
        .flatMap(pair -> registers.subRegister(whole, pair.indices().get(index)));
  }

  /** The target's patterns, and after them those that pairs imply. */
  InstructionSelector completing(InstructionSelector patterns) {
    if (pairs.isEmpty()) {
      return patterns;
    }
    return node -> {
      Selection own = patterns.select(node);
      return own != null ? own : implied(node, patterns);
    };
  }

  private @Nullable Selection implied(Node node, InstructionSelector patterns) {
    Pair pair = pairs.get((node.is(Operation.EXTRACT_ELEMENT) ? node.operand(0) : node).type());
    if (pair == null) {
      return null;
    }
    return switch (node.operation()) {
      case BUILD_PAIR -> joined(pair, node.operand(0), node.operand(1));
      case CONSTANT -> {
        Node low = halfOfConstant((GraphNode) node, 0);
        Node high = halfOfConstant((GraphNode) node, 1);
        InstructionSelector all = completing(patterns);
        yield all.select(low) == null || all.select(high) == null ? null : joined(pair, low, high);
      }
      case EXTRACT_ELEMENT ->
          Selection.instruction(
              StandardOpcode.EXTRACT_SUBREG,
              pair.isNatural()
                  ? node.operand(0)
                  : Selection.instruction(
                      StandardOpcode.COPY_TO_REGCLASS,
                      node.operand(0),
                      Selection.inClass(pair.holder())),
              Selection.index(pair.indices().get((int) node.operand(1).value())));
      default -> null;
    };
  }

  private static Selection joined(Pair pair, Node low, Node high) {
    return Selection.instruction(
        StandardOpcode.REG_SEQUENCE,
        Selection.inClass(pair.holder()),
        low,
        Selection.index(pair.indices().get(0)),
        high,
        Selection.index(pair.indices().get(1)));
  }

  private static Node halfOfConstant(GraphNode constant, int index) {
    int bits = constant.type().bits() / 2;
    long moved = constant.number().shiftRight(index * bits).longValue();
    long signed = moved << (Long.SIZE - bits) >> (Long.SIZE - bits);
    return new GraphNode(
        Operation.CONSTANT, ValueType.integer(bits), new Detail.Bits(BigInteger.valueOf(signed)));
  }
}
