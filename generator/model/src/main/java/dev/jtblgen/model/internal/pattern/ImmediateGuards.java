package dev.jtblgen.model.internal.pattern;

import static java.util.stream.Collectors.joining;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.instruction.Instruction;
import dev.jtblgen.model.internal.instruction.Operand;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Adds the tests that make a pattern match only the constants that its instructions can hold. So
 * {@code (add $a, imm:$i)} with a 12-bit operand leaves the wider constants to other patterns. A
 * test that the pattern already implies is not added.
 */
final class ImmediateGuards {
  private final Description description;
  private final Map<String, Instruction> instructions;
  private final TypeInference types;
  private final Tree source;
  private final Bindings bindings;
  private final Site site;
  private final IdentityHashMap<Tree, List<String>> tests = new IdentityHashMap<>();
  private boolean narrowsBareConstant;

  /** The types must be solved. */
  ImmediateGuards(
      Description description,
      Map<String, Instruction> instructions,
      TypeInference types,
      Tree source,
      Site site) {
    this.description = description;
    this.instructions = instructions;
    this.types = types;
    this.source = source;
    this.bindings = new Bindings(source);
    this.site = site;
  }

  /** The conditions, as Java over {@code Imm}, for each constant or address of the source. */
  Map<Tree, List<String>> tests() {
    return tests;
  }

  /** Whether a constant that has no predicate of its own got a test. */
  boolean narrowsBareConstant() {
    return narrowsBareConstant;
  }

  /** Finds the tests for a result, and returns the result that is to be emitted. */
  Result.Emit guard(Result.Emit emit) {
    Instruction instruction = emit.isStandard() ? null : instructions.get(emit.opcode());
    List<Result> inputs = new ArrayList<>();
    for (Result input : emit.inputs()) {
      if (input instanceof Result.Emit nested) {
        inputs.add(guard(nested));
      } else if (instruction != null && inputs.size() < instruction.operands().inputs().size()) {
        inputs.add(guard(input, instruction, instruction.operands().outputCount() + inputs.size()));
      } else {
        inputs.add(input);
      }
    }
    return new Result.Emit(emit.opcode(), List.copyOf(inputs), emit.isStandard());
  }

  private Result guard(Result input, Instruction instruction, int index) {
    if (input instanceof Result.Variable variable) {
      Tree leaf = bindings.get(variable.name());
      if (leaf.isGeneric("CONSTANT")) {
        return guardInteger(leaf, variable, limitsOf(instruction, index));
      } else if (leaf.isGeneric("CONSTANT_FP")) {
        limitsOf(instruction, index).forEach(limit -> guardFloat(leaf, limit));
      }
    } else if (input instanceof Result.Transformed transformed) {
      guardTransform(transformed, instruction, index);
    } else if (input instanceof Result.Part part && part.index() == 1) {
      Tree address = bindings.get(part.name());
      if (address.operator().isSubclassOf("BaseOffsetAddress")) {
        limitsOf(instruction, index).forEach(limit -> guardOffset(address, limit));
      }
    }
    return input;
  }

  private List<OperandLimit> limitsOf(Instruction instruction, int index) {
    return OperandLimit.of(instruction, index, instructions);
  }

  private Result guardInteger(Tree leaf, Result.Variable variable, List<OperandLimit> limits) {
    if (limits.isEmpty() || isAlternative(leaf)) {
      return variable;
    }
    int width = (int) Math.min(types.widest(leaf), Long.SIZE);
    Operand.Range matched = matchedBy(leaf, width);
    List<OperandLimit> unmet =
        limits.stream().filter(limit -> !implies(matched, leaf.fragments(), limit)).toList();
    if (unmet.isEmpty()) {
      return variable;
    }
    // A constant is held sign-extended, so an unsigned byte would otherwise be given -1 for 255.
    long mask = -1L >>> -width;
    if (width < Long.SIZE
        && limits.stream().allMatch(it -> implies(OperandLimit.range(0, mask, 1), List.of(), it))) {
      return new Result.Transformed(
          new Code("unsigned", "return Imm & " + mask + "L;"), variable.name());
    }
    for (OperandLimit limit : unmet) {
      add(leaf, limit, "Imm");
      if (limit.isSignless() && isBare(leaf) && mayDependOnSign(leaf, limit)) {
        warnOfSign(limit);
      }
    }
    narrowsBareConstant |= isBare(leaf);
    return variable;
  }

  private void guardFloat(Tree leaf, OperandLimit limit) {
    Definition type = limit.operand().type();
    if (type.isSubclassOf("EncodedFloat") && !leaf.fragments().contains(type)) {
      add(leaf, limit, ImmediateTests.bitsOfFloat(type));
      narrowsBareConstant |= isBare(leaf);
    }
  }

