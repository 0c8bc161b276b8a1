package dev.jtblgen.mc.internal.assemble;

import static dev.jtblgen.mc.internal.assemble.Cursor.isMnemonicPart;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.jtblgen.mc.MissingHookException;
import dev.jtblgen.mc.instruction.ImmediateRange;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.OperandType;
import dev.jtblgen.mc.instruction.RegisterList;
import dev.jtblgen.mc.internal.Choices;
import dev.jtblgen.mc.internal.encode.Encoding;
import dev.jtblgen.mc.internal.encode.OperandMismatch;
import dev.jtblgen.mc.internal.encode.ResolvedOperand;
import dev.jtblgen.mc.internal.table.Form;
import dev.jtblgen.mc.internal.table.Style;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Matches one statement against the syntax of each form that has its mnemonic. */
final class SyntaxMatcher {
  private static final int MOST_EXPECTED = 8;

  private final Unit unit;
  private final Cursor cursor;
  private final Scanner scanner;
  private final int start;
  private final String mnemonic;
  private final int mnemonicEnd;

  /**
   * What the forms expected at the furthest offset that any reached; null if no message is needed.
   */
  private @Nullable Set<String> expected;

  private int furthest = -1;
  private String missingHook = "";

  SyntaxMatcher(Unit unit, Cursor cursor) {
    this.unit = unit;
    this.cursor = cursor;
    this.scanner = new Scanner(unit, cursor);
    this.start = cursor.skip();
    this.mnemonic = Vocabulary.mnemonic(cursor);
    this.mnemonicEnd = cursor.at;
  }

  /** The fast path: encodes a valid statement that names no symbol. Returns null for any other. */
  @Nullable List<Encoding> encodeAtOnce() {
    for (Vocabulary.Option option : unit.vocabulary.options(mnemonic)) {
      Candidate candidate = option.isAvailable() ? candidate(option) : null;
      if (candidate == null) {
        continue;
      }
      if (!unit.table.hasLooseOperands && candidate.hasBracketedOperand(cursor)) {
        return null;
      }
      if (!candidate.isConstant()) {
        // A form that holds the number itself is better than one that needs a pool.
        if (unit.vocabulary.registerAsSymbol(candidate).isEmpty()
            && !LiteralPools.isNeededBy(candidate)) {
          return null;
        }
        continue;
      }
      List<ResolvedOperand> actuals = new ArrayList<>(candidate.arguments().size());
      for (Candidate.Argument argument : candidate.arguments()) {
        actuals.add(ResolvedOperand.of(argument.operand(), actuals.size()));
      }
      try {
        return unit.lowering.lower(option.form(), actuals, 0, unit.mayCompress);
      } catch (OperandMismatch explainedLater) {
        // Another form may take the operands.
      }
    }
    return null;
  }

  /** The instruction that fills the rest of the statement, with every form that it may have. */
  Item.Instruction match() {
    Set<String> wanted = new LinkedHashSet<>();
    expected = wanted;
    List<Candidate> candidates = new ArrayList<>();
    for (Vocabulary.Option option : unit.vocabulary.options(mnemonic)) {
      Candidate candidate = candidate(option);
      if (candidate != null) {
        candidates.add(candidate);
      }
    }
    if (!unit.table.hasLooseOperands) {
      List<Candidate> all = List.copyOf(candidates);
      candidates.removeIf(it -> all.stream().anyMatch(other -> it.takesBracketOf(other, cursor)));
    }
    String written = cursor.show(start, mnemonicEnd);
    if (!missingHook.isEmpty()
        && candidates.stream()
            .allMatch(
                it -> !it.isAvailable() || unit.vocabulary.registerAsSymbol(it).isPresent())) {
      throw new SourceError(start, mnemonicEnd, "'" + written + "' cannot be read: " + missingHook);
    }
    if (!candidates.isEmpty()) {
      return new Item.Instruction(start, mnemonicEnd, written, candidates, unit.mayCompress);
    }
    if (furthest >= mnemonicEnd && !wanted.isEmpty()) {
      cursor.at = furthest;
      throw cursor.expected(wanted.stream().limit(MOST_EXPECTED).collect(joining(" or ")));
    }
    cursor.at = start;
    if (mnemonic.isEmpty()) {
      throw cursor.expected("an instruction");
    }
    boolean isDirective = mnemonic.startsWith(".");
    throw new SourceError(
        start,
        mnemonicEnd,
        "unknown %s '%s'%s"
            .formatted(
                isDirective ? "directive" : "instruction",
                written,
                Choices.didYouMean(
                    mnemonic, isDirective ? Directives.NAMES : unit.vocabulary.mnemonics())));
  }

