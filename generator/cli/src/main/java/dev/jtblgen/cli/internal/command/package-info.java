/** What every command-line tool shares: options, streams, output files and the crash guard. */
@NullMarked
package dev.jtblgen.cli.internal.command;

import org.jspecify.annotations.NullMarked;
