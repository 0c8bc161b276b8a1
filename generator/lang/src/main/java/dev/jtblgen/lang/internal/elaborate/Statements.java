package dev.jtblgen.lang.internal.elaborate;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.internal.base.Operator;
import dev.jtblgen.lang.internal.base.Symbol;
import dev.jtblgen.lang.internal.eval.Abort;
import dev.jtblgen.lang.internal.eval.DefFinalizer;
import dev.jtblgen.lang.internal.eval.Expander;
import dev.jtblgen.lang.internal.eval.Pending;
import dev.jtblgen.lang.internal.eval.Wording;
import dev.jtblgen.lang.internal.eval.World;
import dev.jtblgen.lang.internal.syntax.Expression;
import dev.jtblgen.lang.internal.syntax.Statement;
import dev.jtblgen.lang.internal.term.BitTerm;
import dev.jtblgen.lang.internal.term.Check;
import dev.jtblgen.lang.internal.term.DefTerm;
import dev.jtblgen.lang.internal.term.Entity;
import dev.jtblgen.lang.internal.term.IntTerm;
import dev.jtblgen.lang.internal.term.ListTerm;
import dev.jtblgen.lang.internal.term.Term;
import dev.jtblgen.lang.internal.term.Type;
import dev.jtblgen.lang.internal.term.Variable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Carries out statements in source order.
 *
 * <p>The body of a loop, {@code if} or multiclass is read once, with its variables unknown, and the
 * resulting prototypes are then expanded. A class instance that does not depend on those variables
 * is therefore made, and numbered, when the body is read.
 */
final class Statements implements Records.Surroundings {
  private static final Term ONCE = new ListTerm(Type.listOf(Type.BIT), new Term[] {BitTerm.ONE});
  private static final Term NEVER = new ListTerm(ONCE.type(), new Term[0]);

  private final Context context;
  private final World world;
  private final Values values;
  private final Lints lints;
  private final Fields fields;
  private final Expander expander;
  private final Records records;
  private final List<Fields.Binding> lets = new ArrayList<>();

  /** The body of the innermost loop or {@code if} being read. */
  private @Nullable List<Pending> loopBody;

  Statements(Context context) {
    this.world = context.world;
    this.context = context;
    this.values = new Values(context);
    this.lints = new Lints(context);
    this.fields = new Fields(context, values, lints);
    this.expander = new Expander(world);
    this.records = new Records(context, values, fields, lints, expander, this);
  }

  void finish() {
    context.noteLateDefinitions();
    lints.finish();
  }

  @Override
  public List<Fields.Binding> lets() {
    return lets;
  }

  @Override
  public boolean isDeferred() {
    return loopBody != null || context.multiclass != null;
  }

  @Override
  public void add(Pending item) {
    if (loopBody != null) {
      loopBody.add(item);
    } else if (context.multiclass == null) {
      expander.run(item);
    } else if (item instanceof Pending.Loop loop) {
      expander.unroll(loop, context.multiclass.content());
    } else {
      context.multiclass.content().add(item);
    }
  }

  @Override
  public void run(Statement statement) {
    Scope scope = context.scope;
    Entity record = context.record;
    Context.Multiclass multiclass = context.multiclass;
    long outerAt = world.statementAt;
    world.statementAt = statement.at();
    context.observer.starting(statement);
    try {
      dispatch(statement);
    } catch (Abort reported) {
      // The next statement may have an error of its own.
    }
    context.observer.finished(statement);
    context.scope = scope;
    context.record = record;
    context.multiclass = multiclass;
    world.statementAt = outerAt;
  }

