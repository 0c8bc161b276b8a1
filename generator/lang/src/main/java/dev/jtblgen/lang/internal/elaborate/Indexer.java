package dev.jtblgen.lang.internal.elaborate;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.lang.index.Declaration;
import dev.jtblgen.lang.index.Declaration.Kind;
import dev.jtblgen.lang.index.Index;
import dev.jtblgen.lang.index.Occurrence.Role;
import dev.jtblgen.lang.internal.base.Place;
import dev.jtblgen.lang.internal.base.Symbol;
import dev.jtblgen.lang.internal.eval.World;
import dev.jtblgen.lang.internal.index.Entry;
import dev.jtblgen.lang.internal.index.IndexBuilder;
import dev.jtblgen.lang.internal.syntax.Expression;
import dev.jtblgen.lang.internal.syntax.MacroMention;
import dev.jtblgen.lang.internal.syntax.Statement;
import dev.jtblgen.lang.internal.term.Entity;
import dev.jtblgen.lang.internal.term.Layout;
import dev.jtblgen.lang.internal.term.StringTerm;
import dev.jtblgen.lang.internal.term.Template;
import dev.jtblgen.lang.internal.term.Term;
import dev.jtblgen.lang.internal.term.Type;
import dev.jtblgen.lang.internal.text.ByteStrings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Records what each name declares or refers to. It changes nothing that the load gives. */
final class Indexer extends Observer {
  private final Context context;
  private final World world;
  private final IndexBuilder index;
  private final Lookups lookups;
  private final Map<String, Entry> multiclasses = new HashMap<>();

  /** The classes and deftypes, which share their names. */
  private final Map<String, Entry> types = new HashMap<>();

  /** By the start of their places. */
  private final Map<Integer, Entry> parameters = new HashMap<>();

  private Indexer(Context context) {
    this.context = context;
    this.world = context.world;
    this.index = new IndexBuilder(world.reporter.sources);
    this.lookups = new Lookups(index);
  }

  /** Starts to record what is read in a context. */
  static Indexer observe(Context context) {
    Indexer indexer = new Indexer(context);
    context.observer = indexer;
    context.world.onLookup = indexer.lookups::found;
    return indexer;
  }

  Index finish(List<MacroMention> macros) {
    lookups.finish(world.defs);
    return index.build(world.defs, world.defsInOrder, world.symbols, macros);
  }

  @Override
  void starting(Statement statement) {
    if (statement instanceof Statement.Def def) {
      Entry entry = declareRecord(Kind.DEF, def.name(), def.keywordAt(), def.parents());
      index.records.addStatement(def.at(), entry);
    } else if (statement instanceof Statement.FieldDeclaration declaration) {
      Entry record = owner();
      Entry field = declare(Kind.FIELD, declaration.name(), declaration.at());
      field.typeAt = declaration.type().at();
      field.valueAt = placeOf(declaration.value());
      if (record != null) {
        index.fields.declare(record, declaration.name(), field);
      }
    } else if (statement instanceof Statement.Defm defm) {
      Entry entry = declareRecord(Kind.DEFM, defm.name(), defm.at(), defm.parents());
      entry.holders = new ArrayList<>();
      for (Expression.Instance parent : defm.parents()) {
        index.records.addDefm(parent.at(), entry);
        String name = parent.name().symbol().text;
        Entry source = multiclasses.getOrDefault(name, types.get(name));
        entry.holders.addAll(source == null ? List.of() : source.holders);
      }
    } else if (statement instanceof Statement.ClassDefinition it) {
      describe(classEntry(it), it.at(), it.parameters(), it.parents());
    } else if (statement instanceof Statement.MulticlassDefinition it) {
      Entry entry = declare(Kind.MULTICLASS, it.name(), it.at());
      multiclasses.putIfAbsent(it.name().text, entry);
      describe(entry, it.at(), it.parameters(), it.parents());
    }
  }

