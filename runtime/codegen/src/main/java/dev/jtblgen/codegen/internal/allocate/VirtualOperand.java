package dev.jtblgen.codegen.internal.allocate;

import dev.jtblgen.codegen.internal.machine.RegisterFile;

/** An operand that names a virtual register, or a part of one. */
final class VirtualOperand {
  final NumberedInstruction step;
  final int index;
  final RegisterFile.Span span;

  /** The register that it names; once that is split, the piece that serves this operand. */
  LiveRange range;

  VirtualOperand(NumberedInstruction step, int index, RegisterFile.Span span, LiveRange range) {
    this.step = step;
    this.index = index;
    this.span = span;
    this.range = range;
  }

  boolean isWrite() {
    return isOutput() || step.updatesInputs;
  }

  boolean isOutput() {
    return index < step.descriptor.outputCount();
  }

  /** Where its lanes start among those of its bundle. */
  int firstLane() {
    return range.firstLane + span.first();
  }
}
