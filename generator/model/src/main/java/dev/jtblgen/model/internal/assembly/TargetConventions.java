package dev.jtblgen.model.internal.assembly;

import java.util.List;

/**
 * What the C++ of one of LLVM's targets decides about its machine code.
 *
 * @param storages the last whose condition holds is used; with none, the order is not known
 * @param namespaces in the order that the decoder tries them; empty if that is not known
 * @param modes the features that the name of an architecture turns on
 */
public record TargetConventions(
    List<Storage> storages, List<Namespace> namespaces, List<Mode> modes) {
  static final TargetConventions UNKNOWN = new TargetConventions(List.of(), List.of(), List.of());

  /**
   * A byte order.
   *
   * @param architectures a regular expression for the first part of a triple
   * @param condition Java over {@code subtarget}
   */
  public record Storage(
      String architectures,
      String condition,
      AssemblyModel.StorageOrder order,
      List<String> shuffles,
      boolean hasBigEndianData) {}

  /** A decoder's namespace, with the Java condition over {@code subtarget} for trying it. */
  public record Namespace(String name, String condition) {}

  /** A feature string for the architectures that match a regular expression. */
  public record Mode(String architectures, String features) {}
}
