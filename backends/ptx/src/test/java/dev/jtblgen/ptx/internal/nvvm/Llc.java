package dev.jtblgen.ptx.internal.nvvm;

import static com.google.common.truth.Truth.assertWithMessage;

import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compares our instructions with those that llc 22 selects. */
final class Llc {
  private static final Pattern PARAMETER =
      Pattern.compile("ld\\.param\\S*?(\\d+)\\s.*\\[\\w+_param_(\\d+)(?:\\+(\\d+))?");
  private static final Pattern REGISTER = Pattern.compile("%(r|rs|rd|f|fd|p)\\d+");
  private static final Pattern TEMPORARY = Pattern.compile("%(answer|pair|clc_handle|e2m1x2_\\w+)");

  private Llc() {}

  static void assertSameInstructions(List<Declared> all, String processor, Path folder)
      throws IOException {
    String ir = Declared.module(all, false);
    String theirs = compile(ir, processor, folder);
    String ours = Compiler.compile(ir, Compiler.on(processor));
    List<String> differences = new ArrayList<>();
    for (int index = 0; index < all.size(); index++) {
      List<String> expected = instructions(theirs, "f" + index);
      List<String> actual = instructions(ours, "f" + index);
      if (!actual.equals(expected)) {
        differences.add(all.get(index).name() + ": llc has " + expected + ", we have " + actual);
      }
    }
    assertWithMessage("%s", String.join("\n", differences)).that(differences.size()).isEqualTo(0);
  }

  static String compile(String ir, String processor, Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("all.ll"), ir);
    Oracles.Run llc =
        Oracles.run(
            Oracles.program("llc-22"),
            "-O0",
            "-mtriple=nvptx64",
            "-mcpu=" + processor,
            "-mattr=+ptx90",
            file,
            "-o",
            "-");
    assertWithMessage("%s", llc.errors()).that(llc.status()).isEqualTo(0);
    return llc.output();
  }

  /**
   * What a function does, besides passing values. Qualifiers are sorted, and a register is called
   * {@code aN.W} if it holds word W of parameter N, or a part of it.
   */
  private static List<String> instructions(String ptx, String function) {
    int start = ptx.indexOf("\n{", ptx.indexOf(" " + function + "("));
    Map<String, String> origins = new HashMap<>();
    List<String> found = new ArrayList<>();
    for (String line : ptx.substring(start + 2, ptx.indexOf("\n}", start)).split(";", -1)) {
      String text = line.replaceAll("//.*", "").replaceAll("^[\\s{}]+", "").strip();
      Matcher load = PARAMETER.matcher(text);
      List<String> registers = REGISTER.matcher(text).results().map(MatchResult::group).toList();
      if (load.lookingAt()) {
        int offset = load.group(3) == null ? 0 : Integer.parseInt(load.group(3));
        for (String each : registers) {
          origins.put(each, "a" + load.group(2) + "." + offset / Integer.BYTES);
          offset += Integer.parseInt(load.group(1)) / Byte.SIZE;
        }
      } else if (text.matches("mov\\.b64\\s+\\{%\\w+, %.*")) {
        String whole = origins.getOrDefault(registers.get(2), "_.0");
        int dot = whole.indexOf('.') + 1;
        origins.put(registers.get(0), whole);
        origins.put(
            registers.get(1),
            whole.substring(0, dot) + (Integer.parseInt(whole.substring(dot)) + 1));
      } else if (text.matches(
          "(and|or|shl|shr|setp|cvt\\.[us]\\d+\\.[us]\\d+\\s+%r\\w+, %r|mov\\S+\\s+\\{?%[rf].*, \\{?%[rf]).*")) {
        origins.put(
            registers.get(0), origins.getOrDefault(registers.get(registers.size() - 1), "_"));
      } else if (!text.matches("(ld\\.param|st\\.param|\\.reg|ret\\b|selp|$).*")) {
        String[] parts = text.replace("mov.b32", "mov.u32").split("\\s+", 2);
        String operands = parts.length == 1 ? "" : parts[1].replaceAll("\\s", "");
        found.add(
            Stream.of(parts[0].split("\\.")).sorted().collect(Collectors.joining("."))
                + " "
                + REGISTER
                    .matcher(TEMPORARY.matcher(operands).replaceAll("t"))
                    .replaceAll(each -> origins.getOrDefault(each.group(), "_")));
      }
    }
    return found;
  }
}
