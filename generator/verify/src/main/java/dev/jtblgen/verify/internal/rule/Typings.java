package dev.jtblgen.verify.internal.rule;

import static dev.jtblgen.mc.ValueType.I1;
import static dev.jtblgen.mc.ValueType.OTHER;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.Condition;
import dev.jtblgen.mc.select.Operation;
import dev.jtblgen.model.internal.pattern.Match;
import dev.jtblgen.model.internal.pattern.Shape;
import dev.jtblgen.verify.internal.logic.FloatFormat;
import dev.jtblgen.verify.internal.logic.UndecidedException;
import dev.jtblgen.verify.internal.machine.Target;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Lists the well-typed trees that a pattern matches. The generated selector tests only the types
 * that the match lists, so those are all that a rule may rely on.
 */
final class Typings {
  private static final int MOST = 512;
  private static final int WIDEST = 1024;
  private static final List<ValueType> SCALARS =
      Stream.of("i8", "i16", "i32", "i64", "i128", "f16", "bf16", "f32", "f64", "f128")
          .map(ValueType::named)
          .toList();
  private static final Set<Condition> ON_INTEGERS =
      EnumSet.range(Condition.SETEQ, Condition.SETUGE);

  private final List<ValueType> values;
  private final List<ValueType> truths;
  private final List<ValueType> pointers;

  private Typings(List<ValueType> values, List<ValueType> truths, Target target) {
    this.values = values;
    this.truths = truths;
    this.pointers =
        target
            .machine()
            .map(machine -> List.of(ValueType.named(machine.pointerType())))
            .orElse(List.of(ValueType.I32, ValueType.I64));
  }

  /** The selector sees only types that registers hold. */
  static Typings ofPatterns(Target target) {
    List<ValueType> held = target.heldTypes();
    List<ValueType> integers =
        held.stream().filter(it -> it.isInteger() && !it.isVector()).toList();
    return new Typings(held, held.contains(I1) ? List.of(I1) : integers, target);
  }

  /** An expansion is also tried on scalars that no register holds. */
  static Typings ofExpansions(Target target) {
    Stream<ValueType> held =
        target.heldTypes().stream().filter(it -> !it.isVector() && it.bits() % Byte.SIZE == 0);
    return new Typings(
        Stream.concat(SCALARS.stream(), held).distinct().toList(), List.of(I1), target);
  }

  List<TypedTree> of(Match root) {
    List<ValueType> types = new ArrayList<>(values);
    if (root.rootOperation().equals("SETCC")) {
      types = truths;
    } else if (!givesValue(root)) {
      types = List.of(OTHER);
    }
    List<TypedTree> trees = anyOf(root, types).stream().filter(Typings::namesAgree).toList();
    trees.stream().flatMap(TypedTree::all).map(TypedTree::type).forEach(Typings::requireModelled);
    return trees;
  }

  private static void requireModelled(ValueType type) {
    if (type.isFloat()) {
      FloatFormat.of(type.element());
    }
    if (type.bits() > WIDEST || (type.bits() == 0 && !type.equals(OTHER))) {
      throw new UndecidedException("the type " + type + " is not modelled");
    }
  }

  /** A node of the target that gives a value has its type stated. */
  private static boolean givesValue(Match root) {
    Operation operation = TypedTree.operationOf(root.shape()).orElse(Operation.NAMED);
    return operation != Operation.NAMED && (operation.readsMemory() || !operation.hasEffects());
  }

  private static boolean namesAgree(TypedTree tree) {
    Map<String, ValueType> types = new HashMap<>();
    return tree.all()
        .allMatch(
            node ->
                node.match().names().stream()
                    .allMatch(
                        name ->
                            types.computeIfAbsent(name, key -> node.type()).equals(node.type())));
  }

  private List<TypedTree> anyOf(Match match, List<ValueType> usual) {
    return choices(match, usual, type -> true).stream()
        .flatMap(type -> trees(match, type).stream())
        .toList();
  }

