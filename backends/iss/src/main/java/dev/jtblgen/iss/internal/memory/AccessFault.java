package dev.jtblgen.iss.internal.memory;

/** An access that cannot be done. It has no stack trace, since it is no fault of the simulator. */
public final class AccessFault extends RuntimeException {
  private static final long serialVersionUID = 1;

  public final int space;
  public final long address;
  public final int size;
  public final boolean isStore;

  AccessFault(int space, long address, int size, boolean isStore) {
    super(null, null, false, false);
    this.space = space;
    this.address = address;
    this.size = size;
    this.isStore = isStore;
  }
}
