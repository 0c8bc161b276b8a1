package dev.jtblgen.loader.internal.baseline;

import dev.jtblgen.loader.internal.baseline.symbols.FieldSymbol;
import dev.jtblgen.loader.internal.baseline.symbols.Primitive;
import dev.jtblgen.loader.internal.baseline.symbols.Type;
import dev.jtblgen.loader.internal.baseline.symbols.Types;
import dev.jtblgen.loader.internal.baseline.syntax.Declined;
import dev.jtblgen.loader.internal.baseline.syntax.Expression;
import dev.jtblgen.loader.internal.baseline.syntax.Statement;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;

/** Checks and writes the body of one method. Each statement tells whether it can reach its end. */
final class Statements {
  /** Where {@code continue} and {@code break} go. */
  private static final class Exits {
    final Label next = new Label();
    final Label end = new Label();
    boolean isBroken;
  }

  private final MethodWriter out;
  private final Type result;
  private final boolean isConstructor;
  private @Nullable Exits loop;

  Statements(MethodWriter out, Type result, boolean isConstructor) {
    this.out = out;
    this.result = result;
    this.isConstructor = isConstructor;
  }

  void body(List<Statement> statements, Scope scope) {
    if (block(statements, scope)) {
      Declined.unless(result == Primitive.VOID, "a missing return");
      out.returnWith(result);
    }
  }

  private boolean block(List<Statement> statements, Scope outer) {
    Scope scope = outer.block();
    boolean isAlive = true;
    for (Statement statement : statements) {
      Declined.unless(isAlive, "an unreachable statement");
      isAlive = statement(statement, scope);
    }
    return isAlive;
  }

  private boolean statement(Statement statement, Scope scope) {
    if (statement instanceof Statement.Effect effect) {
      out.line(effect.line());
      Value value = Expressions.compile(effect.expression(), scope);
      value.push(out);
      out.drop(value.type());
      return true;
    } else if (statement instanceof Statement.Variable variable) {
      declare(variable, scope);
      return true;
    } else if (statement instanceof Statement.Assignment assignment) {
      assign(assignment, scope);
      return true;
    } else if (statement instanceof Statement.Block block) {
      return block(block.statements(), scope);
    } else if (statement instanceof Statement.If branch) {
      return branch(branch, scope);
    } else if (statement instanceof Statement.Loop repeated) {
      return loop(repeated, scope);
    } else if (statement instanceof Statement.ForEach each) {
      forEach(each, scope.block());
      return true;
    } else if (statement instanceof Statement.Switch choice) {
      return choose(choice, scope);
    }
    leave(statement, scope);
    return false;
  }

  private void leave(Statement statement, Scope scope) {
    if (statement instanceof Statement.Return exit) {
      out.line(exit.line());
      Expression value = exit.value();
      Declined.unless((value == null) == (result == Primitive.VOID), "this return");
      if (value != null) {
        Expressions.compile(value, result, scope).push(out);
      }
      out.returnWith(result);
    } else if (statement instanceof Statement.Throw exit) {
      out.line(exit.line());
      Expressions.compile(exit.exception(), scope.typeOf(RuntimeException.class), scope).push(out);
      out.instruction(Opcodes.ATHROW);
    } else if (statement instanceof Statement.Jump jump && loop != null) {
      loop.isBroken |= jump.isBreak();
      out.jump(Opcodes.GOTO, jump.isBreak() ? loop.end : loop.next);
    } else {
      throw new Declined("a statement out of place");
    }
  }

  private void declare(Statement.Variable variable, Scope scope) {
    out.line(variable.line());
    Type type = scope.owner().names().type(variable.type());
    Local local = scope.declare(variable.name(), type);
    Expressions.compile(variable.value(), type, scope).push(out);
    out.store(local);
  }

  private void assign(Statement.Assignment assignment, Scope scope) {
    out.line(assignment.line());
    Expression target = assignment.target();
    String operator = assignment.operator();
    if (target instanceof Expression.Select select && select.owner() instanceof Expression.This) {
      FieldSymbol field = scope.owner().field(select.name());
      if (field == null || !isConstructor || !operator.isEmpty() || field.isStatic()) {
        throw new Declined("this assignment of a field");
      }
      out.loadThis();
      Expressions.compile(assignment.value(), field.type(), scope).push(out);
      out.field(Opcodes.PUTFIELD, scope.owner(), field);
      return;
    }
    Local local = target instanceof Expression.Name name ? scope.find(name.name()) : null;
    if (local == null) {
      throw new Declined("an assignment to no local variable");
    }
    local.noteAssignment();
    if (operator.isEmpty()) {
      Expressions.compile(assignment.value(), local.type(), scope).push(out);
    } else if (local.type() instanceof Primitive primitive) {
      Value right = Expressions.compile(assignment.value(), scope);
      Value whole = Operators.binary(operator, local.value(), right, assignment.line());
      Conversions.resize(whole, primitive).push(out);
    } else {
      throw new Declined("a compound assignment to a reference");
    }
    out.store(local);
  }

