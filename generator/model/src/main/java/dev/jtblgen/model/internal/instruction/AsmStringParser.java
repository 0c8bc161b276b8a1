package dev.jtblgen.model.internal.instruction;

import dev.jtblgen.lang.diagnostic.DiagnosticException;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.common.Hook;
import dev.jtblgen.model.internal.common.HookCall;
import dev.jtblgen.model.internal.instruction.AsmWriterModel.Piece;
import dev.jtblgen.model.internal.instruction.AsmWriterModel.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits an {@code AsmString} into text and operands. */
final class AsmStringParser {
  private static final Pattern REFERENCE =
      Pattern.compile("\\$(?:(\\w+)|\\{([\\w.]*)(?::([\\w.,:]+))?\\})");

  private final Description description;
  private final Instruction instruction;
  private final List<Piece> pieces = new ArrayList<>();
  private final StringBuilder text = new StringBuilder();

  AsmStringParser(Description description, Instruction instruction) {
    this.description = description;
    this.instruction = instruction;
  }

  Syntax parse(long variant) {
    String format = choose(instruction.assembly(), variant);
    Matcher reference = REFERENCE.matcher(format);
    int at = 0;
    while (at < format.length()) {
      char next = format.charAt(at);
      if (next == '\\' && at + 1 < format.length()) {
        text.append(unescape(format.charAt(at + 1)));
        at += 2;
      } else if (format.startsWith("$$", at)) {
        text.append('$');
        at += 2;
      } else if (next != '$') {
        text.append(next);
        at++;
      } else if (reference.region(at, format.length()).lookingAt()) {
        addOperand(reference);
        at = reference.end();
      } else {
        throw error("a $ must start $name, ${name} or ${name:modifier}; write $$ for a dollar");
      }
    }
    endText();
    return new Syntax(instruction.name(), List.copyOf(pieces));
  }

  /** Keeps one alternative of each {@code {a|b}}. Braces inside an alternative are text. */
  private String choose(String format, long variant) {
    StringBuilder chosen = new StringBuilder();
    int depth = 0;
    int alternative = 0;
    boolean inOperand = false;
    for (int at = 0; at < format.length(); at++) {
      char next = format.charAt(at);
      int end = at + 1;
      boolean isMarker = false;
      if ((next == '\\' && end < format.length()) || format.startsWith("$$", at)) {
        end++;
      } else if (format.startsWith("${", at)) {
        inOperand = true;
        end++;
      } else if (inOperand) {
        inOperand = next != '}';
      } else if (next == '{') {
        // As in llvm-tblgen, $${ and \\{ open no variant.
        isMarker = depth == 0 && (at == 0 || "$\\".indexOf(format.charAt(at - 1)) < 0);
        depth += isMarker || depth > 0 ? 1 : 0;
        alternative = isMarker ? 0 : alternative;
      } else if (next == '}' && depth > 0) {
        isMarker = --depth == 0;
      } else if (next == '|' && depth > 0) {
        isMarker = true;
        alternative++;
      }
      if (!isMarker && (depth == 0 || alternative == variant)) {
        chosen.append(format, at, end);
      }
      at += end - at - 1;
    }
    // llvm-tblgen lets the variant run to the end, and LLVM's own targets may rely on that.
    if (depth > 0 && description.library().isStrict()) {
      throw error("a { is not closed; write \\\\{ for a brace that is text");
    }
    return chosen.toString();
  }

  private char unescape(char escaped) {
    return switch (escaped) {
      case 'n' -> '\n';
      case 't' -> '\t';
      case '$', '{', '|', '}', '\\' -> escaped;
      default -> throw error("\\" + escaped + " is not an escape");
    };
  }

  private void addOperand(Matcher reference) {
    endText();
    String name = Objects.requireNonNullElse(reference.group(1), reference.group(2));
    String modifier = Objects.requireNonNullElse(reference.group(3), "");
    if (name.isEmpty() && !modifier.isEmpty()) {
      pieces.add(new Piece.Hooked(hook("printSpecial"), -1, modifier, name, "", false));
      return;
    }
    OperandList.Group group =
        instruction.operands().require(name, instruction.record(), "AsmString");
    boolean hasNoHook = group.printMethod().equals(OperandReader.DEFAULT_PRINT_METHOD);
    boolean isPlain = modifier.isEmpty() && hasNoHook;
    if (isPlain && group.count() > 1 && description.library().isStrict()) {
      throw error(
          "$" + name + " has several parts: give it a PrintMethod, or print ${" + name + ".part}");
    }
    if (!isPlain) {
      pieces.add(
          new Piece.Hooked(
              hook(group.printMethod()),
              group.first(),
              modifier,
              name,
              group.typeName(),
              hasNoHook));
    } else if (instruction.operands().flat().get(group.first()).kind()
            instanceof Operand.Kind.Immediate immediate
        && immediate.enumeration().isPresent()) {
      pieces.add(
          new Piece.Spelled(
              immediate.enumeration().get().name(), group.first(), name, group.typeName()));
    } else {
      pieces.add(new Piece.Plain(group.first(), name));
    }
  }

  private HookCall hook(String printMethod) {
    return description.callHook(Hook.Kind.PRINTER, printMethod, printMethod);
  }

  private void endText() {
    if (!text.isEmpty()) {
      pieces.add(new Piece.Text(text.toString()));
      text.setLength(0);
    }
  }

  private DiagnosticException error(String message) {
    return Description.error(instruction.record(), "AsmString", "asm-string", message);
  }
}