  private void dispatch(Statement statement) {
    Entity record = context.record;
    if (statement instanceof Statement.Let let) {
      lints.innerLet(lets, fields.set(requireNonNull(record), let));
    } else if (statement instanceof Statement.FieldDeclaration declaration) {
      fields.declare(requireNonNull(record), declaration);
    } else if (statement instanceof Statement.Def def) {
      records.define(def);
    } else if (statement instanceof Statement.Defm defm) {
      records.instantiate(defm);
    } else if (statement instanceof Statement.LetIn letIn) {
      letIn(letIn);
    } else if (statement instanceof Statement.Defvar defvar) {
      defvar(defvar);
    } else if (statement instanceof Statement.Foreach foreach) {
      foreach(foreach);
    } else if (statement instanceof Statement.If conditional) {
      conditional(conditional);
    } else if (statement instanceof Statement.Assert assertion) {
      Term[] operands = values.all(List.of(assertion.condition(), assertion.message()), null);
      check(new Check(assertion.at(), operands[0], operands[1]));
    } else if (statement instanceof Statement.Dump dump) {
      Term message = values.of(dump.message());
      check(
          new Check(
              dump.at(),
              null,
              message instanceof DefTerm
                  ? context.apply(Operator.REPR, Type.STRING, dump.at(), message)
                  : message));
    } else if (statement instanceof Statement.Problem problem) {
      problem(problem);
    } else {
      declaration(statement);
    }
  }

  /** The statements that cannot wait for an expansion. */
  private void declaration(Statement statement) {
    if (statement instanceof Statement.ClassDefinition definition) {
      refuseIf(isDeferred(), "a class", definition.name(), statement);
      records.defineClass(definition);
    } else if (statement instanceof Statement.MulticlassDefinition definition) {
      refuseIf(isDeferred(), "a multiclass", definition.name(), statement);
      records.defineMulticlass(definition);
    } else if (statement instanceof Statement.Defset defset) {
      refuseIf(context.multiclass != null, "a defset", defset.name(), statement);
      defset(defset);
    } else if (statement instanceof Statement.Deftype deftype) {
      refuseIf(context.scope.template != null, "a deftype", deftype.name(), statement);
      deftype(deftype);
    }
  }

  private void refuseIf(boolean isMisplaced, String what, Symbol name, Statement statement) {
    if (isMisplaced) {
      world.lostNames.add(name.text);
      throw context.reporter.error(
          "misplaced-statement",
          statement.at(),
          what
              + " cannot be defined inside "
              + (context.multiclass != null ? "a multiclass" : "a 'foreach' or 'if'"));
    }
  }

  private void problem(Statement.Problem problem) {
    Diagnostic diagnostic = problem.diagnostic();
    if (diagnostic != null) {
      context.reporter.add(diagnostic);
    }
    if (diagnostic != null
        && (!diagnostic.isError() || diagnostic.tag().equals("missing-semicolon"))) {
      return;
    }
    if (context.record != null) {
      context.record.isDamaged = true;
    } else if (context.multiclass != null) {
      context.multiclass.template().hasLostDefs = true;
    }
    world.lostNames.addAll(problem.lostNames());
  }

  private void check(Check check) {
    if (context.record != null) {
      context.record.addCheck(check);
    } else {
      add(new Pending.PendingCheck(check, null));
    }
  }

  private void runAll(List<Statement> statements) {
    for (Statement statement : statements) {
      run(statement);
    }
  }

  private void letIn(Statement.LetIn letIn) {
    int outerCount = lets.size();
    for (Statement.Let let : letIn.lets()) {
      Fields.Binding binding = fields.read(let);
      lints.innerLet(lets, binding);
      lets.add(binding);
    }
    if (letIn.hasBraces()) {
      context.scope = Scope.block(context.scope);
    }
    runAll(letIn.body());
    lets.subList(outerCount, lets.size()).clear();
  }

  private void defvar(Statement.Defvar defvar) {
    Symbol name = defvar.name();
    boolean isGlobal = context.scope.outer == null;
    if (isGlobal) {
      requireNewGlobal(name, defvar.at());
    } else if (context.scope.defines(name)
        || (context.record != null && context.record.layout.indexOf(name) >= 0)) {
      throw context.reporter.error(
          "duplicate-name",
          defvar.at(),
          "'"
              + name
              + "' is already a "
              + (context.scope.defines(name) ? "variable" : "field")
              + " here");
    }
    Term read = values.attempt(defvar.value(), null);
    Term value = read == null ? world.poison(Type.UNSET) : read;
    if (isGlobal) {
      world.globals.put(name.text, value);
    } else {
      context.scope.define(name, value);
    }
  }

