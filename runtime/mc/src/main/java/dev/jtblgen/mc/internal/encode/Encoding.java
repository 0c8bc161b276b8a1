package dev.jtblgen.mc.internal.encode;

import dev.jtblgen.mc.instruction.MachineInstruction;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.List;

/** An instruction and its bytes. Equal statements of a source may share one. */
public final class Encoding {
  static final byte[] ALL_KNOWN = {};

  public final MachineInstruction instruction;

  /** Shared, and never changed. */
  public final byte[] bytes;

  /** A mask of the unknown bits. The array may be shorter than {@link #bytes}. */
  private final byte[] unknown;

  /** In an object, the fields that are left to the linker. */
  public final List<Fixup> fixups;

  Encoding(MachineInstruction instruction, byte[] bytes, byte[] unknown) {
    this(instruction, bytes, unknown, List.of());
  }

  Encoding(MachineInstruction instruction, byte[] bytes, byte[] unknown, List<Fixup> fixups) {
    this.fixups = fixups;
    this.instruction = instruction;
    this.bytes = bytes;
    this.unknown = unknown;
  }

  public static int sizeOf(List<Encoding> code) {
    int size = 0;
    for (Encoding each : code) {
      size += each.bytes.length;
    }
    return size;
  }

  public static List<Fixup> fixupsOf(List<Encoding> code) {
    return code.size() == 1
        ? code.get(0).fixups
        : code.stream().flatMap(it -> it.fixups.stream()).toList();
  }

  public static byte[] bytesOf(List<Encoding> code) {
    return (code.size() == 1 ? code.get(0) : join(code.get(0).instruction, code)).bytes;
  }

  /** An instruction of the size of {@code steps}, none of whose bits is known. */
  static Encoding unknown(MachineInstruction instruction, List<Encoding> steps) {
    byte[] all = new byte[sizeOf(steps)];
    Arrays.fill(all, (byte) -1);
    return new Encoding(instruction, new byte[all.length], all);
  }

  static Encoding join(MachineInstruction instruction, List<Encoding> steps) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    ByteArrayOutputStream unknown = new ByteArrayOutputStream();
    for (Encoding step : steps) {
      bytes.writeBytes(step.bytes);
      unknown.writeBytes(step.unknownBits());
    }
    return new Encoding(instruction, bytes.toByteArray(), unknown.toByteArray(), fixupsOf(steps));
  }

  /** For each byte, the bits that depend on a symbol which the source does not define. */
  public byte[] unknownBits() {
    return Arrays.copyOf(unknown, bytes.length);
  }
}
