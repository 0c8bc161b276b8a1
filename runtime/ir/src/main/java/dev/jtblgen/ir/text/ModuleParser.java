package dev.jtblgen.ir.text;

import dev.jtblgen.ir.Argument;
import dev.jtblgen.ir.Attributes;
import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.CallAttributes;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.GlobalAlias;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Reads the top level of a file. */
final class ModuleParser {
  private static final Set<String> COMDAT_KINDS =
      Set.of("any", "exactmatch", "largest", "nodeduplicate", "samesize");
  private static final Set<String> SANITIZER_WORDS =
      Set.of(
          "no_sanitize_address",
          "no_sanitize_hwaddress",
          "sanitize_address_dyninit",
          "sanitize_memtag");

  private final IrModule module = new IrModule();
  private final Lexer lexer;
  private final Parsers parsers;

  ModuleParser(Lexer lexer, int start) {
    this.lexer = lexer;
    Outline outline = new Outline(lexer, start);
    var types = new TypeParser(lexer, outline, module);
    var attributes = new AttributeParser(lexer, outline, types);
    var globals = new GlobalTable(lexer, outline, module, types, attributes);
    var constants = new ConstantParser(lexer, types, globals);
    var metadata = new MetadataParser(lexer, outline, constants);
    parsers = new Parsers(lexer, types, attributes, globals, constants, metadata);
    lexer.seek(start);
  }

  IrModule parse() {
    for (skipUseListOrders(); !lexer.is(Lexer.Kind.END); skipUseListOrders()) {
      switch (lexer.kind()) {
        case LOCAL -> parsers.types().definition();
        case GLOBAL -> variableOrAlias();
        case METADATA -> parsers.metadata().definition(module);
        case COMDAT -> comdat();
        default -> keyword();
      }
    }
    parsers.constants().checkComplete();
    return module;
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

  /** These directives only record the order of LLVM's own use lists. */
  private void skipUseListOrders() {
    while (lexer.accept("uselistorder") || lexer.accept("uselistorder_bb")) {
      while (!lexer.is(Lexer.Kind.END) && !(lexer.accept(',') && lexer.is('{'))) {
        lexer.advance();
      }
      lexer.skipBraces();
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
    try {
      parsers.globals().setLayout(DataLayout.parse(text));
    } catch (IrException malformed) {
      throw lexer.error(offset, malformed.reason());
    }
    module.setDataLayout(text);
  }

  private void comdat() {
    String name = lexer.take();
    lexer.expect('=');
    lexer.expect("comdat");
    if (!COMDAT_KINDS.contains(lexer.text())) {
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
      } else if (SANITIZER_WORDS.contains(lexer.text())) {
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
      body(function, header.arguments());
    }
  }

  private void body(IrFunction function, List<Name> argumentNames) {
    LocalScope scope = parsers.constants().scope(function);
    for (Argument argument : function.arguments()) {
      scope.define(argumentNames.get(argument.index()), argument);
    }
    lexer.expect('{');
    var instructions = new InstructionParser(parsers, new OperandParser(parsers, scope));
    do {
      boolean labelled = lexer.is(Lexer.Kind.LABEL);
      BasicBlock block =
          scope.defineBlock(labelled ? Name.take(lexer) : Name.implicit(lexer.offset()));
      function.append(block);
      while (block.isEmpty() || !block.terminator().opcode().isTerminator()) {
        statement(block, scope, instructions);
      }
      skipUseListOrders();
    } while (!lexer.accept('}'));
    scope.checkComplete();
  }

  private void statement(BasicBlock block, LocalScope scope, InstructionParser instructions) {
    if (lexer.is(Lexer.Kind.HASH) && lexer.text().startsWith("dbg_")) {
      if (Set.of("dbg_declare", "dbg_assign").contains(lexer.take())) {
        parsers.metadata().declaration(scope::defined);
      } else {
        lexer.parenthesized();
      }
      return;
    }
    if (lexer.is('}') || lexer.is(Lexer.Kind.LABEL)) {
      throw lexer.error("the block before this has no terminator, such as 'br' or 'ret'");
    }
    Name name = Name.implicit(lexer.offset());
    boolean named = lexer.is(Lexer.Kind.LOCAL);
    if (named) {
      name = Name.take(lexer);
      lexer.expect('=');
    }
    Instruction instruction = instructions.instruction();
    while (lexer.accept(',')) {
      parsers.metadata().attachment(instruction);
    }
    if (instruction.type() != Type.VOID) {
      scope.define(name, instruction);
    } else if (named) {
      throw lexer.error(name.offset(), "an instruction that gives no value cannot have a name");
    } else {
      instruction.setPosition(lexer.position(name.offset()));
    }
    IrFunction callee = instruction.calledFunction();
    if (callee != null && callee.name().startsWith("llvm.dbg.") && !named) {
      instruction.erase();
    } else {
      block.append(instruction);
    }
  }
}
