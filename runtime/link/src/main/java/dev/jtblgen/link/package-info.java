/**
 * The static linker; docs/linker.md is the manual. {@link dev.jtblgen.link.Linker} chains the
 * stages: resolve symbols, find the live sections, group them, give them addresses, relocate, and
 * build the executable. All that it knows of a machine comes from the description's {@link
 * dev.jtblgen.mc.assembler.ObjectFormat} and from the options.
 */
@NullMarked
package dev.jtblgen.link;

import org.jspecify.annotations.NullMarked;
