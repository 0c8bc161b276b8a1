package dev.jtblgen.amdil.internal.image;

import dev.jtblgen.ir.Argument;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Metadata;
import dev.jtblgen.ir.Position;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The images and samplers of one kernel, and what its program must say of them. */
public final class KernelImages {
  private static final int MOST_READ_IMAGES = 128;
  private static final int MOST_WRITE_IMAGES = 8;
  private static final int MOST_SAMPLERS = 16;
  private static final int SLOT_BYTES = 16;

  // The integers of the type spirv.Image: dimension, depth, array, multisampled, two more, access.
  private static final int SPIRV_ACCESS = 6;
  private static final List<String> ACCESSES = List.of("read_only", "write_only", "read_write");

  private final IrFunction kernel;
  private final Map<Value, Image> images = new LinkedHashMap<>();
  private final Set<Argument> samplerArguments = new LinkedHashSet<>();
  private final Map<Value, Sampler> samplers = new LinkedHashMap<>();

  /** Numbers the images, and refuses kinds and counts that no device has. */
  public KernelImages(IrFunction kernel) {
    this.kernel = kernel;
    for (Argument argument : kernel.arguments()) {
      String spelled = stated("kernel_arg_base_type", argument);
      if (argument.type() instanceof Type.Target type) {
        addSpirv(argument, type);
      } else if (spelled.equals("sampler_t")) {
        samplerArguments.add(argument);
      } else if (spelled.matches("image[123]d\\w*_t")) {
        addImage(
            argument,
            it -> spelled.equals(it.inOpenCl + "_t"),
            stated("kernel_arg_access_qual", argument));
      }
    }
  }

  private String stated(String key, Argument argument) {
    Metadata.Node node = kernel.metadata().get(key);
    return Objects.requireNonNullElse(node == null ? null : node.text(argument.index()), "");
  }

  private void addSpirv(Argument argument, Type.Target type) {
    List<Integer> facts = type.integers();
    if (type.name().equals("spirv.Sampler")) {
      samplerArguments.add(argument);
    } else if (type.name().equals("spirv.Image") && facts.size() > SPIRV_ACCESS) {
      addImage(
          argument,
          it -> facts.subList(0, 4).equals(List.of(it.spirvDimension, 0, it.isArray ? 1 : 0, 0)),
          ACCESSES.get(Math.min(facts.get(SPIRV_ACCESS), ACCESSES.size() - 1)));
    }
  }

  private void addImage(Argument argument, Predicate<Shape> isItsShape, String access) {
    Shape shape =
        Arrays.stream(Shape.values())
            .filter(isItsShape)
            .findFirst()
            .orElseThrow(() -> refuse("IL has no depth or multisampled images"));
    if (access.equals("read_write")) {
      throw refuse("an image must be read_only or write_only");
    }
    boolean isWritten = access.equals("write_only");
    int id = count(isWritten);
    int most = isWritten ? MOST_WRITE_IMAGES : MOST_READ_IMAGES;
    if (id == most) {
      throw refuse(
          "a kernel can have at most "
              + most
              + (isWritten ? " write_only" : " read_only")
              + " images");
    }
    images.put(argument, new Image(argument, shape, isWritten, id));
  }

  private int count(boolean isWritten) {
    return (int) images.values().stream().filter(it -> it.isWritten() == isWritten).count();
  }

  private IrException refuse(String reason) {
    return new IrException(kernel.position(), reason);
  }

  /** Whether the kernel takes no image and no sampler. */
  public boolean isEmpty() {
    return images.isEmpty() && samplerArguments.isEmpty();
  }

  /** Whether an argument is an image or a sampler. Once it is lowered, nothing reads its value. */
  public boolean has(Argument argument) {
    return images.containsKey(argument) || samplerArguments.contains(argument);
  }

  /** How much of cb1 an image or a sampler takes. */
  public int bytesOf(Argument argument) {
    return images.containsKey(argument) ? 2 * SLOT_BYTES : SLOT_BYTES;
  }

  /** The write images have the UAV ids below this. */
  public int writeImageCount() {
    return count(true);
  }

  /** The metadata line of an image or a sampler. */
  public String describe(Argument argument, String name, long offset) {
    Image image = images.get(argument);
    return image == null
        ? ";value:%s:i32:1:1:%s".formatted(name, offset)
        : ";image:%s:%s:%s:%s:1:%s"
            .formatted(
                name,
                image.shape().inMetadata,
                image.isWritten() ? "WO" : "RO",
                image.id(),
                offset);
  }

  /** The metadata lines of the sampler arguments, and of the fixed samplers that are used. */
  public List<String> samplerLines(Function<Argument, String> names) {
    List<String> lines = new ArrayList<>();
    for (Sampler sampler : samplers.values()) {
      lines.add(
          sampler.source() instanceof Constant.Int bits
              ? ";sampler:unknown_%1$s:%2$s:1:%1$s".formatted(bits.unsignedLong(), sampler.id())
              : ";sampler:%s:%s:0:0"
                  .formatted(names.apply((Argument) sampler.source()), sampler.id()));
    }
    return lines;
  }

  /** The directives that declare the images. */
  public List<String> declarations() {
    List<String> lines = new ArrayList<>();
    for (Image image : images.values()) {
      String idAndType = "_id(" + image.id() + ")_type(" + image.shape().inDeclaration + ")";
      lines.add(
          image.isWritten()
              ? "dcl_uav" + idAndType + "_fmtx(uint)"
              : "dcl_resource"
                  + idAndType
                  + "_fmtx(unknown)_fmty(unknown)_fmtz(unknown)_fmtw(unknown)");
    }
    return lines;
  }

  IrFunction kernel() {
    return kernel;
  }

  @Nullable Image image(@Nullable Value value) {
    return images.get(value);
  }

  /** Numbers a sampler at its first use. */
  Sampler sampler(Value source, Position place) {
    if (!samplers.containsKey(source) && samplers.size() == MOST_SAMPLERS) {
      throw new IrException(place, "a kernel can use at most " + MOST_SAMPLERS + " samplers");
    }
    return samplers.computeIfAbsent(source, it -> new Sampler(it, samplers.size()));
  }

  /** The runtime takes an argument for an integer unless it has a sampler's record and number. */
  void numberUnusedSamplers() {
    samplerArguments.forEach(argument -> sampler(argument, kernel.position()));
  }

  boolean isSamplerArgument(@Nullable Value value) {
    return samplerArguments.contains(value);
  }
}
