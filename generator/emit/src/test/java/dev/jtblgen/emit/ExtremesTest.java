package dev.jtblgen.emit;

import static com.google.common.truth.Truth.assertThat;
import static java.util.stream.Collectors.joining;

import dev.jtblgen.emit.internal.generator.GeneratedClasses;
import dev.jtblgen.lang.LoadResult;
import dev.jtblgen.lang.TableGen;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Descriptions whose size, names or text could break the Java that is made of them. */
final class ExtremesTest {
  @Test
  void aHugeTargetCompilesIntoMethodsThatHotSpotCompiles() {
    String text =
        """
        include "Base.td"
        foreach n = 0...3199 in {
          def X#n : Register<"x"#n>;
          def I#n : Binary<"op"#n>;
          def : Pat<(add GPR:$a, n), (!cast<Instruction>("I"#n) $a, $a)>;
        }
        def Many : RegisterClass<"Toy", [i32], 32, (sequence "X%u", 3199, 0)>;
        defset list<SubtargetFeature> All = {
          let NoWarn = ["idle-feature"] in
          foreach n = 0...1199 in def S#n : SubtargetFeature<"s"#n, "Level", ""#n, "">;
        }
        def : Processor<"all", NoItineraries, All>;
        """;
    Compiled compiled =
        Compiled.run(
            Descriptions.classes(text),
            """
            assertThat(new ToySubtarget("all", "-s1199").level()).isEqualTo(1198);
            List<Register> many = ToyRegisterInfo.TABLE.describe(ToyRegisterClass.Many).members();
            assertThat(many).hasSize(3200);
            assertThat(many.get(1)).isEqualTo(ToyRegister.X3198);
            assertThat(ToyOpcode.values()).hasLength(3200);
            // The parts of the table are loaded on demand, here by several threads.
            Arrays.stream(ToyOpcode.values()).parallel().filter(it -> it.name().compareTo("I2") < 0)
                .forEach(it -> assertThat(ToyInstructionInfo.TABLE.describe(it).opcode()).isEqualTo(it));
            assertThrows(NullPointerException.class, () -> ToyInstructionInfo.TABLE.describe(() -> "I7"));
            assertThat(ToyInstructionInfo.TABLE.instructions().stream().map(it -> it.opcode()).toList())
                .isEqualTo(List.of(ToyOpcode.values()));
            assertThat(ToyInstructionInfo.TABLE.describe(ToyOpcode.I3199).outputCount()).isEqualTo(1);
            ToyTables tables = new ToyTables(new ToySubtarget("", ""), new ToyHooks() {});
            MachineOperand x = new MachineOperand.PhysicalRegister(ToyRegister.X7);
            for (ToyOpcode opcode : ToyOpcode.values()) {
              int n = Integer.parseInt(opcode.name().substring(1));
              assertThat(tables.asmWriter().print(MachineInstruction.of(opcode, x, x, x)))
                  .isEqualTo("op" + n + " x7, x7, x7");
              if (n % 50 == 0) {
                Node sum = node(Operation.ADD, I32, value("a", I32), constant(I32, n));
                assertThat(show(tables.selector().select(sum))).isEqualTo("(I" + n + " a a)");
              }
            }
            """);
    assertThat(compiled.oversizedMethods()).isEmpty();
  }

  @Test
  void theMeasureOfMethodsFindsALargeOne() {
    assertThat(Compiled.run(Map.of(), "System.nanoTime();".repeat(2_001)).oversizedMethods())
        .containsExactly("p.Probe.run: 8005");
  }

  @Test
  void anEmptyTargetCompiles() {
    Compiled.run(
        Descriptions.classes("include \"llvm/Target/Target.td\"\ndef Toy : Target;"),
        "assertThat(ToyOpcode.values()).isEmpty();");
  }