  private static List<ValueType> choices(
      Match match, List<ValueType> usual, Predicate<ValueType> fits) {
    Stream<ValueType> all =
        match.types().isEmpty() ? usual.stream() : match.types().stream().map(ValueType::named);
    return all.filter(fits).toList();
  }

  private List<TypedTree> trees(Match match, ValueType type) {
    if (!match.types().isEmpty() && !match.types().contains(type.toString())) {
      return List.of();
    }
    Operation operation = TypedTree.operationOf(match.shape()).orElse(Operation.REGISTER);
    if (!mayGive(operation, type)) {
      return List.of();
    }
    List<TypedTree> trees = new ArrayList<>();
    for (List<TypedTree> operands : operandsOf(match, operation, type)) {
      for (ValueType moved : memoryTypes(operation, type, operands)) {
        trees.add(new TypedTree(match, match.shape(), type, moved, operands));
      }
    }
    return trees;
  }

  private static boolean mayGive(Operation operation, ValueType type) {
    return switch (operation) {
      case CONSTANT_FP, SINT_TO_FP, UINT_TO_FP, ATOMIC_LOAD_FADD -> type.isFloat();
      case CONSTANT, GLOBAL_ADDRESS, FSHL, FSHR, FP_TO_SINT, FP_TO_UINT -> type.isInteger();
      case BSWAP -> type.isInteger() && type.element().bits() % Short.SIZE == 0;
      case SELECT, VSELECT, BITCAST, BUILD_PAIR, EXTRACT_VECTOR_ELT, ATOMIC_SWAP, LOAD -> true;
      case BUILD_VECTOR, SPLAT_VECTOR, INSERT_VECTOR_ELT, VECTOR_SHUFFLE -> type.isVector();
      default ->
          (!operation.hasValue() && !operation.readsMemory())
              || (operation.name().startsWith("F") ? type.isFloat() : type.isInteger());
    };
  }

  private static List<ValueType> memoryTypes(
      Operation operation, ValueType type, List<TypedTree> operands) {
    if (operation != Operation.LOAD && operation != Operation.STORE) {
      return List.of(type);
    }
    ValueType whole = operation == Operation.LOAD ? type : operands.get(0).type();
    Stream<ValueType> narrower =
        SCALARS.stream()
            .filter(it -> it.isInteger() && whole.isInteger() && !whole.isVector())
            .filter(it -> it.bits() < whole.bits());
    return Stream.concat(Stream.of(whole), narrower).toList();
  }

  private List<List<TypedTree>> operandsOf(Match match, Operation operation, ValueType type) {
    List<Match> operands = match.operands();
    if (operands.isEmpty()) {
      return List.of(List.of());
    }
    if (operation == Operation.SETCC) {
      return comparisons(operands, type);
    }
    if (operation == Operation.NAMED && operands.get(operands.size() - 1).types().isEmpty()) {
      // The types that a target's node does not test are those of its first operand or its result.
      List<List<TypedTree>> all = new ArrayList<>();
      for (ValueType shared :
          choices(operands.get(0), type.bits() > 0 ? List.of(type) : values, it -> true)) {
        all.addAll(product(operands.stream().map(each -> anyOf(each, List.of(shared))).toList()));
      }
      return all;
    }
    List<List<TypedTree>> each = new ArrayList<>();
    for (int at = 0; at < operands.size(); at++) {
      Match operand = operands.get(at);
      List<ValueType> types = operandTypes(operation, at, operand, type);
      each.add(types.stream().flatMap(it -> trees(operand, it).stream()).toList());
    }
    return product(each);
  }

