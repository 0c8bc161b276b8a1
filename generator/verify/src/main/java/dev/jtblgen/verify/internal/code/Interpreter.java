package dev.jtblgen.verify.internal.code;

import static dev.jtblgen.mc.ValueType.I1;
import static dev.jtblgen.mc.ValueType.I32;
import static dev.jtblgen.mc.ValueType.I64;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.EmptyStatementTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.tree.WhileLoopTree;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.verify.internal.code.JavaValue.Context;
import dev.jtblgen.verify.internal.code.JavaValue.Name;
import dev.jtblgen.verify.internal.code.JavaValue.Primitive;
import dev.jtblgen.verify.internal.logic.Expr;
import dev.jtblgen.verify.internal.logic.ExprPool;
import dev.jtblgen.verify.internal.logic.Obligation;
import dev.jtblgen.verify.internal.logic.UndecidedException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Executes the body of a Java method symbolically. Both arms of each branch are taken. */
final class Interpreter {
  /** Enough for loops over the bits of a long, and over its rotations. */
  private static final int MOST_ROUNDS = 256;

  private final Obligation obligation;
  private final ExprPool pool;
  private final Methods methods;
  private final Map<String, JavaValue> variables;

  /**
   * The path condition under which each local is declared. An assignment under the same condition
   * is unconditional, which keeps a loop's counter a constant.
   */
  private final Map<String, Expr> scopes = new HashMap<>();

  private Expr result;
  private Expr hasReturned;
  private int allRounds;

  Interpreter(JavaTranslator translator, Obligation obligation, Map<String, JavaValue> variables) {
    this.obligation = obligation;
    this.pool = obligation.pool();
    this.methods = new Methods(translator, obligation);
    this.variables = new HashMap<>(variables);
    this.variables.put("subtarget", new Context("subtarget"));
    this.result = pool.truth(false);
    this.hasReturned = pool.truth(false);
  }

  /** What a body returns, which has {@code width} bits. */
  Expr run(BlockTree body, int width) {
    result = pool.constant(ValueType.integer(width), 0);
    execute(body, pool.truth(true));
    return result;
  }

  /**
   * Returns the condition. If it cannot be translated, returns an unknown truth value and records a
   * gap with the reason.
   */
  Expr orUnknown(Supplier<Expr> condition) {
    try {
      return condition.get();
    } catch (UndecidedException beyond) {
      obligation.addGap(pool.truth(true), beyond.reason());
      return pool.fresh(I1);
    }
  }

  private void execute(StatementTree statement, Expr isReached) {
    if (isReached.isZero() || hasReturned.isTrue()) {
      return;
    }
    if (statement instanceof BlockTree block) {
      block.getStatements().forEach(each -> execute(each, isReached));
    } else if (statement instanceof ReturnTree exit && exit.getExpression() != null) {
      Expr value = ofWidth(exit.getExpression(), result.width());
      result = hasReturned.select(result, value);
      hasReturned = hasReturned.or(isReached);
    } else if (statement instanceof IfTree choice) {
      Expr condition = truth(choice.getCondition());
      execute(choice.getThenStatement(), isReached.and(condition));
      if (choice.getElseStatement() != null) {
        execute(choice.getElseStatement(), isReached.and(condition.not()));
      }
    } else if (statement instanceof VariableTree local) {
      variables.put(local.getName().toString(), initialValue(local));
      scopes.put(local.getName().toString(), isReached);
    } else if (statement instanceof ExpressionStatementTree step) {
      assign(step.getExpression(), isReached);
    } else if (statement instanceof ForLoopTree loop) {
      loop.getInitializer().forEach(each -> execute(each, isReached));
      repeat(loop.getCondition(), loop.getStatement(), loop.getUpdate(), isReached);
    } else if (statement instanceof WhileLoopTree loop) {
      repeat(loop.getCondition(), loop.getStatement(), List.of(), isReached);
    } else if (!(statement instanceof EmptyStatementTree)) {
      throw untranslated(statement);
    }
  }

