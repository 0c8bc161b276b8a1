package dev.jtblgen.model.internal.pattern;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.lang.Definition;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A pattern with its fragments expanded, before its types are known. Subtrees may be shared, and
 * are told apart by identity.
 *
 * @param record its operator or leaf; null for a plain integer or an untyped variable
 * @param signature what a node takes and gives; null for any other kind
 * @param bounds the value types, classes and operands that limit its type
 * @param fragments the fragments that expanded to this tree, the innermost first
 */
record Tree(
    Kind kind,
    @Nullable Definition record,
    @Nullable NodeSignature signature,
    long value,
    List<Tree> operands,
    List<String> names,
    List<Definition> bounds,
    List<Definition> fragments) {

  enum Kind {
    ANYTHING,
    INTEGER,
    NODE,
    CONDITION,
    TYPE,
    COMPLEX,
    COMPUTED,
    INSTRUCTION,
    /** A pseudo-instruction that every target has. */
    STANDARD,
    /** A sub-register index. */
    INDEX,
    TRANSFORM,
    RELOCATION,
    REGISTER,
    /** The parts of a compound operand, written together. */
    GROUP
  }

  static Tree of(Kind kind, @Nullable Definition record, List<Tree> operands) {
    return new Tree(kind, record, null, 0, operands, List.of(), List.of(), List.of());
  }

  static Tree node(Definition record, NodeSignature signature, List<Tree> operands) {
    return new Tree(Kind.NODE, record, signature, 0, operands, List.of(), List.of(), List.of());
  }

  static Tree integer(long value) {
    return new Tree(Kind.INTEGER, null, null, value, List.of(), List.of(), List.of(), List.of());
  }

  /** An {@code EnumCase}, which is an integer that has a name. */
  static Tree enumCase(Definition record) {
    return new Tree(
        Kind.INTEGER,
        record,
        null,
        record.getInt("Value"),
        List.of(),
        List.of(),
        List.of(),
        List.of());
  }

  Definition operator() {
    return requireNonNull(record);
  }

  NodeSignature nodeSignature() {
    return requireNonNull(signature);
  }

  Tree withOperands(List<Tree> others) {
    return new Tree(kind, record, signature, value, others, names, bounds, fragments);
  }

  Tree withName(String name) {
    return names.contains(name)
        ? this
        : new Tree(kind, record, signature, value, operands, plus(names, name), bounds, fragments);
  }

  Tree withBound(Definition bound) {
    return new Tree(
        kind, record, signature, value, operands, names, plus(bounds, bound), fragments);
  }

  Tree withFragment(Definition fragment) {
    return new Tree(
        kind, record, signature, value, operands, names, bounds, plus(fragments, fragment));
  }

  /** Whether this is a node that the code generator has as one of {@code operations}. */
  boolean isGeneric(String... operations) {
    return kind == Kind.NODE
        && Arrays.asList(operations).contains(operator().findString("Operation").orElse(""));
  }

  boolean isConstant() {
    return kind == Kind.INTEGER || isGeneric("CONSTANT", "CONSTANT_FP");
  }

  /** Whether a node that this matches can stand in an instruction as it is, with no register. */
  boolean isImmediate() {
    return isConstant()
        || isGeneric("GLOBAL_ADDRESS", "BASIC_BLOCK")
        || (kind == Kind.NODE && operator().isSubclassOf("_AddressNode"));
  }

  /** What a message calls this. */
  String label() {
    if (!names.isEmpty()) {
      return "$" + names.get(0);
    }
    return record == null ? Long.toString(value) : "'" + record.name() + "'";
  }

  /** This and every subtree, parents first, each once. */
  List<Tree> all() {
    List<Tree> found = new ArrayList<>();
    collect(found, Collections.newSetFromMap(new IdentityHashMap<>()));
    return found;
  }

  private void collect(List<Tree> found, Set<Tree> seen) {
    if (seen.add(this)) {
      found.add(this);
      for (Tree operand : operands) {
        operand.collect(found, seen);
      }
    }
  }

  private static <T> List<T> plus(List<T> list, T more) {
    List<T> longer = new ArrayList<>(list);
    longer.add(more);
    return List.copyOf(longer);
  }
}
