package dev.jtblgen.ir.text;

import static dev.jtblgen.ir.text.BodyParser.skipUseListOrders;

import dev.jtblgen.ir.Attributes;
import dev.jtblgen.ir.CallAttributes;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.GlobalAlias;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Workers;
import dev.jtblgen.ir.internal.Syntax;
import java.util.ArrayList;
import java.util.List;

/** Reads the top level of a file. */
final class ModuleParser {

  /** A body, from its opening brace to the token after its closing one. */
  private record Body(IrFunction function, List<Name> argumentNames, int start, int end) {}

  private final Lexer lexer;
  private final SharedTables tables;
  private final IrModule module;
  private final Parsers parsers;
  private final List<Body> postponed = new ArrayList<>();
  private boolean postponesBodies;

  ModuleParser(Lexer lexer, int start) {
    this.lexer = lexer;
    this.tables = new SharedTables(new Outline(lexer, start));
    this.module = tables.module;
    this.parsers = Parsers.of(lexer, tables);
    lexer.seek(start);
  }

  /** Reads the file from its start to its end, and so stops at the first fault. */
  IrModule parseInOrder() {
    topLevel();
    parsers.constants().checkComplete();
    return module;
  }

  /**
   * Reads the top level, and then the bodies of functions on several threads. The error that this
   * throws may not be the first in the file, so the caller must then read the file again in order.
   */
  IrModule parseWith(Workers workers) {
    postponesBodies = true;
    topLevel();
    workers.forEach(postponed, this::read);
    parsers.constants().checkComplete();
    return module;
  }

  private void topLevel() {
    for (skipUseListOrders(lexer); !lexer.is(Lexer.Kind.END); skipUseListOrders(lexer)) {
      switch (lexer.kind()) {
        case LOCAL -> parsers.types().definition();
        case GLOBAL -> variableOrAlias();
        case METADATA -> parsers.metadata().definition(module);
        case COMDAT -> comdat();
        default -> keyword();
      }
    }
  }

  private void keyword() {
    if (lexer.is("define") || lexer.is("declare")) {
      function();
    } else if (lexer.accept("attributes")) {
      lexer.take(Lexer.Kind.HASH, "the number of an attribute group");
      lexer.expect('=');
      parsers.attributes().groupBody();
    } else if (lexer.accept("target")) {
      target();
    } else if (lexer.accept("source_filename")) {
      lexer.expect('=');
      module.setSourceFileName(lexer.string());
    } else if (lexer.accept("module")) {
      if (module.assembly().isEmpty()) {
        module.setPosition(IrModule.Header.ASSEMBLY, lexer.position());
      }
      lexer.expect("asm");
      module.assembly().add(lexer.string());
    } else if (lexer.accept('^')) {
      skipSummary();
    } else {
      throw lexer.expected("a function, a global, a type or metadata");
    }
  }

  /** An entry of the summary that {@code -flto} appends. */
  private void skipSummary() {
    lexer.take(Lexer.Kind.INTEGER, "a number");
    lexer.expect('=');
    lexer.take(Lexer.Kind.LABEL, "a kind of summary");
    if (lexer.is('(')) {
      lexer.parenthesized();
    } else {
      lexer.take(Lexer.Kind.INTEGER, "a number");
    }
  }

  private void target() {
    boolean triple = lexer.accept("triple");
    if (!triple && !lexer.accept("datalayout")) {
      throw lexer.expected("'triple' or 'datalayout'");
    }
    lexer.expect('=');
    int offset = lexer.offset();
    module.setPosition(
        triple ? IrModule.Header.TRIPLE : IrModule.Header.DATA_LAYOUT, lexer.position());
    String text = lexer.string();
    if (triple) {
      module.setTriple(text);
      return;
    }
    tables.requireOrder();
    try {
      tables.programAddressSpace = DataLayout.parse(text).programAddressSpace();
    } catch (IrException malformed) {
      throw lexer.error(offset, malformed.reason());
    }
    module.setDataLayout(text);
  }

  private void comdat() {
    String name = lexer.take();
    lexer.expect('=');
    lexer.expect("comdat");
    if (!Syntax.COMDAT_KINDS.contains(lexer.text())) {
      throw lexer.expected("a kind of comdat");
    }
    module.comdats().put(name, lexer.take());
  }

