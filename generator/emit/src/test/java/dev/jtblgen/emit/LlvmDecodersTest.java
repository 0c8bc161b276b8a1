package dev.jtblgen.emit;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.jtblgen.emit.internal.generator.GeneratedClasses;
import dev.jtblgen.mc.MissingHookException;
import dev.jtblgen.mc.assembler.AssemblyTable;
import dev.jtblgen.mc.assembler.Decoder;
import dev.jtblgen.mc.assembler.Encoder;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.registry.DescribedTarget;
import dev.jtblgen.testing.internal.Oracles;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Whatever the generated decoder of one of LLVM's targets reads with no hooks is what llvm-mc
 * reads, and is encoded as llvm-mc encodes it. {@code -Djtblgen.targets} chooses among the rows.
 */
final class LlvmDecodersTest {
  private static final int WORDS = 200_000;
  private static final int MOST_OF_AN_OPCODE = 20;
  private static final Pattern LISTED =
      Pattern.compile(
          "(?s)encoding: \\[(.*?)\\].*?<MCInst #\\d+ (\\w+)(.*?)>\n(?!\\s+\\S+\\s+<MCOperand)");
  private static final Pattern OPERAND = Pattern.compile("<MCOperand (Reg|Imm):(-?\\d+)");

  /** Without this hook, AArch64 could decode no register at all. */
  private static final String AARCH64_HOOKS =
      """
      @Override
      public Optional<List<MachineOperand>> DecodeSimpleRegisterClass(
          long bits, RegisterClass owner, int first, int count) {
        return bits >= count
            ? Optional.empty()
            : dev.jtblgen.mc.hooks.Operands.of(
                AArch64RegisterInfo.TABLE.describe(owner).members().get((int) bits + first));
      }
      """;