  private boolean branch(Statement.If branch, Scope scope) {
    out.line(branch.line());
    Label otherwise = new Label();
    Expressions.compile(branch.test(), scope).asBoolean().jump(out, false, otherwise);
    boolean isAlive = statement(branch.then(), scope);
    Statement alternative = branch.otherwise();
    if (alternative == null) {
      out.place(otherwise);
      return true;
    }
    Label end = new Label();
    jumpIf(isAlive, end);
    out.place(otherwise);
    isAlive |= statement(alternative, scope);
    out.place(end);
    return isAlive;
  }

  private void jumpIf(boolean isAlive, Label target) {
    if (isAlive) {
      out.jump(Opcodes.GOTO, target);
    }
  }

  private boolean loop(Statement.Loop repeated, Scope scope) {
    Exits exits = new Exits();
    Label start = new Label();
    out.place(start);
    out.line(repeated.line());
    boolean isEndless =
        repeated.test() instanceof Expression.Literal it && Boolean.TRUE.equals(it.value());
    if (!isEndless) {
      Declined.unless(varies(repeated.test(), scope), "a condition that may be constant");
      Expressions.compile(repeated.test(), scope).asBoolean().jump(out, false, exits.end);
    }
    within(exits, repeated.body(), scope);
    out.place(exits.next);
    block(repeated.steps(), scope);
    out.jump(Opcodes.GOTO, start);
    out.place(exits.end);
    return !isEndless || exits.isBroken;
  }

  /** Whether the expression is surely no constant, which would change what Java can reach. */
  private static boolean varies(Expression test, Scope scope) {
    if (test instanceof Expression.Binary binary) {
      return varies(binary.left(), scope) || varies(binary.right(), scope);
    } else if (test instanceof Expression.Unary unary) {
      return varies(unary.operand(), scope);
    } else if (test instanceof Expression.Parenthesized parenthesized) {
      return varies(parenthesized.inner(), scope);
    }
    return test instanceof Expression.Call
        || (test instanceof Expression.Name name && scope.find(name.name()) != null);
  }

  private void forEach(Statement.ForEach each, Scope scope) {
    out.line(each.line());
    Type type = Types.declared(scope.owner().names().type(each.type()));
    Value elements = Expressions.compile(each.array(), scope);
    Declined.unless(
        elements.type() instanceof Type.Array it && it.element() == type, "a loop over no array");
    Local array = out.keep(elements);
    Local index = out.keep(new Value(Primitive.INT, code -> code.integer(0)));
    Exits exits = new Exits();
    Label start = new Label();
    out.place(start);
    out.load(index);
    out.load(array);
    out.instruction(Opcodes.ARRAYLENGTH);
    out.jump(Opcodes.IF_ICMPGE, exits.end);
    out.load(array);
    out.load(index);
    out.instruction(Opcodes.AALOAD);
    out.store(scope.declare(each.name(), type));
    within(exits, each.body(), scope);
    out.place(exits.next);
    out.load(index);
    out.integer(1);
    out.instruction(Opcodes.IADD);
    out.store(index);
    out.jump(Opcodes.GOTO, start);
    out.place(exits.end);
  }

  private boolean within(@Nullable Exits exits, Statement body, Scope scope) {
    Exits outer = loop;
    loop = exits;
    boolean isAlive = statement(body, scope);
    loop = outer;
    return isAlive;
  }

  private boolean choose(Statement.Switch choice, Scope scope) {
    out.line(choice.line());
    Switches jump = new Switches(choice.selector(), choice.cases(), scope);
    Label end = new Label();
    Label[] starts = jump.write(out, end);
    boolean isAlive = !jump.hasDefault();
    for (int index = 0; index < starts.length; index++) {
      out.place(starts[index]);
      boolean goesOn = within(null, choice.cases().get(index).body(), scope);
      jumpIf(goesOn, end);
      isAlive |= goesOn;
    }
    out.place(end);
    return isAlive;
  }
}
