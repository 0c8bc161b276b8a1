package dev.jtblgen.sim.internal.ptx;

import dev.jtblgen.sim.internal.machine.Garbage;
import dev.jtblgen.sim.internal.machine.Image;
import dev.jtblgen.sim.internal.machine.MemoryOrder;
import dev.jtblgen.sim.internal.machine.Trap;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongBinaryOperator;
import org.jspecify.annotations.Nullable;

/** {@code suld}, {@code sust} and {@code sured}. */
final class SurfaceInstructions {
  /** The operand {@code [surface, position]}, and what happens outside the surface. */
  private static final class Address {
    private final OpaqueTable opaques;
    private final Geometry geometry;
    private final String bounds;
    private final int surface;
    private final int[] slots;

    Address(Instruction in, Geometry geometry, String bounds) {
      List<Operand> items = Geometry.address(in, 2);
      this.opaques = in.program().opaques();
      this.geometry = geometry;
      this.bounds = bounds;
      this.surface = OpaqueTable.slot(in, items.get(0));
      this.slots = geometry.slots(in, items.get(1), Type.S32);
    }

    Image image(long[] r) {
      return geometry.imageOf(opaques.require(r[surface], OpaqueObject.Kind.SURFACE));
    }

    /** The position of a texel; null if the access is outside the image and has no effect. */
    int @Nullable [] texel(Image image, long[] r) {
      return bounded(image, r, image.size().x() - 1, "texel");
    }

    /** The offset of some bytes; -1 if the access is outside the image and has no effect. */
    int offset(Image image, long[] r, int size) {
      if (r[slots[0]] % size != 0) {
        throw new Trap(
            "misaligned %d-byte access at byte %d of a row of %s"
                .formatted(size, (int) r[slots[0]], image.name()));
      }
      int row = image.size().x() * image.format().size();
      int[] position = bounded(image, r, row / size * size - size, size + "-byte access at");
      return position == null
          ? -1
          : image.offset(new int[] {0, position[1], position[2]}) + position[0];
    }

    private int @Nullable [] bounded(Image image, long[] r, int lastInRow, String what) {
      int[] given = new int[3];
      int[] nearest = new int[3];
      for (int axis = 0; axis < slots.length; axis++) {
        int last = axis == 0 ? lastInRow : image.size().get(axis) - 1;
        given[axis] = (int) r[slots[axis]];
        nearest[axis] = Math.min(last, Math.max(0, given[axis]));
      }
      if (lastInRow >= 0 && (bounds.equals(".clamp") || Arrays.equals(given, nearest))) {
        return nearest;
      }
      if (bounds.equals(".zero")) {
        return null;
      }
      throw new Trap(
          "out-of-bounds %s (%d,%d,%d) of %s, whose size is %s"
              .formatted(what, given[0], given[1], given[2], image.name(), image.size()));
    }
  }

  private SurfaceInstructions() {}

  static DecodedInstruction decode(Instruction in) {
    boolean isFormatted =
        (in.opcode().equals("suld") ? in.choice(".b") : in.choice(".b", ".p")).equals(".p");
    Geometry geometry = Geometry.of(in, ".1d", ".2d", ".3d", ".a1d", ".a2d");
    String bounds = in.choice(".trap", ".clamp", ".zero");
    if (in.opcode().equals("sured")) {
      return reduce(in, isFormatted, geometry, bounds);
    }
    in.option(".ca", ".cg", ".cs", ".cv", ".wb", ".wt");
    String vector = in.option(".v2", ".v4");
    int lanes = vector.isEmpty() ? 1 : vector.charAt(2) - '0';
    Type type = isFormatted ? in.type(Type.B32) : in.type(Type.B8, Type.B16, Type.B32, Type.B64);
    Slots slots = in.slots();
    if (in.opcode().equals("suld")) {
      int[] targets =
          slots.elements(in.operand(), lanes).stream()
              .mapToInt(it -> slots.destination(it, type, true).slot())
              .toArray();
      return load(new Address(in, geometry, bounds), type.size(), targets);
    }
    Address address = new Address(in, geometry, bounds);
    int[] values =
        slots.elements(in.operand(), lanes).stream()
            .mapToInt(it -> slots.source(it, type, true))
            .toArray();
    return isFormatted ? storeTexel(address, values) : store(address, type.size(), values);
  }

  private static DecodedInstruction load(Address address, int size, int[] targets) {
    return (thread, r) -> {
      Image image = address.image(r);
      int offset = address.offset(image, r, size * targets.length);
      for (int lane = 0; lane < targets.length; lane++) {
        r[targets[lane]] =
            offset < 0
                ? 0
                : thread.read(image.memory(false), offset + lane * size, size, MemoryOrder.PLAIN);
      }
    };
  }

  private static DecodedInstruction store(Address address, int size, int[] values) {
    return (thread, r) -> {
      Image image = address.image(r);
      int offset = address.offset(image, r, size * values.length);
      for (int lane = 0; offset >= 0 && lane < values.length; lane++) {
        thread.write(
            image.memory(true), offset + lane * size, size, r[values[lane]], MemoryOrder.PLAIN);
      }
    };
  }

  /** A channel for which the instruction has no value becomes unpredictable. */
  private static DecodedInstruction storeTexel(Address address, int[] values) {
    return (thread, r) -> {
      Image image = address.image(r);
      int[] position = address.texel(image, r);
      int[] texel = new int[4];
      Arrays.setAll(texel, at -> at < values.length ? (int) r[values[at]] : Garbage.word(at));
      if (position != null) {
        image.write(thread, position, texel);
      }
    };
  }

  private static DecodedInstruction reduce(
      Instruction in, boolean isFormatted, Geometry geometry, String bounds) {
    String name = in.choice(".add", ".min", ".max", ".and", ".or");
    Type type =
        isFormatted
            ? in.type(Type.B32, Type.B64)
            : in.type(Type.U32, Type.S32, Type.B32, Type.U64, Type.S64);
    Address address = new Address(in, geometry, bounds);
    int value = in.source(type);
    int size = type.size();
    return (thread, r) -> {
      Image image = address.image(r);
      int offset;
      Type actual = type;
      if (isFormatted) {
        if (image.format().isFloat() || image.format().size() != size) {
          throw new Trap("a texel of " + image.name() + " is no integer of " + size + " bytes");
        }
        int[] position = address.texel(image, r);
        offset = position == null ? -1 : image.offset(position);
        actual = (image.format().isSigned() ? Type.S32 : Type.U32).resized(type.bits);
      } else {
        offset = address.offset(image, r, size);
      }
      if (offset >= 0) {
        LongBinaryOperator operation = Atomics.reduction(name, actual);
        long old = actual.extend(image.memory(true).read(offset, size));
        long result = operation.applyAsLong(old, actual.extend(r[value]));
        thread.update(
            image.memory(true), offset, size, result & actual.mask, MemoryOrder.VOLATILE, false);
      }
    };
  }
}
