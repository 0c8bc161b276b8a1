package dev.jtblgen.emit.internal.template;

import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.diagnostic.DiagnosticException;
import dev.jtblgen.lang.internal.base.Suggestions;
import freemarker.core.InvalidReferenceException;
import freemarker.core.ParseException;
import freemarker.template.TemplateException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Words FreeMarker's exceptions as diagnostics. */
record Failures(Library library, Wrapper wrapper) {
  private static final String TAG = "template";

  Diagnostic of(ParseException failure) {
    return Diagnostic.error(
        TAG,
        library.span(
            failure.getTemplateName(),
            failure.getLineNumber(),
            failure.getColumnNumber(),
            failure.getEndLineNumber(),
            failure.getEndColumnNumber()),
        tidy(failure.getEditorMessage()));
  }

  Diagnostic of(TemplateException failure) {
    String message = failure instanceof InvalidReferenceException ? missing(failure) : null;
    for (Throwable cause = failure.getCause(); cause != null; cause = cause.getCause()) {
      if (cause instanceof ParseException syntax
          && syntax.getTemplateName() != null
          && failure.getBlamedExpressionString() == null) {
        return of(syntax);
      } else if (cause instanceof DiagnosticException located) {
        return located.diagnostic();
      } else if (cause instanceof Helper.Mistake || cause instanceof ArithmeticException) {
        message = tidy(String.valueOf(cause.getMessage()));
      }
    }
    return Diagnostic.error(
        TAG,
        library.span(
            failure.getTemplateSourceName(),
            orZero(failure.getLineNumber()),
            orZero(failure.getColumnNumber()),
            orZero(failure.getEndLineNumber()),
            orZero(failure.getEndColumnNumber())),
        message == null ? tidy(failure.getMessageWithoutStackTop()) : message);
  }

  private static int orZero(@Nullable Integer number) {
    return number == null ? 0 : number;
  }

  private @Nullable String missing(TemplateException failure) {
    String expression = failure.getBlamedExpressionString();
    if (expression == null) {
      return null;
    }
    return wrapper
        .lastMiss()
        .filter(
            miss -> expression.endsWith(miss.name()) || expression.endsWith(miss.name() + "\"]"))
        .map(miss -> explain(miss.owner(), miss.name(), expression))
        .orElse(unset(expression));
  }

  private static String explain(Item owner, String name, String expression) {
    if (expression.equals("target")) {
      return "the description has no Target";
    } else if (owner.names().contains(name)) {
      return unset(expression);
    }
    boolean isField = owner.get("fields") instanceof Item fields && fields.names().contains(name);
    return owner.kind()
        + " has no '"
        + name
        + "'"
        + (isField
            ? "; did you mean 'fields." + name + "'?"
            : Suggestions.didYouMean(name, owner.names()));
  }

  private static String unset(String expression) {
    return "'" + expression + "' has no value; test it with ?? or give a default with !";
  }

  /** One line, without FreeMarker's tips, places and class names. */
  static String tidy(String message) {
    String text =
        message
            .split("\\R+(----|The blamed expression|The failing instruction)", 2)[0]
            .replaceAll("\\s*\\[in template .*?\\]", "")
            .replaceAll(" \\(([\\w.$]+ wrapped into |wrapper: )[\\w.$]+\\)", "")
            .replaceAll("\\s*(==>)?\\s+", " ")
            .strip()
            .replaceAll("[.:]$", "");
    return text.isEmpty()
        ? "the template failed"
        : text.substring(0, 1).toLowerCase(Locale.ROOT) + text.substring(1);
  }
}
