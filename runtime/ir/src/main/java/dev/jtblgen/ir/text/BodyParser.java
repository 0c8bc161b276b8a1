package dev.jtblgen.ir.text;

import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Parameter;
import dev.jtblgen.ir.Type;
import java.util.List;

/** Reads the blocks of one function, with their braces. */
final class BodyParser {
  private final Parsers parsers;
  private final Lexer lexer;
  private final IrFunction function;
  private final LocalScope scope;
  private final InstructionParser instructions;

  BodyParser(Parsers parsers, IrFunction function) {
    this.parsers = parsers;
    this.lexer = parsers.lexer();
    this.function = function;
    this.scope = parsers.constants().scope(function);
    this.instructions = new InstructionParser(parsers, new OperandParser(parsers, scope));
  }

  void parse(List<Name> argumentNames) {
    for (Parameter argument : function.arguments()) {
      scope.define(argumentNames.get(argument.index()), argument);
    }
    lexer.expect('{');
    do {
      boolean labelled = lexer.is(Lexer.Kind.LABEL);
      BasicBlock block =
          scope.defineBlock(labelled ? Name.take(lexer) : Name.implicit(lexer.offset()));
      function.append(block);
      while (block.isEmpty() || !block.terminator().opcode().isTerminator()) {
        statement(block);
      }
      skipUseListOrders(lexer);
    } while (!lexer.accept('}'));
    scope.checkComplete();
  }

  /** These directives only record the order of LLVM's own use lists. */
  static void skipUseListOrders(Lexer lexer) {
    while (lexer.accept("uselistorder") || lexer.accept("uselistorder_bb")) {
      while (!lexer.is(Lexer.Kind.END) && !(lexer.accept(',') && lexer.is('{'))) {
        lexer.advance();
      }
      lexer.skipBraces();
    }
  }

  private void statement(BasicBlock block) {
    if (lexer.is(Lexer.Kind.HASH) && lexer.text().startsWith("dbg_")) {
      String kind = lexer.take();
      if (kind.equals("dbg_declare") || kind.equals("dbg_assign")) {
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
