package dev.jtblgen.mc.machine;

import dev.jtblgen.mc.register.NameIndex;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterClass;
import java.util.List;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** What a constraint of inline assembly allows its operand to be. */
public sealed interface Constraint {
  /** Any register of the class that suits the value. */
  record InClass(List<RegisterClass> classes) implements Constraint {
    /** For generated code. */
    public InClass(RegisterClass... classes) {
      this(List.of(classes));
    }
  }

  /** Exactly these registers, with the lowest bits in the first. */
  record Fixed(List<Register> registers) implements Constraint {
    /** For generated code. */
    public Fixed(Register... registers) {
      this(List.of(registers));
    }
  }

  /** A number that passes a test. */
  record Immediate(LongPredicate test) implements Constraint {}

  /** A number that an operand of the type with this name takes. */
  record LikeOperand(String type) implements Constraint {}

  /**
   * Memory whose address is in a register.
   *
   * @param spelling the operand's text, with {@code $base} and perhaps {@code $offset}
   * @param base null for any register that holds an address
   * @param names how the base is written; null for its usual name
   */
  record Memory(String spelling, @Nullable RegisterClass base, @Nullable NameIndex names)
      implements Constraint {}
}
