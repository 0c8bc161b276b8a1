package dev.jtblgen.sim.internal.ptx;

/** The registers and the {@code .local} and {@code .param} variables of one call. */
final class Frame {
  final long[] registers;
  final byte[] bytes;

  Frame(long[] registers, byte[] bytes) {
    this.registers = registers;
    this.bytes = bytes;
  }

  long size() {
    return (long) Long.BYTES * registers.length + bytes.length;
  }
}
