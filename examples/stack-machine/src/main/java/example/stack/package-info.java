/** A back end for a stack machine, written against {@code dev.jtblgen.codegen.spi}. */
package example.stack;
