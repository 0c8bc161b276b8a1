package dev.jtblgen.sim.internal.ptx;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A declared variable, register or parameter, up to its initializer.
 *
 * @param space null for a register
 * @param dimensions array bounds; the first is 0 if it is left open
 * @param pointee the space that a kernel parameter's {@code .ptr} names
 * @param pointeeAlignment the alignment that follows {@code .ptr}, or 0
 * @param opaque what the variable is, or what the parameter holds the handle of
 * @param isTooLarge whether the array exceeds {@link #MAX_SIZE}; its bounds are then left out
 */
record Declaration(
    Token name,
    @Nullable Space space,
    Type type,
    int lanes,
    int alignment,
    List<Integer> dimensions,
    Space pointee,
    int pointeeAlignment,
    OpaqueObject.@Nullable Kind opaque,
    boolean isTooLarge) {
  static final int MAX_SIZE = 1 << 28;
  private static final int MAX_DIMENSIONS = 100;

  /** Reads from the state space to the array bounds. */
  static Declaration parse(Lexer lexer) {
    Token first = lexer.expect(Token.Kind.DIRECTIVE);
    Space space = first.is(".shared::cluster") ? null : Space.named(first.text());
    if (space == null && !first.is(".reg")) {
      throw first.error("jsim does not model the directive '" + first.text() + "' here");
    }
    Type type = null;
    int lanes = 1;
    int alignment = 0;
    boolean inPointer = false;
    Space pointee = Space.GENERIC;
    int pointeeAlignment = 0;
    OpaqueObject.Kind opaque = null;
    while (lexer.at(Token.Kind.DIRECTIVE)) {
      Token word = lexer.next();
      Space named = Space.named(word.text());
      if (word.is(".align")) {
        int value = new OperandParser(lexer).count(1, 1 << 23);
        if (Integer.bitCount(value) != 1) {
          throw word.error("an alignment must be a power of two");
        }
        if (inPointer) {
          pointeeAlignment = value;
        } else {
          alignment = value;
        }
      } else if (word.is(".v2") || word.is(".v4")) {
        lanes = word.is(".v2") ? 2 : 4;
      } else if (word.is(".ptr")) {
        inPointer = true;
      } else if (inPointer && named != null) {
        pointee = named;
      } else if (OpaqueObject.Kind.named(word.text()) != null && (inPointer || type == null)) {
        opaque = OpaqueObject.Kind.named(word.text());
        type = inPointer ? type : Type.B64;
        pointee = inPointer ? Space.GLOBAL : pointee;
      } else if (word.is(".attribute")) {
        skipAttributes(lexer);
        if (space != Space.GLOBAL) {
          throw word.error("only a variable in global memory can be .managed or .unified");
        }
      } else if (type == null && Type.named(word.text()) != null) {
        type = Type.named(word.text());
      } else {
        throw word.error("jsim does not model '" + word.text() + "' in a declaration");
      }
    }
    if (type == null || (type == Type.PRED && space != null)) {
      throw first.error("this declaration needs a type that its state space can hold");
    }
    alignment = alignment == 0 ? type.size() * lanes : alignment;
    return new Declaration(
            first,
            space,
            type,
            lanes,
            alignment,
            List.of(),
            pointee,
            pointeeAlignment,
            opaque,
            false)
        .another(lexer);
  }

  /** Reads the list after {@code .attribute}, which matters only to the host. */
  static void skipAttributes(Lexer lexer) {
    lexer.expect("(");
    do {
      if (!lexer.accept(".managed")) {
        lexer.expect(".unified");
        lexer.expect("(");
        lexer.commaSeparated(() -> lexer.expect(Token.Kind.NUMBER));
        lexer.expect(")");
      }
    } while (lexer.accept(","));
    lexer.expect(")");
  }

  /** Reads a further name and its bounds, as after the comma in {@code .reg .b32 a, b}. */
  Declaration another(Lexer lexer) {
    Token next = lexer.expect(Token.Kind.NAME);
    List<Integer> bounds = new ArrayList<>();
    double size = type.size() * lanes;
    while (lexer.accept("[")) {
      if (bounds.size() == MAX_DIMENSIONS) {
        throw next.error("jsim allows an array at most " + MAX_DIMENSIONS + " dimensions");
      }
      long bound =
          bounds.isEmpty() && lexer.at("]")
              ? 0
              : new OperandParser(lexer).number(0, Long.MAX_VALUE);
      lexer.expect("]");
      bounds.add((int) bound);
      size *= (double) Math.max(bound, 1);
    }
    if (space == null && !bounds.isEmpty()) {
      throw next.error("a register cannot be an array");
    }
    return named(next, size > MAX_SIZE ? List.of() : bounds, size > MAX_SIZE);
  }

  /** The member of a family such as {@code v<3>}. */
  Declaration numbered(int number) {
    return named(
        new Token(name.kind(), name.text() + number, name.location()), dimensions, isTooLarge);
  }

  private Declaration named(Token other, List<Integer> bounds, boolean exceeds) {
    return new Declaration(
        other, space, type, lanes, alignment, bounds, pointee, pointeeAlignment, opaque, exceeds);
  }

  /** The kind of a texture, surface or sampler itself; null for a handle, as for any number. */
  OpaqueObject.@Nullable Kind opaqueType() {
    return pointee == Space.GENERIC ? opaque : null;
  }

  boolean isOpen() {
    return !dimensions.isEmpty() && dimensions.get(0) == 0;
  }

  int size() {
    return sizeFrom(0);
  }

  /** The size of what remains after this many subscripts. */
  int sizeFrom(int subscripts) {
    int size = type.size() * (subscripts > dimensions.size() ? 1 : lanes);
    for (int i = subscripts; i < dimensions.size(); i++) {
      size *= dimensions.get(i);
    }
    return size;
  }

  String quoted() {
    return "'" + name.text() + "'";
  }
}
