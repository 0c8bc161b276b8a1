package dev.jtblgen.sim.internal.ptx;

import dev.jtblgen.sim.internal.machine.Fault;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Reads the body of one function and appends its steps to the program. */
final class BodyParser {
  private static final int MAX_NESTING = 200;

  private final Lexer lexer;
  private final OperandParser operands;
  private final Program program;
  private final StaticVariables variables;
  private final FrameLayout layout = new FrameLayout();

  BodyParser(Lexer lexer, Program program, StaticVariables variables) {
    this.lexer = lexer;
    this.operands = new OperandParser(lexer);
    this.program = program;
    this.variables = variables;
  }

  FrameLayout layout() {
    return layout;
  }

  /** Declares a device function's parameters or results. */
  List<ArgumentLocation> formals(List<Declaration> declarations, Scope scope) {
    List<ArgumentLocation> places = new ArrayList<>();
    for (Declaration declaration : declarations) {
      Symbol symbol = inFrame(declaration);
      scope.declare(declaration.name(), symbol);
      try {
        places.add(ArgumentLocation.of(symbol, declaration.name()));
      } catch (Fault unmodelled) {
        layout.refuse(unmodelled);
      }
    }
    return places;
  }

  void parse(Scope parameters) {
    lexer.forgetSourceLine();
    Token end = block(new Scope(parameters), 0);
    parameters.close();
    program.add((thread, registers) -> thread.leave(), lexer.place(end));
  }

  /** Reads a block and returns its closing brace. */
  private Token block(Scope scope, int depth) {
    if (depth > MAX_NESTING) {
      throw lexer.peek().error("blocks are nested too deeply");
    }
    lexer.expect("{");
    while (!lexer.at("}")) {
      if (lexer.at("{")) {
        block(new Scope(scope), depth + 1);
      } else if (!lexer.at(Token.Kind.DIRECTIVE)) {
        statement(scope);
      } else if (!lexer.skipAnnotation()) {
        Declaration declaration = Declaration.parse(lexer);
        declare(declaration, scope);
        while (lexer.accept(",")) {
          declare(declaration.another(lexer), scope);
        }
        lexer.expect(";");
      }
    }
    scope.close();
    return lexer.next();
  }

  private void declare(Declaration declaration, Scope scope) {
    Space space = declaration.space();
    if (space != null && space != Space.LOCAL && space != Space.PARAM) {
      variables.declare(declaration, space, false, scope);
    } else if (lexer.accept("<")) {
      int count = operands.count(0, Integer.MAX_VALUE);
      lexer.expect(">");
      scope.declareFamily(declaration.name(), count, () -> inFrame(declaration));
    } else {
      scope.declare(declaration.name(), inFrame(declaration));
    }
  }

  private Symbol inFrame(Declaration declaration) {
    Space space = declaration.space();
    return space == null
        ? layout.newRegister(declaration.type(), declaration.lanes())
        : layout.newVariable(declaration, space);
  }

  private void statement(Scope scope) {
    Operand guard = lexer.accept("@") ? operands.simple() : null;
    if (!lexer.at(Token.Kind.NAME)) {
      throw lexer.peek().unexpected("an instruction or '}'");
    }
    Token opcode = lexer.next();
    if (guard == null && lexer.accept(":")) {
      label(opcode, scope);
      return;
    }
    Function<Instruction, DecodedInstruction> decoder = InstructionSet.decoder(opcode);
    List<Token> modifiers = new ArrayList<>();
    while (lexer.at(Token.Kind.DIRECTIVE)) {
      modifiers.add(lexer.next());
    }
    List<Operand> written =
        lexer.at(";") ? List.of() : lexer.commaSeparated(() -> operands.operand(opcode.is("call")));
    lexer.expect(";");

    Slots slots = new Slots(scope, layout);
    Instruction instruction = new Instruction(opcode, modifiers, written, slots, program);
    DecodedInstruction step;
    try {
      step = decoder.apply(instruction);
      instruction.finish();
    } catch (Fault fault) {
      // A modifier that jsim does not know may be what makes the operands right.
      if (!fault.isUnsupported() && !instruction.hasModifiersLeft()) {
        throw fault;
      }
      if (!opcode.is("bra")) {
        written.forEach(operand -> requireDeclared(operand, scope));
      }
      step =
          (thread, registers) -> {
            throw thread.error(fault.location(), fault.reason());
          };
    }
    program.add(guard == null ? step : guarded(slots.condition(guard), step), lexer.place(opcode));
  }

  private static void requireDeclared(Operand operand, Scope scope) {
    if (operand instanceof Operand.Group group) {
      group.items().forEach(item -> requireDeclared(item, scope));
    } else if (operand instanceof Operand.Address address) {
      requireDeclared(address.base(), scope);
    } else if (operand instanceof Operand.Name name
        && !name.isSink()
        && !SpecialRegisters.exists(name.token().text())) {
      scope.resolve(name.token());
    }
  }

  private static DecodedInstruction guarded(Slots.Condition condition, DecodedInstruction step) {
    return (thread, registers) -> {
      if (condition.holds(registers)) {
        step.run(thread, registers);
      }
    };
  }

  private void label(Token name, Scope scope) {
    if (lexer.accept(".branchtargets")) {
      List<Label> labels =
          lexer.commaSeparated(() -> scope.referToLabel(lexer.expect(Token.Kind.NAME)));
      scope.declare(name, new Symbol.BranchTargets(labels));
    } else if (lexer.accept(".calltargets")) {
      lexer.commaSeparated(() -> scope.resolve(lexer.expect(Token.Kind.NAME)));
      scope.declare(name, new Symbol.CallTargets(true));
    } else if (lexer.accept(".callprototype")) {
      // A call is checked against the function that it really reaches.
      ModuleParser.parameterList(lexer);
      lexer.expect("_");
      ModuleParser.parameterList(lexer);
      boolean mayReturn = true;
      while (lexer.at(Token.Kind.DIRECTIVE)) {
        if (lexer.accept(".noreturn")) {
          mayReturn = false;
        } else if (!ModuleParser.skipRegisterContract(lexer)) {
          throw lexer.peek().unexpected("';'");
        }
      }
      scope.declare(name, new Symbol.CallTargets(mayReturn));
    } else {
      scope.defineLabel(name, program.steps().size());
      return;
    }
    lexer.expect(";");
  }
}
