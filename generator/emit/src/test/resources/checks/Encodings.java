import dev.jtblgen.mc.assembler.*;
import dev.jtblgen.mc.hooks.*;

public class Encodings {
  static final ToyHooks HOOKS =
      new ToyHooks() {
        public Optional<List<MachineOperand>> decodePower(long bits) {
          return bits == 7
              ? Optional.empty()
              : Optional.of(List.of(new MachineOperand.Immediate(1L << bits)));
        }

        public OptionalLong encodePower(MachineInstruction instruction, int index) {
          long value = instruction.immediate(index);
          return Long.bitCount(value) == 1 && value < 128
              ? OptionalLong.of(Long.numberOfTrailingZeros(value))
              : OptionalLong.empty();
        }

        public Optional<List<MachineOperand>> parsePower(OperandScanner scanner) {
          return scanner.accept("x") ? scanner.expression().map(List::of) : Optional.empty();
        }

        public void printPower(
            MachineInstruction instruction, int index, String modifier, AsmStream out) {
          out.text("x").operand(instruction.operand(index));
        }

        public long setLowBit(MachineInstruction instruction, long bits) {
          return bits | 1;
        }
      };
  static final AssemblyTable TABLE = table("+mul");

  static AssemblyTable table(String features) {
    return new ToyTables(new ToySubtarget("", features), HOOKS).assembly().orElseThrow();
  }

  static Program program(String source) {
    return new Assembler(TABLE).assemble(source.getBytes(), 0);
  }

  static String hex(String source) {
    Program program = program(source);
    assertThat(program.problems()).isEmpty();
    return HexFormat.of().formatHex(program.image());
  }

  static List<String> problems(String source) {
    return program(source).problems().stream()
        .map(it -> source.substring(it.start(), it.end()) + ": " + it.message())
        .toList();
  }

  static Optional<Decoder.Decoded> decode(String hex) {
    byte[] bytes = HexFormat.of().parseHex(hex);
    return new Decoder(TABLE).decode(bytes, 0, bytes.length);
  }

  static String text(String hex) {
    return decode(hex)
        .map(it -> new InstructionPrinter(TABLE).print(it.instruction()))
        .orElse("invalid");
  }

  static void both(String text, String hex) {
    assertThat(hex(text)).isEqualTo(hex);
    assertThat(text(hex)).isEqualTo(text);
  }

  public static void operandsOfEveryKindGoBothWays() {
    both("add r1, r2, r3", "1053");
    both("mov r1, #-2", "307e");
    both("mov r1, #300", "3240012c");
    both("or r2, r2, 63", "34bf");
    both("push r6, -[sp]", "4002");
    both("blt -4", "517e");
    both("beq 1001", "528003e9");
    both("wide 81985529216486895", "6000cdef89ab45670123");
    both("load [8 + r3]", "701a");
    both("times x16", "8004");
    both("flip", "9001");
  }

  public static void everyWordThatDecodesAssemblesToItself() {
    Decoder decoder = new Decoder(TABLE);
    InstructionPrinter printer = new InstructionPrinter(TABLE);
    Assembler assembler = new Assembler(TABLE);
    int count = 0;
    for (int word = 0; word < 0x9000; word++) {
      byte[] bytes = {(byte) (word >> 8), (byte) word};
      Decoder.Decoded decoded = decoder.decode(bytes, 0, 2).orElse(null);
      if (decoded != null && !decoded.isUnpredictable()) {
        count++;
        assertThat(new Encoder(TABLE).encode(decoded.instruction())).isEqualTo(bytes);
        assertThat(assembler.assemble(printer.print(decoded.instruction()).getBytes(), 0).image())
            .isEqualTo(bytes);
      }
    }
    assertThat(count).isEqualTo(4 * 512 + 4 + 2 * 128 + 64 + 7);
  }

  public static void theDecoderPrefersASpecialCaseAndRejectsTheRest() {
    assertThat(text("1000")).isEqualTo("nop");
    assertThat(text("3240")).isEqualTo("invalid");
    assertThat(text("5000")).isEqualTo("invalid");
    assertThat(text("8007")).isEqualTo("invalid");
    assertThat(decode("4006").orElseThrow().isUnpredictable()).isTrue();
    assertThat(new Decoder(table("")).decode(new byte[] {0x20, 0}, 0, 2)).isEmpty();
  }

  public static void aliases() {
    both("shl r5", "116d");
    both("inc r1, r4", "104c");
    both("add r1, r1, r3", "104b");
    assertThat(hex("odd r1; PLUS R1,r2 , r3; push r6,-[ %stack ]")).isEqualTo("344110534002");
    assertThat(text("3441")).isEqualTo("or r1, r1, 1");
  }

  public static void stepsAndRelocations() {
    assertThat(hex("set r1, 130")).isEqualTo("30423442");
    assertThat(hex("mov r1, #hi(x); or r1, r1, x@l; x = 130")).isEqualTo("30423442");
    MachineOperand r1 = new MachineOperand.PhysicalRegister(ToyRegister.R1);
    MachineInstruction set =
        MachineInstruction.of(ToyOpcode.SET, r1, new MachineOperand.Symbol("a", 4));
    assertThat(
            ToyInstructionInfo.TABLE.steps(set).orElseThrow().stream()
                .map(new ToyAsmWriter(HOOKS)::print))
        .containsExactly("mov r1, #hi(a+4)", "or r1, r1, a+4@l")
        .inOrder();
    assertThat(
            ToyInstructionInfo.TABLE
                .steps(MachineInstruction.of(ToyOpcode.QUADRUPLE, r1, r1))
                .orElseThrow())
        .containsExactly(
            MachineInstruction.of(ToyOpcode.ADD, r1, r1, r1),
            MachineInstruction.of(ToyOpcode.ADD, r1, r1, r1));
    assertThat(ToyInstructionInfo.TABLE.steps(MachineInstruction.of(ToyOpcode.NOP))).isEmpty();
    assertThat(ToyInstructionInfo.TABLE.describe(ToyOpcode.QUADRUPLE).size()).isEqualTo(4);
  }

