package dev.jtblgen.tools.internal;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.text.IrReader;
import dev.jtblgen.sim.Argument;
import dev.jtblgen.sim.Dimensions;
import dev.jtblgen.sim.Launch;
import dev.jtblgen.sim.Result;
import dev.jtblgen.sim.Simulator;
import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Mesa's OpenCL tests give their own expected values in jsim, through both back ends. The variable
 * {@code PIGLIT} names the folder that holds piglit's {@code tests} and {@code generated_tests}.
 */
final class PiglitTest {
  private static final List<Configuration> CONFIGURATIONS =
      List.of(
          new Configuration("nvptx64", "sm_80", "spir64"),
          new Configuration("amdil", "tahiti", "spir"));

  /** These files expect what OpenCL forbids or leaves open. */
  private static final Map<String, String> MISTAKEN =
      Map.of(
          "builtin-float-copysign-1.0.generated.cl", "expects a NaN for the sign of a NaN",
          "builtin-float-fmod-1.0.generated.cl", "expects a NaN from fmod(3, inf)",
          "builtin-float-pow-1.0.generated.cl", "expects an infinity where C99 gives 0",
          "builtin-float-lgamma-1.0.generated.cl", "expects a NaN from lgamma(0)",
          "builtin-float-tgamma-1.0.generated.cl", "expects a NaN from tgamma(0)",
          "fdiv-modifiers-f32.cl", "expects a NaN from 4 / 0",
          "fdiv-modifiers-f64.cl", "expects a NaN from 4 / 0",
          "amdgcn-f32-inline-immediates.cl", "expects subnormal numbers to be flushed",
          "program-tester-check-local-size-test-should-skip.cl", "asks for a huge work-group");

  /** The {@code [config]} section of a file followed by one {@code [test]} section. */
  private record Settings(String text) {
    List<String> all(String key) {
      return Pattern.compile("(?m)^\\s*" + key + "\\s*:(.*)")
          .matcher(text)
          .results()
          .map(line -> line.group(1).strip())
          .toList();
    }

    Optional<String> last(String key) {
      return all(key).stream().reduce((earlier, later) -> later);
    }

    int[] sizes(String key) {
      int dimensions = Integer.parseInt(last("dimensions").orElse("1"));
      String[] words = (last(key).orElse("1") + " 1 1").split("\\s+", -1);
      int[] sizes = new int[3];
      Arrays.setAll(sizes, at -> at < dimensions ? Integer.parseInt(words[at]) : 1);
      return sizes;
    }
  }

  @TestFactory
  Stream<DynamicTest> givesTheExpectedValues() throws IOException {
    List<Path> files;
    try (Stream<Path> all = Files.walk(Oracles.named("PIGLIT"))) {
      files =
          all.filter(
                  file ->
                      file.toString()
                          .matches(".*/(tests/cl/program/execute|generated_tests/cl)/.*\\.cl"))
              .sorted()
              .toList();
    }
    return Oracles.sample(files, 50)
        .flatMap(
            file ->
                CONFIGURATIONS.stream()
                    .map(
                        each ->
                            DynamicTest.dynamicTest(
                                file.getFileName() + " " + each, () -> assertPasses(file, each))));
  }

  private static void assertPasses(Path file, Configuration configuration) throws IOException {
    String name = file.getFileName().toString();
    assumeTrue(!MISTAKEN.containsKey(name), MISTAKEN.get(name));
    assumeTrue(
        !(name.startsWith("atomic_int64") && configuration.target().equals("amdil")),
        "64-bit atomics are an optional extension");
    List<Settings> tests = testsOf(file);
    assumeTrue(!tests.isEmpty(), "the file has no launch");
    String flags =
        "-x cl -cl-std=CL1.2 -O2 -w -S -emit-llvm -o- --target=%s %s"
            .formatted(configuration.flavour(), tests.get(0).last("build_options").orElse(""));
    Oracles.Run clang =
        Oracles.run(
            Oracles.program("clang-22"),
            Stream.concat(Stream.of(flags.strip().split("\\s+")), Stream.of(file)).toArray());
    assumeTrue(clang.status() == 0, "clang refuses the file");
    IrModule module = IrReader.read(name, clang.output());
    String assembly = configuration.machine(2).compile(module);
    for (Settings test : tests) {
      List<PiglitArgument> outputs =
          test.all("arg_out").stream().map(PiglitArgument::parse).toList();
      assumeTrue(!outputs.isEmpty(), "a launch expects no value");
      Result result = new Simulator().run(name, assembly, launch(test, outputs, module));
      for (PiglitArgument output : outputs) {
        output.assertIsIn(result.buffer(output.index()), test.last("name").orElse(name));
      }
    }
  }

  private static List<Settings> testsOf(Path file) throws IOException {
    Matcher comment =
        Pattern.compile("(?s)/\\*!(.*?)!\\*/")
            .matcher(Files.readString(file, StandardCharsets.ISO_8859_1));
    String text = comment.find() ? comment.group(1) : "";
    String[] sections =
        text.replaceAll("#.*", "").replaceAll("\\\\\\s*\n", " ").split("\\[test]", -1);
    return Stream.of(sections).skip(1).map(test -> new Settings(sections[0] + test)).toList();
  }

  private static Launch launch(Settings test, List<PiglitArgument> outputs, IrModule module) {
    assumeTrue(test.last("global_offset").orElse("0").matches("[0 ]*"), "a launch has an offset");
    assumeTrue(test.all("expect_test_fail").isEmpty(), "a launch is meant to fail");
    String kernel = test.last("kernel_name").orElseThrow();
    List<Type> parameters = module.function(kernel).signature().parameters();
    Map<Integer, Argument> arguments = new TreeMap<>();
    for (PiglitArgument output : outputs) {
      arguments.put(output.index(), Argument.buffer(output.asBuffer(false)));
    }
    for (String line : test.all("arg_in")) {
      PiglitArgument input = PiglitArgument.parse(line);
      if (!input.isBuffer()) {
        arguments.put(input.index(), Argument.value(input.asValue()));
      } else if (parameters.get(input.index()).equals(new Type.Pointer(3))) {
        arguments.put(input.index(), Argument.local(input.asBuffer(true).toByteArray().length));
      } else {
        assumeTrue(!input.isNull(), "a buffer is null");
        arguments.put(input.index(), Argument.buffer(input.asBuffer(true)));
      }
    }
    assumeTrue(arguments.size() == parameters.size(), "a launch leaves out an argument");
    int[] total = test.sizes("global_size");
    int[] block = test.sizes("local_size");
    return Launch.of(
            kernel,
            new Dimensions(total[0] / block[0], total[1] / block[1], total[2] / block[2]),
            new Dimensions(block[0], block[1], block[2]),
            new ArrayList<>(arguments.values()))
        .withDimensions(Integer.parseInt(test.last("dimensions").orElse("1")));
  }
}
