package dev.jtblgen.benchmarks.internal;

import static java.util.stream.Collectors.joining;

import java.util.stream.IntStream;

/** Modules that grow in one dimension other than the length of a function. */
enum GrowingModule {
  FUNCTIONS("functions"),
  DEPTH("levels of calls"),
  GLOBALS("globals"),
  ALIASES("aliases in a chain"),
  TYPES("types"),
  METADATA("nodes of metadata");

  private static final String STORE = "store volatile i32 N, POINTER %p";
  private static final String FUNCTION = "define internal void @fN(POINTER %p) ";

  private final String things;

  GrowingModule(String things) {
    this.things = things;
  }

  /** What a row of the results counts. */
  String things() {
    return things;
  }

  /** A module with so many of the things, for every back end. */
  String text(int count) {
    String top =
        switch (this) {
          case FUNCTIONS -> repeat(count, FUNCTION + "noinline { " + STORE + " ret void }");
          case DEPTH ->
              "define internal void @f0(POINTER %p) { ret void }\n"
                  + repeat(
                      count, FUNCTION + "{ " + STORE + " call void @fM(POINTER %p) ret void }");
          case GLOBALS -> repeat(count, "@gN = addrspace(2) constant i8 1");
          case ALIASES ->
              "@g0 = addrspace(2) constant i8 1\n"
                  + repeat(count, "@gN = internal alias i8, ptr addrspace(2) @gM");
          case TYPES -> repeat(count, "%tN = type { [N x i32], i32 }");
          case METADATA -> "!0 = !{}\n" + repeat(count, "!N = !{!M}");
        };
    String body =
        switch (this) {
          case FUNCTIONS -> repeat(count, "call void @fN(POINTER %p)");
          case DEPTH -> "call void @f" + count + "(POINTER %p)\n";
          case GLOBALS, ALIASES -> repeat(count, "%vN = load volatile i8, ptr addrspace(2) @gN");
          case TYPES ->
              repeat(
                  count,
                  "%qN = getelementptr %tN, POINTER %p, i32 0, i32 1 store i32 N, POINTER %qN");
          case METADATA -> repeat(count, STORE + ", !note !N");
        };
    return "target triple = \"spir\"\n%sdefine spir_kernel void @work(POINTER %%p) {\n%sret void\n}\n"
        .formatted(top, body)
        .replace("POINTER", "ptr addrspace(1)");
  }

  /** In the line, N counts from 1 and M from 0. */
  private static String repeat(int count, String line) {
    String format =
        line.replace("%", "%%").replaceAll("N(?!TER)", "%1\\$d").replace("M", "%2$d") + "\n";
    return IntStream.rangeClosed(1, count)
        .mapToObj(n -> format.formatted(n, n - 1))
        .collect(joining());
  }
}