  private @Nullable Candidate candidate(Vocabulary.Option option) {
    cursor.at = option.mnemonic().isEmpty() ? start : mnemonicEnd;
    try {
      List<Candidate.Argument> arguments = arguments(option.form(), option.mnemonic().length());
      if (arguments != null && option.isAvailable() && !unit.table.hasLooseOperands) {
        PrinterCheck.check(unit, option.form(), arguments);
      }
      return arguments == null ? null : new Candidate(option, arguments);
    } catch (MissingHookException absent) {
      missingHook = option.isAvailable() ? String.valueOf(absent.getMessage()) : missingHook;
      return null;
    }
  }

  private @Nullable List<Candidate.Argument> arguments(Form form, int alreadyRead) {
    Candidate.@Nullable Argument[] found = new Candidate.Argument[form.operands.size()];
    scanner.begin(found);
    List<Form.Piece> pieces = form.pieces();
    int ordinal = 0;
    for (int index = 0; index < pieces.size(); index++) {
      if (pieces.get(index) instanceof Form.Text text) {
        int from = index > 0 ? 0 : text.text().length() - text.text().stripLeading().length();
        if (!leadsToOptional(pieces, index)
            && !literal(
                text.text(), index > 0 ? 0 : from + alreadyRead, isNumberAt(form, index + 1))) {
          return null;
        }
      } else if (pieces.get(index) instanceof Form.Slot slot) {
        int from = cursor.at;
        boolean isInMnemonic =
            isSpelled(slot) && cursor.slice(start, from).chars().allMatch(it -> it > ' ');
        List<MachineOperand> parts = isOptional(slot) ? optional(form, slot) : operand(form, slot);
        ordinal += isInMnemonic ? 0 : 1;
        if (parts == null || !store(parts, slot.index(), found, from, ordinal)) {
          return null;
        }
      }
    }
    if (!cursor.isAtEnd()) {
      fail(cursor.at, "the end of the line");
      return null;
    }
    return withImplied(form, found);
  }

  private static boolean isNumberAt(Form form, int piece) {
    return piece < form.pieces().size()
        && form.pieces().get(piece) instanceof Form.Slot slot
        && form.operands.get(slot.index()).type() instanceof OperandType.Immediate;
  }

  private static boolean isSpelled(Form.Slot slot) {
    Style style = slot.style();
    return style != null && style.parsing == null && !style.spellings.isEmpty();
  }

  private static boolean isOptional(Form.Slot slot) {
    Style style = slot.style();
    return style != null && style.fallback != null;
  }

  /** Whether a text is only the comma before an optional operand, and so is left out with it. */
  private static boolean leadsToOptional(List<Form.Piece> pieces, int index) {
    return index + 1 < pieces.size()
        && pieces.get(index + 1) instanceof Form.Slot next
        && isOptional(next)
        && ((Form.Text) pieces.get(index)).text().strip().equals(",");
  }

  private List<MachineOperand> optional(Form form, Form.Slot slot) {
    int from = cursor.at;
    cursor.accept(",");
    List<MachineOperand> parts = cursor.isAtEnd() ? null : operand(form, slot);
    if (parts != null) {
      return parts;
    }
    cursor.at = from;
    Style style = requireNonNull(slot.style());
    return style.counted(requireNonNull(style.fallback).get());
  }

  private boolean store(
      List<MachineOperand> parts,
      int first,
      Candidate.@Nullable Argument[] found,
      int begin,
      int ordinal) {
    int from = begin;
    int to = cursor.at;
    while (from < to && (cursor.charAt(from) <= ' ' || cursor.charAt(from) == ',')) {
      from++;
    }
    while (to > from && cursor.charAt(to - 1) <= ' ') {
      to--;
    }
    for (int index = 0; index < parts.size(); index++) {
      MachineOperand part = parts.get(index);
      Candidate.Argument earlier = found[first + index];
      if (earlier != null && !earlier.operand().equals(part)) {
        fail(from, "'" + cursor.show(earlier.start(), earlier.end()) + "' again");
        return false;
      }
      found[first + index] =
          new Candidate.Argument(part, scanner.expressionOf(part), from, to, ordinal);
    }
    return true;
  }

  private @Nullable List<Candidate.Argument> withImplied(
      Form form, Candidate.@Nullable Argument[] found) {
    List<Candidate.Argument> all = new ArrayList<>(found.length);
    for (int index = 0; index < found.length; index++) {
      int partner = form.partnerOf(index);
      if (found[index] == null && partner >= 0) {
        found[index] = found[partner];
      }
      if (found[index] == null) {
        List<MachineOperand> parts = implied(form, index);
        for (int part = 0; part < parts.size(); part++) {
          found[index + part] = new Candidate.Argument(parts.get(part), null, start, start, 0);
        }
      }
      Candidate.Argument argument = found[index];
      if (argument == null) {
        String name = form.operands.get(index).name();
        fail(cursor.end, "$" + name + ", which the AsmString of " + form.name() + " leaves out,");
        return null;
      }
      all.add(argument);
    }
    return all;
  }