  @Test
  void hostileTextStaysText() {
    String hostile =
        "*/ \\u002a/ \" ' \\\" \n @deprecated <b> & %s $L $$ \u00e9 \u2028 \ud83d\ude00 \t // /*";
    String text =
        """
        include "Base.td"
        defvar text = [{HOSTILE}];
        defvar long = !foldl("", !range(7000), all, n, all # "0123456789");
        def "a*/b" : SubtargetFeature<"k\\"*/", text, "true", text>;
        def Large : SubtargetFeature<"large", "Large", "true", long>;
        def : Processor<text, NoItineraries, []>;
        def : EnumAttribute<"Level", [text], text, text> { let Spellings = [text]; }
        def Kind : OperandEnum<[EnumCase<text, 0>], text>;
        def Odd : Register<text>;
        def I : Inst<(outs), (ins), !subst("$", "$$", !subst("\\\\", "\\\\\\\\", text)),
                     [(SDNode<text, SDTNone>)]>;
        """
            .replace("HOSTILE", hostile);
    Map<String, String> classes = Descriptions.classes(text);
    assertThat(classes.values().stream().flatMapToInt(String::chars).max().orElseThrow())
        .isLessThan(127);
    Compiled.run(
        classes,
        "String text = new String(new char[] {"
            + hostile.chars().mapToObj(Integer::toString).collect(joining(","))
            + "});"
            + """
            assertThat(ToySubtarget.TABLE.describe(ToyFeature.a__b).description()).isEqualTo(text);
            assertThat(ToySubtarget.TABLE.describe(ToyFeature.Large).description()).hasLength(70_000);
            assertThat(new ToySubtarget(text, "").level().spelling()).isEqualTo(text);
            assertThat(Kind.of(0).spelling()).isEqualTo(text);
            assertThat(ToyRegisterInfo.TABLE.describe(ToyRegister.Odd).assemblyName()).isEqualTo(text);
            assertThat(new ToyAsmWriter(null).print(MachineInstruction.of(ToyOpcode.I))).isEqualTo(text);
            """);
  }

  /** Every word of some generated code becomes the name of one thing of a kind. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "def 'NAME' : Binary<'x'>; def : Pat<(add GPR:$a, COUNT), (!cast<Instruction>('NAME') $a, $a)>;",
        "def 'NAME' : Predicate<'true'>; def : Pat<(ctlz (add GPR:$NAME, COUNT)), (MUL $NAME, $NAME)>, Requires<[!cast<Predicate>('NAME')]>;",
        "def 'NAME' : CalleeSavedRegs<(add R0)>; def CC_COUNT : CallingConv<[CCCustom<'NAME'>]>;",
        "def 'NAME' : CallingConv<[]>; def I_COUNT : Inst<(ins Printed<'NAME'>:$x), '$x'> { bit NAME_ = 0; let TSFlags{5} = NAME_; }",
        "def 'NAME' : SubtargetFeature<'k_COUNT', 'NAME', 'NAME_', ''>; def S_COUNT : SubtargetFeature<'s_COUNT', 'A_COUNT[NAME::NAME]', '1', ''>;",
        "def 'NAME' : OperandEnum<[EnumCase<'NAME', 0>]>;"
      })
  void noNameClashesWithGeneratedCode(String template) {
    String start =
        Descriptions.resource("golden/Toy.td")
            + "class Binary<string text> : Inst<(ins GPR:$a, GPR:$b), text>;"
            + "class Printed<string hook> : Operand<i32> { let PrintMethod = hook; }\n";
    LoadResult loaded = TableGen.loader().loadString("Toy.td", start);
    Set<String> words =
        new TreeSet<>(String.CASE_INSENSITIVE_ORDER.thenComparing(Comparator.naturalOrder()));
    Descriptions.generate(loaded)
        .classes()
        .forEach(
            (name, text) ->
                Pattern.compile("(?<![\\w$])[A-Za-z]{2,}\\b")
                    .matcher(text.replaceAll("(?s)/\\*.*?\\*/|\"[^\"]*\"", ""))
                    .results()
                    .forEach(word -> words.add(word.group())));
    words.addAll(
        List.of("Math", "Object", "toString", "getClass", "values", "valueOf", "java", "dev", "p"));
    words.removeIf(
        word ->
            loaded.records().find(word).isPresent()
                || word.equals("Version")
                || word.equals("HasMul"));
    List<String> records = new ArrayList<>();
    for (String word : words) {
      records.add(
          template
              .replace('\'', '"')
              .replace("COUNT", Integer.toString(records.size() + 64))
              .replace("NAME", word));
    }
    // A name may be refused, at its record, if the user's code would have to spell it.
    GeneratedClasses java = Descriptions.generate(start + String.join("\n", records));
    if (template.contains("OperandEnum")) {
      for (Diagnostic refusal : java.diagnostics()) {
        assertThat(refusal.tag()).isEqualTo("name-clash");
        assertThat(records.removeIf(it -> refusal.toString().contains("\n" + it + "\n"))).isTrue();
      }
      java = Descriptions.generate(start + String.join("\n", records));
    }
    assertThat(
            java.diagnostics().stream()
                .filter(it -> !it.tag().equals("unprinted-operand"))
                .toList())
        .isEmpty();
    assertThat(records.size()).isGreaterThan(100);
    Compiled.of(java.classes()).type("ToySelector");
  }
}
