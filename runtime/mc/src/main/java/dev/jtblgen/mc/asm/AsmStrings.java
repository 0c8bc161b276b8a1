package dev.jtblgen.mc.asm;

import dev.jtblgen.mc.instruction.InstructionDescriptor;
import dev.jtblgen.mc.instruction.InstructionInfo;
import dev.jtblgen.mc.instruction.Opcode;
import dev.jtblgen.mc.instruction.OperandGroup;
import dev.jtblgen.mc.instruction.OperandType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * One variant of a target's {@code AsmString}s, each split into pieces when it is first printed.
 * The generator has checked the strings. Thread-safe, and for generated code.
 */
public final class AsmStrings {
  /**
   * An operand and the text before it. The last piece of an instruction has only the text.
   *
   * @param type empty for {@code ${:modifier}}, whose index is -1
   * @param special null unless the operand is one that {@link OperandText} prints
   */
  record Piece(
      String text, String type, int index, String modifier, @Nullable OperandType special) {}

  private final InstructionInfo instructions;
  private final long variant;
  private final Map<Opcode, Piece[]> known = new ConcurrentHashMap<>();

  /** Takes the number of the alternative to keep of each <code>{a|b}</code>. */
  public AsmStrings(InstructionInfo instructions, long variant) {
    this.instructions = instructions;
    this.variant = variant;
  }

  List<OperandGroup> groupsOf(Opcode opcode) {
    return instructions.describe(opcode).operandGroups();
  }

  Piece[] of(Opcode opcode) {
    Piece[] pieces = known.get(opcode);
    if (pieces == null) {
      if (!instructions.contains(opcode)) {
        throw new IllegalArgumentException("an opcode of another target: " + opcode.name());
      }
      pieces = split(instructions.describe(opcode));
      known.put(opcode, pieces);
    }
    return pieces;
  }

  private Piece[] split(InstructionDescriptor instruction) {
    String format = instruction.asmString();
    format = format.indexOf('{') < 0 ? format : keepVariant(format);
    List<Piece> pieces = new ArrayList<>();
    StringBuilder text = new StringBuilder();
    int at = 0;
    while (at < format.length()) {
      char next = format.charAt(at);
      if (isEscape(format, at)) {
        char escaped = format.charAt(at + 1);
        text.append(escaped == 'n' ? '\n' : escaped == 't' ? '\t' : escaped);
        at += 2;
      } else if (next == '$') {
        boolean hasBraces = format.charAt(at + 1) == '{';
        int end = hasBraces ? format.indexOf('}', at) : endOfName(format, at + 1);
        String reference = format.substring(at + (hasBraces ? 2 : 1), end);
        pieces.add(piece(text.toString(), reference, instruction));
        text.setLength(0);
        at = hasBraces ? end + 1 : end;
      } else {
        text.append(next);
        at++;
      }
    }
    pieces.add(new Piece(text.toString(), "", -1, "", null));
    return pieces.toArray(new Piece[0]);
  }

  private static Piece piece(String text, String reference, InstructionDescriptor instruction) {
    int colon = reference.indexOf(':');
    String name = colon < 0 ? reference : reference.substring(0, colon);
    String modifier = colon < 0 ? "" : reference.substring(colon + 1);
    for (OperandGroup group : instruction.operandGroups()) {
      if (colon != 0 && group.name().equals(name)) {
        OperandType type = instruction.operands().get(group.first()).type();
        // The writer switches on the type's name, which is fastest for an interned string.
        return new Piece(
            text,
            group.typeName().intern(),
            group.first(),
            modifier,
            OperandText.isSpecial(type) ? type : null);
      }
    }
    return new Piece(text, "", -1, modifier, null);
  }

  private static boolean isEscape(String format, int at) {
    char next = format.charAt(at);
    return at + 1 < format.length()
        && (next == '\\' || (next == '$' && format.charAt(at + 1) == '$'));
  }

  private static int endOfName(String format, int start) {
    int end = start;
    while (end < format.length() && isInName(format.charAt(end))) {
      end++;
    }
    return end;
  }

  private static boolean isInName(char each) {
    return each == '_' || (each < 0x80 && Character.isLetterOrDigit(each));
  }

  /** Braces inside an alternative are text, as they are to llvm-tblgen. */
  private String keepVariant(String format) {
    StringBuilder kept = new StringBuilder();
    int depth = 0;
    int alternative = 0;
    boolean inReference = false;
    for (int at = 0, end; at < format.length(); at = end) {
      char next = format.charAt(at);
      end = at + 1;
      if (isEscape(format, at)) {
        end++;
      } else if (format.startsWith("${", at)) {
        inReference = true;
        end++;
      } else if (inReference) {
        inReference = next != '}';
      } else if (depth == 0) {
        if (next == '{' && (at == 0 || "$\\".indexOf(format.charAt(at - 1)) < 0)) {
          depth = 1;
          alternative = 0;
          continue;
        }
      } else if (next == '|') {
        alternative++;
        continue;
      } else {
        depth += next == '{' ? 1 : next == '}' ? -1 : 0;
        if (depth == 0) {
          continue;
        }
      }
      if (depth == 0 || alternative == variant) {
        kept.append(format, at, end);
      }
    }
    return kept.toString();
  }
}
