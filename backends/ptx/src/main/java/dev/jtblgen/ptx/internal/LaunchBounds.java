package dev.jtblgen.ptx.internal;

import static java.util.stream.Collectors.joining;

import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.analysis.Kernels;
import dev.jtblgen.ptx.internal.nvvm.Annotations;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Turns a kernel's launch bounds into the directives that follow its parameters. */
final class LaunchBounds {
  private static final int FIRST_WITH_CLUSTERS = 90;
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
    List<Long> required = bounds.sizes("reqntid", "reqntid");
    required = required.isEmpty() ? Kernels.requiredGroupSize(kernel) : required;
    if (!required.isEmpty()) {
      version.require(21, () -> "a required block size", kernel.position());
      bounds.add(lines, ".reqntid", required);
    } else {
      // ptxas refuses .maxntid beside .reqntid.
      bounds.add(lines, ".maxntid", bounds.sizes("maxntid", "maxntid"));
    }
    bounds.add(lines, ".minnctapersm", bounds.limit("minctasm"));
    bounds.add(lines, ".maxnreg", bounds.limit("maxnreg"));
    bounds.addCluster(lines, !required.isEmpty(), version);
    return lines;
  }

  private void addCluster(List<String> lines, boolean hasBlockSize, Version version) {
    List<Long> sizes = sizes("cluster_dim", "cluster_dim_");
    boolean countsClusters = kernel.hasAttribute("nvvm.blocksareclusters");
    // A size of zero means that the launch gives the size.
    boolean isFixed = !sizes.isEmpty() && sizes.get(0) != 0;
    if (countsClusters && !(isFixed && hasBlockSize)) {
      throw new IrException(
          kernel.position(), "nvvm.blocksareclusters needs nvvm.reqntid and nvvm.cluster_dim");
    }
    if (!sizes.isEmpty()) {
      version.require(
          FIRST_WITH_CLUSTERS, countsClusters ? 90 : 78, "a cluster", kernel.position());
      if (!countsClusters) {
        lines.add(".explicitcluster");
      }
    }
    if (isFixed) {
      add(lines, ".reqnctapercluster", sizes);
    } else if (version.isFor(FIRST_WITH_CLUSTERS)) {
      // ptxas refuses .maxclusterrank beside .reqnctapercluster. A processor without clusters meets
      // any maximum, so it needs no directive.
      List<Long> rank = limit("maxclusterrank");
      add(lines, ".maxclusterrank", rank.isEmpty() ? limit("cluster_max_blocks") : rank);
    }
    if (countsClusters) {
      lines.add(".blocksareclusters");
    }
  }

  private void add(List<String> lines, String directive, List<Long> numbers) {
    if (numbers.stream().anyMatch(number -> number < 1 || number > Integer.MAX_VALUE)) {
      throw new IrException(kernel.position(), "the numbers of " + directive + " must be positive");
    }
    if (!numbers.isEmpty()) {
      lines.add(directive + " " + numbers.stream().map(String::valueOf).collect(joining(", ")));
    }
  }

  /**
   * The value of a limit, as a list of one number. The list is empty for 0, which means no limit.
   */
  private List<Long> limit(String name) {
    List<Long> stated = attribute(name, 1);
    long number = stated.isEmpty() ? annotations.getOrDefault(name, 0L) : stated.get(0);
    return number == 0 ? List.of() : List.of(number);
  }

  /**
   * Reads three sizes. From clang 21 on they are one attribute; before that, each axis had an
   * annotation.
   */
  private List<Long> sizes(String name, String annotation) {
    if (AXES.stream().noneMatch(axis -> annotations.containsKey(annotation + axis))) {
      return attribute(name, AXES.size());
    }
    return AXES.stream().map(axis -> annotations.getOrDefault(annotation + axis, 1L)).toList();
  }

  private List<Long> attribute(String name, int mostNumbers) {
    String text = kernel.attributes().function().value("nvvm." + name);
    if (text == null) {
      return List.of();
    }
    if (!text.matches("\\d{1,9}(,\\d{1,9}){0," + (mostNumbers - 1) + "}")) {
      throw new IrException(
          kernel.position(),
          "nvvm." + name + " takes " + (mostNumbers == 1 ? "one number" : "up to three numbers"));
    }
    return Stream.of(text.split(",", -1)).map(Long::valueOf).toList();
  }
}
