package dev.jtblgen.lsp.internal.assist.names;

import dev.jtblgen.lang.index.Declaration;
import dev.jtblgen.lang.index.Declaration.Kind;
import dev.jtblgen.lang.source.Comments;
import dev.jtblgen.lsp.internal.assist.sketch.Binder;
import dev.jtblgen.lsp.internal.assist.sketch.Brackets;
import dev.jtblgen.lsp.internal.assist.sketch.Node;
import dev.jtblgen.lsp.internal.assist.sketch.TokenRange;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Something that a name stands for. */
public sealed interface Symbol {
  Kind kind();

  String name();

  /** The type as it is written, or the parents of a def; empty if it is not known. */
  default String type() {
    return "";
  }

  /** The text of the value or default; empty if there is none. */
  default String value() {
    return "";
  }

  default String comment() {
    return "";
  }

  default List<Symbol> parameters() {
    return List.of();
  }

  /** Whether this template argument must be given. */
  default boolean isRequired() {
    return value().isEmpty() || value().equals("?");
  }

  /** A declaration in the present text. */
  record Written(Node node) implements Symbol {
    @Override
    public Kind kind() {
      return switch (node.kind()) {
        case CLASS -> Kind.CLASS;
        case MULTICLASS -> Kind.MULTICLASS;
        case DEF -> Kind.DEF;
        case DEFM -> Kind.DEFM;
        case DEFSET -> Kind.DEFSET;
        case DEFTYPE -> Kind.DEFTYPE;
        case DEFVAR -> Kind.DEFVAR;
        case LOOP_VARIABLE -> Kind.LOOP_VARIABLE;
        case PARAMETER -> Kind.TEMPLATE_ARGUMENT;
        case FIELD -> Kind.FIELD;
        case FILE, FOREACH, BRANCH, LET, BINDING, INCLUDE, CHECK ->
            throw new IllegalStateException(node.kind() + " declares nothing");
      };
    }

    @Override
    public String name() {
      return node.name().text();
    }

    @Override
    public String type() {
      return node.parents().isEmpty()
          ? node.type().text()
          : node.parents().stream().map(TokenRange::head).collect(Collectors.joining(", "));
    }

    @Override
    public String value() {
      return node.value().text();
    }

    @Override
    public String comment() {
      return Comments.at(node.name().span());
    }

    @Override
    public List<Symbol> parameters() {
      return node.children(Node.Kind.PARAMETER).stream()
          .filter(parameter -> !parameter.name().isEmpty())
          .<Symbol>map(Written::new)
          .toList();
    }
  }

  /** A declaration that the last analysis found. */
  record Indexed(Declaration declaration) implements Symbol {
    private static final Pattern SPACE = Pattern.compile("\\s+");

    @Override
    public Kind kind() {
      return declaration.kind();
    }

    @Override
    public String name() {
      return declaration.name();
    }

    @Override
    public String type() {
      return declaration.type();
    }

    @Override
    public String value() {
      return declaration.value().map(span -> SPACE.matcher(span.text()).replaceAll(" ")).orElse("");
    }

    @Override
    public String comment() {
      return declaration.comment();
    }

    @Override
    public List<Symbol> parameters() {
      return declaration.parameters().stream().<Symbol>map(Indexed::new).toList();
    }
  }

  /** The variable of an operator such as {@code !foreach}. */
  record Bound(Brackets operands, Binder binder) implements Symbol {
    @Override
    public Kind kind() {
      return Kind.OPERATOR_VARIABLE;
    }

    @Override
    public String name() {
      return operands.part(binder.variable()).head();
    }
  }

  /** The template argument that every class and multiclass has. */
  record RecordName() implements Symbol {
    @Override
    public Kind kind() {
      return Kind.TEMPLATE_ARGUMENT;
    }

    @Override
    public String name() {
      return "NAME";
    }

    @Override
    public String type() {
      return "string";
    }

    @Override
    public String comment() {
      return "The name of the def or defm that is being made.";
    }
  }
}
