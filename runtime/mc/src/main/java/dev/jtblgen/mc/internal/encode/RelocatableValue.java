package dev.jtblgen.mc.internal.encode;

import dev.jtblgen.mc.instruction.ImmediateRange;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A value that is left to the linker: {@code added + addend - subtracted}, to which functions such
 * as {@code %hi} may be applied.
 *
 * @param parts those functions, the innermost first
 * @param origin for a PC-relative value, the offset that it counts from in the section that uses
 *     the value. It replaces {@code subtracted}, if there is one
 * @param isNear whether {@code added} is in the section that uses the value, and cannot be
 *     preempted
 * @param bound the range of a pseudo-instruction's operand. The linker must check it separately,
 *     since each step's field holds only a part
 */
public record RelocatableValue(
    @Nullable Anchor added,
    @Nullable Anchor subtracted,
    long addend,
    List<Part> parts,
    OptionalLong origin,
    boolean isNear,
    @Nullable ImmediateRange bound) {

  /** A symbol whose address the assembler does not know. */
  public interface Anchor {
    /** Its offset in its section, if it has one. */
    long offset();
  }

  public static RelocatableValue of(
      @Nullable Anchor added, @Nullable Anchor subtracted, long addend) {
    return new RelocatableValue(
        added, subtracted, addend, List.of(), OptionalLong.empty(), false, null);
  }

  /** Whether this is a sum, of which no part has been taken. */
  public boolean isSum() {
    return parts.isEmpty();
  }

  /** Whether this is one symbol and a constant. */
  public boolean isAddress() {
    return isSum() && added != null && subtracted == null;
  }

  /** The offset in the section that uses the value, if this is an address that {@link #isNear}. */
  public OptionalLong nearOffset() {
    return isNear && isAddress() && added != null
        ? OptionalLong.of(added.offset() + addend)
        : OptionalLong.empty();
  }

  public RelocatableValue plus(long constant) {
    return isSum()
        ? new RelocatableValue(added, subtracted, addend + constant, parts, origin, isNear, null)
        : then(new Part.Arithmetic("+", constant, false));
  }

  public RelocatableValue then(Part part) {
    if (added == null && subtracted != null) {
      return negated().then(part);
    }
    return withParts(Stream.concat(parts.stream(), Stream.of(part)).toList());
  }

  public RelocatableValue withParts(List<Part> all) {
    return new RelocatableValue(added, subtracted, addend, all, origin, false, bound);
  }

  public RelocatableValue within(ImmediateRange range) {
    return new RelocatableValue(added, subtracted, addend, parts, origin, isNear, range);
  }

  /** Rewrites {@code c - x} as {@code -(x - c)}, since a relocation always adds its symbol. */
  public RelocatableValue withSymbol() {
    return added == null && subtracted != null ? negated() : this;
  }

  private RelocatableValue negated() {
    return of(subtracted, null, -addend).then(Part.NEGATION);
  }

  public RelocatableValue from(long place) {
    return new RelocatableValue(
        added, subtracted, addend, parts, OptionalLong.of(place), isNear, null);
  }

  public RelocatableValue near(boolean isInSection) {
    return new RelocatableValue(added, subtracted, addend, parts, origin, isInSection, bound);
  }
}
