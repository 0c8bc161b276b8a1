package dev.jtblgen.loader.internal;

/**
 * Everything that a compiled target depends on, except the included files.
 *
 * @param setting what an edit of the description does not change: the JVM, the jars, the options
 *     and the root's name
 * @param root the text of the root file
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed.
record CacheKey(byte[] setting, byte[] root) {}
