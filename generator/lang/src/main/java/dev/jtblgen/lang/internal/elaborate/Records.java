package dev.jtblgen.lang.internal.elaborate;

import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.internal.base.Operator;
import dev.jtblgen.lang.internal.base.Symbol;
import dev.jtblgen.lang.internal.eval.Abort;
import dev.jtblgen.lang.internal.eval.Bindings;
import dev.jtblgen.lang.internal.eval.Expander;
import dev.jtblgen.lang.internal.eval.Pending;
import dev.jtblgen.lang.internal.eval.World;
import dev.jtblgen.lang.internal.syntax.Expression;
import dev.jtblgen.lang.internal.syntax.Statement;
import dev.jtblgen.lang.internal.term.BitOf;
import dev.jtblgen.lang.internal.term.Compound;
import dev.jtblgen.lang.internal.term.Entity;
import dev.jtblgen.lang.internal.term.Expansion;
import dev.jtblgen.lang.internal.term.Operation;
import dev.jtblgen.lang.internal.term.StringTerm;
import dev.jtblgen.lang.internal.term.Template;
import dev.jtblgen.lang.internal.term.Term;
import dev.jtblgen.lang.internal.term.Type;
import dev.jtblgen.lang.internal.term.UnsetTerm;
import dev.jtblgen.lang.internal.term.Variable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads classes, defs, multiclasses and defms. */
final class Records {
  /** What the statements around and inside a record provide. */
  interface Surroundings {
    /** The bindings of the enclosing {@code let} statements, the outermost first. */
    List<Fields.Binding> lets();

    /** Whether a loop or multiclass will expand what is added. */
    boolean isDeferred();

    void add(Pending item);

    /** Runs a statement, and recovers from an error in it. */
    void run(Statement statement);
  }

  private final Context context;
  private final World world;
  private final Values values;
  private final Fields fields;
  private final Lints lints;
  private final Expander expander;
  private final Surroundings surroundings;

  /** The classes that were used as parents while they were only declared. */
  private final Set<Entity> usedEarly = new HashSet<>();

  Records(
      Context context,
      Values values,
      Fields fields,
      Lints lints,
      Expander expander,
      Surroundings surroundings) {
    this.context = context;
    this.world = context.world;
    this.values = values;
    this.fields = fields;
    this.lints = lints;
    this.expander = expander;
    this.surroundings = surroundings;
  }

  void defineClass(Statement.ClassDefinition definition) {
    String name = definition.name().text;
    Entity record = world.classes.get(name);
    if (context.typeAliases.containsKey(name)) {
      throw context.reporter.error(
          "duplicate-name", definition.at(), "'" + name + "' is already the name of a type");
    } else if (record == null) {
      record = world.newRecord(StringTerm.of(name), false, definition.at());
      record.makeClass(name, TemplateArguments.variable(world, name + ":", "NAME", Type.STRING));
      record.ordinal = world.classes.size();
      world.classes.put(name, record);
    } else if (!isOnlyDeclared(record)) {
      throw duplicate("class", name, definition.at(), record.at);
    }
    record.at = definition.at();
    int errorsBefore = context.reporter.errorCount();
    Template template = record.template();
    template.isComplete = false;
    enter(record, template);
    values.arguments().declare(template, name + ":", definition.parameters());
    inheritAll(record, definition.parents(), template.recordName);
    if (usedEarly.remove(record) && !record.ancestry.isEmpty()) {
      world.noParents.refresh(record);
    }
    readBody(record, definition.body());
    template.isComplete = !isOnlyDeclared(record);
    lints.unusedArguments(template, errorsBefore);
  }

  static boolean isOnlyDeclared(Entity record) {
    return record.layout.size() == 0
        && record.ancestry.isEmpty()
        && record.template().parameters.isEmpty();
  }

  private Abort duplicate(String kind, String name, long at, long earlierAt) {
    return context.reporter.error(
        Diagnostic.error(
                "duplicate-name",
                context.reporter.span(at),
                "the " + kind + " '" + name + "' is already defined")
            .withNote(context.reporter.span(earlierAt), "the earlier one is here"));
  }

  void define(Statement.Def def) {
    Term name = def.name() == null ? UnsetTerm.INSTANCE : name(def.name(), def.keywordAt());
    boolean isAnonymous = name instanceof UnsetTerm;
    Entity record = world.newRecord(isAnonymous ? generatedName() : name, isAnonymous, def.at());
    enter(record, null);
    inheritAll(record, def.parents(), record.nameTerm);
    readBody(record, def.body());
    context.record = null;
    surroundings.add(new Pending.Prototype(record));
  }

  private Term generatedName() {
    return Variable.generatedName(world.symbols.intern(world.nextGeneratedName()));
  }

  /** In a multiclass, a name that does not mention NAME gets it in front. */
  private Term name(Expression written, long keywordAt) {
    Term name;
    try {
      name = values.asName(written);
      if (!(name instanceof UnsetTerm)
          && name.type().kind != Type.Kind.STRING
          && context.multiclass == null) {
        throw context.mismatch(keywordAt, "a record's name must be a string", name);
      }
    } catch (Abort reported) {
      loseDefs(UnsetTerm.INSTANCE);
      throw reported;
    }
    return name instanceof UnsetTerm ? name : qualify(name, written.at());
  }

  private Term qualify(Term name, long at) {
    Variable prefix = context.multiclass == null ? null : context.multiclass.template().recordName;
    return prefix == null || mentions(name, prefix)
        ? name
        : context.apply(Operator.STRCONCAT, Type.STRING, at, prefix, name);
  }

  private static boolean mentions(Term term, Variable variable) {
    if (term.has(Term.ARGUMENT) && term instanceof Compound compound) {
      for (Term part : compound.parts) {
        if (mentions(part, variable)) {
          return true;
        }
      }
    }
    return term instanceof BitOf bit ? mentions(bit.source, variable) : term == variable;
  }

