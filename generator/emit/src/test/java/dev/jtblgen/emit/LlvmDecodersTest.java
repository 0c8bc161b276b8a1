package dev.jtblgen.emit;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.jtblgen.emit.internal.generator.GeneratedClasses;
import dev.jtblgen.lang.LoadResult;
import dev.jtblgen.lang.TableGen;
import dev.jtblgen.mc.MissingHookException;
import dev.jtblgen.mc.assembler.AssemblyTable;
import dev.jtblgen.mc.assembler.Decoder;
import dev.jtblgen.mc.assembler.Encoder;
import dev.jtblgen.mc.hooks.AssemblySettings;
import dev.jtblgen.mc.hooks.Operands;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.register.RegisterClass;
import dev.jtblgen.mc.register.RegisterInfo;
import dev.jtblgen.testing.internal.Oracles;
import java.lang.reflect.InvocationHandler;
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
import java.util.Optional;
import java.util.Random;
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

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          AArch64 | aarch64   | generic  | +v9.5a,+sve2,+sme2 | false | ,Fallback
          Lanai   | lanai     | v11      | ''                 | true  | Lanai
          Mips    | mips      | mips32r2 | +dsp,+msa          | true  | Mips
          PowerPC | powerpc64 | pwr10    | +vsx               | true  | ''
          SystemZ | s390x     | z16      | +vector            | true  | ''
          Xtensa  | xtensa    | generic  | +density           | false | ''
          """)
  void withNoHooks(
      String target,
      String triple,
      String processor,
      String features,
      boolean isBigEndian,
      String namespaces,
      @TempDir Path folder)
      throws Exception {
    String wanted = System.getProperty("jtblgen.targets", "Mips,SystemZ");
    assumeTrue(wanted.equals("all") || List.of(wanted.split(",", -1)).contains(target));
    AssemblyTable table = table(target, processor, features, isBigEndian, namespaces);
    Map<String, MachineInstruction> decoded = decodeRandomWords(table);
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
      String target, String processor, String features, boolean isBigEndian, String namespaces)
      throws ReflectiveOperationException {
    Path folder = Oracles.llvmSource().resolve("lib/Target").resolve(target);
    LoadResult loaded =
        TableGen.loader()
            .withIncludeFolder(Oracles.llvmSource().resolve("include"))
            .withIncludeFolder(folder)
            .load(folder.resolve((target.equals("PowerPC") ? "PPC" : target) + ".td"));
    GeneratedClasses java = Descriptions.generate(loaded);
    Compiled compiled = Compiled.of(java.classes());
    RegisterInfo registers =
        (RegisterInfo)
            compiled.type(java.targetName() + "RegisterInfo").getField("TABLE").get(null);
    InvocationHandler handler =
        (proxy, method, arguments) -> {
          if (method.getName().equals("configure")) {
            AssemblySettings builder = (AssemblySettings) arguments[0];
            builder.byteOrder(isBigEndian, 0, false);
            builder.decoderNamespaces(namespaces.split(",", -1));
            return null;
          }
          // Without this one, AArch64 could decode no register at all.
          if (method.getName().equals("DecodeSimpleRegisterClass")) {
            long bits = (Long) arguments[0];
            return bits >= (Integer) arguments[3]
                ? Optional.empty()
                : Operands.of(
                    registers
                        .describe((RegisterClass) arguments[1])
                        .members()
                        .get((int) bits + (Integer) arguments[2]));
          }
          return InvocationHandler.invokeDefault(proxy, method, arguments);
        };
    return compiled
        .target(java.targetName(), handler)
        .tables(processor, features)
        .assembly()
        .orElseThrow();
  }
}
