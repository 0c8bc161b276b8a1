package dev.jtblgen.sim;

import dev.jtblgen.sim.internal.machine.Binding;
import dev.jtblgen.sim.internal.machine.Extent;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One argument of a kernel. Immutable. */
public abstract class Argument {
  private Argument() {}

  /** A scalar, or the flat elements of a vector or a struct that is passed by value. */
  public static Argument value(Values values) {
    return new Argument() {
      @Override
      Binding bind() {
        return new Binding(
            Binding.Kind.VALUE, values.type().toString(), values.toByteArray(), true, null);
      }
    };
  }

  /** A global buffer with these contents, which the kernel may change freely. */
  public static Buffer buffer(Values data) {
    return new Buffer(data, false, null, 0, null);
  }

  /** A pointer to this many bytes of each block's shared memory, as in OpenCL. At most 1 MiB. */
  public static Argument local(int bytes) {
    Launch.checkSharedBytes(bytes);
    return new Argument() {
      @Override
      Binding bind() {
        return new Binding(Binding.Kind.LOCAL, "u8", new byte[bytes], false, null);
      }
    };
  }

  /** A fresh copy of its bytes, for one run. */
  abstract Binding bind();

  /** A global buffer or an image, with what it should hold after the launch. */
  public static final class Buffer extends Argument {
    private final Values data;
    private final boolean readOnly;
    private final @Nullable Values expected;
    private final double tolerance;
    private final @Nullable Dimensions image;

    private Buffer(
        Values data,
        boolean readOnly,
        @Nullable Values expected,
        double tolerance,
        @Nullable Dimensions image) {
      this.data = data;
      this.readOnly = readOnly;
      this.expected = expected;
      this.tolerance = tolerance;
      this.image = image;
    }

    /** Makes a store to this buffer an error. */
    public Buffer readOnly() {
      return new Buffer(data, true, expected, tolerance, image);
    }

    /** Expects these bits, except that any NaN matches a NaN. */
    public Buffer expecting(Values values) {
      return expecting(values, 0);
    }

    /** With a tolerance above zero, allows an error of {@code tolerance * max(1, |expected|)}. */
    public Buffer expecting(Values values, double tolerance) {
      if (values.type() != data.type() || values.size() != data.size()) {
        throw new IllegalArgumentException(
            "the buffer has %d elements of type %s, but %d of type %s are expected"
                .formatted(data.size(), data.type(), values.size(), values.type()));
      }
      if (!Double.isFinite(tolerance) || tolerance < 0) {
        throw new IllegalArgumentException("a tolerance must be finite and not negative");
      }
      return new Buffer(data, readOnly, values, tolerance, image);
    }

    /** Passes the data as an AMDIL image whose texels are four 32-bit elements each. */
    public Buffer asImage(Dimensions size) {
      if (data.type().size() != 4 || data.size() != 4L * size.count()) {
        throw new IllegalArgumentException(
            "this image needs " + 4L * size.count() + " elements of type i32, u32 or f32");
      }
      return new Buffer(data, readOnly, expected, tolerance, size);
    }

    /** The contents before the launch. */
    public Values data() {
      return data;
    }

    /** The contents that the launch should leave, if they are checked. */
    public Optional<Values> expected() {
      return Optional.ofNullable(expected);
    }

    @Override
    Binding bind() {
      return new Binding(
          image == null ? Binding.Kind.BUFFER : Binding.Kind.IMAGE,
          data.type().toString(),
          data.toByteArray(),
          readOnly,
          image == null ? null : new Extent(image.x(), image.y(), image.z()));
    }

    List<Mismatch> compare(int argument, Values actual) {
      List<Mismatch> mismatches = new ArrayList<>();
      for (int i = 0; expected != null && i < actual.size(); i++) {
        if (actual.getLong(i) != expected.getLong(i)
            && !isClose(actual.getDouble(i), expected.getDouble(i))) {
          mismatches.add(new Mismatch(argument, i, actual.format(i), expected.format(i)));
        }
      }
      return mismatches;
    }

    private boolean isClose(double actual, double wanted) {
      if (!Double.isFinite(wanted)) {
        return Double.isNaN(wanted) && Double.isNaN(actual);
      }
      return tolerance > 0
          && Math.abs(actual - wanted) <= tolerance * Math.max(1, Math.abs(wanted));
    }
  }
}