  /**
   * The last column has the opcodes that are not compared. For some, llvm-mc rejects a register
   * that the description allows. For the others, it gives the same text other operands.
   */
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          AArch64; aarch64;    generic;       +v9.5a,+sve2,+sme2; TSB
          AArch64; aarch64_be; generic;       +v9.5a;             TSB
          ARM;     arm;        cortex-a57;    '';                 BX|HVC
          ARM;     thumb;      cortex-a57;    '';                 ''
          AVR;     avr;        atxmega128a1u; '';                 (LA[CST]|XCH)ZRd|SPMZPi
          BPF;     bpfeb;      v1;            '';                 ''
          BPF;     bpfel;      v3;            +alu32;             ''
          Lanai;   lanai;      v11;           '';                 ''
          Mips;    mips;       mips32r2;      +dsp,+msa;          C[FT]CMSA|RDHWR
          Mips;    mips64;     mips64r6;      '';                 RDHWR
          Mips;    mipsel;     mips32r3;      +micromips;         ''
          PowerPC; powerpc;    e500;          +spe;               ''
          PowerPC; powerpc64;  pwr10;         +vsx;               ''
          PowerPC; ppc64le;    pwr10;         +vsx;               ''
          Sparc;   sparcel;    leon3;         '';                 ''
          Sparc;   sparcv9;    niagara4;      '';                 RDPR|WRPRrr
          SystemZ; s390x;      z16;           +vector;            ''
          Xtensa;  xtensa;     generic;       +density;           ''
          """)
  void withNoHooks(
      String target,
      String triple,
      String processor,
      String features,
      String exempt,
      @TempDir Path folder)
      throws Exception {
    String wanted = System.getProperty("jtblgen.targets", "BPF,Mips,SystemZ");
    assumeTrue(wanted.equals("all") || List.of(wanted.split(",", -1)).contains(target));
    AssemblyTable table = table(target, triple, processor, features);
    Map<String, MachineInstruction> decoded = decodeRandomWords(table);
    decoded.values().removeIf(it -> it.opcode().name().matches(exempt));
    List<String> words = List.copyOf(decoded.keySet());
    Path input =
        Files.write(folder.resolve("words"), words.stream().map(it -> "[" + it + "]").toList());
    Oracles.Run run =
        Oracles.run(
            Oracles.program("llvm-mc-19"),
            "-triple=" + triple,
            "-mcpu=" + processor,
            "-mattr=" + features,
            "--disassemble",
            "--show-inst",
            "--show-encoding",
            input);
    Matcher listed = LISTED.matcher(run.output());
    Map<String, String> registers = new HashMap<>();
    List<String> differences = new ArrayList<>();
    for (int index = 0; index < words.size(); index++) {
      MachineInstruction ours = decoded.get(words.get(index));
      String difference =
          run.errors().contains(":" + (index + 1) + ":2: warning: invalid") || !listed.find()
              ? "llvm-mc rejects it"
              : difference(ours, listed, registers, table);
      if (!difference.isEmpty()) {
        differences.add(words.get(index) + " is " + ours + ", but " + difference);
      }
    }
    System.out.printf(
        "%s: %s words of %s opcodes, %s differ%n",
        target,
        words.size(),
        decoded.values().stream().map(MachineInstruction::opcode).distinct().count(),
        differences.size());
    assertThat(words).isNotEmpty();
    assertThat(differences.stream().limit(Integer.getInteger("jtblgen.shown", 20)).toList())
        .isEmpty();
  }

  /** llvm-mc shows a register as a number, so each number must always stand for one register. */
  private static String difference(
      MachineInstruction ours, Matcher listed, Map<String, String> registers, AssemblyTable table) {
    List<MatchResult> operands = OPERAND.matcher(listed.group(3)).results().toList();
    boolean isSame =
        listed.group(2).equals(ours.opcode().name()) && operands.size() == ours.operands().size();
    for (int index = 0; isSame && index < operands.size(); index++) {
      String number = operands.get(index).group(2);
      if (ours.operand(index) instanceof MachineOperand.PhysicalRegister physical) {
        String name = physical.register().name();
        isSame = name.equals(registers.computeIfAbsent(number, key -> name));
      } else {
        isSame = number.equals(Long.toString(ours.immediate(index)));
      }
    }
    if (!isSame) {
      return "llvm-mc has "
          + (listed.group(2) + listed.group(3)).replaceAll("\\s+\\S+\\s+<MCOperand", "");
    }
    try {
      String bytes = text(new Encoder(table).encode(ours));
      return bytes.equals(listed.group(1)) ? "" : "llvm-mc encodes it as " + listed.group(1);
    } catch (IllegalArgumentException refusal) {
      return refusal.getMessage().contains("the hook") ? "" : refusal.getMessage();
    }
  }

  private static String text(byte[] bytes) {
    return HexFormat.ofDelimiter(",").withPrefix("0x").formatHex(bytes);
  }

  private static Map<String, MachineInstruction> decodeRandomWords(AssemblyTable table) {
    Decoder decoder = new Decoder(table);
    Random random = new Random(1);
    Map<String, MachineInstruction> decoded = new LinkedHashMap<>();
    Map<String, Integer> counts = new HashMap<>();
    byte[] bytes = new byte[Long.BYTES];
    for (int count = 0; count < WORDS; count++) {
      // Many encodings need runs of zeros.
      long bits = random.nextLong() & (count % 2 == 0 ? -1 : random.nextLong());
      ByteBuffer.wrap(bytes).putLong(bits);
      try {
        decoder
            .decode(bytes, 0, bytes.length)
            .filter(
                it ->
                    counts.merge(it.instruction().opcode().name(), 1, Integer::sum)
                        <= MOST_OF_AN_OPCODE)
            .ifPresent(it -> decoded.put(text(Arrays.copyOf(bytes, it.size())), it.instruction()));
      } catch (MissingHookException needsJava) {
        // Only what needs no hook is compared.
      }
    }
    return decoded;
  }

  private static AssemblyTable table(
      String target, String triple, String processor, String features)
      throws ReflectiveOperationException {
    GeneratedClasses java = Descriptions.generateLlvmTarget(target);
    Map<String, String> sources = new TreeMap<>(java.classes());
    sources.put(
        "Probe",
        Descriptions.resource("checks/imports.txt")
            + """
            public class Probe {
              public static Object target(String name) {
                return new %1$sTarget(name, "", subtarget -> new %1$sHooks() { %2$s });
              }
            }
            """
                .formatted(java.targetName(), target.equals("AArch64") ? AARCH64_HOOKS : ""));
    Object found =
        Compiled.of(sources).type("Probe").getMethod("target", String.class).invoke(null, triple);
    return ((DescribedTarget) found).tables(processor, features).assembly().orElseThrow();
  }
}
