package dev.jtblgen.link;

import dev.jtblgen.mc.object.Bytes;

/**
 * An ELF object or an archive of them. Its contents tell which.
 *
 * @param name what messages and the map call the file
 * @param isWhole whether all members of an archive are linked, and not only those that are needed
 */
public record LinkInput(String name, Bytes contents, boolean isWhole) {
  /** Returns an object, or an archive whose members are linked when they are needed. */
  public static LinkInput of(String name, byte[] contents) {
    return new LinkInput(name, Bytes.of(contents), false);
  }
}