  @Override
  void finished(Statement statement) {
    if (world.reporter.errorCount() > 0) {
      new RecoveryIndexer(context, this, index).visit(statement);
    }
    if (statement instanceof Statement.Defvar defvar) {
      Entry entry = declare(Kind.DEFVAR, defvar.name(), defvar.at());
      boolean isGlobal = context.scope.outer == null;
      Term value =
          isGlobal ? world.globals.get(defvar.name().text) : context.scope.variable(defvar.name());
      entry.valueAt = defvar.value().at();
      entry.setType(value == null ? Type.UNSET : value.type());
      if (isGlobal) {
        index.globals.putIfAbsent(defvar.name().text, entry);
      } else {
        context.scope.addEntry(defvar.name(), entry);
      }
    } else if (statement instanceof Statement.Defset defset) {
      Entry entry = declare(Kind.DEFSET, defset.name(), defset.at());
      entry.typeAt = defset.type().at();
      index.globals.putIfAbsent(defset.name().text, entry);
    } else if (statement instanceof Statement.Deftype deftype) {
      Entry entry = declare(Kind.DEFTYPE, deftype.name(), deftype.at());
      entry.typeAt = deftype.type().at();
      types.putIfAbsent(deftype.name().text, entry);
    } else if (statement instanceof Statement.FieldDeclaration field && context.record != null) {
      Layout layout = context.record.layout;
      int slot = layout.indexOf(field.name());
      Entry entry = slot < 0 ? null : index.fields.find(context.record, field.name());
      if (entry != null) {
        entry.setType(layout.slot(slot).type());
      }
    } else if (statement instanceof Statement.ClassDefinition
        || statement instanceof Statement.MulticlassDefinition) {
      finishTemplate();
    }
  }

  private void finishTemplate() {
    Template template = context.scope.template;
    for (int i = 0; template != null && i < template.parameters.size(); i++) {
      Template.Parameter parameter = template.parameters.get(i);
      entryOf(parameter).setType(parameter.variable.type());
    }
    Entry owner = owner();
    if (owner != null && context.record == null && context.multiclass != null) {
      List<Entity> defs = Records.prototypes(context.multiclass.content(), new ArrayList<>());
      Map<Layout, Entity> distinct = new LinkedHashMap<>();
      defs.forEach(def -> distinct.putIfAbsent(def.layout, def));
      owner.holders = List.copyOf(distinct.values());
      lookups.finishMulticlass(owner.at, defs);
    }
  }

  /** A class that was only declared so far keeps its entry, which moves to the definition. */
  private Entry classEntry(Statement.ClassDefinition definition) {
    String name = definition.name().text;
    Entity earlier = world.classes.get(name);
    Entry entry = types.get(name);
    if (entry != null && earlier != null && Records.isOnlyDeclared(earlier)) {
      entry.at = definition.at();
      index.mention(definition.at(), Role.DECLARATION, entry);
      return entry;
    }
    entry = declare(Kind.CLASS, definition.name(), definition.at());
    types.putIfAbsent(name, entry);
    return entry;
  }

  private void describe(
      Entry template,
      long at,
      List<Statement.ParameterDeclaration> declarations,
      List<Expression.Instance> parents) {
    index.records.addStatement(at, template);
    template.parentsAt = placeOf(parents);
    template.parameters = new ArrayList<>(declarations.size());
    for (Statement.ParameterDeclaration it : declarations) {
      Entry parameter = index.declare(Kind.TEMPLATE_ARGUMENT, it.name().text, it.at(), template);
      parameter.typeAt = it.type().at();
      parameter.valueAt = placeOf(it.fallback());
      template.parameters.add(parameter);
      parameters.put(Place.start(it.at()), parameter);
    }
  }

  private Entry declareRecord(
      Kind kind, @Nullable Expression name, long keywordAt, List<Expression.Instance> parents) {
    Entry entry;
    if (name == null) {
      entry = index.declare(kind, "", keywordAt, owner());
    } else if (name instanceof Expression.Name word && !isLocal(word.symbol())) {
      entry = declare(kind, word.symbol(), word.at());
    } else if (name instanceof Expression.Text text && text.isPlain()) {
      entry = index.declare(kind, ByteStrings.decode(text.bytes()), text.contentAt(), owner());
    } else {
      entry = index.declare(kind, null, name.at(), owner());
    }
    entry.parentsAt = placeOf(parents);
    return entry;
  }

  private Entry declare(Kind kind, Symbol name, long at) {
    return index.declare(kind, name.text, at, owner());
  }

  private @Nullable Entry owner() {
    return context.record != null
        ? index.records.statementAt(context.record.at)
        : context.multiclass == null ? null : index.records.statementAt(context.multiclass.at());
  }

  @Override
  void building(Entity record) {
    index.fields.addRecord(record);
    Entry entry = index.records.statementAt(record.at);
    if (entry != null && entry.holders.isEmpty()) {
      entry.holders = List.of(record);
    }
  }

