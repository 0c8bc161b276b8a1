package dev.jtblgen.iss;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.jtblgen.iss.Terms.apply;
import static dev.jtblgen.iss.Terms.constant;
import static dev.jtblgen.iss.Terms.resize;
import static dev.jtblgen.mc.ValueType.F16;
import static dev.jtblgen.mc.ValueType.F32;
import static dev.jtblgen.mc.ValueType.F64;
import static dev.jtblgen.mc.ValueType.I1;
import static dev.jtblgen.mc.ValueType.I32;
import static dev.jtblgen.mc.ValueType.I64;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.behaviour.Cell;
import dev.jtblgen.mc.behaviour.Effect;
import dev.jtblgen.mc.behaviour.Term;
import dev.jtblgen.mc.board.MemoryRegion;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.select.BitValue;
import dev.jtblgen.mc.select.Condition;
import dev.jtblgen.mc.select.Operation;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The interpreter and translated code give the values that {@link Operation} defines. */
final class OperationsTest {
  private static final int SAMPLES = Integer.getInteger("jtblgen.seeds", 40);
  private static final List<Cell> CELLS =
      IntStream.range(0, 16).mapToObj(number -> new Cell(number, "R" + number, I64)).toList();
  private static final List<ValueType> INTEGERS =
      IntStream.of(1, 5, 8, 16, 32, 33, 64).mapToObj(ValueType::integer).toList();
  private static final List<ValueType> FLOATS = List.of(F16, F32, F64);
  private static final int RESULT = 3;
  private static final int BRANCHED = 4;

  private final List<Term.Apply> cases = new ArrayList<>();

  OperationsTest() {
    for (ValueType type : INTEGERS) {
      addIntegerCases(type);
    }
    for (ValueType type : FLOATS) {
      alike(type, 1, "FABS FCEIL FFLOOR FNEG FRINT FROUND FSQRT FTRUNC");
      alike(type, 2, "FADD FDIV FMAXIMUM FMAXNUM FMINIMUM FMINNUM FMUL FREM FSUB");
      alike(type, 3, "FMA");
      add(Operation.SELECT, type, I1, type, type);
      add(Operation.BITCAST, type, ValueType.integer(type.bits()));
      addComparisons(type);
      for (ValueType other : FLOATS) {
        add(Operation.FCOPYSIGN, type, type, other);
        if (other.bits() > type.bits()) {
          add(Operation.FP_EXTEND, other, type);
          add(Operation.FP_ROUND, type, other);
        }
      }
    }
    addVectorCases();
  }

  private void addIntegerCases(ValueType type) {
    alike(type, 1, "ABS BITREVERSE CTLZ CTPOP CTTZ" + (type.bits() % 16 == 0 ? " BSWAP" : ""));
    alike(type, 2, "ADD AND MUL MULHS MULHU OR ROTL ROTR SADDSAT SDIV SHL SMAX SMIN SRA SREM SRL");
    alike(type, 2, "SSUBSAT SUB UADDSAT UDIV UMAX UMIN UREM USUBSAT XOR");
    alike(type, 3, "FSHL FSHR SELECT BRANCHING_SELECT");
    add(Operation.SELECT, type, I1, type, type);
    addComparisons(type);
    for (Operation shift : List.of(Operation.SHL, Operation.SRA, Operation.SRL)) {
      for (int amount : new int[] {0, 3, 31, 32, 63, 64}) {
        Term masked = apply(Operation.AND, type, input(1, type), constant(type, amount));
        add(shift, type, List.of(input(0, type), masked));
        add(shift, type, List.of(input(0, type), constant(type, amount)));
      }
    }
    for (ValueType wider : INTEGERS.subList(INTEGERS.indexOf(type) + 1, INTEGERS.size())) {
      add(Operation.TRUNCATE, type, wider);
      add(Operation.ANY_EXTEND, wider, type);
      add(Operation.SIGN_EXTEND, wider, type);
      add(Operation.ZERO_EXTEND, wider, type);
      add(Operation.SIGN_EXTEND_INREG, wider, List.of(input(0, wider), constant(type, 0)));
    }
    for (ValueType real : FLOATS) {
      add(Operation.SINT_TO_FP, real, type);
      add(Operation.UINT_TO_FP, real, type);
      add(Operation.FP_TO_SINT, type, real);
      add(Operation.FP_TO_UINT, type, real);
    }
    ValueType pair = ValueType.integer(2 * type.bits());
    add(Operation.BUILD_PAIR, pair, type, type);
    add(Operation.EXTRACT_ELEMENT, type, pair, ValueType.integer(2));
  }