  public static void aBranchGrowsOnlyIfItMust() {
    assertThat(hex("1: beq 1f; 1: blt 1b")).isEqualTo("5080517f");
    assertThat(hex("beq end; .zero 126; end:")).startsWith("50bf");
    assertThat(hex("beq end; .zero 128; end:")).startsWith("52800080");
    // The second branch grows, which puts the first out of reach.
    assertThat(hex("beq a; beq b; .zero 124; a: .zero 200; b:")).startsWith("5280008052800144");
    assertThat(hex("mov r1, #0xffff")).isEqualTo("307f");
  }

  public static void directives() {
    assertThat(
            hex(
                ".data; d: .byte 1, -1, 'a', ';' # comment\n.text; .2byte d; .word . /* a\nb */ + 1"))
        .isEqualTo("00060000000301ff613b");
    assertThat(hex(".ascii \"a#\\n\", \"\\101\\x42\"; .asciz \"\"")).isEqualTo("61230a414200");
    assertThat(hex(".byte 1; .p2align 1; .balign 8; .byte 2; .balign 2, 7; .org 12, 9"))
        .isEqualTo("010010001000100002070909");
    assertThat(
            hex(
                ".set n, 1; .byte n; .set n, n + 1; .byte n, 1 + 2 * 3, 1 + 1 << 2, ~0 & 0b11, 010"))
        .isEqualTo("010207050308");
    assertThat(hex("a: .space b - c, 1; c: .quad -2; b:"))
        .isEqualTo("0101010101010101fffffffffffffffe");
    Program program =
        new Assembler(TABLE)
            .assemble(
                ".comm z, 3, 4\n.section .rodata.x\nr: .byte 1\n.text\n.Lp: f: nop".getBytes(),
                0x100);
    assertThat(program.symbols()).containsExactly("f", 0x100L, "r", 0x102L, "z", 0x104L);
    assertThat(program.image()).hasLength(7);
  }

  public static void eachMistakeIsPlacedAndExplained() {
    assertThat(
            problems(
                """
                mov r1, #70000
                push r1, -[sp]
                load [6 + r1]
                or r1, r2, 1
                or r1, r1, r2
                add r1, r2
                add r1, r2, 3
                add r1, r2, r3, r4
                ad r1
                beq lop
                loop: loop:
                times x3
                .byte 256, 1 / 0
                .word 09
                .asci "a"
                beq 1f
                a = a + 1; .byte a
                """))
        .containsExactly(
            "70000: operand 2 of 'mov' must be from -32768 to 65535, not 70000",
            "r1: operand 1 of 'push' must be a register of High (r4, r5, r6, r7), not r1",
            "6: operand 1 of 'load' must be a multiple of 4 from -16 to 28, not 6",
            "r2: operand 2 of 'or' must be the same register as the result",
            "r2: expected a number or a label, not the register 'r2'",
            ": expected ',' before the end of the line",
            "3: expected a register, not '3'",
            ",: expected the end of the line, not ','",
            "ad: unknown instruction 'ad'; did you mean 'add'?",
            "lop: undefined label 'lop'; did you mean 'loop'?",
            "loop: 'loop' is already defined",
            "x3: operand 1 of 'times' has no encoding",
            "256: 256 does not fit in 8 bits",
            "/: division by zero",
            "09: '09' is not a number of at most 64 bits",
            ".asci: unknown directive '.asci'; did you mean '.ascii' or '.asciz'?",
            "1f: undefined label '1f'",
            "a: 'a' is defined by itself")
        .inOrder();
    assertThat(problems("beq end; .zero 40000; end:"))
        .containsExactly(
            "end: operand 1 of 'beq' is too far: 39998 bytes away, but the reach is from -32768 to 32767");
    assertThat(problems("a: .zero b - a + 1; b:"))
        .containsExactly(": this size depends on itself, and never settles");
    assertThat(
            new Assembler(table(""))
                .assemble("mul r1, r1, r1".getBytes(), 0)
                .problems()
                .get(0)
                .message())
        .isEqualTo("'mul' needs the feature 'mul' (-mattr=+mul)");
  }

  public static void damagedSourceNeverThrows() {
    String source =
        "a: mov r1, #hi(a+1) ; beq 1f\n1: .ascii \"a\\n\" /* c */\n.set n, 'a'\n.balign 4,,2\nload [4 + r1]\n.comm c,1";
    Assembler assembler = new Assembler(TABLE);
    Random random = new Random(1);
    for (int round = 0; round < 5_000; round++) {
      byte[] bytes = Arrays.copyOf(source.getBytes(), 1 + random.nextInt(source.length()));
      for (int damage = 0; damage < 3; damage++) {
        bytes[random.nextInt(bytes.length)] = (byte) source.charAt(random.nextInt(source.length()));
      }
      for (Program.Problem problem : assembler.assemblePart(bytes, 0).problems()) {
        Objects.checkFromToIndex(problem.start(), problem.end(), bytes.length);
      }
    }
  }
}
