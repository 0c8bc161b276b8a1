package dev.jtblgen.mc.assembler;

import static java.util.stream.Collectors.joining;

import dev.jtblgen.mc.instruction.ImmediateRange;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.OperandType;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterClass;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Matches one statement against the syntax of each form that has its mnemonic. */
final class SyntaxMatcher implements OperandScanner {
  private static final int MOST_EXPECTED = 8;

  private final Unit unit;
  private final Cursor cursor;
  private final int start;
  private final Map<MachineOperand, Expression> expressions = new HashMap<>();

  /** What would have let a form go on at the furthest place that any reached. */
  private final Set<String> expected = new LinkedHashSet<>();

  private int furthest = -1;

  private SyntaxMatcher(Unit unit, Cursor cursor) {
    this.unit = unit;
    this.cursor = cursor;
    this.start = cursor.skip();
  }

  /** The instruction that fills the rest of the statement. */
  static Item.Instruction match(Unit unit, Cursor cursor) {
    return new SyntaxMatcher(unit, cursor).match();
  }

  private Item.Instruction match() {
    String mnemonic = Vocabulary.mnemonic(cursor);
    int mnemonicEnd = cursor.at;
    List<Candidate> candidates = new ArrayList<>();
    for (Vocabulary.Option option : unit.vocabulary.options(mnemonic)) {
      cursor.at = option.mnemonic().isEmpty() ? start : mnemonicEnd;
      List<Candidate.Argument> arguments = arguments(option.form(), option.mnemonic().length());
      if (arguments != null) {
        String missing =
            Stream.of(
                    option.missing(),
                    option.form().missing,
                    unit.table.formOf(option.form().descriptor.opcode()).missing)
                .filter(it -> !it.isEmpty())
                .findFirst()
                .orElse("");
        candidates.add(new Candidate(option.form(), arguments, missing));
      }
    }
    if (!candidates.isEmpty()) {
      candidates.sort(Candidate.FIRST_TO_TRY);
      return new Item.Instruction(start, mnemonicEnd, cursor.show(start, mnemonicEnd), candidates);
    }
    if (furthest >= mnemonicEnd && !expected.isEmpty()) {
      cursor.at = furthest;
      throw cursor.expected(expected.stream().limit(MOST_EXPECTED).collect(joining(" or ")));
    }
    cursor.at = start;
    if (mnemonic.isEmpty()) {
      throw cursor.expected("an instruction");
    }
    boolean isDirective = mnemonic.startsWith(".");
    throw new Fault(
        start,
        mnemonicEnd,
        "unknown %s '%s'%s"
            .formatted(
                isDirective ? "directive" : "instruction",
                cursor.show(start, mnemonicEnd),
                Vocabulary.didYouMean(
                    mnemonic, isDirective ? Directives.NAMES : unit.vocabulary.mnemonics())));
  }

  private @Nullable List<Candidate.Argument> arguments(Form form, int alreadyRead) {
    Candidate.@Nullable Argument[] found = new Candidate.Argument[form.operands.size()];
    int ordinal = 0;
    boolean isFirst = true;
    for (Form.Piece piece : form.pieces()) {
      if (piece instanceof Form.Text text) {
        if (!literal(isFirst ? text.text().stripLeading().substring(alreadyRead) : text.text())) {
          return null;
        }
      } else if (piece instanceof Form.Slot slot) {
        int from = cursor.at;
        boolean isInMnemonic =
            isSpelled(slot) && cursor.text.substring(start, from).chars().allMatch(it -> it > ' ');
        List<MachineOperand> parts = operand(form, slot);
        if (parts == null) {
          return null;
        }
        ordinal += isInMnemonic ? 0 : 1;
        if (!store(parts, slot.index(), found, new Cursor(cursor.text, from, cursor.at), ordinal)) {
          return null;
        }
      }
      isFirst = false;
    }
    if (!cursor.isAtEnd()) {
      fail(cursor.at, "the end of the line");
      return null;
    }
    return withImplied(form, found);
  }

  private static boolean isSpelled(Form.Slot slot) {
    OperandStyle style = slot.style();
    return style != null && style.parsing == null && !style.spellings.isEmpty();
  }

  private boolean store(
      List<MachineOperand> parts,
      int first,
      Candidate.@Nullable Argument[] found,
      Cursor text,
      int ordinal) {
    int from = text.skip();
    int to = text.end;
    while (to > from && text.charAt(to - 1) <= ' ') {
      to--;
    }
    for (int index = 0; index < parts.size(); index++) {
      MachineOperand part = parts.get(index);
      Candidate.Argument earlier = found[first + index];
      if (earlier != null && !earlier.operand().equals(part)) {
        fail(from, "'" + cursor.show(earlier.start(), earlier.end()) + "' again");
        return false;
      }
      found[first + index] = new Candidate.Argument(part, expressions.get(part), from, to, ordinal);
    }
    return true;
  }

