package dev.jtblgen.ir.opencl;

import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Metadata;
import dev.jtblgen.ir.Parameter;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The images and samplers that a kernel takes. They have clang's {@code spirv.Image} and {@code
 * spirv.Sampler} types, or else the kernel's metadata describes them.
 */
public final class ImageArguments {
  // The integers of the type spirv.Image: dimension, depth, array, multisampled, two more, access.
  private static final int SPIRV_ACCESS = 6;
  private static final List<String> ACCESSES = List.of("read_only", "write_only", "read_write");

  private final IrFunction function;
  private final Map<Value, Image> images = new LinkedHashMap<>();
  private final Set<Parameter> samplers = new LinkedHashSet<>();

  /**
   * Reads a function's signature. A function that is no kernel has no such arguments.
   *
   * @throws IrException for a kind of image that OpenCL C 1.2 does not have
   */
  public ImageArguments(IrFunction function) {
    this.function = function;
    if (function.convention().isKernel()) {
      for (Parameter argument : function.arguments()) {
        add(argument);
      }
    }
  }

  private void add(Parameter argument) {
    String spelled = stated("kernel_arg_base_type", argument);
    if (argument.type() instanceof Type.Target type) {
      addSpirv(argument, type);
    } else if (spelled.equals("sampler_t")) {
      samplers.add(argument);
    } else if (spelled.startsWith("image") && spelled.matches("image[123]d\\w*_t")) {
      addImage(
          argument,
          shape -> spelled.equals(shape.typeName),
          stated("kernel_arg_access_qual", argument));
    }
  }

  private String stated(String key, Parameter argument) {
    Metadata.Node node = function.metadata().get(key);
    return Objects.requireNonNullElse(node == null ? null : node.text(argument.index()), "");
  }

  private void addSpirv(Parameter argument, Type.Target type) {
    List<Integer> facts = type.integers();
    if (type.name().equals("spirv.Sampler")) {
      samplers.add(argument);
    } else if (type.name().equals("spirv.Image") && facts.size() > SPIRV_ACCESS) {
      addImage(
          argument,
          it -> facts.subList(0, 4).equals(List.of(it.spirvDimension, 0, it.isArray() ? 1 : 0, 0)),
          ACCESSES.get(Math.min(facts.get(SPIRV_ACCESS), ACCESSES.size() - 1)));
    }
  }

  private void addImage(Parameter argument, Predicate<ImageShape> isItsShape, String access) {
    ImageShape shape =
        Arrays.stream(ImageShape.values())
            .filter(isItsShape)
            .findFirst()
            .orElseThrow(() -> refuse("depth and multisampled images are not supported"));
    if (access.equals("read_write")) {
      throw refuse("an image must be read_only or write_only");
    }
    images.put(argument, new Image(argument, shape, access.equals("write_only")));
  }

  private IrException refuse(String reason) {
    return new IrException(function.position(), reason);
  }

  /** The function whose arguments these are. */
  public IrFunction function() {
    return function;
  }

  /** The images, in the order of the arguments. */
  public List<Image> images() {
    return List.copyOf(images.values());
  }

  /** The samplers, in the order of the arguments. */
  public List<Parameter> samplers() {
    return List.copyOf(samplers);
  }

  /** The image that a value is; null if the value is no such argument. */
  public @Nullable Image image(Value value) {
    return images.get(value);
  }

  /** Whether an argument is an image or a sampler. */
  public boolean has(Parameter argument) {
    return images.containsKey(argument) || samplers.contains(argument);
  }

  /** Whether the function takes no image and no sampler. */
  public boolean isEmpty() {
    return images.isEmpty() && samplers.isEmpty();
  }
}
