package dev.jtblgen.emit.internal.selection;

import com.palantir.javapoet.CodeBlock;

/**
 * An expression that tries one or more patterns on {@code root}.
 *
 * @param name what a method that starts with this attempt is named after
 * @param bytes at least its size in bytecode
 */
record Attempt(String name, CodeBlock call, int bytes) {
  private static final int BYTES_FOR_A_CALL = 16;

  static Attempt calling(String method) {
    return new Attempt(method, CodeBlock.of("$L(root)", method), BYTES_FOR_A_CALL);
  }

  /** The same attempt, made by a call of about the same size. */
  Attempt as(CodeBlock other) {
    return new Attempt(name, other, bytes);
  }

  /** The same attempt, made only if a short test holds. */
  Attempt onlyIf(CodeBlock test) {
    return new Attempt(
        name, CodeBlock.of("$L ? $L : null", test, call), bytes + 2 * BYTES_FOR_A_CALL);
  }
}
