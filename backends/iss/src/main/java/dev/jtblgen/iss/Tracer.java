package dev.jtblgen.iss;

import java.util.List;

/** Receives each instruction after it has run. A simulation with a tracer only interprets. */
public interface Tracer {
  /** Takes an instruction as assembly, with the registers that it changed and what it stored. */
  void executed(long address, String text, List<Change> changes, List<Store> stores);

  /** The new value of a flag, or of a register that has no sub-registers. */
  record Change(String name, int bits, long value) {}

  /** A store of {@code size} bytes. */
  record Store(int space, long address, int size, long value) {}
}
