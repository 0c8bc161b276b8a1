package dev.jtblgen.codegen.internal.transform;

import dev.jtblgen.ir.Alignments;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Flag;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * A call of memcpy, memmove or memset.
 *
 * @param source the pointer that is read, or for a fill the byte
 * @param tested an alignment that both addresses are known to have, whatever the call promises
 */
record MemoryOperation(
    Instruction call, Kind kind, Value destination, Value source, Value length, long tested) {
  enum Kind {
    COPY,
    MOVE,
    FILL
  }

  static @Nullable MemoryOperation of(Instruction call) {
    Kind kind =
        switch (call.intrinsicFamily()) {
          case "memcpy", "memcpy.inline" -> Kind.COPY;
          case "memmove" -> Kind.MOVE;
          case "memset", "memset.inline" -> Kind.FILL;
          default -> null;
        };
    return kind == null
        ? null
        : new MemoryOperation(call, kind, call.operand(1), call.operand(2), call.operand(3), 1);
  }

  MemoryOperation alignedTo(long bytes) {
    return new MemoryOperation(call, kind, destination, source, length, bytes);
  }

  /** Whether it is on ordinary memory, and the compiler may choose how it is done. */
  boolean isPlain() {
    return !isVolatile()
        && !call.intrinsicFamily().endsWith(".inline")
        && destination.type().equals(Type.PTR)
        && (kind == Kind.FILL || source.type().equals(Type.PTR));
  }

  boolean isVolatile() {
    return call.operand(4).equals(Constant.TRUE);
  }

  /** The number of bytes, or -1 unless it is a constant below 2^31. */
  long knownLength() {
    return length instanceof Constant.Int bytes && bytes.value().bitLength() < Integer.SIZE
        ? bytes.unsignedLong()
        : -1;
  }

  long destinationAlignment() {
    return Math.max(tested, call.attributes().parameter(0).alignment());
  }

  long sourceAlignment() {
    return kind == Kind.FILL
        ? destinationAlignment()
        : Math.max(tested, call.attributes().parameter(1).alignment());
  }

  /** What goes to the destination at {@code offset}, which is a multiple of {@code step}. */
  Value read(IrBuilder builder, Type type, Value offset, long step) {
    if (kind != Kind.FILL) {
      long alignment = Alignments.atOffset(sourceAlignment(), step);
      return marked(builder.load(type, at(builder, source, offset), alignment));
    }
    Type.Int word = (Type.Int) type;
    BigInteger ones = BigInteger.ONE.shiftLeft(word.bits()).divide(BigInteger.valueOf(255));
    if (source instanceof Constant.Int fill) {
      return new Constant.Int(word, ones.multiply(fill.value()));
    }
    return word.bits() == 8
        ? source
        : builder.binary(
            Opcode.MUL, builder.resize(source, word, false), new Constant.Int(word, ones));
  }

  void write(IrBuilder builder, Value value, Value offset, long step) {
    long alignment = Alignments.atOffset(destinationAlignment(), step);
    marked(builder.store(value, at(builder, destination, offset), alignment));
  }

  private Instruction marked(Instruction access) {
    if (isVolatile()) {
      access.addFlag(Flag.VOLATILE);
    }
    return access;
  }

  /** A pointer plus some bytes. */
  static Value at(IrBuilder builder, Value pointer, Value offset) {
    return offset instanceof Constant.Int bytes && bytes.isZero()
        ? pointer
        : builder.getElementPointer(Type.I8, pointer, offset);
  }
}
