package dev.jtblgen.model.internal.pattern;

/** The body of a Java method from a description, and the name of the record that has it. */
public record Code(String record, String body) {}
