package dev.jtblgen.codegen.spi;

import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.Metadata;

/**
 * Says which operations on floats a target can do with subnormal numbers flushed. In a function
 * that asks for flushing, each such operation is marked, and the patterns see the mark as {@code
 * N.flushesSubnormals()}. The inputs of any other operation are flushed in integer arithmetic.
 */
public interface FlushToZero {
  /** The kind of metadata that marks an operation. */
  String MARK = "jtblgen.flushes";

  /** Whether an instruction for the operation flushes both its inputs and its result. */
  boolean flushes(Instruction operation);

  /** Whether an operation was marked to flush subnormal floats, keeping their sign. */
  static boolean isMarked(Instruction operation) {
    return operation.metadata().containsKey(MARK);
  }

  /** Marks an operation on floats as one that flushes. */
  static void mark(Instruction operation) {
    operation.setMetadata(MARK, new Metadata.Node());
  }
}
