package dev.jtblgen.codegen.internal.lower;

import dev.jtblgen.codegen.spi.AssemblyText;
import dev.jtblgen.codegen.spi.AssemblyText.Literal;
import dev.jtblgen.codegen.spi.AssemblyText.Piece;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Replaces the dollar signs of inline assembly, as LangRef defines them. */
final class AssemblyTemplate {
  private static final Pattern REFERENCE =
      Pattern.compile("\\$(?:(\\d{1,6})|\\{(\\d{0,6})(?::(\\w+))?\\}|([$(|)]))?");

  private final FunctionContext context;
  private final List<Piece> operands;
  private final String uniqueNumber;
  private final List<Piece> pieces = new ArrayList<>();

  /** Within {@code $(a$|b$)}, the number of the dialect that is being read. Only 0 is kept. */
  private int dialect = -1;

  private AssemblyTemplate(FunctionContext context, List<Piece> operands) {
    this.context = context;
    this.operands = operands;
    this.uniqueNumber = Integer.toString(context.nextUniqueNumber());
  }

  /** An operand that is a number is a {@link Literal}. */
  static AssemblyText fill(FunctionContext context, String text, List<Piece> operands) {
    AssemblyTemplate template = new AssemblyTemplate(context, operands);
    int copied = 0;
    for (Matcher found = REFERENCE.matcher(text); found.find(); copied = found.end()) {
      template.add(new Literal(text.substring(copied, found.start())));
      if (found.group(4) == null) {
        template.add(template.reference(found));
      } else {
        template.escape(found.group(4).charAt(0));
      }
    }
    template.add(new Literal(text.substring(copied)));
    return new AssemblyText(template.pieces);
  }

  private void add(Piece piece) {
    if (dialect <= 0) {
      pieces.add(piece);
    }
  }

  private void escape(char sign) {
    if (sign == '$' || (sign != '(' && dialect < 0)) {
      add(new Literal(sign == ')' ? "}" : Character.toString(sign)));
    } else {
      dialect = sign == '(' ? 0 : sign == '|' ? dialect + 1 : -1;
    }
  }

  private Piece reference(MatchResult found) {
    String number = found.group(1) == null ? found.group(2) : found.group(1);
    String modifier = Objects.requireNonNullElse(found.group(3), "");
    Piece piece = null;
    if ("".equals(number)) {
      piece = special(modifier);
    } else if (number != null && Integer.parseInt(number) < operands.size()) {
      piece = modified(operands.get(Integer.parseInt(number)), modifier);
    }
    if (piece == null) {
      throw context
          .graph()
          .refuse("'" + found.group() + "' names no operand of the inline assembly");
    }
    return piece;
  }

  private @Nullable Piece special(String name) {
    return switch (name) {
      case "uid" -> new Literal(uniqueNumber);
      case "comment" -> new AssemblyText.CommentMark();
      // A label of inline assembly is private to its function already.
      case "private" -> new Literal("");
      default -> null;
    };
  }

  private static @Nullable Piece modified(Piece operand, String modifier) {
    if (modifier.isEmpty()) {
      return operand;
    }
    if (operand instanceof AssemblyText.Registers registers) {
      return switch (modifier) {
        case "r" -> operand;
        case "a" -> registers.count() == 1 ? new AssemblyText.Memory(registers.first()) : null;
        default -> null;
      };
    }
    if (operand instanceof Literal number && modifier.equals("n")) {
      return new Literal(new BigInteger(number.text()).negate().toString());
    }
    if (operand instanceof Literal number && modifier.equals("s")) {
      return new Literal(Integer.toString(-new BigInteger(number.text()).intValue() & 31));
    }
    return List.of("a", "c", "r").contains(modifier) ? operand : null;
  }
}
