package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.behaviour.Behaviours;
import dev.jtblgen.mc.behaviour.Behaviours.Argument;
import dev.jtblgen.mc.behaviour.Effect;
import dev.jtblgen.mc.behaviour.Term;
import dev.jtblgen.mc.instruction.InstructionDescriptor;
import dev.jtblgen.mc.instruction.Opcode;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterDescriptor;
import dev.jtblgen.mc.registry.TargetTables;
import dev.jtblgen.mc.select.BitValue;
import dev.jtblgen.testing.internal.Oracles;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What patterns and stated steps do, through the generated table and the runtime. */
final class BehavioursTest {
  private static final long ADDRESS = 0x1000;

  private static TargetTables tables;
  private static Behaviours behaviours;

  @BeforeAll
  static void load() {
    tables =
        JmcRun.load(Oracles.root().resolve("backends/tools/src/test/machines/Notation.td"))
            .tables("", "");
    behaviours = tables.behaviours().orElseThrow();
  }

  private static Opcode opcode(String name) {
    return tables.instructions().instructions().stream()
        .map(InstructionDescriptor::opcode)
        .filter(each -> each.name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  private static Optional<Register> register(String name) {
    return tables.registers().registers().stream()
        .map(RegisterDescriptor::register)
        .filter(each -> each.name().equals(name))
        .findFirst();
  }

  /** A register, or the word at an address. */
  private static Term place(String name) {
    return register(name)
        .map(behaviours::read)
        .orElseGet(
            () -> new Term.Load(ValueType.I32, 0, constant(ValueType.I32, name.substring(1))));
  }

  private static Term constant(ValueType type, String digits) {
    return new Term.Constant(new BitValue(type, new BigInteger(digits, 16)));
  }

  private static EffectRun run(String before, String instruction, boolean hidesNumbers) {
    EffectRun run = new EffectRun();
    for (String setting : before.equals("-") ? new String[0] : before.split(" ")) {
      String[] sides = setting.split("=", -1);
      Term place = place(sides[0]);
      Term value = constant(place.type(), sides[1]);
      run.run(
          place instanceof Term.Load load
              ? List.of(new Effect.Store(0, load.address(), value))
              : behaviours.write(register(sides[0]).orElseThrow(), value));
    }
    Function<Term, Term> hidden =
        number -> {
          Term unknown = new Term.Unknown("n" + run.state.size(), number.type());
          run.state.put(unknown, run.value(number));
          return hidesNumbers ? unknown : number;
        };
    List<String> words = List.of(instruction.split(" "));
    List<Argument> arguments = new ArrayList<>();
    for (String word : words.subList(1, words.size())) {
      arguments.add(
          register(word)
              .<Argument>map(Argument.InRegister::new)
              .orElseGet(
                  () -> new Argument.Immediate(hidden.apply(constant(ValueType.I64, word)))));
    }
    Term address = hidden.apply(new Term.Constant(BitValue.of(ValueType.I32, ADDRESS)));
    Opcode opcode = opcode(words.get(0));
    run.run(
        behaviours
            .of(opcode, arguments, address)
            .orElseThrow(() -> new AssertionError(behaviours.whyUnknown(opcode))));
    return run;
  }

  /** Numbers are hexadecimal. A simulator knows the numbers in operands, and a proof does not. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          # Patterns.
          A1=5 A2=7                | ADD A0 A1 A2        | A0=c                     | -
          A1=5 A2=7                | SLTU A0 A1 A2       | A0=1                     | -
          A1=5                     | MV A0 A1            | A0=5                     | -
          -                        | LI A0 -2            | A0=fffffffe              | -
          A0=1                     | BNEZ A0 80          | A0=1                     | Jump=80
          -                        | BNEZ A0 80          | A0=0                     | -
          -                        | CALL 80             | RA=1008                  | Jump=80
          RA=80                    | JALR RA             | RA=1004                  | Jump=80
          RA=80                    | RET                 | RA=80                    | Jump=80
          Q1=100 @104=1280         | LOAD_AT Q0 Q1 4     | Q0=ffffff80              | -
          Q0=100 Q1=2 @100=7       | FETCH_ADD Q0 Q0 Q1  | Q0=7 @100=9              | -
          Q0=104                   | PUSH Q0 Q0 Q0       | Q0=100 @100=104          | -
          # An input keeps its first value, and an output its last.
          Q0=ffffffff Q1=1         | ADC Q0 Q0 Q1        | Q0=0 CF=1 ZF=1 VF=0      | -
          Q0=1 Q1=1                | ADC ZERO Q0 Q1      | ZERO=0 ZF=0              | -
          Q0=80                    | LINK Q0 Q0          | Q0=1004                  | Jump=80
          Q0=4                     | ADC PC PC Q0        | ZF=0                     | Jump=100c
          # Results that the operations leave open.
          Q0=1 Q1=20               | SHIFT Q2 Q0 Q1      | Q2=0                     | -
          Q0=ff Q1=101             | SHIFT_BYTE Q2 Q0 Q1 | Q2=0                     | -
          Q0=5                     | QUOTIENT Q2 Q0 Q1   | Q2=ffffffff              | -
          Q0=fffffffb              | QUOTIENT Q2 Q0 Q1   | Q2=1                     | -
          Q0=80000000 Q1=ffffffff  | QUOTIENT Q2 Q0 Q1   | Q2=80000000              | -
          # Bits and places.
          Q0=11223344 Q1=55667788  | MIX Q2 Q0 Q1        | Q2=44556677              | -
          Q0=fff Q1=1f             | INSERT Q2 Q0 Q1     | Q2=800005ff              | -
          Q2=80000001 Q3=4         | PRODUCT Q2 Q3       | Q3=2 Q2=4                | -
          Q0=1 Q1=2                | SWAP_HALVES         | Q0=2 Q1=1 Q01=100000002  | -
          Q0=abcd Q1=38            | SPREAD Q2 Q0 Q1     | Q2=abcd00 WIDE=abcd00000000000000 | -
          Q2=9                     | NEXT Q0 Q1          | Q0=9                     | -
          Q0=9                     | PUT Q0 3            | Q3=9 Q2=0                | -
          Q0=9                     | PUT Q0 6            | Q3=0                     | Trap
          Q0=600000ff              | WRITE_STATUS Q0     | CF=1 ZF=1 VF=0 STATUS=600000ff | -
          STATUS=ffffffff VF=0     | READ_STATUS Q0      | Q0=efffffff              | -
          Q0=11223344 STATUS=55    | PEEK Q1             | Q1=5511                  | -
          Q0=11223344 Q1=ff        | POKE Q1             | Q0=1122ff44 @40=0        | -
          Q0=3                     | WIDEN F0 Q0         | F0=4008000000000000      | -
          # Meanings, choices and lists.
          -                        | UPPER Q0 12         | Q0=120000                | -
          Q1=100 Q2=2 @108=7       | INDEXED Q0 Q1 Q2    | Q0=7                     | -
          ZF=1                     | HOLDS Q0 0          | Q0=1                     | -
          ZF=1                     | HOLDS Q0 1          | Q0=0                     | -
          Q1=5                     | MOVE_IF Q0 Q1 0     | Q0=0                     | -
          Q1=5                     | MOVE_IF Q0 Q1 2     | Q0=5                     | -
          Q0=100 @100=1 @104=2 @108=80 | POP Q0 29       | Q0=1 Q1=0 Q3=2           | Jump=80
          -                        | SERVE 0             | Q0=0                     | SystemCall
          -                        | SERVE 1             | Q0=0                     | Halt
          -                        | SERVE 2             | Q0=0                     | Skip
          -                        | SERVE 3             | Q0=0                     | Trap
          # Fragments and other instructions.
          Q1=80000004              | ADD_SHIFTED Q0 Q1 0 | Q0=8 CF=1                | -
          Q1=80000004              | ADD_SHIFTED Q0 Q1 1 | Q0=40000002 CF=0         | -
          Q1=5                     | TRIPLE Q0 Q1        | Q0=f                     | -
          Q1=5                     | ADD_UPPER Q0 Q1 2   | Q0=20005 Q3=20000        | -
          """)
  void anInstructionDoesWhatItSays(String before, String instruction, String after, String events) {
    for (boolean hidesNumbers : new boolean[] {false, true}) {
      EffectRun run = run(before, instruction, hidesNumbers);
      List<String> found = new ArrayList<>();
      for (String wanted : after.split(" ", -1)) {
        String name = wanted.substring(0, wanted.indexOf('='));
        found.add(name + "=" + run.value(place(name)).bits().toString(16));
      }
      assertThat(String.join(" ", found)).isEqualTo(after);
      assertThat(run.events.isEmpty() ? "-" : String.join(" ", run.events)).isEqualTo(events);
    }
  }

  @Test
  void carriesAndOverflowsAreThoseOfExactArithmetic() {
    int[] edges = {0, 1, -1, Integer.MAX_VALUE, Integer.MIN_VALUE, Integer.MIN_VALUE + 1};
    for (int left : edges) {
      for (int right : edges) {
        for (int carry = 0; carry < 2; carry++) {
          for (int sign : new int[] {1, -1}) {
            String before = "Q0=%x Q1=%x CF=%d".formatted(left, right, carry);
            EffectRun run = run(before, (sign > 0 ? "ADC" : "SBB") + " Q0 Q0 Q1", false);
            long unsigned =
                Integer.toUnsignedLong(left) + sign * (Integer.toUnsignedLong(right) + carry);
            long signed = left + sign * ((long) right + carry);
            assertWithMessage("%s, sign %s", before, sign)
                .that(List.of(run.value(place("CF")).isZero(), run.value(place("VF")).isZero()))
                .isEqualTo(List.of(unsigned >> Integer.SIZE == 0, signed == (int) signed));
          }
        }
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          LW      | it has no Pattern of its own
          FLAGGED | its Defs has ZF, which its Pattern does not set
          PAIRED  | nothing says what $e becomes
          SECRET  | nothing says what 'int_bare_secret' computes
          """)
  void aPatternThatSaysTooLittleIsNotTaken(String name, String reason) {
    assertThat(behaviours.of(opcode(name), List.of(), constant(ValueType.I32, "0"))).isEmpty();
    assertThat(behaviours.whyUnknown(opcode(name))).contains(reason);
    assertThat(behaviours.whyUnknown(opcode(name))).contains("BehaviourOf<" + name);
  }

  @Test
  void costsAreOneUnlessStated() {
    assertThat(
            Stream.of("ADD", "ADC", "BNEZ")
                .map(BehavioursTest::opcode)
                .map(it -> behaviours.cycles(it) + "/" + behaviours.cyclesIfTaken(it))
                .toList())
        .containsExactly("1/1", "2/2", "1/3")
        .inOrder();
  }

  @Test
  void aConditionIsATermOverItsFlags() {
    EffectRun run = run("ZF=1", "MV A0 A0", false);
    assertThat(run.value(behaviours.condition("EQ").orElseThrow()).isZero()).isFalse();
    assertThat(run.value(behaviours.condition("NE").orElseThrow()).isZero()).isTrue();
  }
}
