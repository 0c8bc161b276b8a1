package dev.jtblgen.iss;

import java.util.List;

/** Hears of each instruction after it has run. A simulation that has one translates nothing. */
public interface Tracer {
  /** Takes an instruction as assembly, with the registers that it changed and what it stored. */
  void executed(long address, String text, List<Change> changes, List<Store> stores);

  /** The new value of a register or a flag that has no parts. */
  record Change(String name, int bits, long value) {}

  /** A store of {@code size} bytes. */
  record Store(int space, long address, int size, long value) {}
}
