package dev.jtblgen.amdil.internal.image;

import dev.jtblgen.ir.Argument;

/** An image argument. Those that are read and those that are written are numbered apart. */
record Image(Argument argument, Shape shape, boolean isWritten, int id) {}
