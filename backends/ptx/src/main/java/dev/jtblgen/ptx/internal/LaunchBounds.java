package dev.jtblgen.ptx.internal;

import static java.util.stream.Collectors.joining;

import dev.jtblgen.codegen.internal.layout.Kernels;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ptx.internal.nvvm.Annotations;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What a kernel says of how it is launched, as the directives that follow its parameters. */
final class LaunchBounds {
  private static final List<String> AXES = List.of("x", "y", "z");

  private final IrFunction kernel;
  private final Map<String, Long> annotations;

  private LaunchBounds(IrFunction kernel, Annotations all) {
    this.kernel = kernel;
    this.annotations = all.of(kernel);
  }

  static List<String> directives(IrFunction kernel, Annotations annotations, Version version) {
    LaunchBounds bounds = new LaunchBounds(kernel, annotations);
    List<String> lines = new ArrayList<>();
    Optional<String> required = bounds.sizes("reqntid").or(bounds::requiredGroupSize);
    if (required.isPresent()) {
      version.require(21, () -> "a required block size", kernel.position());
      lines.add(".reqntid " + required.get());
    } else {
      // ptxas takes only one of the two.
      bounds.sizes("maxntid").ifPresent(sizes -> lines.add(".maxntid " + sizes));
    }
    bounds.numbers("minctasm").ifPresent(count -> lines.add(".minnctapersm " + count));
    bounds.numbers("maxnreg").ifPresent(count -> lines.add(".maxnreg " + count));
    return lines;
  }

  /** From clang 21 these are attributes; before, they were annotations. */
  private Optional<String> numbers(String name) {
    String attribute = kernel.attributes().function().value("nvvm." + name);
    if (attribute == null) {
      return Optional.ofNullable(annotations.get(name)).map(String::valueOf);
    }
    if (!attribute.matches("\\d{1,9}(,\\d{1,9}){0,2}")) {
      throw new IrException(kernel.position(), "nvvm." + name + " takes up to three numbers");
    }
    return Optional.of(attribute.replace(",", ", "));
  }

  private Optional<String> sizes(String name) {
    if (AXES.stream().noneMatch(axis -> annotations.containsKey(name + axis))) {
      return numbers(name);
    }
    return Optional.of(join(AXES.stream().map(axis -> annotations.getOrDefault(name + axis, 1L))));
  }

  private Optional<String> requiredGroupSize() {
    List<Long> sizes = Kernels.requiredGroupSize(kernel);
    return sizes.isEmpty() ? Optional.empty() : Optional.of(join(sizes.stream()));
  }

  private static String join(Stream<Long> sizes) {
    return sizes.map(String::valueOf).collect(joining(", "));
  }
}
