package dev.jtblgen.ir.text;

/** The parts of the reader that last for a whole file. */
record Parsers(
    Lexer lexer,
    TypeParser types,
    AttributeParser attributes,
    GlobalTable globals,
    ConstantParser constants,
    MetadataParser metadata) {}
