package dev.jtblgen.iss.internal.memory;

/** The ways to reach memory, from the fastest to the most general. */
public enum AccessPath {
  /** Through the page table, which serves aligned accesses to whole pages of plain memory. */
  DIRECT,
  /** Through {@link Space#loadPlain} and {@link Space#storePlain}, which serve all plain memory. */
  CHECKED,
  /** Only in the interpreter, since a device, a watcher or decoded code is affected. */
  INTERPRETED;

  /** The slower of two paths. */
  public AccessPath orSlower(AccessPath other) {
    return other.compareTo(this) > 0 ? other : this;
  }
}
