package dev.jtblgen.sim;

import dev.jtblgen.sim.internal.machine.Binding;
import dev.jtblgen.sim.internal.machine.ImageLayout;
import dev.jtblgen.sim.internal.machine.SamplerState;
import dev.jtblgen.sim.internal.machine.TexelFormat;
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
            Binding.Kind.VALUE, values.type().toString(), values.toByteArray(), true);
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
        return new Binding(Binding.Kind.LOCAL, "u8", new byte[bytes], false);
      }
    };
  }

  /** OpenCL's {@code sampler_t}, or PTX's {@code .samplerref}. */
  public static Argument sampler(Sampler sampler) {
    return new Argument() {
      @Override
      Binding bind() {
        return new Binding(
            Binding.Kind.SAMPLER, "u32", new byte[0], true, null, sampler.state(), "");
      }
    };
  }

  /** A fresh copy of its bytes, for one run. */
  abstract Binding bind();

  /** A global buffer or an image, with what it should hold after the launch. */
  public static final class Buffer extends Argument {
    private record Image(ImageLayout layout, @Nullable SamplerState sampler, String variable) {}

    private final Values data;
    private final boolean readOnly;
    private final @Nullable Values expected;
    private final double tolerance;
    private final @Nullable Image image;

    private Buffer(
        Values data,
        boolean readOnly,
        @Nullable Values expected,
        double tolerance,
        @Nullable Image image) {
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

    /** Passes the data as an image whose texels are four elements each. */
    public Buffer asImage(Dimensions size) {
      return asImage(size, ImageFormat.RGBA);
    }

    /** Passes the data as an image, row by row. Layers count as the size after the last axis. */
    public Buffer asImage(Dimensions size, ImageFormat format) {
      TexelFormat texel =
          new TexelFormat(
              data.type().toString(), format.channels().toString(), format.encoding().toString());
      long elements = (long) texel.elements() * size.count();
      if (data.size() != elements) {
        throw new IllegalArgumentException(
            "this image needs " + elements + " elements, and has " + data.size());
      }
      return with(new Image(new ImageLayout(size.toExtent(), texel, ""), null, ""));
    }

    /** Makes it an error for PTX to use this image in another shape. */
    public Buffer withShape(ImageShape shape) {
      Image old = image();
      ImageLayout layout = old.layout();
      if (!layout.canBe(shape.toString())) {
        throw new IllegalArgumentException(
            "a " + shape + " image cannot have the size " + layout.size());
      }
      ImageLayout shaped = new ImageLayout(layout.size(), layout.format(), shape.toString());
      return with(new Image(shaped, old.sampler(), old.variable()));
    }

    /** Gives this image its own sampler, which makes it a texture object of CUDA. */
    public Buffer withSampler(Sampler sampler) {
      return with(new Image(image().layout(), sampler.state(), image().variable()));
    }

    /** Gives this image to a {@code .texref} or {@code .surfref} variable, and to no parameter. */
    public Buffer boundTo(String variable) {
      if (variable.isEmpty()) {
        throw new IllegalArgumentException("a variable needs a name");
      }
      return with(new Image(image().layout(), image().sampler(), variable));
    }

    private Image image() {
      if (image == null) {
        throw new IllegalArgumentException("this buffer is no image: call asImage first");
      }
      return image;
    }

    private Buffer with(Image replacement) {
      return new Buffer(data, readOnly, expected, tolerance, replacement);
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
      String type = data.type().toString();
      return image == null
          ? new Binding(Binding.Kind.BUFFER, type, data.toByteArray(), readOnly)
          : new Binding(
              Binding.Kind.IMAGE,
              type,
              data.toByteArray(),
              readOnly,
              image.layout(),
              image.sampler(),
              image.variable());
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