  @Override
  void loopVariable(Scope scope, Statement.Foreach loop, Type type) {
    Entry entry = declare(Kind.LOOP_VARIABLE, loop.variable().symbol(), loop.variable().at());
    Expression.Range last = loop.ranges().get(loop.ranges().size() - 1);
    entry.valueAt =
        Place.of(
            Place.start(loop.ranges().get(0).first().at()),
            Place.end(last.last() == null ? last.first().at() : last.last().at()));
    entry.setType(type);
    scope.addEntry(loop.variable().symbol(), entry);
  }

  @Override
  void operatorVariable(Scope scope, Expression.Name variable, Type type) {
    Entry entry = declare(Kind.OPERATOR_VARIABLE, variable.symbol(), variable.at());
    entry.setType(type);
    scope.addEntry(variable.symbol(), entry);
  }

  @Override
  void value(Expression.Name name, boolean mayBeText) {
    Symbol symbol = name.symbol();
    Declaration target = local(symbol);
    if (target == null && (mayBeText || isLocal(symbol))) {
      index.markResolved(name.at());
    } else if (target != null && target.kind() == Kind.FIELD) {
      index.mention(name.at(), Role.USE, target, owner());
    } else {
      use(name.at(), target != null ? target : global(symbol.text));
    }
  }

  private boolean isLocal(Symbol name) {
    return local(name) != null
        || (name.text.equals("NAME")
            && (context.multiclass != null
                || (context.record != null && context.record.isClass())));
  }

  /** Looks where {@link Scope#find} does, but marks nothing as used. */
  private @Nullable Entry local(Symbol name) {
    for (Scope scope = context.scope; scope != null; scope = scope.outer) {
      Entry variable = scope.entry(name);
      if (variable != null) {
        return variable;
      } else if (scope.record != null && scope.record.layout.indexOf(name) >= 0) {
        return index.fields.find(scope.record, name);
      } else if (scope.template != null && scope.template.indexOf(name) >= 0) {
        return entryOf(scope.template.parameters.get(scope.template.indexOf(name)));
      }
    }
    return null;
  }

  private @Nullable Declaration global(String name) {
    Entity def = world.defs.get(name);
    Entity record = context.record;
    if (def != null) {
      return index.records.of(def);
    }
    boolean isOwnName =
        record != null
            && !record.isClass()
            && record.nameTerm instanceof StringTerm own
            && own.bytes.equals(name);
    return index.globals.containsKey(name) || !isOwnName ? index.globals.get(name) : owner();
  }

  private Entry entryOf(Template.Parameter parameter) {
    return requireNonNull(parameters.get(Place.start(parameter.at)));
  }

  @Override
  void type(Symbol name, long at) {
    use(at, types.get(name.text));
  }

  @Override
  void multiclass(Expression.Name name) {
    use(name.at(), multiclasses.get(name.symbol().text));
  }

  @Override
  void namedArgument(Expression name, Template.Parameter parameter) {
    Entry entry = entryOf(parameter);
    if (name instanceof Expression.Name) {
      index.mention(name.at(), Role.ASSIGNMENT, entry);
    } else if (name instanceof Expression.Text text && text.isPlain()) {
      index.mention(text.contentAt(), Role.ASSIGNMENT, entry);
    }
  }

  @Override
  void fieldRead(Entity record, Expression.Name field) {
    Entry entry = index.fields.find(record, field.symbol());
    if (entry != null) {
      Declaration holder =
          record.isClass() ? index.records.statementAt(record.at) : index.records.of(record);
      index.mention(field.at(), Role.USE, entry, holder);
    }
  }

  @Override
  void fieldSet(Entity record, Statement.Let let) {
    Entry field = index.fields.find(record, let.name());
    if (field != null && index.fields.addLet(let.at(), field)) {
      boolean isInBody = record == context.record && Place.start(let.at()) > Place.start(record.at);
      index.mention(let.at(), Role.ASSIGNMENT, field, isInBody ? owner() : null);
    }
  }

  @Override
  void lookup(Expression.Bang operator, Term operand) {
    lookups.add(operator, operand);
  }

  private void use(long at, @Nullable Declaration target) {
    if (target != null) {
      index.mention(at, Role.USE, target);
    }
  }

  private static long placeOf(@Nullable Expression expression) {
    return expression == null ? Place.NONE : expression.at();
  }

  private static long placeOf(List<Expression.Instance> parents) {
    return parents.isEmpty()
        ? Place.NONE
        : Place.of(
            Place.start(parents.get(0).at()), Place.end(parents.get(parents.size() - 1).at()));
  }
}
