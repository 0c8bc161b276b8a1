package dev.jtblgen.loader.internal;

/**
 * All that a compiled target depends on, but for the included files.
 *
 * @param setting what an edit leaves alone: the JVM, the jars, the options and the root's name
 * @param root the text of the root file
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed.
record CacheKey(byte[] setting, byte[] root) {}
