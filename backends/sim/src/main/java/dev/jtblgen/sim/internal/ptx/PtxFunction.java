package dev.jtblgen.sim.internal.ptx;

import dev.jtblgen.sim.internal.machine.Extent;
import dev.jtblgen.sim.internal.machine.Region;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A kernel or a device function. It has no body while it is only declared. */
final class PtxFunction implements Symbol {
  /**
   * What a call needs.
   *
   * @param start the index of the first step
   */
  record Body(
      int start,
      FrameLayout layout,
      List<ArgumentLocation> parameters,
      List<ArgumentLocation> results) {}

  /** A kernel's parameter and the memory that holds its argument. */
  record KernelParameter(Declaration declaration, Region region) {}

  /** A directive that constrains the launch. The sizes that it does not give are 1. */
  record Bound(Token directive, Extent size) {}

  private final Token name;
  private final boolean kernel;
  private final long address;
  private final List<KernelParameter> kernelParameters = new ArrayList<>();
  private final List<Bound> bounds = new ArrayList<>();
  private @Nullable Body body;
  private boolean mayReturn = true;

  PtxFunction(Token name, boolean kernel, long address) {
    this.name = name;
    this.kernel = kernel;
    this.address = address;
  }

  Token name() {
    return name;
  }

  boolean isKernel() {
    return kernel;
  }

  long address() {
    return address;
  }

  List<KernelParameter> kernelParameters() {
    return kernelParameters;
  }

  List<Bound> bounds() {
    return bounds;
  }

  Optional<Bound> bound(String directive) {
    return bounds.stream().filter(bound -> bound.directive().is(directive)).findFirst();
  }

  boolean mayReturn() {
    return mayReturn;
  }

  void forbidReturn() {
    mayReturn = false;
  }

  @Nullable Body body() {
    return body;
  }

  void define(Token place, Body definition) {
    if (body != null) {
      throw place.error("'" + name.text() + "' is defined twice");
    }
    body = definition;
  }
}
