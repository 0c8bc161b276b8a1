package dev.jtblgen.sim.internal.amdil;

import dev.jtblgen.sim.internal.machine.Source;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A program's text, divided into its sections and its comment lines. */
final class IlText {
  /** Stands for the main program of a module; the runtime writes a call over it. */
  static final String MARKER = ";$$$$$$$$$$";

  private static final Pattern LINE = Pattern.compile("[^\r\n]+");

  private final List<Section> sections = new ArrayList<>();
  private final List<Token> comments = new ArrayList<>();
  private final Map<Integer, Section> functions = new HashMap<>();
  private final Map<Integer, Section> macros = new HashMap<>();
  private @Nullable Section open;
  private @Nullable Token openName;
  private boolean showsMarker;
  private boolean hasHeader;
  private boolean ended;

  IlText(Source source) {
    Token whole = new Token(source.text(), source.at(0));
    Matcher lines = LINE.matcher(source.text()).region(source.start(), source.text().length());
    boolean inDebugDump = false;
    while (lines.find()) {
      Token line = whole.group(lines, 0);
      int comment = line.text().indexOf(';');
      if (inDebugDump || line.is(";DEBUGSTART")) {
        inDebugDump = !line.is(";DEBUGEND");
      } else if (comment == 0 && !line.is(MARKER)) {
        comments.add(line);
      } else if (!line.text().isEmpty()) {
        Statement statement = Statement.parse(comment > 0 ? line.part(0, comment) : line);
        add(statement);
        readComment(statement, comment > 0 ? line.from(comment + 1) : null);
      }
    }
    if (!ended) {
      throw source.at(source.text().stripTrailing().length()).error("the program has no 'end'");
    }
  }

  List<Section> sections() {
    return sections;
  }

  /** The lines that hold only a comment, where the metadata is. */
  List<Token> comments() {
    return comments;
  }

  Map<Integer, Section> functions() {
    return functions;
  }

  Map<Integer, Section> macros() {
    return macros;
  }

  Stream<Statement> statements() {
    return sections.stream().flatMap(section -> section.body().stream());
  }

  /** Whether the text has the marker, or what remains of one that the runtime has written over. */
  boolean showsMarker() {
    return showsMarker;
  }

  /**
   * The runtime takes the comment on a section's first line for the section's name. The section's
   * last line must then have the same comment.
   */
  private void readComment(Statement statement, @Nullable Token comment) {
    Token name = comment == null ? null : comment.part(0, wordEnd(comment.text()));
    switch (statement.shape()) {
      case "func", "mdef()_out()_in()" -> openName = name;
      case "endfunc", "mend" -> {
        if (openName != null && (name == null || !name.is(openName.text()))) {
          throw openName.error(
              "the runtime takes this comment for a name, and needs it again after '%s'"
                  .formatted(statement.shape()));
        }
      }
      case "call" -> showsMarker |= name != null && name.text().startsWith("$");
      default -> showsMarker |= statement.is(MARKER);
    }
  }

  private static int wordEnd(String text) {
    return text.split("[ :;]", 2)[0].length();
  }

  private void add(Statement statement) {
    if (ended) {
      throw statement.error("comes after 'end'");
    }
    Section section = open;
    if (section == null) {
      addBetweenSections(statement);
      return;
    }
    String closer =
        switch (section.kind()) {
          case FUNCTION -> "endfunc";
          case MACRO -> "mend";
          default -> "endmain";
        };
    ended = statement.is("end") && section.kind() == Section.Kind.MAIN;
    if (ended || statement.is(closer)) {
      statement.operands(0);
      open = null;
    } else if (statement.shape().matches("end|endmain|endfunc|mend|func|mdef.*|il_.*")) {
      throw statement.error("comes before the '" + closer + "' that is due");
    }
    section.body().add(statement);
  }

  private void addBetweenSections(Statement statement) {
    if (statement.is("mdef()_out()_in()")) {
      if (hasHeader && macros.isEmpty()) {
        throw statement.error("is not allowed: a text that defines macros must begin with one");
      }
      statement.operands(0);
      define(macros, begin(Section.Kind.MACRO, statement.option(0).natural(), statement));
    } else if (!hasHeader) {
      if (!statement.is("il_cs_2_0")) {
        throw statement.mnemonic().error("expected 'il_cs_2_0'");
      }
      statement.operands(0);
      hasHeader = true;
      begin(Section.Kind.MAIN, 0, statement);
    } else if (statement.is("func")) {
      define(functions, begin(Section.Kind.FUNCTION, statement.operand().natural(), statement));
    } else if (statement.is("end")) {
      statement.operands(0);
      ended = true;
    } else if (statement.shape().startsWith("dcl_")) {
      sections.add(new Section(Section.Kind.DECLARATIONS, 0, statement, List.of(statement)));
    } else {
      throw statement.error("stands outside every function");
    }
  }

  private Section begin(Section.Kind kind, int id, Statement head) {
    Section section = new Section(kind, id, head, new ArrayList<>());
    sections.add(section);
    open = section;
    return section;
  }

  private static void define(Map<Integer, Section> known, Section section) {
    if (known.putIfAbsent(section.id(), section) != null) {
      throw section.head().error("defines number " + section.id() + " a second time");
    }
  }
}
