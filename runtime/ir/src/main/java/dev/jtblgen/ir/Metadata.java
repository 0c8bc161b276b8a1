package dev.jtblgen.ir;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Data attached to a module, global or instruction that does not change what the program does. */
public sealed interface Metadata {
  /** The {@code null} element of a node. */
  enum Absent implements Metadata {
    NULL
  }

  /** A string. */
  record Text(String text) implements Metadata {}

  /** A constant, such as {@code i32 1} or {@code ptr @kernel}. */
  record Literal(Constant value) implements Metadata {}

  /** A tuple. Nodes may form cycles, so they are mutable and compared by identity. */
  final class Node implements Metadata {
    private final List<Metadata> elements = new ArrayList<>();
    private boolean distinct;
    private Position position = Position.NONE;

    /** A node that is not distinct. */
    public Node(Metadata... elements) {
      Collections.addAll(this.elements, elements);
    }

    /** The live list of elements. */
    public List<Metadata> elements() {
      return elements;
    }

    /** Whether LLVM must not merge it with an equal node. */
    public boolean isDistinct() {
      return distinct;
    }

    public void setDistinct(boolean distinct) {
      this.distinct = distinct;
    }

    /** Where the node was read from, for diagnostics. */
    public Position position() {
      return position;
    }

    public void setPosition(Position position) {
      this.position = position;
    }

    /** The element at {@code index} if there is one and it is a string. */
    public @Nullable String text(int index) {
      return index < elements.size() && elements.get(index) instanceof Text text
          ? text.text()
          : null;
    }

    /** The element at {@code index} if there is one and it is a constant. */
    public @Nullable Constant constant(int index) {
      return index < elements.size() && elements.get(index) instanceof Literal literal
          ? literal.value()
          : null;
    }
  }

  /** Metadata passed to an intrinsic. */
  record Operand(Metadata metadata) implements Value {
    @Override
    public Type type() {
      return Type.METADATA;
    }
  }
}