  private List<ValueType> operandTypes(
      Operation operation, int index, Match operand, ValueType type) {
    if (operand.shape() instanceof Shape.TypeOperand named) {
      return choices(
          operand, List.of(ValueType.named(named.type())), it -> it.bits() <= type.bits());
    }
    List<ValueType> same = List.of(type);
    List<ValueType> address = choices(operand, pointers, it -> true);
    Predicate<ValueType> isAlike =
        it -> it.lanes() == type.lanes() && it.isFloat() == type.isFloat();
    return switch (operation) {
      case ANY_EXTEND, SIGN_EXTEND, ZERO_EXTEND, FP_EXTEND ->
          choices(operand, withTruth(), isAlike.and(it -> it.bits() < type.bits()));
      case TRUNCATE, FP_ROUND ->
          choices(operand, values, isAlike.and(it -> it.bits() > type.bits()));
      case SINT_TO_FP, UINT_TO_FP, FP_TO_SINT, FP_TO_UINT ->
          choices(
              operand, values, it -> it.lanes() == type.lanes() && it.isFloat() != type.isFloat());
      case BITCAST -> choices(operand, values, it -> it.bits() == type.bits() && !it.equals(type));
      case BUILD_PAIR -> List.of(ValueType.integer(type.bits() / 2));
      case BUILD_VECTOR, SPLAT_VECTOR -> List.of(type.element());
      case EXTRACT_ELEMENT ->
          index == 0
              ? choices(operand, values, it -> it.bits() == 2 * type.bits())
              : index(operand);
      case EXTRACT_VECTOR_ELT, VECTOR_SHUFFLE ->
          index == 0
              ? choices(operand, values, it -> it.isVector() && it.element().equals(type.element()))
              : index(operand);
      case INSERT_VECTOR_ELT ->
          index == 0 ? same : index == 1 ? List.of(type.element()) : index(operand);
      case SELECT -> index == 0 ? choices(operand, truths, it -> true) : same;
      case VSELECT ->
          index == 0
              ? choices(operand, List.of(I1.times(type.lanes())), it -> it.lanes() == type.lanes())
              : same;
      case BRCOND -> index == 0 ? choices(operand, truths, it -> true) : List.of(OTHER);
      case BR -> List.of(OTHER);
      case STORE -> index == 0 ? choices(operand, values, it -> true) : address;
      case NAMED -> choices(operand, values, it -> true);
      default -> {
        boolean isAddress = operation.readsMemory() ? index == 0 : operation.hasEffects();
        yield isAddress ? address : same;
      }
    };
  }

  private List<ValueType> withTruth() {
    return truths.contains(I1)
        ? Stream.concat(Stream.of(I1), values.stream()).distinct().toList()
        : values;
  }

  private static List<ValueType> index(Match operand) {
    return choices(operand, List.of(ValueType.I32), it -> true);
  }

  private List<List<TypedTree>> comparisons(List<Match> operands, ValueType result) {
    Match last = operands.get(2);
    Set<Condition> conditions =
        new LinkedHashSet<>(
            last.shape() instanceof Shape.Condition only
                ? List.of(Condition.valueOf(only.constant()))
                : Arrays.asList(Condition.values()));
    List<List<TypedTree>> all = new ArrayList<>();
    for (ValueType type :
        choices(operands.get(0), withTruth(), it -> it.lanes() == result.lanes())) {
      List<TypedTree> leaves =
          conditions.stream()
              .filter(each -> type.isFloat() || ON_INTEGERS.contains(each))
              .map(
                  each ->
                      new TypedTree(
                          last, new Shape.Condition(each.name()), OTHER, OTHER, List.of()))
              .toList();
      all.addAll(
          product(List.of(trees(operands.get(0), type), trees(operands.get(1), type), leaves)));
    }
    return all;
  }

  private static List<List<TypedTree>> product(List<List<TypedTree>> choices) {
    List<List<TypedTree>> all = List.of(Collections.emptyList());
    for (List<TypedTree> next : choices) {
      if ((long) all.size() * next.size() > MOST) {
        throw new UndecidedException("it matches more than " + MOST + " combinations of types");
      }
      all =
          all.stream()
              .flatMap(
                  some ->
                      next.stream()
                          .map(one -> Stream.concat(some.stream(), Stream.of(one)).toList()))
              .toList();
    }
    return all;
  }
}
