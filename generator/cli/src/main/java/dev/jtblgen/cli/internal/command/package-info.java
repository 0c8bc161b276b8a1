/**
 * What every command-line tool shares: options, streams, output files and the crash guard. May
 * depend on {@code lang} and {@code outputs}.
 */
@NullMarked
package dev.jtblgen.cli.internal.command;

import org.jspecify.annotations.NullMarked;
