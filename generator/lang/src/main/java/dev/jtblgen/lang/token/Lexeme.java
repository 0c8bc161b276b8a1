package dev.jtblgen.lang.token;

/**
 * A token at its place in a file.
 *
 * @param kind the kind of token
 * @param start the offset of the first byte
 * @param end the offset after the last byte
 */
public record Lexeme(Token kind, int start, int end) {}
