package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;

import dev.jtblgen.codegen.CodeGenTarget;
import dev.jtblgen.codegen.MachineOptions;
import dev.jtblgen.codegen.TargetMachine;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.text.IrPrinter;
import dev.jtblgen.ir.text.IrReader;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.loader.internal.DescriptionLoader;
import dev.jtblgen.loader.internal.Request;
import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * A damaged or unusual module is compiled or refused, and never ends in another exception. {@code
 * -Djtblgen.fuzz=N} tries N times as many modules, and {@code -Djtblgen.fuzz.first=S} starts at
 * another seed.
 */
class IrFuzzTest {
  private static final int LARGEST_SAMPLE = 8000;
  private static final Pattern TOKEN = Pattern.compile("[-\\w.%@!#$]+|\"[^\"\n]*\"|[^\\s\\w]");
  private static final Pattern SCALAR = Pattern.compile("\\b(i\\d+|half|float|double)\\b");

  private static final List<String> WORDS =
      List.of(
          ("i1;i2;i7;i8;i16;i24;i33;i64;i65;i128;i200;half;bfloat;float;double;fp128;ptr;void;{};"
                  + "ptr addrspace(3);ptr addrspace(4);<1 x i1>;<3 x i8>;<5 x half>;<2 x ptr>;"
                  + "<4 x float>;[0 x i8];[2 x i33];{ i1, double };token;label;metadata;"
                  + "target(\"x\");undef;poison;null;zeroinitializer;0;1;-1;3;64;65536;2147483648;"
                  + "-9223372036854775808;volatile;atomic;seq_cst;weak;common;internal;...")
              .split(";"));

  private static final List<String> INTEGERS =
      List.of("i1", "i2", "i7", "i8", "i16", "i24", "i32", "i33", "i64", "i65", "i128", "i200");
  private static final List<String> FLOATS = List.of("half", "bfloat", "float", "double");

  private final List<String> samples = new ArrayList<>();
  private final List<TargetMachine> machines = new ArrayList<>();

  private void addSamples(String folder) throws IOException {
    try (Stream<Path> files = Files.walk(Oracles.root().resolve(folder))) {
      for (Path file : files.filter(it -> it.toString().endsWith(".ll")).sorted().toList()) {
        String text = Files.readString(file).replaceAll("(?m)^;.*\n", "");
        if (text.length() < LARGEST_SAMPLE) {
          samples.add(text);
        }
      }
    }
  }

  private void addMachines(CodeGenTarget target, String... processors) {
    for (String processor : processors) {
      for (int level : List.of(0, 2)) {
        machines.add(
            target.createMachine(
                MachineOptions.DEFAULT.withProcessor(processor).withOptimizationLevel(level)));
      }
    }
  }

  private static CodeGenTarget example(String file) throws IOException {
    Path path = Oracles.root().resolve("examples").resolve(file);
    Request request = new Request(SourceFile.read(path), List.of(), List.of());
    return CodeGenTarget.of(
        new DescriptionLoader(DescriptionLoader.cacheFolder(System.getenv()))
            .load(request)
            .targets()
            .get(0));
  }

  @Test
  void everyModuleIsCompiledOrRefused() throws IOException {
    addSamples("backends/tools/src/test/programs");
    addSamples("backends/sim/src/test/kernels");
    addSamples("runtime/ir/src/test/resources");
    String more = System.getProperty("jtblgen.fuzz.samples");
    if (more != null) {
      addSamples(more);
    }
    addMachines(CodeGenTarget.find("nvptx64"), "sm_90", "");
    addMachines(CodeGenTarget.find("ptx32"), "sm_10");
    addMachines(CodeGenTarget.find("amdil"), "rv770", "cypress", "tahiti");
    addMachines(example("rv32/src/main/resources/RV32.td"), "");
    addMachines(example("msp430/src/main/resources/MSP430.td"), "");

    Map<String, String> failures = new TreeMap<>();
    int compiled = 0;
    int first = Integer.getInteger("jtblgen.fuzz.first", 0);
    int count = 750 * FuzzTest.SCALE;
    for (int seed = first; seed < first + count; seed++) {
      Random random = new Random(seed * 0x9E3779B97F4A7C15L);
      String text = pick(samples, random);
      for (int edits = 1 + random.nextInt(4) / 3; edits > 0; edits--) {
        text = mutate(text, random);
      }
      try {
        IrModule module = IrReader.read("fuzz.ll", text);
        IrReader.read("printed.ll", IrPrinter.print(module));
        for (int tries = 0; tries < 3; tries++) {
          compiled += isCompiled(pick(machines, random), module) ? 1 : 0;
        }
      } catch (IrException refusal) {
        if (!refusal.position().file().equals("fuzz.ll")) {
          failures.putIfAbsent(refusal.reason(), "seed " + seed + "\n" + text);
        }
      } catch (RuntimeException | AssertionError | StackOverflowError failure) {
        String trace = Stream.of(failure.getStackTrace()).limit(6).toList().toString();
        failures.putIfAbsent(trace, "seed " + seed + ": " + failure + "\n" + text);
      }
    }
    assertThat(failures).isEmpty();
    assertThat(compiled).isGreaterThan(count / 10);
  }

  private static boolean isCompiled(TargetMachine machine, IrModule module) {
    try {
      return !machine.compile(module).isEmpty();
    } catch (IrException refusal) {
      return false;
    }
  }

  private static <T> T pick(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }

  /** A type of the same kind, or a token that starts with the same kind of character. */
  private static String alike(String token, List<MatchResult> tokens, Random random) {
    if (SCALAR.matcher(token).matches()) {
      return pick(token.startsWith("i") ? INTEGERS : FLOATS, random);
    }
    int kind = Character.getType(token.charAt(0));
    return pick(
        tokens.stream()
            .map(MatchResult::group)
            .filter(each -> Character.getType(each.charAt(0)) == kind)
            .toList(),
        random);
  }

  /** Changing a word everywhere tends to keep a module valid, and so reaches the back ends. */
  private static String mutate(String text, Random random) {
    int kind = random.nextInt(8);
    List<MatchResult> found = (kind < 3 ? SCALAR : TOKEN).matcher(text).results().toList();
    if (found.isEmpty()) {
      return text;
    }
    MatchResult token = pick(found, random);
    String word =
        kind == 0 || random.nextInt(4) == 0
            ? pick(WORDS, random)
            : alike(token.group(), found, random);
    String before = text.substring(0, token.start());
    String after = text.substring(token.end());
    return switch (kind) {
      case 0, 1, 2, 3 ->
          text.replaceAll(
              "(?<![\\w.%@])" + Pattern.quote(token.group()) + "(?![\\w.])",
              Matcher.quoteReplacement(word));
      case 4, 5 -> before + word + after;
      case 6 -> before + (random.nextBoolean() ? "" : token.group() + " " + word) + after;
      default -> text.replaceFirst("(?m)^.*" + Pattern.quote(token.group()) + ".*\n", "");
    };
  }
}
