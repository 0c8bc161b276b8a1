package dev.jtblgen.codegen.internal.described;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * The state that carries over between the attempts to compile one function. One thread uses it at a
 * time.
 */
final class Attempts {
  private final String labelPrefix;
  private final FloatConstants constants;
  private FramePlan plan = FramePlan.SMALLEST;
  private @Nullable Frame frame;

  Attempts(String labelPrefix, FloatConstants constants) {
    this.labelPrefix = labelPrefix;
    this.constants = constants;
  }

  String labelPrefix() {
    return labelPrefix;
  }

  FloatConstants constants() {
    return constants;
  }

  /** What the next attempt assumes. */
  FramePlan plan() {
    return plan;
  }

  void assume(FramePlan next) {
    plan = next;
  }

  /** The frame of the latest attempt. */
  Frame frame() {
    return requireNonNull(frame);
  }

  void start(Frame next) {
    frame = next;
  }
}
