package dev.jtblgen.ir.text;

import dev.jtblgen.ir.Attributes;
import dev.jtblgen.ir.CallAttributes;
import dev.jtblgen.ir.CallingConvention;
import dev.jtblgen.ir.InlineAsm;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import dev.jtblgen.ir.internal.Syntax;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Reads {@code call}, {@code callbr} and {@code invoke}, from just after their flags. */
final class CallParser {
  private final Parsers parsers;
  private final Lexer lexer;
  private final OperandParser operands;

  CallParser(Parsers parsers, OperandParser operands) {
    this.parsers = parsers;
    this.lexer = parsers.lexer();
    this.operands = operands;
  }

  Instruction call(Opcode opcode) {
    CallingConvention convention = parsers.attributes().convention();
    Attributes onResult = parsers.attributes().onValue();
    int space = parsers.types().addressSpace(parsers.globals().programAddressSpace());
    int offset = lexer.offset();
    Type written = parsers.types().type();
    Name name = Name.at(lexer);
    boolean global = lexer.is(Lexer.Kind.GLOBAL);
    Value callee = null;
    if (global && parsers.globals().isImplicit(name.text())) {
      lexer.advance();
    } else {
      callee = lexer.accept("asm") ? assembly() : operands.value(new Type.Pointer(space));
    }
    List<Value> arguments = new ArrayList<>();
    List<Attributes> onArguments = new ArrayList<>();
    if (global && name.text().equals("llvm.dbg.declare")) {
      operands.declaration();
    } else if (global && name.text().startsWith("llvm.dbg.")) {
      lexer.parenthesized();
    } else {
      arguments(arguments, onArguments);
    }
    Type.Function signature = signature(written, offset, arguments);
    arguments.add(0, callee == null ? parsers.globals().implicit(name, signature) : callee);
    Instruction call = new Instruction(opcode, signature.result(), arguments);
    call.setElementType(signature);
    call.setAttributes(
        new CallAttributes(convention, parsers.attributes().onFunction(), onResult, onArguments));
    if (lexer.accept('[')) {
      bundles(call);
    }
    if (opcode == Opcode.INVOKE) {
      lexer.expect("to");
      call.addOperand(operands.label());
      lexer.expect("unwind");
      call.addOperand(operands.label());
    } else if (opcode == Opcode.CALLBR) {
      lexer.expect("to");
      call.addOperand(operands.label());
      lexer.expect('[');
      for (boolean more = !lexer.is(']'); more; more = lexer.accept(',')) {
        call.addOperand(operands.label());
      }
      lexer.expect(']');
    }
    return call;
  }

  private Type.Function signature(Type written, int offset, List<Value> arguments) {
    if (written instanceof Type.Function signature) {
      return signature;
    }
    List<Type> parameters = new ArrayList<>();
    for (Value argument : arguments) {
      parameters.add(argument.type());
    }
    return new Type.Function(parsers.types().result(written, offset), parameters, false);
  }

  private void arguments(List<Value> arguments, List<Attributes> attributes) {
    lexer.expect('(');
    if (!lexer.is(')')) {
      do {
        Type type = parsers.types().valueType();
        attributes.add(parsers.attributes().onValue());
        arguments.add(operands.value(type));
      } while (lexer.accept(','));
    }
    lexer.expect(')');
  }

  private Value assembly() {
    Set<InlineAsm.Option> options = EnumSet.noneOf(InlineAsm.Option.class);
    for (InlineAsm.Option option : InlineAsm.Option.values()) {
      if (lexer.accept(Syntax.keyword(option))) {
        options.add(option);
      }
    }
    String text = lexer.string();
    lexer.expect(',');
    return new InlineAsm(text, lexer.string(), options);
  }

  private void bundles(Instruction call) {
    List<Instruction.Bundle> bundles = new ArrayList<>();
    do {
      String tag = lexer.string();
      List<Value> values = new ArrayList<>();
      arguments(values, new ArrayList<>());
      for (Value value : values) {
        call.addOperand(value);
      }
      bundles.add(new Instruction.Bundle(tag, values.size()));
    } while (lexer.accept(','));
    lexer.expect(']');
    call.setBundles(bundles);
  }
}