  private void addVectorCases() {
    ValueType lane = ValueType.I8;
    ValueType vector = lane.times(4);
    alike(vector, 2, "ADD SHL UADDSAT");
    alike(vector, 3, "VSELECT");
    alike(F32.times(2), 2, "FADD");
    add(Operation.SELECT, vector, I1, vector, vector);
    add(Operation.SPLAT_VECTOR, vector, lane);
    add(Operation.BUILD_VECTOR, vector, lane, lane, lane, lane);
    add(Operation.EXTRACT_VECTOR_ELT, lane, vector, I32);
    add(Operation.INSERT_VECTOR_ELT, vector, vector, lane, I32);
    add(Operation.VECTOR_SHUFFLE, vector, vector, I32);
  }

  private void addComparisons(ValueType type) {
    for (Condition condition : Condition.values()) {
      Term code = new Term.Constant(condition.asValue());
      ValueType result = condition == Condition.SETGE ? I64 : I1;
      add(Operation.SETCC, result, List.of(input(0, type), input(1, type), code));
    }
  }

  private void alike(ValueType type, int operands, String names) {
    for (String name : names.split(" ", -1)) {
      add(
          Operation.valueOf(name),
          type,
          Collections.nCopies(operands, type).toArray(ValueType[]::new));
    }
  }

  private void add(Operation operation, ValueType type, ValueType... operands) {
    add(
        operation,
        type,
        IntStream.range(0, operands.length)
            .mapToObj(at -> input(at % RESULT, operands[at]))
            .toList());
  }

  private void add(Operation operation, ValueType type, List<Term> operands) {
    cases.add(new Term.Apply(operation, type, operands));
  }

  private static Term input(int number, ValueType type) {
    return resize(new Term.Read(CELLS.get(number)), type);
  }

  @Test
  void everyOperationThatHasAValueIsTried() {
    Set<Operation> tried = EnumSet.noneOf(Operation.class);
    cases.forEach(it -> tried.add(it.operation()));
    assertThat(tried)
        .containsExactlyElementsIn(
            Stream.of(Operation.values()).filter(Operation::hasValue).toList());
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void valuesAreThoseOfTheDefinition(int translateAfter) {
    Simulation simulation = load(translateAfter);
    List<Register> registers = CELLS.stream().map(it -> simulation.register(it.name())).toList();
    Random random = new Random(translateAfter);
    for (int number = 0; number < cases.size(); number++) {
      Term.Apply term = cases.get(number);
      for (int sample = 0; sample < SAMPLES; sample++) {
        Reference reference = new Reference(CELLS);
        long value = 0;
        for (int at = 0; at < RESULT; at++) {
          ValueType type = term.operands().get(Math.min(at, term.operands().size() - 1)).type();
          value = at > 0 && sample % 8 == 0 ? value : Terms.value(random, type);
          reference.cells[at] = BitValue.of(I64, value);
          simulation.set(registers.get(at), value);
        }
        simulation.set(registers.get(BRANCHED), 0);
        simulation.setPc(Probe.RAM + 2L * InventedMachine.SIZE * number);
        assertThat(simulation.run()).isEqualTo(new Stop.Trapped());
        BitValue expected = reference.value(resize(term, I64));
        assertWithMessage("%s of %s", term, List.of(reference.cells).subList(0, RESULT))
            .that(
                List.of(
                    simulation.getBits(registers.get(RESULT)),
                    simulation.get(registers.get(BRANCHED))))
            .isEqualTo(List.of(expected, expected.bits().longValue() & 1));
      }
    }
  }

  /** Each case is one instruction, which also branches on its lowest bit, and a trap. */
  private Simulation load(int translateAfter) {
    ByteArrayOutputStream image = new ByteArrayOutputStream();
    for (int number = 0; number < cases.size(); number++) {
      image.writeBytes(InventedMachine.instruction(InventedMachine.ROW, number + 1));
      image.writeBytes(InventedMachine.instruction(InventedMachine.ROW, 0));
    }
    InventedMachine.Rows rows =
        (row, address) ->
            row == 0
                ? List.of(new Effect.Trap())
                : List.of(
                    new Effect.Write(CELLS.get(RESULT), resize(cases.get(row - 1), I64)),
                    new Effect.When(
                        resize(cases.get(row - 1), I1),
                        List.of(new Effect.Write(CELLS.get(BRANCHED), constant(I64, 1)))));
    return new InventedMachine(CELLS, I32, false, rows)
        .builder(List.of(new MemoryRegion("ram", 0, Probe.RAM, 0x10000, true, Probe.RAM)))
        .translateAfter(translateAfter)
        .load(Executable.flat("cases", image.toByteArray(), Probe.RAM));
  }
}
