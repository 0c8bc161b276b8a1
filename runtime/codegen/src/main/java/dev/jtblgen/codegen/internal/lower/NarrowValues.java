package dev.jtblgen.codegen.internal.lower;

import static dev.jtblgen.mc.select.Operation.ANY_EXTEND;
import static dev.jtblgen.mc.select.Operation.SIGN_EXTEND;

import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.internal.graph.KnownBits;
import dev.jtblgen.codegen.internal.graph.Variable;
import dev.jtblgen.codegen.internal.legalize.Legalizer;
import dev.jtblgen.ir.Flag;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.Condition;
import dev.jtblgen.mc.select.Operation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Extends an integer that is narrower than its register once, where it is made, and carries that
 * fact through phis and calls. It changes nothing unless nodes are combined.
 */
public final class NarrowValues {
  private final Legalizer graph;
  private final Extensions extensions = new Extensions();

  /** The known bits that all the writes of a variable share, and the number of those writes. */
  private record Written(KnownBits known, int count) {}

  private final Map<Variable, Written> written = new HashMap<>();

  NarrowValues(Legalizer graph) {
    this.graph = graph;
  }

  /** Notes that a register that was just read or loaded holds an extended {@code narrow}. */
  public static void assumeExtended(
      Legalizer graph, GraphNode word, ValueType narrow, Operation extension) {
    if (graph.legality().combines()
        && extension != ANY_EXTEND
        && (word.is(Operation.READ_VARIABLE) || word.is(Operation.LOAD))
        && word.parts().isEmpty()
        && KnownBits.tracks(word.type())
        && KnownBits.tracks(narrow)
        && narrow.bits() < word.type().bits()) {
      int width = word.type().bits();
      word.setKnown(
          extension == SIGN_EXTEND
              ? KnownBits.signed(width, narrow.bits())
              : KnownBits.unsigned(width, narrow.bits()));
    }
  }

  /** A cast whose flags allow a cheaper one, which differs only where the result is poison. */
  static @Nullable GraphNode castByFlags(
      Legalizer graph, Instruction cast, GraphNode value, ValueType type) {
    Optional<ValueType> holder = holderOf(graph, value.type());
    if (holder.isEmpty() || value.isNumber()) {
      return null;
    }
    KnownBits known = value.parts().get(0).known();
    int bits = value.type().bits();
    if (cast.is(Opcode.TRUNC) && cast.has(Flag.NUW) && type.bits() == 1) {
      return Math.min(known.signedBits(), known.unsignedBits()) <= bits && known.unsignedBits() > 1
          ? graph.compare(Condition.SETNE, value, 0)
          : null;
    }
    return cast.is(Opcode.ZEXT)
            && cast.has(Flag.NNEG)
            && known.signedBits() <= bits
            && type.bits() <= holder.get().bits()
        ? graph.resize(value, type, SIGN_EXTEND)
        : null;
  }

  private static Optional<ValueType> holderOf(Legalizer graph, ValueType type) {
    return graph.legality().combines() ? graph.legality().types().holderOf(type) : Optional.empty();
  }

  /**
   * The scalars of an instruction. An extension folds into a load only if it directly follows the
   * load.
   */
  List<GraphNode> extended(Instruction instruction, List<GraphNode> scalars) {
    if (!instruction.is(Opcode.LOAD) || !(instruction.type() instanceof Type.Int)) {
      return scalars;
    }
    GraphNode value = scalars.get(0);
    Optional<ValueType> holder = holderOf(graph, value.type());
    if (holder.isEmpty()
        || !instruction.isSimple()
        || extensions.ofLoad(instruction) != SIGN_EXTEND) {
      return scalars;
    }
    GraphNode word = value.isNumber() ? value : value.parts().get(0);
    // A load in pieces may end in one that is narrower than the value.
    GraphNode both =
        word.is(Operation.LOAD) && word.access().type().equals(value.type())
            ? graph.extendSignOf(word)
            : null;
    GraphNode wide = both != null ? both : graph.resize(value, holder.get(), SIGN_EXTEND);
    return List.of(graph.resize(wide, value.type(), ANY_EXTEND));
  }

  /** Assigns one of a phi's variables. */
  void write(Instruction phi, Variable variable, GraphNode value) {
    Operation extension = extensionOf(phi, variable);
    if (extension != ANY_EXTEND) {
      ValueType wide = holderOf(graph, variable.type()).orElseThrow();
      graph.write(variable.part(0, wide), graph.resize(value, wide, extension));
      return;
    }
    graph.write(variable, value);
    if (graph.legality().combines() && KnownBits.tracks(value.type()) && value.parts().isEmpty()) {
      written.merge(
          variable,
          new Written(value.known(), 1),
          (old, next) -> new Written(old.known().either(next.known()), old.count() + 1));
    }
  }

  GraphNode read(Instruction phi, Variable variable) {
    Operation extension = extensionOf(phi, variable);
    if (extension != ANY_EXTEND) {
      ValueType wide = holderOf(graph, variable.type()).orElseThrow();
      GraphNode word = graph.read(variable.part(0, wide));
      assumeExtended(graph, word, variable.type(), extension);
      return graph.resize(word, variable.type(), ANY_EXTEND);
    }
    GraphNode value = graph.read(variable);
    Written all = written.get(variable);
    // The facts hold only if every edge was seen. A back edge has not been lowered yet.
    if (all != null && all.count() == phi.incomingCount() && value.parts().isEmpty()) {
      value.setKnown(all.known());
    }
    return value;
  }

  private Operation extensionOf(Instruction phi, Variable variable) {
    return phi.type() instanceof Type.Int && holderOf(graph, variable.type()).isPresent()
        ? extensions.ofPhi(phi)
        : ANY_EXTEND;
  }
}
