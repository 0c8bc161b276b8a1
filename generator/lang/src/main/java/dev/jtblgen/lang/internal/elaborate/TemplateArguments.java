package dev.jtblgen.lang.internal.elaborate;

import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.internal.base.Symbol;
import dev.jtblgen.lang.internal.eval.Abort;
import dev.jtblgen.lang.internal.eval.Bindings;
import dev.jtblgen.lang.internal.eval.Wording;
import dev.jtblgen.lang.internal.eval.World;
import dev.jtblgen.lang.internal.syntax.Expression;
import dev.jtblgen.lang.internal.syntax.Statement;
import dev.jtblgen.lang.internal.term.Conversions;
import dev.jtblgen.lang.internal.term.StringTerm;
import dev.jtblgen.lang.internal.term.Template;
import dev.jtblgen.lang.internal.term.Term;
import dev.jtblgen.lang.internal.term.Terms;
import dev.jtblgen.lang.internal.term.Type;
import dev.jtblgen.lang.internal.term.UnsetTerm;
import dev.jtblgen.lang.internal.term.Variable;
import dev.jtblgen.lang.internal.text.ByteStrings;
import java.util.Arrays;
import java.util.List;

/** Declares template parameters, and matches the arguments of a class or multiclass to them. */
final class TemplateArguments {
  /** Arguments in the form of {@link ClassCall}. One with an error is poison. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Checked(int[] positions, Term[] values) {
    Bindings bind(Template template, Term recordName) {
      return Bindings.of(template, positions, values, recordName);
    }
  }

  private final Context context;
  private final Values values;

  TemplateArguments(Context context, Values values) {
    this.context = context;
    this.values = values;
  }

  /**
   * The variable for a parameter; its printed name is {@code Class:name} or {@code
   * Multiclass::name}.
   */
  static Variable variable(World world, String qualifier, String name, Type type) {
    return new Variable(world.symbols.intern(qualifier + name), type, Term.ARGUMENT);
  }

  void declare(
      Template template, String qualifier, List<Statement.ParameterDeclaration> declarations) {
    for (Statement.ParameterDeclaration declaration : declarations) {
      Symbol name = declaration.name();
      if (name.text.equals("NAME") || template.indexOf(name) >= 0) {
        String problem =
            name.text.equals("NAME") ? "is reserved" : "is already a template argument";
        context.reporter.add(
            Diagnostic.error(
                "duplicate-name",
                context.reporter.span(declaration.at()),
                "'" + name + "' " + problem));
        template.isDamaged = true;
      } else {
        template.add(declare(qualifier, declaration));
      }
    }
  }

  private Template.Parameter declare(String qualifier, Statement.ParameterDeclaration declaration) {
    Symbol name = declaration.name();
    Type type;
    try {
      type = context.resolve(declaration.type());
    } catch (Abort reported) {
      Template.Parameter untyped =
          new Template.Parameter(
              name, (Variable) context.world.poison(Type.UNSET), declaration.at());
      untyped.isRequired = false;
      untyped.isUsed = true;
      return untyped;
    }
    Template.Parameter parameter =
        new Template.Parameter(
            name, variable(context.world, qualifier, name.text, type), declaration.at());
    Expression fallback = declaration.fallback();
    if (fallback != null) {
      try {
        Term value = values.of(fallback, type);
        Term stored = Conversions.store(value, type, fallback.at());
        if (stored == null) {
          throw context.mismatch(
              fallback.at(), "the template argument '" + name + "' is " + Wording.a(type), value);
        }
        parameter.fallback = stored;
      } catch (Abort reported) {
        parameter.fallback = context.world.poison(type);
      }
    }
    parameter.isRequired = Conversions.isIncomplete(parameter.fallback);
    return parameter;
  }

