package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.jtblgen.mc.assembler.Assembler;
import dev.jtblgen.mc.assembler.AssemblyTable;
import dev.jtblgen.mc.assembler.ObjectFormat;
import dev.jtblgen.mc.assembler.Program;
import dev.jtblgen.mc.object.ElfFile;
import dev.jtblgen.mc.object.ElfHeader;
import dev.jtblgen.mc.object.ElfRelocation;
import dev.jtblgen.mc.object.ElfSection;
import dev.jtblgen.mc.object.MalformedObjectException;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the assembler leaves to a linker, and what either of them refuses. */
final class ObjectsTest {
  private static final AssemblyTable RV32 = Placement.table(JmcRun.RV32);

  @TempDir Path folder;

  private static List<Integer> types(String source) throws MalformedObjectException {
    return Placement.assemble(RV32, source).section(".text").orElseThrow().relocations().stream()
        .map(ElfRelocation::type)
        .toList();
  }

  @Test
  void resolvesOnlyWhatNoOtherDefinitionCanReplace() throws MalformedObjectException {
    assertThat(types("f: j f; call f; la a0, f")).isEmpty();
    assertThat(types(".globl f; .hidden f; f: j f; call f")).isEmpty();
    assertThat(types(".globl f; f: j f; call f; la a0, f")).containsExactly(17, 19, 23, 24);
    assertThat(types(".weak f; .hidden f; f: j f; .word f - .")).containsExactly(17, 57);
    assertThat(types(".weak g; .set g, f; f: j g; j f")).containsExactly(17);
    assertThat(types(".weak n; .set n, 5; .word n")).containsExactly(1);
    assertThat(types("1: auipc a0, %got_pcrel_hi(1b); lw a0, %pcrel_lo(1b)(a0)"))
        .containsExactly(20, 24);
    assertThat(types("f: lga a0, f")).containsExactly(20, 24);
  }

