package dev.jtblgen.lang.internal.elaborate;

import dev.jtblgen.lang.internal.base.Operator;
import dev.jtblgen.lang.internal.index.IndexBuilder;
import dev.jtblgen.lang.internal.syntax.Expression;
import dev.jtblgen.lang.internal.syntax.Statement;
import dev.jtblgen.lang.internal.syntax.TypeName;
import dev.jtblgen.lang.internal.term.StringTerm;
import dev.jtblgen.lang.internal.term.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reports to an observer the names in a statement that an error kept the elaborators from reaching,
 * such as the arguments of an unknown class. It finds only the names that can be resolved without
 * types.
 */
final class RecoveryIndexer {
  private final Context context;
  private final Observer observer;
  private final IndexBuilder index;

  RecoveryIndexer(Context context, Observer observer, IndexBuilder index) {
    this.context = context;
    this.observer = observer;
    this.index = index;
  }

  /** Visits a statement's own expressions. Its nested statements have already been visited. */
  void visit(Statement statement) {
    if (statement instanceof Statement.Def def) {
      def.parents().forEach(this::value);
    } else if (statement instanceof Statement.ClassDefinition definition) {
      definition.parameters().forEach(parameter -> value(parameter.fallback()));
      definition.parents().forEach(this::value);
    } else if (statement instanceof Statement.MulticlassDefinition definition) {
      definition.parameters().forEach(parameter -> value(parameter.fallback()));
      definition.parents().forEach(this::arguments);
    } else if (statement instanceof Statement.Defm defm) {
      defm.parents().forEach(this::arguments);
    } else if (statement instanceof Statement.Let let) {
      ranges(let.bits());
      value(let.value());
    } else if (statement instanceof Statement.LetIn letIn) {
      letIn.lets().forEach(this::visit);
    } else if (statement instanceof Statement.FieldDeclaration declaration) {
      value(declaration.value());
    } else if (statement instanceof Statement.Defvar defvar) {
      value(defvar.value());
    } else if (statement instanceof Statement.Foreach loop) {
      ranges(loop.ranges());
    } else if (statement instanceof Statement.If conditional) {
      value(conditional.condition());
    } else if (statement instanceof Statement.Assert assertion) {
      value(assertion.condition());
      value(assertion.message());
    } else if (statement instanceof Statement.Dump dump) {
      value(dump.message());
    }
  }

  private void value(@Nullable Expression expression) {
    if (expression instanceof Expression.Name name) {
      if (!index.isResolved(name.at())) {
        observer.value(name, false);
      }
    } else if (expression instanceof Expression.Instance instance) {
      if (!index.isResolved(instance.name().at())) {
        observer.type(instance.name().symbol(), instance.name().at());
      }
      arguments(instance);
    } else if (expression instanceof Expression.Dag dag) {
      dag.parts().forEach(part -> value(part.value()));
    } else if (expression instanceof Expression.Bang bang) {
      bang(bang);
    } else if (expression instanceof Expression.ListOf list) {
      list.elements().forEach(this::value);
      type(list.elementType());
    } else if (expression instanceof Expression.BitSequence sequence) {
      sequence.parts().forEach(this::value);
    } else if (expression instanceof Expression.BitSlice slice) {
      value(slice.base());
      ranges(slice.ranges());
    } else if (expression instanceof Expression.Subscript subscript) {
      value(subscript.base());
      ranges(subscript.ranges());
    } else if (expression instanceof Expression.Member member) {
      value(member.base());
    } else if (expression instanceof Expression.Paste paste) {
      // Whether a word on the right is a name or text depends on the type of the left.
      value(paste.left());
    }
  }

  private void arguments(Expression.Instance instance) {
    instance.arguments().forEach(argument -> value(argument.value()));
  }

  private void ranges(List<Expression.Range> ranges) {
    for (Expression.Range range : ranges) {
      value(range.first());
      value(range.last());
    }
  }

  private void type(@Nullable TypeName type) {
    if (type instanceof TypeName.ListType list) {
      type(list.element());
    } else if (type instanceof TypeName.Named named && !index.isResolved(named.at())) {
      observer.type(named.name(), named.at());
    }
  }

  private void bang(Expression.Bang bang) {
    type(bang.type());
    List<Expression> operands = bang.operands();
    if (bang.type() instanceof TypeName.Named
        && (bang.operator() == Operator.CAST || bang.operator() == Operator.EXISTS)
        && operands.size() == 1
        && operands.get(0) instanceof Expression.Text text
        && text.isPlain()) {
      observer.lookup(bang, StringTerm.of(text.bytes()));
    }
    List<Integer> bound = variablesOf(bang.operator());
    if (bound.isEmpty()) {
      operands.forEach(this::value);
    } else if (operands.size() == bang.operator().fewestOperands) {
      Scope outer = context.scope;
      Scope inner = Scope.block(outer);
      boolean wasEntered = index.isResolved(operands.get(bound.get(0)).at());
      for (int i = 0; i < operands.size() - 1; i++) {
        if (!bound.contains(i)) {
          value(operands.get(i));
        } else if (!wasEntered && operands.get(i) instanceof Expression.Name variable) {
          observer.operatorVariable(inner, variable, Type.UNSET);
        }
      }
      // If the body was entered, its variables are out of scope now, so it is not visited again.
      if (!wasEntered) {
        context.scope = inner;
        value(operands.get(operands.size() - 1));
        context.scope = outer;
      }
    }
  }

  /** The operands that declare variables for the last one. */
  private static List<Integer> variablesOf(Operator operator) {
    return switch (operator) {
      case FOREACH, FILTER, SORT -> List.of(0);
      case FOLDL -> List.of(2, 3);
      default -> List.of();
    };
  }
}