  private void variableOrAlias() {
    Global global = module.add(parsers.globals().header().global());
    if (global instanceof GlobalAlias alias) {
      boolean bare = Keywords.OPCODES.containsKey(lexer.text());
      alias.setTarget(parsers.constants().constant(bare ? alias.type() : parsers.types().type()));
    } else if (global instanceof GlobalVariable variable && !variable.isDeclaration()) {
      variable.setInitializer(parsers.constants().constant(variable.valueType()));
    }
    List<Attributes.Attribute> attributes = new ArrayList<>();
    while (lexer.accept(',')) {
      if (lexer.is(Lexer.Kind.METADATA)) {
        parsers.metadata().attachment(global);
      } else if (Syntax.SANITIZER_WORDS.contains(lexer.text())) {
        attributes.add(new Attributes.Attribute(lexer.take(), "", null, false));
      } else if (!placement(global)) {
        throw lexer.expected("a property of a global");
      }
    }
    attributes.addAll(parsers.attributes().onFunction().all());
    if (global instanceof GlobalVariable variable && !attributes.isEmpty()) {
      variable.setAttributes(new Attributes(attributes));
    }
  }

  /** Reads one of the clauses that say where a variable or a function is put. */
  private boolean placement(Global global) {
    if (lexer.accept("align")) {
      global.setAlignment(lexer.alignment());
    } else if (lexer.accept("section")) {
      global.setProperty(Global.Property.SECTION, lexer.string());
    } else if (lexer.accept("partition")) {
      global.setProperty(Global.Property.PARTITION, lexer.string());
    } else if (lexer.accept("code_model")) {
      global.setProperty(Global.Property.CODE_MODEL, lexer.string());
    } else if (lexer.accept("comdat")) {
      String name = global.name();
      if (lexer.accept('(')) {
        name = lexer.take(Lexer.Kind.COMDAT, "the name of a comdat");
        lexer.expect(')');
      }
      global.setProperty(Global.Property.COMDAT, name);
    } else {
      return false;
    }
    return true;
  }

  private void function() {
    boolean defined = lexer.is("define");
    GlobalTable.Header header = parsers.globals().header();
    IrFunction function = (IrFunction) module.add(header.global());
    while (placement(function)) {
      Attributes more = parsers.attributes().onFunction();
      CallAttributes all = function.attributes();
      function.setAttributes(all.withFunction(parsers.attributes().merge(all.function(), more)));
    }
    takeAlignmentFromGroup(function);
    if (lexer.accept("gc")) {
      function.setProperty(Global.Property.COLLECTOR, lexer.string());
    }
    if (lexer.is("prefix") || lexer.is("prologue")) {
      throw lexer.error("'" + lexer.text() + "' data is not supported");
    }
    if (lexer.accept("personality")) {
      function.setPersonality(parsers.constants().typed());
    }
    if (defined) {
      while (lexer.is(Lexer.Kind.METADATA)) {
        parsers.metadata().attachment(function);
      }
      if (postponesBodies) {
        postpone(function, header.arguments());
      } else {
        new BodyParser(parsers, function).parse(header.arguments());
      }
    }
  }

  /** As in LLVM, {@code align=16} in an attribute group is the alignment of the function. */
  private static void takeAlignmentFromGroup(IrFunction function) {
    Attributes attributes = function.attributes().function();
    if (attributes.alignment() != 0) {
      function.setAlignment(attributes.alignment());
      function.setAttributes(function.attributes().withFunction(attributes.without("align")));
    }
  }

  private void postpone(IrFunction function, List<Name> argumentNames) {
    Integer end = tables.outline.ends.get(lexer.offset());
    if (end == null) {
      throw lexer.expected("'{'");
    }
    tables.isOutOfOrder = true;
    postponed.add(new Body(function, argumentNames, lexer.offset(), end));
    lexer.seek(end);
  }

  private void read(Body body) {
    Lexer own = lexer.fork(body.start());
    new BodyParser(Parsers.of(own, tables), body.function()).parse(body.argumentNames());
    if (own.offset() != body.end()) {
      tables.requireOrder();
    }
  }
}