  @Test
  void aSymbolThatIsElsewhereTakesTheLongForm() throws MalformedObjectException {
    assertThat(types("li a0, elsewhere")).containsExactly(26, 27);
    assertThat(types("a: li a0, b - a; b:")).isEmpty();
    assertThat(types("li a0, %lo(elsewhere)")).containsExactly(27);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          j .Lnowhere | 1:3: error: undefined label '.Lnowhere'
          j 1f | 1:3: error: undefined label '1f'
          .local x; .word x | 1:17: error: undefined label 'x'
          .word a + b | 1:9: error: the linker can add only one symbol
          .word a * b | 1:9: error: only the linker knows both sides of this '*'
          .word 8 / a | 1:9: error: a divisor cannot be left to the linker
          .word (a - b) / 4 | 1:7: error: this value subtracts a symbol that is not in this section
          .word a + 0x100000000 | 1:7: error: 4294967296 is too large
          j a & 4 | 1:3: error: operand 1 of 'j' must be a symbol and a constant
          .sleb128 a | 1:10: error: a signed LEB128 cannot be left to the linker
          .space a | 1:8: error: this size depends on an address that only the linker knows
          .data; a: .text; .org a | 1:23: error: this place is in another section
          .bss; .word a | 1:13: error: this section holds only zeros
          f: .size f, g - f | 1:13: error: a size must be a number
          .globl f; .set f, g + 1 | 1:19: error: the global symbol 'f' must be a number, or a place
          .comm a, 4; a: | 1:13: error: 'a' is already defined
          .section .s,"ao",@progbits,x | 1:28: error: this must be a label of this file
          lui a0, %got_pcrel_hi(x) + 1 | 1:9: error: operand 2 of 'lui' needs a relocation type that
          1: auipc a0, %pcrel_hi(x); .data; lw a0, %pcrel_lo(1b)(a0) | this instruction is in another section
          """)
  void refusesWhatNoRelocationCanSay(String source, String message) {
    Path output = folder.resolve("out.o");
    JmcRun run = JmcRun.rv32(source, "-filetype=obj", "-o", output.toString());
    assertThat(run.errors()).contains(message);
    assertThat(run.status()).isEqualTo(1);
    assertThat(Files.exists(output)).isFalse();
  }

  @Test
  void endAndEquiv() {
    String source = ".equiv a, 1 <> 2; .byte a, 3 <> 3; .end; nop\nnop\nno statement";
    assertThat(JmcRun.rv32(source, "-filetype=bin")).isEqualTo(new JmcRun(0, "\u00ff\0", ""));
    assertThat(JmcRun.rv32("a = 1; .equiv a, 2").errors()).contains("'a' is already defined");
  }

  @Test
  void anImageHasNoGlobalOffsetTable() {
    assertThat(JmcRun.rv32("x: auipc a0, %got_pcrel_hi(x)", "-filetype=bin").errors())
        .contains("only a linker computes '%got_pcrel_hi()'");
    assertThat(JmcRun.rv32("x: lga a0, x", "-filetype=bin").errors()).contains("needs a linker");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          beqz a0, x | 4096 | R_RISCV_BRANCH is too far: 4096 bytes away, but the reach is from -4096 to 4094
          j x | 3 | R_RISCV_JAL is 3 bytes away, which is not a multiple of 2
          .byte x | 256 | the address must be from -128 to 255, not 256
          addi a0, a0, x >> 4 | 32768 | (symbol >> 4) must be from -2048 to 2047, not 2048
          .uleb128 x - y | -1 | R_RISCV_SUB_ULEB128 cannot hold -1 in its 35 bits
          lui a0, %tprel_hi(v); .data; v: | 0 | R_RISCV_TPREL_HI20 needs a thread-local symbol
          .word v; .section .tdata; v: | 0 | R_RISCV_32 cannot reach a thread-local symbol
          """)
  void saysWhyARelocationDoesNotFit(String source, long x, String fault)
      throws MalformedObjectException {
    Map<String, Long> addresses = Map.of(".text", 0L, ".data", 0L, "x", x, "y", 0L);
    assertThat(Placement.of(RV32, Placement.assemble(RV32, source), addresses).faults())
        .containsExactly(fault);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          f: auipc a0, %pcrel_hi(%pcrel_lo(f)) | one relative relocation inside another
          .comm x, 0x100000004 | the size 4294967300 does not fit in an ELF32 symbol
          """)
  void refusesWhatAnObjectCannotHold(String source, String message) {
    Program program = new Assembler(RV32).assembleObject(source.getBytes(UTF_8));
    assertThat(program.problems().get(0).message()).contains(message);
  }

  @Test
  void aBranchToAMissingWeakSymbolGoesOn() throws MalformedObjectException {
    ElfFile object = Placement.assemble(RV32, ".weak f; jal f; .word f");
    byte[] wanted = new Assembler(RV32).assemble("jal 4; .word 0".getBytes(UTF_8), 0).image();
    assertThat(Placement.of(RV32, object, Map.of(".text", 0x4000_0000L)).contents())
        .containsExactly(".text", HexFormat.of().formatHex(wanted));
  }

  @Test
  void anEntryOfTheGlobalOffsetTableIsAConstant() throws MalformedObjectException {
    String source = "1: auipc a0, %%%s_hi(%s); lw a0, %%pcrel_lo(1b)(a0)";
    Map<String, Long> addresses = Map.of(".text", 0L, ".rodata.got", 0x1804L, "x", 0x1234_5678L);
    Placement direct =
        Placement.of(
            RV32,
            Placement.assemble(RV32, source.formatted("pcrel", "\".rodata.got\"")),
            addresses);
    assertThat(
            Placement.of(
                    RV32, Placement.assemble(RV32, source.formatted("got_pcrel", "x")), addresses)
                .contents())
        .containsExactly(".text", direct.contents().get(".text"), ".rodata.got", "78563412");
  }

  private static ElfFile object(ElfHeader header, ElfRelocation... relocations) {
    ElfSection text =
        ElfSection.of(".text", ElfSection.ALLOC, 4, new byte[8], List.of(relocations));
    return new ElfFile(header, List.of(text), List.of(), List.of(), List.of());
  }

  private static String refusal(ElfFile object) {
    return String.valueOf(
        assertThrows(MalformedObjectException.class, () -> new ObjectFormat(RV32).admit(object))
            .getMessage());
  }

  private static ElfRelocation relocation(long offset, int type, long addend) {
    return new ElfRelocation(offset, type, ElfRelocation.NO_SYMBOL, OptionalLong.of(addend));
  }

  @Test
  void refusesForeignAndDamagedObjects() throws MalformedObjectException {
    ByteOrder little = ByteOrder.LITTLE_ENDIAN;
    assertThat(refusal(object(new ElfHeader(false, little, 0, 1, 40, 0, 0))))
        .isEqualTo(
            "it is for ELF's machine 40, but the description of 'riscv32' is for machine 243");
    assertThat(refusal(object(new ElfHeader(true, little, 0, 1, 243, 0, 0))))
        .contains("it is little-endian ELF64");
    assertThat(refusal(object(new ElfHeader(false, little, 0, 1, 243, 5, 0))))
        .contains("another ABI");
    ElfHeader own = new ObjectFormat(RV32).header(ElfHeader.RELOCATABLE, 0);
    assertThat(refusal(object(own, relocation(4, 43, 12)))).contains("has no padding");
    assertThat(refusal(object(own, relocation(4, 43, -1)))).contains("has no padding");
    assertThat(refusal(object(own, relocation(4, 24, 0)))).contains("names no place");
    ElfFile odd = object(own, relocation(0, 44, 0), relocation(4, 19, 0), relocation(-1, 1, 0));
    assertThat(Placement.of(RV32, odd, Map.of(".text", 0L)).faults())
        .containsExactly(
            "the description of 'riscv32' has no relocation type 44",
            "R_RISCV_CALL_PLT lies outside its section",
            "R_RISCV_32 lies outside its section");
  }

  @Test
  void disassemblesAnObject() throws IOException {
    Files.writeString(
        folder.resolve("a.s"),
        "f: call g+4; loop: bnez a0, loop; .word x; .byte 1; .data; .word 0x13");
    assertThat(Tool.run(folder, "jmc --td RV32 -filetype=obj ~a.s -o ~a.o").errors()).isEmpty();
    assertThat(
            Tool.run(folder, "jmc --td RV32 --disassemble ~a.o").output().replaceAll("[ \t]+", " "))
        .isEqualTo(
            """
             .section .text
            f:
             auipc ra, 0 # 0x0: R_RISCV_CALL_PLT g+4
             jalr ra # 0x4
            loop:
             bnez a0, 0 # 0x8: to 0x8 <loop>
             .byte 0x00, 0x00, 0x00, 0x00 # 0xc: R_RISCV_32 x
             .byte 0x01 # 0x10
            """);
    byte[] whole = Files.readAllBytes(folder.resolve("a.o"));
    Files.write(folder.resolve("cut.o"), Arrays.copyOf(whole, whole.length / 2));
    Tool cut = Tool.run(folder, "jmc --td RV32 --disassemble ~cut.o");
    assertThat(cut.errors()).contains("cut.o: ");
    assertThat(cut.status()).isEqualTo(1);
  }

  @Test
  void disassemblesARawBinary() throws IOException {
    Files.write(folder.resolve("a.bin"), HexFormat.of().parseHex("33000000ffffffff6ff09fff13"));
    assertThat(Tool.run(folder, "jmc --td RV32 --disassemble ~a.bin").output())
        .isEqualTo(
            "\tadd\tzero, zero, zero\n\t.byte\t0xff, 0xff, 0xff, 0xff\n\tj\t-8\n\t.byte\t0x13\n");
    assertThat(Tool.run(folder, "jmc --td RV32 --disassemble --base=0x100 ~a.bin").output())
        .contains("# 0x108: to 0x100\n");
    assertThat(JmcRun.rv32("7777", "--disassemble", "--raw").output())
        .isEqualTo("\tlui\ta4, 226163\n");
  }
}
