package dev.jtblgen.ptx.internal.nvvm;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.TableGen;
import dev.jtblgen.testing.internal.Oracles;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * An intrinsic, and IR that calls it.
 *
 * @param processors the first that has it, or each that is named if they have suffixes
 */
record Declared(
    String name,
    List<String> results,
    List<Parameter> parameters,
    List<String> processors,
    int version) {

  private static final String HANDLE = "@llvm.nvvm.texsurf.handle.internal.p1";

  private static final List<Declared> ALL = read();

  /** {@code constant} is a value that it may have; if {@code isFixed}, it must be a constant. */
  record Parameter(String type, String constant, boolean isFixed) {}

  /** Those that td/PTX/Intrinsics gives an instruction. */
  static List<Declared> all() {
    return ALL;
  }

  /** Whether the intrinsic is one of the tensor cores', which have a test of their own. */
  boolean isMatrix() {
    return name.matches("llvm\\.nvvm\\.(wmma|mma|ldmatrix|stmatrix|movmatrix|wgmma|tcgen05)\\..*");
  }

  private static List<Declared> read() {
    Path folder = Oracles.root().resolve("td");
    return TableGen.loader()
        .withIncludeFolder(folder)
        .withIncludeFolder(folder.resolve("PTX"))
        .load(folder.resolve("PTX/PTX.td"))
        .recordsOrThrow()
        .derivedFrom("IntrinsicInstruction")
        .stream()
        .filter(each -> !each.name().equals("NVVM_HANDLE_OF"))
        .map(Declared::of)
        .flatMap(Declared::eachName)
        .toList();
  }

  /** An instruction with qualifiers has a name such as {@code a{.b,.c}}. */
  private Stream<Declared> eachName() {
    int start = name.indexOf('{');
    int end = name.indexOf('}');
    return start < 0
        ? Stream.of(this)
        : Stream.of(name.substring(start + 1, end).split(",", -1))
            .map(each -> name.substring(0, start) + each + name.substring(end + 1))
            .flatMap(
                each -> new Declared(each, results, parameters, processors, version).eachName());
  }

  private static Declared of(Definition instruction) {
    Definition since = instruction.getDef("Availability");
    // Functions came with sm_20.
    String first = "sm_" + Math.max(20, since.getInt("Processor"));
    List<String> targets = since.getStrings("Targets");
    return new Declared(
        instruction.getDef("Callee").getString("LLVMName"),
        instruction.getDefs("Results").stream().map(Declared::typeOf).toList(),
        instruction.getDefs("Parameters").stream()
            .filter(slot -> !slot.name().equals("NameChoice"))
            .map(Declared::parameter)
            .toList(),
        targets.isEmpty() ? List.of(first) : targets,
        (int) since.getInt("Version"));
  }

  private static String typeOf(Definition slot) {
    return slot.getDef("Type").name().replaceAll("llvm_|_ty", "");
  }

  private static Parameter parameter(Definition slot) {
    String type = typeOf(slot);
    String constant =
        switch (type) {
          case "float", "double" -> "-1.5";
          case "ptr" -> "";
          case "i1" -> String.valueOf(slot.name().equals("Set"));
          default -> slot.name().equals("ThreadCount") ? "32" : "3";
        };
    if (slot.hasField("Most")) {
      constant = Long.toString(slot.getInt("Most"));
    }
    return new Parameter(type, constant, slot.getDef("Input").name().endsWith("imm"));
  }

  String resultType() {
    return results.size() > 1
        ? "{" + String.join(", ", results) + "}"
        : results.stream().findFirst().orElse("void");
  }

  String declaration() {
    return parameters.stream()
        .map(Parameter::type)
        .collect(Collectors.joining(", ", "declare " + resultType() + " @" + name + "(", ")\n"));
  }

  /**
   * A function that passes on its own parameters, or else constants and addresses with an offset,
   * and returns the result.
   */
  String caller(String function, boolean withConstants) {
    StringBuilder start = new StringBuilder();
    StringJoiner formal = new StringJoiner(", ");
    StringJoiner actual = new StringJoiner(", ");
    for (int index = 0; index < parameters.size(); index++) {
      Parameter each = parameters.get(index);
      formal.add(each.type() + " %a" + index);
      String value = withConstants || each.isFixed() ? each.constant() : "%a" + index;
      if (value.isEmpty()) {
        value = "%o" + index;
        start.append(value + " = getelementptr i8, ptr %a" + index + ", i32 128\n ");
      }
      if (withConstants && index < handles()) {
        String image = index == 1 ? "sampler" : name.contains(".su") ? "surface" : "texture";
        value = "%h" + index;
        start.append(value + " = call i64 " + HANDLE + "(ptr addrspace(1) @" + image + ")\n ");
      }
      actual.add(each.type() + " " + value);
    }
    String call = "call %s @%s(%s)".formatted(resultType(), name, actual);
    String body =
        results.isEmpty()
            ? call + "\n ret void"
            : "%r = " + call + "\n ret " + resultType() + " %r";
    return "define %s @%s(%s) {\n %s\n}\n".formatted(resultType(), function, formal, start + body);
  }

  /** Those with samplers cannot share a module with the others. */
  boolean takesSampler() {
    return handles() == 2;
  }

  private int handles() {
    return Images.handlesOf(name.substring(NvvmCalls.PREFIX.length()));
  }

  /** A module whose function {@code fN} calls the Nth intrinsic. */
  static String module(List<Declared> intrinsics, boolean withConstants) {
    Set<String> parts = new LinkedHashSet<>();
    for (int index = 0; index < intrinsics.size(); index++) {
      parts.add(intrinsics.get(index).declaration());
      parts.add(intrinsics.get(index).caller("f" + index, withConstants));
    }
    return String.join("", parts) + (withConstants ? images(intrinsics.get(0).takesSampler()) : "");
  }

  private static String images(boolean hasSampler) {
    return """
        declare i64 %s(ptr addrspace(1))
        @texture = addrspace(1) global i64 0
        @surface = addrspace(1) global i64 0
        @sampler = addrspace(1) global i64 0
        !nvvm.annotations = !{!0, !1, !2}
        !0 = !{ptr addrspace(1) @texture, !"texture", i32 1}
        !1 = !{ptr addrspace(1) @surface, !"surface", i32 1}
        !2 = !{ptr addrspace(1) @sampler, !"sampler", i32 %d}
        """
        .formatted(HANDLE, hasSampler ? 1 : 0);
  }
}
