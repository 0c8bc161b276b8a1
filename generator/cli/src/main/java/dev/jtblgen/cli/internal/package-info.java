/**
 * The jtblgen command and its actions. May depend on {@code command}, {@code emit}, {@code lang}
 * and {@code outputs}; for {@code --coverage} and {@code --print-classpath} also on {@code loader},
 * {@code codegen} and {@code mc}; and for their subcommands on {@code verify} and {@code lsp}.
 */
@NullMarked
package dev.jtblgen.cli.internal;

import org.jspecify.annotations.NullMarked;