  /**
   * Reads the arguments. It reports what is wrong, but always returns some for each parameter.
   *
   * @param converts false for a parent multiclass, whose arguments llvm-tblgen passes as they are
   */
  Checked check(Template template, Expression.Instance instance, boolean converts) {
    int count = template.parameters.size();
    int[] positions = new int[count];
    Term[] terms = new Term[count];
    boolean[] isGiven = new boolean[count];
    int given = 0;
    boolean failed = false;
    boolean sawName = false;
    for (int i = 0; i < instance.arguments().size(); i++) {
      Expression.Argument argument = instance.arguments().get(i);
      try {
        int index = indexFor(template, instance, i, sawName);
        sawName |= argument.name() != null;
        Template.Parameter parameter = template.parameters.get(index);
        if (isGiven[index]) {
          throw context.reporter.error(
              "template-arguments",
              argument.value().at(),
              "the template argument '" + parameter.name + "' is given twice");
        }
        isGiven[index] = true;
        positions[given] = argument.name() == null ? index : ~index;
        terms[given++] = value(template, parameter, argument, converts);
      } catch (Abort reported) {
        failed = true;
      }
    }
    for (int i = 0; i < count; i++) {
      Template.Parameter parameter = template.parameters.get(i);
      if (!isGiven[i] && (parameter.isRequired || failed)) {
        if (!failed && !template.isDamaged) {
          reportMissing(template, parameter, instance);
        }
        failed = true;
        positions[given] = i;
        terms[given++] = context.world.poison(parameter.variable.type());
      }
    }
    return given == count
        ? new Checked(positions, terms)
        : new Checked(Arrays.copyOf(positions, given), Terms.copyOf(terms, given));
  }

  private void reportMissing(
      Template template, Template.Parameter parameter, Expression.Instance instance) {
    context.reporter.add(
        Diagnostic.error(
                "template-arguments",
                context.reporter.span(instance.at()),
                "'"
                    + template.name
                    + "' needs a value for its template argument '"
                    + parameter.name
                    + "'")
            .withNote(
                context.reporter.span(parameter.at),
                "declared here, with no default that is free of '?'"));
  }

  private int indexFor(
      Template template, Expression.Instance instance, int position, boolean sawName) {
    Expression.Argument argument = instance.arguments().get(position);
    int count = template.parameters.size();
    if (template.isDamaged) {
      throw new Abort();
    } else if (position >= count) {
      throw context.reporter.error(
          "template-arguments",
          instance.arguments().get(count).value().at(),
          "'"
              + template.name
              + "' takes "
              + Wording.count(count, "template argument")
              + ", but got "
              + instance.arguments().size());
    } else if (argument.name() == null) {
      if (sawName) {
        throw context.reporter.error(
            "template-arguments",
            argument.value().at(),
            "an argument without a name cannot follow one with a name");
      }
      return position;
    }
    Expression written = argument.name();
    Term name =
        written instanceof Expression.Name word
            ? StringTerm.of(word.symbol().text)
            : values.asName(written);
    if (!(name instanceof StringTerm text)) {
      throw context.reporter.error(
          "template-arguments",
          written.at(),
          "expected the name of a template argument before '='");
    }
    int index = template.indexOf(context.world.symbols.intern(text.bytes));
    if (index < 0) {
      throw context.reporter.error(
          Diagnostic.error(
                  "template-arguments",
                  context.reporter.span(written.at()),
                  "'"
                      + template.name
                      + "' has no template argument '"
                      + ByteStrings.decode(text.bytes)
                      + "'")
              .suggesting(text.bytes, context.world.candidates(template.names())));
    }
    context.observer.namedArgument(written, template.parameters.get(index));
    return index;
  }

  private Term value(
      Template template,
      Template.Parameter parameter,
      Expression.Argument argument,
      boolean converts) {
    Type type = parameter.variable.type();
    long at = argument.value().at();
    if (type.kind == Type.Kind.UNSET) {
      return parameter.variable;
    }
    try {
      Term value = values.of(argument.value(), type);
      if (value instanceof UnsetTerm && argument.name() != null) {
        throw context.reporter.error(
            "template-arguments", at, "an argument that is given by name cannot be '?'");
      }
      Term converted = converts ? Conversions.coerce(value, type, at) : value;
      if (converted == null) {
        throw context.mismatch(
            at,
            "the template argument '"
                + parameter.name
                + "' of '"
                + template.name
                + "' is "
                + Wording.a(type),
            value);
      }
      return converted;
    } catch (Abort reported) {
      return context.world.poison(type);
    }
  }
}
