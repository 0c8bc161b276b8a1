package dev.jtblgen.iss;

/**
 * Hardware that a program reaches by loads and stores. Each access calls the device exactly once,
 * on the thread that runs the simulation. The device may then read the counts, use the registers
 * and the memory, or interrupt the run. What the device throws ends the run, as a fault would.
 */
public interface Device {
  /** Answers a load of {@code size} bytes, at an offset from the device's first address. */
  long read(long offset, int size);

  /** Takes a store of {@code size} bytes, at an offset from the device's first address. */
  void write(long offset, int size, long value);
}
