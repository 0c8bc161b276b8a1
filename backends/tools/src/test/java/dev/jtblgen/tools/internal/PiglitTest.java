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
import dev.jtblgen.sim.WorkOffset;
import dev.jtblgen.testing.internal.KnownSkips;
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

  /** The files that piglit-skips.txt lists with this reason are not run. */
  private static final String MISTAKEN = "the file expects what OpenCL forbids or leaves open";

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

    /** Three numbers, which are {@code absent} on the axes that the launch lacks. */
    int[] axes(String key, int absent) {
      int dimensions = Integer.parseInt(last("dimensions").orElse("1"));
      String[] words = (last(key).orElse("") + (" " + absent).repeat(3)).strip().split("\\s+", -1);
      int[] sizes = new int[3];
      Arrays.setAll(sizes, at -> at < dimensions ? Integer.parseInt(words[at]) : absent);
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
    Oracles.program("clang-22");
    KnownSkips skips = new KnownSkips(Path.of("src/test/piglit-skips.txt")).notRunning(MISTAKEN);
    return Oracles.sample(files, 50)
        .flatMap(
            file ->
                CONFIGURATIONS.stream()
                    .map(
                        each ->
                            skips.test(
                                file.getFileName().toString(),
                                each.target(),
                                () -> assertPasses(file, each))));
  }

  private static void assertPasses(Path file, Configuration configuration) throws IOException {
    String name = file.getFileName().toString();
    assumeTrue(
        !(name.startsWith("atomic_int64") && configuration.target().equals("amdil")),
        "64-bit atomics are an optional extension");
    List<Settings> tests = testsOf(file);
    assumeTrue(!tests.isEmpty(), "the file has no launch");
    String flags =
        "-x cl -cl-std=CL1.2 -O2 -w -Wno-incompatible-pointer-types -S -emit-llvm -o- --target=%s %s"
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
        text.replaceAll("#.*", "").replaceAll("\\\\\\h*\n", " ").split("\\[test]", -1);
    return Stream.of(sections).skip(1).map(test -> new Settings(sections[0] + test)).toList();
  }

  private static Launch launch(Settings test, List<PiglitArgument> outputs, IrModule module) {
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
    int[] total = test.axes("global_size", 1);
    int[] block = test.axes("local_size", 1);
    int[] offset = test.axes("global_offset", 0);
    return Launch.of(
            kernel,
            new Dimensions(total[0] / block[0], total[1] / block[1], total[2] / block[2]),
            new Dimensions(block[0], block[1], block[2]),
            new ArrayList<>(arguments.values()))
        .withOffset(new WorkOffset(offset[0], offset[1], offset[2]))
        .withDimensions(Integer.parseInt(test.last("dimensions").orElse("1")));
  }
}