  private List<MachineOperand> implied(Form form, int index) {
    MachineOperand only = form.onlyValue(index, unit.table.registers);
    Style style = form.styleAt(index);
    if (only != null) {
      return List.of(only);
    }
    return style != null && style.implied != null ? style.impliedParts(form) : List.of();
  }

  /** Blanks are free beside punctuation, needed between words, and forbidden inside one. */
  private boolean literal(String text, int from, boolean leadsToNumber) {
    int index = from;
    while (index < text.length()) {
      char wanted = text.charAt(index);
      boolean isInWord = cursor.at > start && isMnemonicPart(cursor.charAt(cursor.at - 1));
      int end = index + 1;
      if (wanted <= ' ') {
        if (isInWord && isMnemonicPart(cursor.charAt(cursor.at))) {
          return false;
        }
        cursor.skip();
      } else {
        while (isMnemonicPart(wanted) && end < text.length() && isMnemonicPart(text.charAt(end))) {
          end++;
        }
        if (!(isInWord && isMnemonicPart(wanted))) {
          cursor.skip();
        }
        // An offset's own sign may take the place of the plus, as in (ix-4).
        boolean isSign =
            leadsToNumber && wanted == '+' && cursor.peek() == '-' && text.substring(end).isBlank();
        if (!isSign && !cursor.acceptHere(text, index, end)) {
          if (expected != null) {
            fail(cursor.at, "'" + text.substring(index, end) + "'");
          }
          return false;
        }
      }
      index = end;
    }
    return true;
  }

  private @Nullable List<MachineOperand> operand(Form form, Form.Slot slot) {
    Style style = slot.style();
    int from = cursor.at;
    if (style != null && isSpelled(slot)) {
      return spelled(style.readSpellings);
    }
    RegisterList list = form.operands.get(slot.index()).type().registerList();
    if (list != null) {
      OptionalLong mask =
          new RegisterListReader(unit, cursor, list, (wanted, at) -> fail(at, wanted)).read();
      return mask.isEmpty() ? null : List.of(new MachineOperand.Immediate(mask.getAsLong()));
    }
    if (form.operands.get(slot.index()).type() instanceof OperandType.Immediate number
        && number.type().isFloat()
        && number.range().isPresent()) {
      OptionalLong bits = FloatLiteral.read(cursor, number.type().bits());
      if (bits.isEmpty()) {
        fail(from, "a decimal number");
      }
      return bits.isEmpty() ? null : List.of(new MachineOperand.Immediate(bits.getAsLong()));
    }
    scanner.expect(form, slot.index());
    if (style != null && (style.parsing != null || style.parts > 1)) {
      List<MachineOperand> parts =
          style.parsing == null ? null : style.parsing.parse(scanner).orElse(null);
      if (parts == null && expected != null) {
        fail(from, "$" + form.operands.get(slot.index()).name().replaceFirst("\\..*", ""));
      }
      return parts == null ? null : style.counted(parts);
    }
    Optional<MachineOperand> found = unit.table.hooks.parseOperand(scanner);
    if (found.isPresent()) {
      return List.of(found.get());
    }
    OperandType type = form.operands.get(slot.index()).type();
    if (!(type instanceof OperandType.Immediate)) {
      fail(from, "a register");
    }
    if (type instanceof OperandType.Immediate || type instanceof OperandType.RegisterOrImmediate) {
      ImmediateRange range = form.rangeOf(slot.index());
      fail(from, range != null && range.isRelative() ? "a label" : "a number");
    }
    return null;
  }

  /** The longest spelling that comes next. */
  private @Nullable List<MachineOperand> spelled(List<Map.Entry<Long, String>> spellings) {
    int from = cursor.at;
    int end = -1;
    long value = 0;
    for (Map.Entry<Long, String> each : spellings) {
      cursor.at = from;
      if (literal(each.getValue(), 0, false) && cursor.at > end) {
        end = cursor.at;
        value = each.getKey();
      }
    }
    cursor.at = Math.max(from, end);
    return end < 0 ? null : List.of(new MachineOperand.Immediate(value));
  }

  private void fail(int at, String wanted) {
    if (expected == null) {
      return;
    }
    int place = cursor.from(at).skip();
    if (place > furthest) {
      expected.clear();
      furthest = place;
    }
    if (place == furthest) {
      expected.add(wanted);
    }
  }
}
