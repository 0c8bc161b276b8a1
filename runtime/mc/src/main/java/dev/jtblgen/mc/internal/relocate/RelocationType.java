package dev.jtblgen.mc.internal.relocate;

import dev.jtblgen.mc.instruction.ImmediateRange;
import dev.jtblgen.mc.internal.encode.Part;
import dev.jtblgen.mc.internal.table.TypeDraft.Action;
import dev.jtblgen.mc.internal.table.TypeDraft.Base;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * How a relocation is computed and stored. Its value, called the whole, is the base plus the
 * addend, minus the origin if there is one.
 *
 * @param name what messages call the type
 * @param bound what the whole must lie in, if the fields do not see all of it
 * @param writes several if the type fills the steps of a pseudo-instruction
 */
public record RelocationType(
    String name,
    Action action,
    Base base,
    @Nullable Origin origin,
    List<Write> writes,
    boolean isChecked,
    @Nullable ImmediateRange bound,
    boolean isDerived) {

  /** A distance counts from the relocation's address plus an offset, rounded down. */
  public record Origin(int offset, int alignment) {
    static final Origin PLACE = new Origin(0, 1);

    long at(long place) {
      return (place + offset) & -alignment;
    }
  }

  /** A field, {@code offset} bytes after the relocation's place, and the parts that it holds. */
  public record Write(int offset, List<Part> parts, Field field) {
    long of(long whole) {
      long value = whole;
      for (Part part : parts) {
        value = part.of(value);
      }
      return value;
    }

    /** Whether the field is a label's, and holds the distance itself. */
    boolean isLabel() {
      return parts.isEmpty() && field instanceof BitField bits && bits.range().isRelative();
    }

    /** A part is an opaque function, so it is tested on numbers of every bit length. */
    boolean takesAnyWhole() {
      return !parts.isEmpty()
          && field instanceof BitField bits
          && LongStream.range(0, Long.SIZE)
              .flatMap(shift -> LongStream.of(1L << shift, (1L << shift) - 1, -1L << shift))
              .allMatch(whole -> bits.holds(of(whole)));
    }

    /**
     * The addend in a REL table's place. If the field holds a part such as %hi, its bits are read
     * as signed.
     */
    long readAddend(byte[] bytes, int place) {
      return !parts.isEmpty() && field instanceof BitField bits
          ? bits.readSigned(bytes, place + offset)
          : field.read(bytes, place + offset);
    }

    void writeAddend(byte[] bytes, int place, long addend) {
      if (!parts.isEmpty() && field instanceof BitField bits) {
        bits.writeBits(bytes, place + offset, addend);
      } else {
        field.write(bytes, place + offset, addend);
      }
    }
  }

  /** How a listing shows a relocation of this type. */
  public String around(String whole) {
    if (!isDerived) {
      return name + " " + whole;
    }
    return (action == Action.SUBTRACT ? "minus " : "") + Part.around(writes.get(0).parts(), whole);
  }

  boolean liesIn(byte[] bytes, long place) {
    return writes.stream().allMatch(it -> it.field().liesIn(bytes, place + it.offset()));
  }

  /** Whether a REL table's place can hold an addend at all. */
  boolean holdsAddend() {
    return action == Action.SET && writes.size() == 1 && !isDerived;
  }
}
