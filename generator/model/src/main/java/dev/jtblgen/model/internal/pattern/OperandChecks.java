package dev.jtblgen.model.internal.pattern;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.lang.Value;
import dev.jtblgen.model.internal.instruction.Instruction;
import dev.jtblgen.model.internal.instruction.Operand;
import dev.jtblgen.model.internal.instruction.OperandEnum;
import dev.jtblgen.model.internal.register.RegisterModel.RegisterClass;
import java.util.List;
import java.util.Map;

/** Checks what the result of a pattern gives to an operand: its kind, its type and its range. */
final class OperandChecks {
  private final Map<String, RegisterClass> classes;
  private final TypeInference types;
  private final Tree source;
  private final Bindings bindings;
  private final Site site;

  OperandChecks(
      Map<String, RegisterClass> classes,
      TypeInference types,
      Tree source,
      Bindings bindings,
      Site site) {
    this.classes = classes;
    this.types = types;
    this.source = source;
    this.bindings = bindings;
    this.site = site;
  }

  /** A number, or the case that it stands for in an operand of an enumeration. */
  Result literal(Tree tree, Instruction instruction, Operand operand) {
    if (operand.kind() instanceof Operand.Kind.Immediate immediate
        && immediate.enumeration().isPresent()) {
      OperandEnum enumeration = immediate.enumeration().get();
      return enumeration
          .withValue(tree.value())
          .filter(found -> tree.record() == null || found.record().equals(tree.record()))
          .map(found -> new Result.Case(enumeration.name(), found.name()))
          .orElseThrow(
              () ->
                  site.error(
                      "operand-kind",
                      "%s is not a case of %s, for %s"
                          .formatted(
                              tree.label(), enumeration.name(), place(instruction, operand))));
    }
    if (operand.range().isPresent() && !operand.range().get().contains(tree.value())) {
      throw site.error(
          tree,
          "operand-range",
          "%s does not fit %s, which takes %s"
              .formatted(tree.value(), place(instruction, operand), operand.range().get()));
    }
    // By LLVM's convention, a field with the operand's name holds its encoding.
    if (operand.range().flatMap(Operand.Range::encoded).isEmpty()
        && instruction.record().findValue(operand.name()).orElse(null) instanceof Value.Bits bits
        && !TypeInference.fits(tree.value(), bits.width())) {
      throw site.error(
          tree,
          "operand-range",
          "%s does not fit in the %s bits of %s"
              .formatted(tree.value(), bits.width(), place(instruction, operand)));
    }
    return new Result.Literal(tree.value());
  }

  void check(Result result, Tree tree, Instruction instruction, Operand operand) {
    if (result instanceof Result.Part) {
      return;
    }
    if (tree.kind() == Tree.Kind.RELOCATION && tree.operator().isSubclassOf("PoolEntry")) {
      checkEntry(tree, instruction, operand);
    }
    Tree bound = result instanceof Result.Variable ? bindings.require(tree, site) : null;
    boolean isNumber =
        bound == null && !(result instanceof Result.Emit || result instanceof Result.Register);
    boolean takesConstant =
        operand.kind() instanceof Operand.Kind.Immediate
            || (operand.kind() instanceof Operand.Kind.InClass in && in.takesImmediate());
    String place = place(instruction, operand);
    if (operand.kind() instanceof Operand.Kind.Immediate
        && !(isNumber || (bound != null && bound.isImmediate()))) {
      throw site.error(
          tree,
          "operand-kind",
          place + " is an immediate, but " + tree.label() + " is in a register");
    }
    if (bound != null && bound.isConstant() && operand.type().isSubclassOf("EncodedLabel")) {
      throw site.error(
          tree,
          "pool",
          "%s is a label, so %s would be taken for a distance; to load it, wrap it in a PoolEntry"
              .formatted(place, tree.label()));
    }
    if (isNumber && !takesConstant) {
      throw site.error(
          tree, "operand-kind", place + " is a register, but " + tree.label() + " is a constant");
    }
    boolean isInline =
        operand.kind() instanceof Operand.Kind.Immediate || (takesConstant && source.isConstant());
    if (bound != null && !isInline && source.names().contains(tree.names().get(0))) {
      throw site.error(
          "operand-kind", place + " needs in a register the very value that the pattern computes");
    }
    if (result instanceof Result.Register register) {
      if (operand.kind() instanceof Operand.Kind.InClass in
          && !classOf(in).members().contains(register.name())) {
        throw site.error(
            "operand-kind", tree.label() + " is not in '" + in.registerClass() + "', for " + place);
      }
    } else if (!isNumber || result instanceof Result.Literal) {
      boolean isLabel =
          operand.kind() instanceof Operand.Kind.Immediate immediate
              && immediate.type().equals("OtherVT");
      boolean isRawBits =
          result instanceof Result.Literal && operand.kind() instanceof Operand.Kind.InClass;
      if (!isLabel && !isRawBits) {
        limit(tree, instruction, operand);
      }
      if (result instanceof Result.Literal) {
        types.requireFit(tree);
      }
    }
  }

  private void checkEntry(Tree entry, Instruction instruction, Operand operand) {
    long bytes = entry.operator().getInt("Bytes");
    String name = "'" + entry.operator().name() + "'";
    long step = operand.range().map(Operand.Range::multipleOf).orElse(1L);
    if (step > bytes) {
      throw site.error(
          entry,
          "pool",
          "%s reaches only multiples of %s, but %s is aligned to its %s bytes"
              .formatted(place(instruction, operand), step, name, bytes));
    }
    Tree held = entry.operands().get(0);
    if (held.kind() != Tree.Kind.ANYTHING) {
      return;
    }
    Tree leaf = bindings.require(held, site);
    // A leaf with a predicate, or a transform, may leave only small constants.
    if (leaf.fragments().isEmpty() && held.fragments().isEmpty()) {
      String type = types.of(leaf).onlyType().orElse("");
      if (type.matches("[if]\\d+") && Long.parseLong(type.substring(1)) > bytes * Byte.SIZE) {
        throw site.error(
            entry, "pool", "an %s does not fit in the %s bytes of %s".formatted(type, bytes, name));
      }
    }
  }

  void limit(Tree tree, Instruction instruction, Operand operand) {
    List<String> allowed = List.of("iPTR");
    if (operand.kind() instanceof Operand.Kind.InClass in) {
      allowed = classOf(in).types();
    } else if (operand.kind() instanceof Operand.Kind.Immediate immediate) {
      allowed = List.of(immediate.type());
    }
    types.limit(tree, allowed, true, place(instruction, operand));
  }

  private RegisterClass classOf(Operand.Kind.InClass operand) {
    return requireNonNull(classes.get(operand.registerClass()));
  }

  static String place(Instruction instruction, Operand operand) {
    return "$" + operand.name() + " of '" + instruction.name() + "'";
  }
}