  private void enter(Entity record, @Nullable Template template) {
    context.observer.building(record);
    context.record = record;
    context.scope = new Scope(context.scope, record, template);
  }

  private void inheritAll(Entity record, List<Expression.Instance> parents, Term recordName) {
    for (Expression.Instance reference : parents) {
      try {
        Entity parent = findParent(reference);
        Bindings arguments =
            values
                .arguments()
                .check(parent.template(), reference, true)
                .bind(parent.template(), recordName);
        world.inheritance.inherit(record, parent, arguments, reference.at());
      } catch (Abort reported) {
        record.isDamaged = true;
      }
    }
  }

  private Entity findParent(Expression.Instance reference) {
    Entity parent = context.findClass(reference.name().symbol(), reference.name().at());
    if (!parent.template().isComplete) {
      usedEarly.add(parent);
    }
    return parent;
  }

  private void readBody(Entity record, List<Statement> body) {
    applyLets(record);
    for (Statement item : body) {
      surroundings.run(item);
    }
  }

  private void applyLets(Entity record) {
    for (Fields.Binding let : surroundings.lets()) {
      try {
        fields.apply(record, let);
      } catch (Abort reported) {
        // The other bindings still apply.
      }
    }
  }

  void defineMulticlass(Statement.MulticlassDefinition definition) {
    String name = definition.name().text;
    Context.Multiclass earlier = context.multiclasses.get(name);
    if (earlier != null) {
      throw duplicate("multiclass", name, definition.at(), earlier.at());
    }
    Template template =
        new Template(
            name,
            TemplateArguments.variable(world, name + "::", "NAME", Type.STRING),
            Type.ANY_RECORD);
    Context.Multiclass multiclass =
        new Context.Multiclass(template, definition.at(), new ArrayList<>());
    context.multiclasses.put(name, multiclass);
    context.multiclass = multiclass;
    context.scope = new Scope(context.scope, null, template);
    int errorsBefore = context.reporter.errorCount();
    values.arguments().declare(template, name + "::", definition.parameters());
    for (Expression.Instance parent : definition.parents()) {
      try {
        multiclass.content().addAll(expand(parent, template.recordName, false));
      } catch (Abort reported) {
        template.hasLostDefs = true;
      }
    }
    for (Statement statement : definition.body()) {
      surroundings.run(statement);
    }
    template.isComplete = true;
    lints.unusedArguments(template, errorsBefore);
  }

  private List<Pending> expand(Expression.Instance reference, Term recordName, boolean isDefm) {
    Symbol name = reference.name().symbol();
    context.observer.multiclass(reference.name());
    Context.Multiclass multiclass = context.multiclasses.get(name.text);
    if (multiclass == null) {
      throw context.unknown(
          "multiclass", name, reference.name().at(), context.multiclasses.keySet());
    } else if (!multiclass.template().isComplete) {
      lints.selfInstantiation(multiclass.template(), reference.at());
    }
    if (multiclass.template().hasLostDefs) {
      loseDefs(recordName);
    }
    Bindings arguments =
        values
            .arguments()
            .check(multiclass.template(), reference, isDefm)
            .bind(multiclass.template(), recordName);
    return expander.expandMulticlass(
        multiclass.content(),
        arguments,
        new Expansion(
            null, name.text, reference.at(), isDefm ? Expansion.Kind.DEFM : Expansion.Kind.PARENT),
        !surroundings.isDeferred());
  }

  /** Notes that defs whose names start like this one are missing because of an error. */
  private void loseDefs(Term name) {
    if (context.multiclass != null) {
      context.multiclass.template().hasLostDefs = true;
      return;
    }
    Term start =
        name instanceof Operation paste && paste.operator() == Operator.STRCONCAT
            ? paste.parts[0]
            : name;
    world.lostNames.addDefsStartingWith(start instanceof StringTerm prefix ? prefix.bytes : "");
  }

  void instantiate(Statement.Defm defm) {
    Term written = defm.name() == null ? UnsetTerm.INSTANCE : name(defm.name(), defm.at());
    Term name = written instanceof UnsetTerm ? qualify(generatedName(), defm.at()) : written;
    List<Pending> items = new ArrayList<>();
    boolean takesClasses = false;
    for (int i = 0; i < defm.parents().size(); i++) {
      Expression.Instance parent = defm.parents().get(i);
      takesClasses |= i > 0 && world.classes.containsKey(parent.name().symbol().text);
      try {
        if (takesClasses) {
          addParent(items, parent);
        } else {
          items.addAll(expand(parent, name, true));
        }
      } catch (Abort reported) {
        loseDefs(name);
        prototypes(items, new ArrayList<>()).forEach(def -> def.isDamaged = true);
      }
    }
    for (Pending item : items) {
      for (Entity def : prototypes(List.of(item), new ArrayList<>(1))) {
        applyLets(def);
      }
      surroundings.add(item);
    }
  }

  private void addParent(List<Pending> items, Expression.Instance reference) {
    Entity parent = findParent(reference);
    TemplateArguments.Checked arguments =
        values.arguments().check(parent.template(), reference, true);
    for (Entity def : prototypes(items, new ArrayList<>())) {
      context.observer.building(def);
      world.inheritance.inherit(
          def, parent, arguments.bind(parent.template(), def.nameTerm), reference.at());
    }
  }

  static List<Entity> prototypes(List<Pending> items, List<Entity> into) {
    for (Pending item : items) {
      if (item instanceof Pending.Prototype prototype) {
        into.add(prototype.def());
      } else if (item instanceof Pending.Loop loop) {
        prototypes(loop.body(), into);
      }
    }
    return into;
  }
}