  /** An author who gave the constant a predicate has already said which values are transformed. */
  private void guardTransform(Result.Transformed transformed, Instruction instruction, int index) {
    Tree leaf = bindings.get(transformed.variable());
    Optional<String> expression = transformed.transform().onlyExpression();
    if (leaf.isGeneric("CONSTANT") && isBare(leaf) && expression.isPresent()) {
      for (OperandLimit limit : limitsOf(instruction, index)) {
        add(leaf, limit, "(" + expression.get() + ")");
      }
    }
  }

  /** An address whose offset fails the test is matched with the offset 0. */
  private void guardOffset(Tree address, OperandLimit limit) {
    Definition mode = address.operator();
    Optional<Definition> offset =
        mode.isSubclassOf("BasePlusOffset") ? mode.findDef("Offset") : Optional.empty();
    Operand.Range matched =
        offset.isPresent()
            ? narrowed(OperandLimit.range(Long.MIN_VALUE, Long.MAX_VALUE, 1), offset.get())
            : OperandLimit.range(mode.getInt("LeastOffset"), mode.getInt("MostOffset"), 1);
    if (!implies(matched, offset.stream().toList(), limit)) {
      add(address, limit, "Imm");
    }
  }

  /** The last operands of an intrinsic whose name has alternatives come from the name. */
  private boolean isAlternative(Tree leaf) {
    int count = source.operands().size();
    return source.kind() == Tree.Kind.NODE
        && source.nodeSignature().shape() instanceof Shape.Named named
        && source
            .operands()
            .subList(Math.max(0, count - named.choiceCount()), count)
            .contains(leaf);
  }

  private static boolean isBare(Tree leaf) {
    return leaf.fragments().stream().noneMatch(ImmediateTests::hasPredicate);
  }

  /** The constants that a leaf can match, as far as its type and its declared ranges show. */
  private static Operand.Range matchedBy(Tree leaf, int width) {
    Operand.Range range = OperandLimit.range(-1L << (width - 1), ~(-1L << (width - 1)), 1);
    for (Definition fragment : leaf.fragments()) {
      range = narrowed(range, fragment);
    }
    return range;
  }

  private static Operand.Range narrowed(Operand.Range range, Definition leaf) {
    return leaf.isSubclassOf("RangedImmediate")
        ? OperandLimit.range(
            Math.max(range.least(), leaf.getInt("Least")),
            Math.min(range.most(), leaf.getInt("Most")),
            Math.max(range.multipleOf(), leaf.getInt("MultipleOf")))
        : range;
  }

  /**
   * Whether the operand takes every number of {@code matched} that passes all of {@code leaves}.
   */
  private static boolean implies(
      Operand.Range matched, List<Definition> leaves, OperandLimit limit) {
    Operand.Range range = limit.range();
    long addend = limit.addend();
    if (range.encoded().isPresent()) {
      return addend == 0 && leaves.contains(limit.operand().type());
    }
    long least = matched.least() + addend;
    long most = matched.most() + addend;
    return least <= most
        && range.contains(least)
        && most <= range.most()
        && matched.multipleOf() % range.multipleOf() == 0
        && limit.enumeration().stream()
            .allMatch(it -> it.cases().size() - 1 == range.most() - range.least());
  }

  private void add(Tree leaf, OperandLimit limit, String number) {
    String given = limit.addend() == 0 ? number : "(" + number + " + " + limit.addend() + "L)";
    String test =
        limit
            .enumeration()
            .map(
                it ->
                    it.cases().stream()
                        .map(each -> given + " == " + each.value() + "L")
                        .collect(joining(" || ", "(", ")")))
            .orElseGet(() -> ImmediateTests.takes(description, limit.range(), given));
    List<String> own = tests.computeIfAbsent(leaf, key -> new ArrayList<>());
    if (!own.contains(test)) {
      own.add(test);
    }
  }

  /** A shift's amount is never negative, and an intrinsic gives its own meaning to a number. */
  private boolean mayDependOnSign(Tree leaf, OperandLimit limit) {
    boolean isExempt =
        source.all().stream()
            .filter(parent -> parent.operands().contains(leaf))
            .anyMatch(
                parent ->
                    parent.isGeneric("SHL", "SRL", "SRA", "ROTL", "ROTR")
                        || parent.nodeSignature().shape() instanceof Shape.Named);
    return !isExempt
        && types.of(leaf).onlyType().isPresent()
        && Long.bitCount(limit.range().most()) < Math.min(types.widest(leaf), Long.SIZE - 1);
  }

  private void warnOfSign(OperandLimit limit) {
    description.warn(
        site.record(),
        site.field(),
        "operand-range",
        "%s has %s bits, and nothing says whether they are signed; make it a SignedImmediate or an UnsignedImmediate"
            .formatted(
                OperandChecks.place(limit.instruction(), limit.operand()),
                Long.bitCount(limit.range().most())));
  }
}