  private @Nullable List<Candidate.Argument> withImplied(
      Form form, Candidate.@Nullable Argument[] found) {
    List<Candidate.Argument> all = new ArrayList<>();
    for (int index = 0; index < found.length; index++) {
      int partner = form.partnerOf(index);
      Candidate.Argument argument =
          found[index] != null || partner < 0 ? found[index] : found[partner];
      if (argument == null) {
        MachineOperand only = form.onlyRegister(index, unit.table.registers);
        if (only == null) {
          fail(
              cursor.end,
              "$"
                  + form.operands.get(index).name()
                  + ", which the AsmString of "
                  + form.name()
                  + " leaves out,");
          return null;
        }
        argument = new Candidate.Argument(only, null, start, start, 0);
      }
      all.add(argument);
    }
    return all;
  }

  /** Blanks are free beside punctuation, needed between words, and forbidden inside one. */
  private boolean literal(String text) {
    for (int index = 0; index < text.length(); index++) {
      char wanted = text.charAt(index);
      boolean isInWord = cursor.at > start && isMnemonicPart(cursor.charAt(cursor.at - 1));
      if (wanted <= ' ') {
        if (isInWord && isMnemonicPart(cursor.charAt(cursor.at))) {
          return false;
        }
        cursor.skip();
        continue;
      }
      int end = index + 1;
      while (isMnemonicPart(wanted) && end < text.length() && isMnemonicPart(text.charAt(end))) {
        end++;
      }
      String token = text.substring(index, end);
      boolean continuesWord = isInWord && isMnemonicPart(wanted);
      if (!(continuesWord ? cursor.acceptHere(token) : cursor.accept(token))) {
        fail(cursor.at, "'" + token + "'");
        return false;
      }
      index += token.length() - 1;
    }
    return true;
  }

  private static boolean isMnemonicPart(char character) {
    return Cursor.isWordPart(character) || character == '.';
  }

  private @Nullable List<MachineOperand> operand(Form form, Form.Slot slot) {
    OperandStyle style = slot.style();
    int from = cursor.at;
    if (style != null && isSpelled(slot)) {
      return spelled(style.spellings);
    }
    if (style != null && (style.parsing != null || style.parts > 1)) {
      List<MachineOperand> parts =
          style.parsing == null ? null : style.parsing.parse(this).orElse(null);
      if (parts == null) {
        fail(from, "$" + form.operands.get(slot.index()).name().replaceFirst("\\..*", ""));
      } else if (parts.size() != style.parts) {
        throw new IllegalStateException(
            "a ParserMethod of "
                + form.name()
                + " gave "
                + parts
                + " for "
                + style.parts
                + " operands");
      }
      return parts;
    }
    OperandType type = form.operands.get(slot.index()).type();
    boolean takesRegister = !(type instanceof OperandType.Immediate);
    Optional<MachineOperand> found =
        takesRegister ? anyRegister(form.classOf(slot.index())) : Optional.empty();
    if (found.isEmpty() && takesRegister) {
      fail(from, "a register");
    }
    if (found.isEmpty() && (!takesRegister || type instanceof OperandType.RegisterOrImmediate)) {
      found = expression();
      ImmediateRange range = form.rangeOf(slot.index());
      if (found.isEmpty()) {
        fail(from, range != null && range.isRelative() ? "a label" : "a number");
      }
    }
    return found.map(List::of).orElse(null);
  }

  /** The longest spelling that comes next. */
  private @Nullable List<MachineOperand> spelled(Map<Long, String> spellings) {
    int from = cursor.at;
    int end = -1;
    long value = 0;
    for (Map.Entry<Long, String> each : spellings.entrySet()) {
      cursor.at = from;
      if (literal(each.getValue()) && cursor.at > end) {
        end = cursor.at;
        value = each.getKey();
      }
    }
    cursor.at = Math.max(from, end);
    return end < 0 ? null : List.of(new MachineOperand.Immediate(value));
  }

  private void fail(int at, String wanted) {
    int place = new Cursor(cursor.text, at, cursor.end).skip();
    if (place > furthest) {
      expected.clear();
      furthest = place;
    }
    if (place == furthest) {
      expected.add(wanted);
    }
  }

  /** A register of another class is taken too, so that the message can say which are right. */
  private Optional<MachineOperand> anyRegister(@Nullable RegisterClass preferred) {
    Register best = null;
    for (Register each : unit.vocabulary.registers(cursor)) {
      if (preferred != null && unit.table.registers.contains(preferred, each)) {
        best = each;
        break;
      }
      best = best == null ? each : best;
    }
    return Optional.ofNullable(best).map(MachineOperand.PhysicalRegister::new);
  }

  @Override
  public Optional<MachineOperand> register(RegisterClass registerClass) {
    return anyRegister(registerClass);
  }

  @Override
  public Optional<MachineOperand> expression() {
    int from = cursor.skip();
    Expression found = ExpressionParser.find(unit, cursor);
    if (found == null) {
      return Optional.empty();
    }
    if (found instanceof Expression.Constant constant) {
      return Optional.of(new MachineOperand.Immediate(constant.value()));
    }
    MachineOperand text = new MachineOperand.Symbol(cursor.show(from, cursor.at));
    expressions.put(text, found);
    return Optional.of(text);
  }

  @Override
  public boolean accept(String text) {
    return cursor.accept(text);
  }

  @Override
  public String name() {
    return cursor.word();
  }
}
