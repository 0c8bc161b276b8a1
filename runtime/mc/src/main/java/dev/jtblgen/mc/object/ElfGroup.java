package dev.jtblgen.mc.object;

import java.util.List;

/**
 * Sections that a linker keeps or drops together.
 *
 * @param signature the index in {@link ElfFile#symbols} of the symbol that names the group
 * @param isComdat whether a program has only one of the groups with that name
 * @param sections indices in {@link ElfFile#sections}
 */
public record ElfGroup(int signature, boolean isComdat, List<Integer> sections) {
  /** Copies the list. */
  public ElfGroup {
    sections = List.copyOf(sections);
  }
}