  private JavaValue initialValue(VariableTree local) {
    String type = String.valueOf(local.getType());
    int width =
        switch (type) {
          case "boolean" -> 1;
          case "int" -> Integer.SIZE;
          case "long" -> Long.SIZE;
          case "byte", "short", "char", "float", "double" -> throw untranslated(local);
          default -> 0;
        };
    if (local.getInitializer() == null) {
      return width == 0 ? new Name(type) : new Primitive(pool.fresh(ValueType.integer(width)));
    }
    return width == 0
        ? evaluate(local.getInitializer())
        : new Primitive(ofWidth(local.getInitializer(), width));
  }

  /** Unrolls a loop. Inputs for which it runs longer may give anything, and leave a gap. */
  private void repeat(
      @Nullable ExpressionTree test,
      StatementTree body,
      List<? extends StatementTree> updates,
      Expr isReached) {
    Expr goesOn = isReached;
    for (int round = 0; !hasReturned.isTrue(); round++) {
      Expr passes = test == null ? pool.truth(true) : truth(test);
      goesOn = goesOn.and(passes);
      if (goesOn.isZero()) {
        return;
      }
      if (++allRounds > MOST_ROUNDS) {
        throw new UndecidedException("its Java has loops of more than " + MOST_ROUNDS + " rounds");
      }
      if (round >= Long.SIZE && (test == null || !passes.isTrue())) {
        Expr isCutShort = goesOn.and(hasReturned.not());
        obligation.addGap(isCutShort, "its Java has a loop of more than " + Long.SIZE + " rounds");
        result = isCutShort.select(pool.fresh(result.type()), result);
        hasReturned = hasReturned.or(goesOn);
        return;
      }
      execute(body, goesOn);
      for (StatementTree update : updates) {
        execute(update, goesOn);
      }
    }
  }

  private void assign(ExpressionTree step, Expr isReached) {
    ExpressionTree place;
    Expr value;
    if (step instanceof AssignmentTree plain) {
      place = plain.getVariable();
      value = ofWidth(plain.getExpression(), number(place).width());
    } else if (step instanceof CompoundAssignmentTree compound) {
      place = compound.getVariable();
      Tree.Kind operator = Tree.Kind.valueOf(step.getKind().name().replace("_ASSIGNMENT", ""));
      value = Operators.binary(operator, number(place), number(compound.getExpression()));
    } else if (step instanceof UnaryTree unary) {
      place = unary.getExpression();
      value = number(place).plus(step.getKind().name().endsWith("INCREMENT") ? 1 : -1);
    } else {
      throw untranslated(step);
    }
    if (!(place instanceof IdentifierTree)) {
      throw untranslated(step);
    }
    Expr old = number(place);
    Expr happens = isReached.equals(scopes.get(place.toString())) ? pool.truth(true) : isReached;
    variables.put(place.toString(), new Primitive(happens.select(value.signed(old.width()), old)));
  }

  private Expr ofWidth(ExpressionTree tree, int width) {
    return width == 1 ? truth(tree) : number(tree).signed(width);
  }

  private Expr truth(ExpressionTree tree) {
    return orUnknown(
        () -> {
          JavaValue value = evaluate(tree);
          if (value instanceof Context context) {
            return pool.variable("#" + context.text(), I1);
          }
          if (value.primitive().width() != 1) {
            throw untranslated(tree);
          }
          return value.primitive();
        });
  }

  private Expr number(ExpressionTree tree) {
    return evaluate(tree).primitive();
  }

  private JavaValue evaluate(ExpressionTree tree) {
    if (tree instanceof ParenthesizedTree inner) {
      return evaluate(inner.getExpression());
    }
    if (tree instanceof IdentifierTree) {
      return variables.getOrDefault(tree.toString(), new Name(tree.toString()));
    }
    if (tree instanceof MemberSelectTree member
        && evaluate(member.getExpression()) instanceof Name owner) {
      return methods.field(owner.text(), member.getIdentifier().toString());
    }
    if (tree instanceof MethodInvocationTree call
        && call.getMethodSelect() instanceof MemberSelectTree method) {
      JavaValue receiver = evaluate(method.getExpression());
      if (receiver instanceof Context) {
        return new Context(tree.toString());
      }
      List<JavaValue> arguments = call.getArguments().stream().map(this::evaluate).toList();
      return methods
          .call(receiver, method.getIdentifier().toString(), arguments, tree.toString())
          .orElseThrow(() -> untranslated(method));
    }
    return tree instanceof BinaryTree binary ? binary(binary) : new Primitive(primitive(tree));
  }

