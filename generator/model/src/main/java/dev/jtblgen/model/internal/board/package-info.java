/** The records of {@code Board.td}: what surrounds a machine. */
@NullMarked
package dev.jtblgen.model.internal.board;

import org.jspecify.annotations.NullMarked;
