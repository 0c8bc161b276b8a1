package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An output that is an input or another output is an error, and no file changes. */
final class NoLostDataTest {
  @TempDir Path folder;

  @BeforeEach
  void writeInputs() throws IOException {
    Files.writeString(folder.resolve("in.ll"), "define void @f() { ret void }");
    Files.writeString(folder.resolve("in.s"), "start: nop");
    Files.writeString(folder.resolve("in.txt"), "0x13 0 0 0");
    Files.writeString(folder.resolve("top.td"), "include \"inc.td\"");
    Files.writeString(folder.resolve("inc.td"), DescriptionFuzzTest.withIncludes(JmcRun.RV32));
    Files.writeString(folder.resolve("top.ftl"), "<#include 'inc.ftl'>");
    Files.writeString(folder.resolve("inc.ftl"), "text");
    Files.writeString(folder.resolve("pom.xml"), "<project/>");
  }

  private Map<Path, String> files() throws IOException {
    Map<Path, String> files = new TreeMap<>();
    try (Stream<Path> all = Files.walk(folder)) {
      for (Path file : all.toList()) {
        files.put(file, Files.isDirectory(file) ? "" : Files.readString(file));
      }
    }
    return files;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "jllc -march=nvptx64 ~in.ll -o ~./in.ll",
        "jllc --td ~top.td ~in.ll -o ~top.td",
        "jmc --td ~top.td ~in.s -o ~inc.td",
        "jmc --td RV32 ~in.s -filetype=bin -o ~out --symbols=~in.s",
        "jmc --td RV32 ~in.s -o ~out --symbols=~out",
        "jmc --td RV32 --disassemble ~in.txt -o ~in.txt",
        "jtblgen ~top.td -o ~inc.td",
        "jtblgen ~top.td -o ~out -d ~top.td",
        "jtblgen ~top.td -o ~out -d ~out",
        "jtblgen --template ~top.ftl ~top.td -o ~top.ftl",
        "jtblgen --template ~top.ftl ~top.td -o ~inc.ftl",
        "jtblgen diff ~top.td ~inc.td -o ~inc.td",
        "jtblgen diff /dev/null ~top.td -o ~inc.td",
        "jtblgen diff ~top.td ~inc.td -o ~pom.xml",
        "jtblgen --gen-docs ~top.td -o ~site -d ~site/index.html",
        "jtblgen --gen-subtarget --package p ~top.td -o ~java -d ~inc.td"
      })
  void isRefused(String line) throws IOException {
    Map<Path, String> before = files();
    // The second run takes a target from the cache.
    for (int run = 0; run < 2; run++) {
      Tool ran = Tool.run(folder, line);
      assertThat(ran.errors()).containsMatch("cannot write '.*': it is also the (in|out)put");
      assertThat(ran.status()).isEqualTo(1);
      assertThat(files()).isEqualTo(before);
    }
  }

  @Test
  void aGeneratedFileThatIsCurrentIsStillAnOutput() {
    String line = "jtblgen --gen-subtarget --package p ~top.td -o ~java";
    assertThat(Tool.run(folder, line).status()).isEqualTo(0);
    assertThat(Tool.run(folder, line + " -d ~java/p/RV32Feature.java").errors())
        .contains("it is also the output");
  }

  @Test
  void anImageIsNotReplacedIfItsSymbolsCannotBeWritten() {
    assertThat(Tool.run(folder, "jmc --td RV32 ~in.s -o ~out --symbols=~no/map").status())
        .isEqualTo(1);
    assertThat(Files.exists(folder.resolve("out"))).isFalse();
  }
}
