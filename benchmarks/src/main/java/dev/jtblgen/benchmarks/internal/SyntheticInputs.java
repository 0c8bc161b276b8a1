package dev.jtblgen.benchmarks.internal;

import java.util.List;

/** Descriptions and IR of any size. */
final class SyntheticInputs {
  private static final List<String> OPERATIONS =
      List.of("add", "xor", "sub", "add", "or", "xor", "sub");

  /** How far back an operand comes from, and so about how many values are live. */
  private static final int WINDOW = 8;

  private static final int INSTRUCTIONS_IN_A_ROUND = 10;
  private static final int BLOCKS_IN_A_ROUND = 5;

  private SyntheticInputs() {}

  /** Records that refer to each other, each written out. */
  static String records(int count) {
    StringBuilder text =
        new StringBuilder(
            """
            class Base;
            class Item<int n, Base before> : Base {
              string Name = "item" # n;
              bits<16> Low = !and(n, 0xFFFF);
              list<int> Neighbours = [!sub(n, 1), !add(n, 1)];
              Base Before = before;
            }
            def R0 : Base;
            """);
    for (int index = 1; index < count; index++) {
      text.append("def R%d : Item<%d, R%d>;\n".formatted(index, index, index - 1));
    }
    return text.toString();
  }

  /** A target with an instruction for each pattern, all of which share a few root operations. */
  static String patterns(int count) {
    return """
        include "llvm/Target/Target.td"
        def Many : Target;
        foreach n = 0...7 in def R#n : Register<"r"#n>;
        def GPR : RegisterClass<"Many", [i32], 32, (sequence "R%u", 0, 7)>;
        class Op<SDNode outer, SDNode inner, int n> : Instruction {
          let OutOperandList = (outs GPR:$d);
          let InOperandList = (ins GPR:$a, GPR:$b);
          let AsmString = "op" # n # " $d, $a, $b";
          let Pattern = [(set GPR:$d, (outer GPR:$a, (inner GPR:$b, (i32 n))))];
        }
        defvar nodes = [add, sub, xor, or];
        foreach n = 1...COUNT in
          def OP#n : Op<nodes[!and(n, 3)], nodes[!and(!srl(n, 2), 3)], n>;
        """
        .replace("COUNT", Integer.toString(count));
  }

  /** One block of arithmetic, loads and stores, none of which can be left out. */
  static String straightLine(int instructions, boolean isKernel) {
    String pointer = pointer(isKernel);
    StringBuilder text = start(isKernel);
    for (int index = 0; index < WINDOW; index++) {
      text.append("  %%v%d = add i32 %%seed, %d\n".formatted(index, 3 * index + 1));
    }
    int last = WINDOW - 1;
    for (int round = 0; round < instructions / INSTRUCTIONS_IN_A_ROUND; round++) {
      text.append(
          "  %%p%d = getelementptr i32, %s %%out, i32 %d\n".formatted(round, pointer, round % 64));
      text.append(
          "  %%v%d = load volatile i32, %s %%p%d, align 4\n".formatted(++last, pointer, round));
      for (String operation : OPERATIONS) {
        text.append(
            "  %%v%d = %s i32 %%v%d, %%v%d\n"
                .formatted(last + 1, operation, last, last + 1 - WINDOW));
        last++;
      }
      text.append(
          "  store volatile i32 %%v%d, %s %%p%d, align 4\n".formatted(last, pointer, round));
    }
    return text.append("  ret void\n}\n").toString();
  }

  /** Loops, one after the other, each around an if with an else. */
  static String branches(int blocks, boolean isKernel) {
    String round =
        """
          br label %headN
        headN:
          %xN = phi i32 [ %zM, %doneM ], [ %zN, %joinN ]
          %lN = load volatile i32, POINTER %out, align 4
          %cN = icmp slt i32 %lN, %xN
          br i1 %cN, label %thenN, label %elseN
        thenN:
          %aN = add i32 %xN, %seed
          store volatile i32 %aN, POINTER %out, align 4
          br label %joinN
        elseN:
          %bN = load volatile i32, POINTER %out, align 4
          br label %joinN
        joinN:
          %zN = phi i32 [ %aN, %thenN ], [ %bN, %elseN ]
          %dN = icmp eq i32 %zN, %lN
          br i1 %dN, label %headN, label %doneN
        doneN:
        """;
    StringBuilder text = start(isKernel).append("done0:\n  %z0 = add i32 %seed, 1\n");
    for (int index = 1; index <= blocks / BLOCKS_IN_A_ROUND; index++) {
      text.append(
          round
              .replace("POINTER", pointer(isKernel))
              .replace("N", Integer.toString(index))
              .replace("M", Integer.toString(index - 1)));
    }
    return text.append("  ret void\n}\n").toString();
  }

  private static StringBuilder start(boolean isKernel) {
    return new StringBuilder(
        "define %svoid @work(%s %%out, i32 %%seed) {\n"
            .formatted(isKernel ? "spir_kernel " : "", pointer(isKernel)));
  }

  private static String pointer(boolean isKernel) {
    return isKernel ? "ptr addrspace(1)" : "ptr";
  }
}