  private JavaValue binary(BinaryTree tree) {
    Tree.Kind kind = tree.getKind();
    if (kind == Tree.Kind.CONDITIONAL_AND || kind == Tree.Kind.CONDITIONAL_OR) {
      boolean isAnd = kind == Tree.Kind.CONDITIONAL_AND;
      Expr left = truth(tree.getLeftOperand());
      if (isAnd ? left.isZero() : left.isTrue()) {
        return new Primitive(left);
      }
      Expr right = truth(tree.getRightOperand());
      return new Primitive(isAnd ? left.and(right) : left.or(right));
    }
    JavaValue left = evaluate(tree.getLeftOperand());
    JavaValue right = evaluate(tree.getRightOperand());
    if (left instanceof Primitive first && right instanceof Primitive second) {
      return new Primitive(Operators.binary(kind, first.value(), second.value()));
    }
    if (isContextual(left, right) || isContextual(right, left)) {
      return new Context(tree.toString());
    }
    boolean areComparable =
        (left instanceof JavaValue.Type && right instanceof JavaValue.Type)
            || (Name.isOperation(left) && Name.isOperation(right));
    if (areComparable && (kind == Tree.Kind.EQUAL_TO || kind == Tree.Kind.NOT_EQUAL_TO)) {
      return new Primitive(pool.truth(left.equals(right) == (kind == Tree.Kind.EQUAL_TO)));
    }
    throw untranslated(tree);
  }

  /** Whether an operation on these two depends only on the context, and on no input of the rule. */
  private static boolean isContextual(JavaValue one, JavaValue other) {
    return one instanceof Context
        && !(other instanceof Primitive it && it.value().constant().isEmpty());
  }

  private Expr primitive(ExpressionTree tree) {
    if (tree instanceof LiteralTree literal) {
      return literal(literal);
    }
    if (tree instanceof ConditionalExpressionTree choice) {
      Expr ifTrue = number(choice.getTrueExpression());
      Expr ifFalse = number(choice.getFalseExpression());
      int width = Math.max(ifTrue.width(), ifFalse.width());
      return truth(choice.getCondition()).select(ifTrue.signed(width), ifFalse.signed(width));
    }
    if (tree instanceof TypeCastTree cast) {
      Expr value = number(cast.getExpression());
      return switch (cast.getType().toString()) {
        case "long" -> value.signed(Long.SIZE);
        case "int" -> value.signed(Integer.SIZE);
        case "short" -> value.signed(Short.SIZE).signed(Integer.SIZE);
        case "byte" -> value.signed(Byte.SIZE).signed(Integer.SIZE);
        case "char" -> value.unsigned(Character.SIZE).unsigned(Integer.SIZE);
        default -> throw untranslated(tree);
      };
    }
    if (!(tree instanceof UnaryTree unary)) {
      throw untranslated(tree);
    }
    return switch (tree.getKind()) {
      case LOGICAL_COMPLEMENT -> truth(unary.getExpression()).not();
      case BITWISE_COMPLEMENT -> number(unary.getExpression()).not();
      case UNARY_MINUS -> number(unary.getExpression()).negated();
      case UNARY_PLUS -> number(unary.getExpression());
      default -> throw untranslated(tree);
    };
  }

  private Expr literal(LiteralTree literal) {
    Object value = literal.getValue();
    if (value instanceof Boolean truth) {
      return pool.truth(truth);
    }
    if (value instanceof Integer number) {
      return pool.constant(I32, number);
    }
    if (value instanceof Long number) {
      return pool.constant(I64, number);
    }
    throw untranslated(literal);
  }

  private static UndecidedException untranslated(Tree tree) {
    String text = tree.toString().strip().lines().findFirst().orElse("");
    return new UndecidedException("the Java '" + text + "' is not translated");
  }
}
