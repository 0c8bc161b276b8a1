package dev.jtblgen.loader.internal.baseline;

import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;

/** The instructions of a checked expression. */
interface Code {
  /** Leaves the value on the stack. */
  void push(MethodWriter out);

  /** For a boolean: goes to {@code target} if the value is {@code when}. */
  default void jump(MethodWriter out, boolean when, Label target) {
    push(out);
    out.jump(when ? Opcodes.IFNE : Opcodes.IFEQ, target);
  }

  /** A boolean that is computed by jumping. */
  interface Test extends Code {
    @Override
    void jump(MethodWriter out, boolean when, Label target);

    @Override
    default void push(MethodWriter out) {
      Label isFalse = new Label();
      Label end = new Label();
      jump(out, false, isFalse);
      out.integer(1);
      out.jump(Opcodes.GOTO, end);
      out.place(isFalse);
      out.integer(0);
      out.place(end);
    }
  }
}
