package dev.jtblgen.cli.internal;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.jtblgen.emit.internal.generator.Emitter;
import dev.jtblgen.emit.internal.generator.Generator;
import dev.jtblgen.lang.TableGen;
import dev.jtblgen.loader.internal.StandInTarget;
import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class TemplateActionTest {
  private static final Path RV32 =
      Oracles.root().resolve("examples/rv32/src/main/resources/RV32.td");
  private static final Path EXAMPLES = Oracles.root().resolve("examples/templates");

  @TempDir Path folder;

  @Test
  void theDecoderInCDecodes() throws IOException {
    Ran.output(
        "--template", EXAMPLES.resolve("decoder.h.ftl"), "-o", folder.resolve("rv32.h"), RV32);
    Path source =
        Ran.write(
            folder.resolve("main.c"),
            """
            #include "rv32.h"
            #include <stdio.h>
            int main(void) {
              const uint32_t words[] = {0x02c58533, 0x7ff10093, 0xfeb50ee3, 0x00100073, 0};
              for (int i = 0; i < 5; i++) {
                enum rv32_opcode opcode = rv32_decode(words[i], 32);
                printf("%s", rv32_mnemonic(opcode));
                for (unsigned n = 0; n < 3; n++) printf(" %d", (int)rv32_operand(opcode, n, words[i]));
                printf(";");
              }
            }
            """);
    Path program = folder.resolve("main");
    assertThat(
            Oracles.run(
                    Oracles.program("clang-22"),
                    "-Wall",
                    "-Wextra",
                    "-pedantic",
                    source,
                    "-o",
                    program)
                .errors())
        .isEmpty();
    assertThat(Oracles.run(program).output())
        .isEqualTo("mul 10 11 12;addi 1 2 2047;beq 10 11 8188;ebreak 0 0 0; 0 0 0;");
  }

  @Test
  void theTableIsEscaped() {
    assertThat(Ran.output("--template", EXAMPLES.resolve("instructions.md.ftl"), RV32))
        .contains("| MUL | mul \\$rd, \\$rs1, \\$rs2 | 0000001 rs2\\[4\\:0\\] ");
  }

  @Test
  void includesComeOnlyFromTheFoldersAndAreDependencies() throws IOException {
    Path library = Ran.write(folder.resolve("lib/a.ftl"), "a");
    Path template = Ran.write(folder.resolve("own/t.ftl"), "<#include 'a.ftl'>");
    Path description = Ran.write(folder.resolve("x.td"), "def X;");
    Path out = folder.resolve("out");
    Ran.output(
        "--template",
        template,
        "-I",
        library.getParent(),
        "-o",
        out,
        "-d",
        folder.resolve("d"),
        description);
    assertThat(Files.readString(folder.resolve("d")))
        .isEqualTo(out + ": " + library + " " + template + "\n");

    Files.createSymbolicLink(folder.resolve("own/a.ftl"), library);
    assertThat(Ran.jtblgen("--template", template, "-o", out, description).errors())
        .contains("a link out of");
    assertThat(Files.readString(out)).isEqualTo("a");
  }

  @Test
  void theTargetIsCheckedOnlyIfItIsUsed() throws IOException {
    Path faulty =
        Ran.write(
            folder.resolve("x.td"),
            "include \"llvm/Target/Target.td\" def A : Target; def B : Target;");
    assertThat(
            Ran.output("--template", Ran.write(folder.resolve("a.ftl"), "${findDef('A')}"), faulty))
        .isEqualTo("A");
    Ran ran =
        Ran.jtblgen("--template", Ran.write(folder.resolve("b.ftl"), "${(target.name)!}"), faulty);
    assertThat(ran.status()).isEqualTo(1);
    assertThat(ran.errors()).contains("[two-targets]");
  }

  @Test
  void aPlainRunDoesNotLoadFreeMarker() {
    Path java = Path.of(System.getProperty("java.home"), "bin", "java");
    String loaded =
        Oracles.run(
                java,
                "-XX:TieredStopAtLevel=1",
                "-verbose:class",
                "-cp",
                System.getProperty("java.class.path"),
                Jtblgen.class.getName(),
                "--null-backend")
            .output();
    assertThat(loaded).contains("TemplateAction");
    assertThat(loaded).doesNotContain("freemarker");
  }

  @Test
  void attributesAreWhatTheGeneratedJavaComputes() throws Exception {
    Path file = Oracles.root().resolve("td/AMDIL/AMDIL.td");
    Path template =
        Ran.write(
            folder.resolve("t.ftl"),
            "<#list target.processors as p><#list p.attributes as k, v>${p} ${k} ${v!'?'}\n</#list></#list>");
    List<String> lines = Ran.output("--template", template, file).lines().toList();
    StandInTarget compiled =
        new StandInTarget(
            Generator.generate(
                TableGen.loader().load(file).recordsOrThrow(), "p", Set.of(Emitter.SUBTARGET)));
    Map<String, Object> subtargets = new HashMap<>();
    assertThat(lines.size()).isGreaterThan(500);
    for (String line : lines) {
      String[] words = line.split(" ", 3);
      Object subtarget = subtargets.computeIfAbsent(words[0], name -> compiled.subtarget(name, ""));
      assertWithMessage(line)
          .that(words[2])
          .isEqualTo(subtarget.getClass().getMethod(words[1]).invoke(subtarget).toString());
    }
  }
}
