package dev.jtblgen.lsp.internal.assist;

import dev.jtblgen.lsp.internal.assist.names.Names;
import dev.jtblgen.lsp.internal.assist.names.Symbol;
import dev.jtblgen.lsp.internal.assist.sketch.Brackets;
import dev.jtblgen.lsp.internal.assist.sketch.Caret;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.lsp4j.ParameterInformation;
import org.eclipse.lsp4j.SignatureHelp;
import org.eclipse.lsp4j.SignatureInformation;
import org.eclipse.lsp4j.jsonrpc.messages.Tuple;
import org.jspecify.annotations.Nullable;

/** Signature help: the innermost class, multiclass or operator whose brackets hold the caret. */
record Signatures(Names names, ClientSupport client) {
  @Nullable SignatureHelp at(Caret caret) {
    for (Brackets open = caret.sketch().brackets(caret.token());
        open != null;
        open = open.outer()) {
      int part = open.partOf(caret.token());
      SignatureHelp help =
          switch (open.kind()) {
            case ARGUMENTS -> ofTemplate(open, part);
            case OPERANDS -> ofOperator(caret.tokens().text(open.head()), open.size(), part);
            default -> null;
          };
      if (help != null) {
        return help;
      }
    }
    return null;
  }

  private @Nullable SignatureHelp ofTemplate(Brackets arguments, int part) {
    Symbol template = names.template(arguments.head());
    if (template == null) {
      return null;
    }
    List<Symbol> parameters = template.parameters();
    int active = Names.parameterOf(arguments, part, parameters);
    Signature signature = Signature.of(template);
    SignatureInformation shown = describe(signature);
    for (int i = 0; i < parameters.size(); i++) {
      String comment = parameters.get(i).comment();
      // A parameter on the first line of its class would otherwise repeat the class's comment.
      if (!comment.equals(signature.comment())) {
        shown
            .getParameters()
            .get(i)
            .setDocumentation(Documentation.of(comment, client.markdownInSignatures()));
      }
    }
    // The protocol cannot say "none", but editors mark nothing for an index past the end.
    return new SignatureHelp(List.of(shown), 0, active < 0 ? parameters.size() : active);
  }

  private @Nullable SignatureHelp ofOperator(String name, int operandCount, int part) {
    List<Signature> forms = OperatorSignatures.BY_NAME.get(name);
    if (forms == null) {
      return null;
    }
    int form = 0;
    while (form + 1 < forms.size() && forms.get(form).parameters().size() < operandCount) {
      form++;
    }
    List<Signature.Parameter> operands = forms.get(form).parameters();
    int last = operands.size() - 1;
    boolean repeats = operands.get(last).name().equals(OperatorSignatures.MORE);
    return new SignatureHelp(
        forms.stream().map(this::describe).toList(),
        form,
        Math.min(part, repeats ? last : last + 1));
  }

  private SignatureInformation describe(Signature signature) {
    List<ParameterInformation> parameters = new ArrayList<>();
    int start = signature.opening().length();
    for (Signature.Parameter parameter : signature.parameters()) {
      int end = start + parameter.label().length();
      ParameterInformation shown = new ParameterInformation(parameter.label());
      if (client.labelOffsets()) {
        shown.setLabel(Tuple.two(start, end));
      }
      parameters.add(shown);
      start = end + Signature.SEPARATOR.length();
    }
    SignatureInformation shown = new SignatureInformation(signature.label());
    shown.setParameters(parameters);
    shown.setDocumentation(Documentation.of(signature.comment(), client.markdownInSignatures()));
    return shown;
  }
}
