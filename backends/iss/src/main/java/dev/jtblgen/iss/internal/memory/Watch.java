package dev.jtblgen.iss.internal.memory;

/** A listener for the program's accesses that touch a range. */
public record Watch(Range range, boolean seesLoads, boolean seesStores, Listener listener) {
  /** Receives an access after it has happened. */
  public interface Listener {
    /** Takes the access, with the value that was loaded or stored. */
    void accessed(long address, int size, long value, boolean isStore);
  }

  boolean sees(long address, long size, boolean isStore) {
    return (isStore ? seesStores : seesLoads) && range.overlaps(address, size);
  }
}