  private void requireNewGlobal(Symbol name, long at) {
    if (world.defs.containsKey(name.text) || world.globals.containsKey(name.text)) {
      throw context.reporter.error(
          "duplicate-name",
          at,
          "'"
              + name
              + "' is already a "
              + (world.defs.containsKey(name.text) ? "def" : "global variable"));
    }
  }

  private void defset(Statement.Defset defset) {
    Type type;
    try {
      type = context.resolve(defset.type());
      if (!type.isList()) {
        throw context.reporter.error(
            "type-mismatch",
            defset.type().at(),
            "a defset's type must be a list, but this is " + Wording.a(type));
      }
      requireNewGlobal(defset.name(), defset.at());
    } catch (Abort reported) {
      world.lostNames.add(defset.name().text);
      runAll(defset.body());
      return;
    }
    DefFinalizer.Collector collector =
        new DefFinalizer.Collector(type.element(), defset.at(), new ArrayList<>());
    List<DefFinalizer.Collector> open = world.finisher.collectors;
    open.add(collector);
    runAll(defset.body());
    open.remove(open.size() - 1);
    world.globals.putIfAbsent(
        defset.name().text, new ListTerm(type, collector.members().toArray(new Term[0])));
  }

  private void deftype(Statement.Deftype deftype) {
    String name = deftype.name().text;
    if (context.typeAliases.containsKey(name) || world.classes.containsKey(name)) {
      throw context.reporter.error(
          "duplicate-name", deftype.at(), "'" + name + "' is already the name of a type");
    }
    Type type;
    try {
      type = context.resolve(deftype.type());
    } catch (Abort reported) {
      world.lostNames.add(name);
      throw reported;
    }
    context.typeAliases.put(name, type);
    if (type.isRecord()) {
      throw context.reporter.error(
          "type-mismatch", deftype.type().at(), "a deftype cannot stand for a class");
    }
  }

  private void foreach(Statement.Foreach foreach) {
    Term list;
    try {
      list = loopValues(foreach);
    } catch (Abort reported) {
      list = world.poison(Type.UNSET);
    }
    Symbol name = foreach.variable().symbol();
    Variable variable =
        list.type().isList()
            ? new Variable(name, list.type().element(), Term.ITERATOR)
            : new Variable(name, Type.UNSET, Term.POISONED);
    Scope scope = Scope.loop(context.scope, variable);
    context.observer.loopVariable(scope, foreach, variable.type());
    loop(foreach.at(), name, list, scope, foreach.body());
  }

  private Term loopValues(Statement.Foreach foreach) {
    List<Long> numbers = new ArrayList<>();
    for (Expression.Range range : foreach.ranges()) {
      Term first = values.of(range.first());
      if (!foreach.hasBraces() && range.last() == null && first.type().kind != Type.Kind.INT) {
        if (!first.type().isList()) {
          throw context.mismatch(range.first().at(), "a loop runs over a list or a range", first);
        }
        return first;
      }
      values.slices().addNumbers(range, first, numbers);
    }
    Term[] elements = new Term[numbers.size()];
    for (int i = 0; i < elements.length; i++) {
      elements[i] = IntTerm.of(numbers.get(i));
    }
    return new ListTerm(Type.INT_LIST, elements);
  }

  private void conditional(Statement.If conditional) {
    Term read = values.attempt(conditional.condition(), null);
    Term test = read == null ? world.poison(Type.BIT) : read;
    long at = conditional.at();
    loop(
        at,
        null,
        context.apply(Operator.IF, ONCE.type(), at, test, ONCE, NEVER),
        Scope.block(context.scope),
        conditional.then());
    if (!conditional.otherwise().isEmpty()) {
      loop(
          at,
          null,
          context.apply(Operator.IF, ONCE.type(), at, test, NEVER, ONCE),
          Scope.block(context.scope),
          conditional.otherwise());
    }
  }

  private void loop(
      long at, @Nullable Symbol variable, Term list, Scope scope, List<Statement> statements) {
    List<Pending> outerBody = loopBody;
    Scope outerScope = context.scope;
    List<Pending> body = new ArrayList<>();
    loopBody = body;
    context.scope = scope;
    runAll(statements);
    loopBody = outerBody;
    context.scope = outerScope;
    add(new Pending.Loop(at, variable, list, body));
  }
}
