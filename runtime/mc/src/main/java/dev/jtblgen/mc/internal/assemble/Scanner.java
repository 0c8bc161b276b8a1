package dev.jtblgen.mc.internal.assemble;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.mc.asm.AsmStream;
import dev.jtblgen.mc.hooks.OperandScanner;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.OperandDescriptor;
import dev.jtblgen.mc.instruction.OperandType;
import dev.jtblgen.mc.internal.table.Form;
import dev.jtblgen.mc.register.RegisterClass;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Reads single operands of a statement, for the matcher and for hooks. */
final class Scanner implements OperandScanner {
  private final Unit unit;
  private final Cursor cursor;
  private Map<MachineOperand, Expression> expressions = Map.of();
  private @Nullable OperandDescriptor expected;
  private @Nullable RegisterClass registerClass;
  private Candidate.@Nullable Argument[] found = {};

  Scanner(Unit unit, Cursor cursor) {
    this.unit = unit;
    this.cursor = cursor;
  }

  /** Starts on a form, whose operands go into {@code arguments} as they are read. */
  void begin(Candidate.@Nullable Argument[] arguments) {
    found = arguments;
  }

  /** Says which operand {@link #operand} is to read. */
  void expect(Form form, int index) {
    expected = form.operands.get(index);
    registerClass = form.classOf(index);
  }

  /** What a symbolic operand that was read here stands for, or null. */
  @Nullable Expression expressionOf(MachineOperand operand) {
    return operand instanceof MachineOperand.Symbolic ? expressions.get(operand) : null;
  }

  @Override
  public OperandDescriptor expected() {
    return requireNonNull(expected);
  }

  @Override
  public Optional<MachineOperand> earlier(int index) {
    return Optional.ofNullable(found[index]).map(Candidate.Argument::operand);
  }

  @Override
  public Optional<MachineOperand> operand() {
    OperandType type = expected().type();
    if (type instanceof OperandType.Immediate) {
      return expression();
    }
    Optional<MachineOperand> register = anyRegister(registerClass);
    return register.isEmpty() && type instanceof OperandType.RegisterOrImmediate
        ? expression()
        : register;
  }

  /** A register of another class is taken too, so that the message can say which are right. */
  private Optional<MachineOperand> anyRegister(@Nullable RegisterClass preferred) {
    List<MachineOperand.PhysicalRegister> named = unit.vocabulary.registers(cursor);
    if (named.isEmpty()) {
      return Optional.empty();
    }
    for (int index = 0; preferred != null && named.size() > 1 && index < named.size(); index++) {
      if (unit.table.registers.contains(preferred, named.get(index).register())) {
        return Optional.of(named.get(index));
      }
    }
    return Optional.of(named.get(0));
  }

  @Override
  public Optional<MachineOperand> register(RegisterClass preferred) {
    return anyRegister(preferred);
  }

  @Override
  public Optional<MachineOperand> expression() {
    int from = cursor.skip();
    Expression parsed = ExpressionParser.find(unit, cursor);
    if (parsed == null) {
      return Optional.empty();
    }
    if (parsed instanceof Expression.Constant constant) {
      return Optional.of(new MachineOperand.Immediate(constant.value()));
    }
    MachineOperand operand = operandFor(parsed, cursor.show(from, cursor.at));
    expressions = expressions.isEmpty() ? new HashMap<>() : expressions;
    expressions.put(operand, parsed);
    return Optional.of(operand);
  }

  /**
   * A listing repeats an expression as it was written. So one that an operand would spell
   * otherwise, such as {@code end - start}, becomes a symbol with the whole text as its name.
   */
  private MachineOperand operandFor(Expression parsed, String written) {
    MachineOperand.Symbolic structured =
        parsed instanceof Expression.Reference ? null : structured(parsed);
    return structured != null && AsmStream.spell(structured).equals(written)
        ? structured
        : new MachineOperand.Symbol(written);
  }

  private MachineOperand.@Nullable Symbolic structured(Expression parsed) {
    if (parsed instanceof Expression.Reference name) {
      return new MachineOperand.Symbol(cursor.show(name.start(), name.end()));
    }
    if (parsed instanceof Expression.Part part) {
      MachineOperand.Symbolic whole = structured(part.whole());
      return whole == null ? null : new MachineOperand.Relocated(part.relocation(), whole);
    }
    if (parsed instanceof Expression.Binary sum
        && sum.left() instanceof Expression.Reference name
        && sum.right() instanceof Expression.Constant bytes) {
      return new MachineOperand.Symbol(
          cursor.show(name.start(), name.end()),
          sum.operator().equals("-") ? -bytes.value() : bytes.value());
    }
    return null;
  }

  @Override
  public Optional<MachineOperand> address() {
    return expression()
        .filter(
            operand -> {
              Expression parsed = expressionOf(operand);
              return parsed != null && !parsed.hasPart();
            });
  }

  @Override
  public boolean accept(String text) {
    return cursor.accept(text);
  }

  @Override
  public String name() {
    return cursor.word();
  }

  @Override
  public boolean attempt(BooleanSupplier reader) {
    int start = cursor.at;
    boolean isRead = reader.getAsBoolean();
    cursor.at = isRead ? cursor.at : start;
    return isRead;
  }
}
