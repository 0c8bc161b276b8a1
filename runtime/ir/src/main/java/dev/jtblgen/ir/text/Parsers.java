package dev.jtblgen.ir.text;

/** The parts of the reader that work with one lexer, and so on one thread. */
record Parsers(
    Lexer lexer,
    TypeParser types,
    AttributeParser attributes,
    GlobalTable globals,
    ConstantParser constants,
    MetadataParser metadata) {

  static Parsers of(Lexer lexer, SharedTables tables) {
    var types = new TypeParser(lexer, tables);
    var attributes = new AttributeParser(lexer, tables, types);
    var globals = new GlobalTable(lexer, tables, types, attributes);
    var constants = new ConstantParser(lexer, tables, types, globals);
    var metadata = new MetadataParser(lexer, tables, constants);
    return new Parsers(lexer, types, attributes, globals, constants, metadata);
  }
}
