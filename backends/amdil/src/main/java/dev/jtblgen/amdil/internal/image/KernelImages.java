package dev.jtblgen.amdil.internal.image;

import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Parameter;
import dev.jtblgen.ir.Position;
import dev.jtblgen.ir.opencl.Image;
import dev.jtblgen.ir.opencl.ImageArguments;
import dev.jtblgen.ir.opencl.ImageShape;
import dev.jtblgen.ir.opencl.Sampler;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The ids of one kernel's images and samplers, and what its program must say of them. */
public final class KernelImages {
  private static final int MOST_READ_IMAGES = 128;
  private static final int MOST_WRITE_IMAGES = 8;
  private static final int MOST_SAMPLERS = 16;
  private static final int SLOT_BYTES = 16;

  private final ImageArguments arguments;

  // Images that are read and images that are written are numbered apart.
  private final List<Image> read = new ArrayList<>();
  private final List<Image> written = new ArrayList<>();
  private final List<Sampler> samplers = new ArrayList<>();

  /** Numbers the images, and refuses kinds and counts that no device has. */
  public KernelImages(IrFunction kernel) {
    this.arguments = new ImageArguments(kernel);
    for (Image image : arguments.images()) {
      int most = image.isWritten() ? MOST_WRITE_IMAGES : MOST_READ_IMAGES;
      if (listOf(image).size() == most) {
        throw new IrException(
            kernel.position(),
            "a kernel can have at most "
                + most
                + (image.isWritten() ? " write_only" : " read_only")
                + " images");
      }
      listOf(image).add(image);
    }
  }

  private List<Image> listOf(Image image) {
    return image.isWritten() ? written : read;
  }

  /** Whether the kernel takes no image and no sampler. */
  public boolean isEmpty() {
    return arguments.isEmpty();
  }

  /** Whether an argument is an image or a sampler. Once it is lowered, nothing reads its value. */
  public boolean has(Parameter argument) {
    return arguments.has(argument);
  }

  /** How much of cb1 an image or a sampler takes. */
  public int bytesOf(Parameter argument) {
    return arguments.image(argument) == null ? SLOT_BYTES : 2 * SLOT_BYTES;
  }

  /** The write images have the UAV ids below this. */
  public int writeImageCount() {
    return written.size();
  }

  /** The metadata line of an image or a sampler. */
  public String describe(Parameter argument, String name, long offset) {
    Image image = arguments.image(argument);
    return image == null
        ? ";value:%s:i32:1:1:%s".formatted(name, offset)
        : ";image:%s:%s:%s:%s:1:%s"
            .formatted(
                name,
                inMetadata(image.shape()),
                image.isWritten() ? "WO" : "RO",
                idOf(image),
                offset);
  }

  /** The metadata lines of the sampler arguments, and of the fixed samplers that are used. */
  public List<String> samplerLines(Function<Parameter, String> names) {
    List<String> lines = new ArrayList<>();
    for (Sampler sampler : samplers) {
      int id = lines.size();
      lines.add(
          sampler instanceof Sampler.Fixed fixed
              ? ";sampler:unknown_%1$s:%2$s:1:%1$s".formatted(SamplerBits.of(fixed), id)
              : ";sampler:%s:%s:0:0"
                  .formatted(names.apply(((Sampler.Passed) sampler).argument()), id));
    }
    return lines;
  }

  /** The directives that declare the images. */
  public List<String> declarations() {
    List<String> lines = new ArrayList<>();
    for (Image image : arguments.images()) {
      String idAndType = "_id(" + idOf(image) + ")_type(" + inDeclaration(image.shape()) + ")";
      lines.add(
          image.isWritten()
              ? "dcl_uav" + idAndType + "_fmtx(uint)"
              : "dcl_resource"
                  + idAndType
                  + "_fmtx(unknown)_fmty(unknown)_fmtz(unknown)_fmtw(unknown)");
    }
    return lines;
  }

  private static String inMetadata(ImageShape shape) {
    return shape == ImageShape.BUFFER ? "1DB" : shape.axes() + (shape.isArray() ? "DA" : "D");
  }

  private static String inDeclaration(ImageShape shape) {
    return shape == ImageShape.BUFFER
        ? "buffer"
        : shape.axes() + (shape.isArray() ? "darray" : "d");
  }

  ImageArguments arguments() {
    return arguments;
  }

  int idOf(Image image) {
    return listOf(image).indexOf(image);
  }

  /** Numbers a sampler at its first use. */
  int idOf(Sampler sampler, Position place) {
    if (!samplers.contains(sampler)) {
      if (samplers.size() == MOST_SAMPLERS) {
        throw new IrException(place, "a kernel can use at most " + MOST_SAMPLERS + " samplers");
      }
      samplers.add(sampler);
    }
    return samplers.indexOf(sampler);
  }

  /**
   * Numbers the samplers that the kernel never uses. Without a numbered sampler record, the runtime
   * would take such an argument for an integer.
   */
  void numberUnusedSamplers() {
    for (Parameter argument : arguments.samplers()) {
      idOf(new Sampler.Passed(argument), arguments.function().position());
    }
  }
}
