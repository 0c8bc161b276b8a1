package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.jtblgen.codegen.TargetMachine;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.text.IrReader;
import dev.jtblgen.testing.internal.Oracles;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Calls the overloads that clang's {@code opencl-c.h} declares. */
class BuiltinsHeaderTest {
  private static final int CALLS_IN_MODULE = 250;
  private static final Pattern DECLARATION = Pattern.compile("([\\w ]+?) +(\\w+) ?\\((.*)\\)");
  private static final Pattern NUMBERS =
      Pattern.compile(
          "(const )?(u?(char|short|int|long)|unsigned \\w+|half|float|double|size_t)\\d*");

  /**
   * What the header has beside the core of OpenCL C 1.2, and images, which have their own tests.
   */
  private static final Pattern OTHERS =
      Pattern.compile("(amd|intel|arm)_.*|.*(sub_group|image).*|printf");

  private record Overload(String result, String name, List<String> parameters) {
    /** A kernel that takes the arguments from memory, or as its own. */
    String kernel(int number) {
      StringBuilder head = new StringBuilder("global char *g, constant char *c, local char *l");
      StringBuilder locals = new StringBuilder("long16 p[1];");
      List<String> arguments = new ArrayList<>();
      for (String type : parameters) {
        String own = "a" + arguments.size();
        if (type.contains("*")) {
          String base =
              type.contains("global")
                  ? "g"
                  : type.contains("constant") ? "c" : type.contains("local") ? "l" : "p";
          arguments.add("(%s) %s".formatted(type, base));
        } else if (NUMBERS.matcher(type).matches()) {
          arguments.add("*(global %s *) (g + %d)".formatted(type, 128 * arguments.size()));
        } else {
          boolean isResource = type.contains("image") || type.contains("sampler");
          (isResource ? head : locals)
              .append((isResource ? ", %s %s" : "%s %s;").formatted(type, own));
          arguments.add(own);
        }
      }
      String store = NUMBERS.matcher(result).matches() ? "*(global " + result + " *) g = " : "";
      return "kernel void k%d(%s) { %s %s%s(%s); }\n"
          .formatted(number, head, locals, store, name, String.join(", ", arguments));
    }
  }

  private static List<Overload> overloads(String version) {
    List<Overload> all = new ArrayList<>();
    String text =
        OpenClSource.header(version)
            .replaceAll("(?m)^#.*|__attribute__ ?\\(\\(\\w+(\\([^()]*\\))?\\)\\)", "");
    for (String statement : text.replace('\n', ' ').split(";", -1)) {
      Matcher parts = DECLARATION.matcher(statement.strip());
      if (parts.matches() && !statement.contains("...") && !statement.contains("[")) {
        all.add(
            new Overload(
                parts.group(1),
                parts.group(2),
                Stream.of(parts.group(3).split(","))
                    .map(BuiltinsHeaderTest::withoutName)
                    .filter(type -> !type.isEmpty() && !type.equals("void"))
                    .toList()));
      }
    }
    return all;
  }

  private static String withoutName(String parameter) {
    String rest = parameter.strip().replaceFirst("(?<=[ *])\\w+$", "").strip();
    return rest.matches("(const|unsigned|(__)?(read|write)_(only|write))?")
        ? parameter.strip()
        : rest;
  }

  private static IrModule callEach(List<Overload> overloads, String version, String triple) {
    StringBuilder source = new StringBuilder();
    Stream.of("fp16", "int64_base_atomics", "int64_extended_atomics", "gl_msaa_sharing")
        .forEach(name -> source.append("#pragma OPENCL EXTENSION cl_khr_" + name + " : enable\n"));
    for (int number = 0; number < overloads.size(); number++) {
      source.append(overloads.get(number).kernel(number));
    }
    return OpenClSource.compile(
        source.toString(),
        "-cl-std=" + version,
        "--target=" + triple,
        "-cl-no-stdinc",
        "-include",
        "opencl-c.h");
  }

  @ParameterizedTest
  @CsvSource({"nvptx64, sm_80, spir64", "amdil, tahiti, spir"})
  void allOfVersion12IsSupplied(String target, String processor, String triple) {
    List<Overload> all = new ArrayList<>(overloads("CL1.2"));
    all.removeIf(it -> OTHERS.matcher(it.name()).matches());
    // 64-bit atomics are an extension, for which IL has no instructions.
    all.removeIf(
        it ->
            target.equals("amdil")
                && it.name().startsWith("atom_")
                && it.result().contains("long"));
    assertThat(all.size()).isGreaterThan(10_000);
    Set<String> names = new HashSet<>();
    Stream<Overload> firstOfEachName =
        all.stream()
            .filter(it -> names.add(it.name().replaceFirst("^(convert|vload|vstore).*", "$1")));
    List<Overload> chosen =
        Stream.concat(firstOfEachName, Oracles.sample(all, 199)).distinct().toList();
    TargetMachine machine = new Configuration(target, processor, "spir").machine(2);
    for (int start = 0; start < chosen.size(); start += CALLS_IN_MODULE) {
      List<Overload> batch =
          chosen.subList(start, Math.min(chosen.size(), start + CALLS_IN_MODULE));
      assertThat(machine.compile(callEach(batch, "CL1.2", triple))).doesNotContain("_Z");
    }
  }

  /** Inlined for each lane, the routines would take most of the module's budget. */
  @Test
  void manyLongRoutinesStayCallsInIl() {
    String source = "kernel void k(global double16 *p) {" + "*p = tgamma(*p);".repeat(12) + "}";
    String il =
        Configuration.TAHITI.machine(2).compile(OpenClSource.compile(source, "--target=spir"));
    assertThat(il.lines().filter(line -> line.strip().startsWith("call ")).count())
        .isAtLeast(12 * 16);
  }

  /** The first and the last overload of each name, each in a module of its own. */
  @Test
  void noBuiltinOfAnyVersionIsLeftExternal() {
    List<Overload> chosen = new ArrayList<>();
    for (List<Overload> named :
        overloads("CL2.0").stream()
            .filter(it -> !it.name().matches("(convert_|vload|vstore).*"))
            .collect(groupingBy(Overload::name, TreeMap::new, toList()))
            .values()) {
      chosen.add(named.get(0));
      chosen.add(named.get(named.size() - 1));
    }
    List<String> external = new ArrayList<>();
    int refused = 0;
    for (IrFunction builtin : callEach(chosen, "CL2.0", "spir64").functions()) {
      if (builtin.isDeclaration() && !builtin.isIntrinsic()) {
        try {
          if (Configuration.CUDA
              .machine(0)
              .compile(moduleThatCalls(builtin))
              .contains(builtin.name())) {
            external.add(builtin.name());
          }
        } catch (IrException refusal) {
          refused++;
        }
      }
    }
    assertThat(external).isEmpty();
    assertThat(refused).isGreaterThan(0);
  }

  private static IrModule moduleThatCalls(IrFunction builtin) {
    Type.Function signature = builtin.signature();
    String text =
        """
        target triple = "spir64"
        declare %1$s @%2$s(%3$s)
        define spir_kernel void @k() {
          call %1$s @%2$s(%4$s)
          ret void
        }
        """;
    return IrReader.read(
        "k.ll",
        text.formatted(
            signature.result(),
            builtin.name(),
            signature.parameters().stream().map(Type::toString).collect(joining(", ")),
            signature.parameters().stream().map(it -> it + " poison").collect(joining(", "))));
  }
}
