package dev.jtblgen.codegen.internal.lower;

import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes the text of inline assembly apart at its dollar signs, as LangRef defines them. */
public final class AssemblyTemplate {
  private static final Pattern REFERENCE =
      Pattern.compile("\\$(?:(\\d{1,6})|\\{(\\d{0,6})(?::(\\w+))?\\}|([$(|)]))?");

  /** A part of the text. */
  public sealed interface Part {}

  /** Characters that stand for themselves. */
  public record Text(String text) implements Part {}

  /** What a target supplies: {@code uid}, {@code comment} or {@code private}. */
  public record Special(String name) implements Part {}

  /** An operand, with its modifier or else the empty string. {@code source} is for messages. */
  public record Reference(int number, String modifier, String source) implements Part {}

  private final List<Part> parts = new ArrayList<>();

  /** Within {@code $(a$|b$)}, the number of the dialect that is being read. Only 0 is kept. */
  private int dialect = -1;

  private AssemblyTemplate() {}

  public static List<Part> parse(String text, int operandCount, Position place) {
    AssemblyTemplate template = new AssemblyTemplate();
    int copied = 0;
    for (Matcher found = REFERENCE.matcher(text); found.find(); copied = found.end()) {
      template.add(new Text(text.substring(copied, found.start())));
      if (found.group(4) == null) {
        template.add(reference(found, operandCount, place));
      } else {
        template.escape(found.group(4).charAt(0));
      }
    }
    template.add(new Text(text.substring(copied)));
    return List.copyOf(template.parts);
  }

  static IrException noOperand(String source, Position place) {
    return new IrException(place, "'" + source + "' names no operand of the inline assembly");
  }

  private void add(Part part) {
    if (dialect <= 0) {
      parts.add(part);
    }
  }

  private void escape(char sign) {
    if (sign == '$' || (sign != '(' && dialect < 0)) {
      add(new Text(sign == ')' ? "}" : Character.toString(sign)));
    } else {
      dialect = sign == '(' ? 0 : sign == '|' ? dialect + 1 : -1;
    }
  }

  private static Part reference(MatchResult found, int operandCount, Position place) {
    String number = found.group(1) == null ? found.group(2) : found.group(1);
    String modifier = Objects.requireNonNullElse(found.group(3), "");
    if ("".equals(number) && List.of("uid", "comment", "private").contains(modifier)) {
      return new Special(modifier);
    }
    if (number == null || number.isEmpty() || Integer.parseInt(number) >= operandCount) {
      throw noOperand(found.group(), place);
    }
    return new Reference(Integer.parseInt(number), modifier, found.group());
  }
}
