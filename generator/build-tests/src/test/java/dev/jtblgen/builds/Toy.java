package dev.jtblgen.builds;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.Locale;
import java.util.stream.Stream;

/** The files of a project with two small targets and two templates. */
final class Toy {
  static final String RESOURCES = "src/main/resources/toy/";
  static final String FEATURES = RESOURCES + "Features.td";
  static final String SERVICES = "META-INF/services/dev.jtblgen.mc.registry.TargetProvider";
  static final String PROVIDERS = "other.OtherProvider\ntoy.ToyProvider\n";
  static final String DIRECTIVE =
      "provides dev.jtblgen.mc.registry.TargetProvider with other.OtherProvider, toy.ToyProvider;";

  private Toy() {}

  static String feature(String name, String description) {
    return "def %s : SubtargetFeature<\"%s\", \"Is%s\", \"true\", \"%s\">;\n"
        .formatted(name, name.toLowerCase(Locale.ROOT), name, description);
  }

  /** Writes it below {@code module}, with more includes for the root. */
  static void write(Workspace workspace, String module, String... includes) throws IOException {
    workspace.write(
        module + "src/main/java/toy/ToyTargets.java",
        "package toy;\nimport dev.jtblgen.mc.TargetDescription;\n"
            + Workspace.snippets("java").get(0));
    workspace.write(
        module + "src/main/java/other/Second.java",
        "package other;\n@dev.jtblgen.mc.TargetDescription(\"Other.td\") class Second {}\n");
    workspace.write(
        module + "src/main/java/toy/Plain.java", "package toy;\nclass Plain { int before; }\n");
    workspace.write(
        module + "src/main/resources/Other.td",
        "include \"llvm/Target/Target.td\"\ndef Other : Target;\n");
    workspace.write(
        module + RESOURCES + "Toy.td",
        Stream.concat(Stream.of("llvm/Target/Target.td", "Features.td"), Stream.of(includes))
                .map(name -> "include \"" + name + "\"\n")
                .collect(joining())
            + """
            def R0 : Register<"r0">;
            def GPR : RegisterClass<"Toy", [i32], 32, (add R0)>;
            def MUL : Instruction {
              let OutOperandList = (outs GPR:$d);
              let InOperandList = (ins GPR:$a, GPR:$b);
              let AsmString = "mul $d, $a, $b";
              let Pattern = [(set GPR:$d, (mul GPR:$a, GPR:$b))];
              let Predicates = [IsFast];
            }
            def Toy : Target;
            """);
    workspace.write(
        module + FEATURES,
        feature("Fast", "in the module") + "def IsFast : Predicate<\"subtarget.isFast()\">;\n");
    workspace.write(
        module + RESOURCES + "names.txt.ftl",
        "<#include \"title.ftl\"><#list target.instructions as each> ${each.name}</#list>");
    workspace.write(module + RESOURCES + "title.ftl", "first title");
    workspace.write(
        module + RESOURCES + "Names.java.ftl",
        "package toy;\nclass Names { String target = \"${target.name}\"; }\n");
  }
}
