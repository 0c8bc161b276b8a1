package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static dev.jtblgen.tools.internal.Linking.START;
import static dev.jtblgen.tools.internal.Linking.address;
import static dev.jtblgen.tools.internal.Linking.probe;
import static dev.jtblgen.tools.internal.Linking.probed;
import static dev.jtblgen.tools.internal.Linking.tool;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.jtblgen.link.LinkException;
import dev.jtblgen.link.LinkInput;
import dev.jtblgen.link.LinkedProgram;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.board.MemoryRegion;
import dev.jtblgen.mc.machine.MemorySpace;
import dev.jtblgen.mc.object.ElfSection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Where the linker puts sections, and the images that it writes. */
final class LinkerLayoutTest {
  private static final MemoryRegion ROM =
      new MemoryRegion("rom", 0, 0x1fff0, 0x1000, false, 0x1fff0);
  private static final MemoryRegion RAM = new MemoryRegion("ram", 0, 0x40000, 0x400, true, 0x40000);
  static final List<MemoryRegion> BOARD = List.of(ROM, RAM);

  private static final String VARIABLES =
      """
      .section .rodata; .p2align 2; constant: .word 0x11111111
      .data; .p2align 2; variable: .word 0x22222222; .byte 0x33
      .bss; zero: .zero 6
      """;

  private Linking it;

  @BeforeEach
  void start(@TempDir Path folder) {
    it = new Linking(folder);
    it.options().regions(BOARD).dropsUnused(false);
  }

  private static List<String> sections(LinkedProgram program) {
    return program.elf().sections().stream()
        .filter(section -> section.has(ElfSection.ALLOC))
        .map(section -> "%s %x+%x".formatted(section.name(), section.address(), section.size()))
        .toList();
  }

  private byte[] objcopy(Path input, String... flags) throws IOException {
    Path image = it.folder().resolve("image");
    Object[] arguments = Arrays.copyOf(flags, flags.length + 2, Object[].class);
    arguments[flags.length] = input;
    arguments[flags.length + 1] = image;
    tool("llvm-objcopy-22", arguments);
    return Files.readAllBytes(image);
  }

  private void checkImages(LinkedProgram program) throws IOException, LinkException {
    byte[] expected = objcopy(it.executable(), "-Obinary");
    assertThat(program.flatImage()).isEqualTo(expected);
    Path hex = Files.writeString(it.folder().resolve("program.hex"), program.intelHex());
    assertThat(objcopy(hex, "-Iihex", "-Obinary")).isEqualTo(expected);
  }

  @Test
  void dataLivesInRamAndIsKeptInRom() throws Exception {
    LinkedProgram program =
        it.link(
            probe("__data_source, __data_start, __data_size, __bss_start, __bss_size, __stack")
                + VARIABLES);
    assertThat(sections(program))
        .containsExactly(
            ".text 1fff0+4", ".rodata 1fff4+4", "probe 1fff8+18", ".data 40000+5", ".bss 40008+6")
        .inOrder();
    assertThat(probed(program))
        .containsExactly(0x20010L, 0x40000L, 8L, 0x40008L, 8L, 0x40400L)
        .inOrder();
    assertThat(Arrays.copyOfRange(program.flatImage(), 0x20, 0x25))
        .isEqualTo(new byte[] {0x22, 0x22, 0x22, 0x22, 0x33});
    checkImages(program);
    assertThat(program.intelHex()).startsWith(":020000040001F9\r\n:10FFF000");
    assertThat(program.intelHex()).endsWith(":040000050001FFF007\r\n:00000001FF\r\n");
    assertThat(program.map())
        .contains(
            """
               40000    20010        5     4  .data
               40000    20010        5     4    a.o:(.data)
               40000    20010        0            variable
            """);
    assertThat(program.map()).contains("   1fff0     1000       25  rom\n");
  }

  @Test
  void startUpCodeThatCopiesNothingGetsAWarning() throws Exception {
    assertThat(it.link(START + VARIABLES).warnings())
        .containsExactly(
            "a.o: 'variable' (.data+0x0) has initial values in ROM, but nothing uses __data_source to copy them");
    assertThat(it.link(probe("_sidata") + VARIABLES).warnings()).isEmpty();
  }

  @Test
  void withOneRamNothingIsCopied() throws Exception {
    it.options().regions(List.of(RAM));
    LinkedProgram program = it.link(probe("__data_source, __data_start") + VARIABLES);
    assertThat(probed(program)).containsExactly(0x40010L, 0x40010L);
    checkImages(program);
  }

  @Test
  void theVectorsComeFirstAndThenTheEntry() throws Exception {
    String code = ".text; nop; .section .text.entry,\"ax\";" + START;
    assertThat(it.link(code).elf().header().entry()).isEqualTo(ROM.origin());
    assertThat(it.link(code + ".section .isr_vector,\"a\"; .word 1, 2").elf().header().entry())
        .isEqualTo(ROM.origin() + 8);
  }

  @Test
  void theHeapAndTheStackShareTheFreeRam() throws Exception {
    String program =
        probe("__heap_start, __heap_end, __stack_limit, __stack") + ".bss; .zero 0x1f1";
    assertThat(probed(it.link(program)))
        .containsExactly(0x40200L, 0x40300L, 0x40300L, 0x40400L)
        .inOrder();
    it.options().define("__stack_size", "0x40").place(".mailbox", 0x403f8);
    assertThat(probed(it.link(program + "; .section .mailbox,\"aw\",@nobits; .zero 8")))
        .containsExactly(0x40200L, 0x403b0L, 0x403b0L, 0x403f0L)
        .inOrder();
    it.options().define("__heap_size", "1K");
    assertThat(it.errors(program))
        .containsExactly(
            "the region 'ram' has 512 bytes left after the variables, but the heap and the stack need 1088");
  }

  @Test
  void aStackNeedsRoom() throws Exception {
    assertThat(it.link(probe("__stack") + ".bss; .zero 0x3e0").warnings())
        .containsExactly(
            "the region 'ram' has 32 bytes left after the variables, so the stack is likely to overflow");
    assertThat(it.errors(probe("__stack") + ".bss; .zero 0x400"))
        .containsExactly(
            "the region 'ram' has 0 bytes left after the variables, and so none for the stack");
  }

  @Test
  void aSectionOutsideAllRegionsGetsAWarningIfTheFileCanHoldItsAddress() throws Exception {
    LinkInput object = it.object("a.o", START + ".section .fuses,\"a\"; .word 1");
    it.options().place(".fuses", 0xfffffffcL);
    assertThat(it.link(object).warnings())
        .containsExactly("a.o: .fuses+0x0 is placed at 0xfffffffc, where no region is");
    it.options().place(".fuses", 0xfffffffdL);
    assertThat(it.errors(object))
        .containsExactly(
            "a.o: .fuses+0x0 would end at 0x100000000, which a 32-bit ELF file cannot say");
  }

  @Test
  void theEndOfTheLastRamWrapsAround() throws Exception {
    it.options()
        .regions(List.of(new MemoryRegion("ram", 0, 0x100, 0xff00, true, 0x100)))
        .pointerBits(16);
    assertThat(probed(it.link(probe("__stack")))).containsExactly(0L);
  }

  @Test
  void threadLocalVariablesAreCopiedAndClearedWithTheRest() throws Exception {
    LinkedProgram program =
        it.link(
            probe("__tls_base, __data_end, __bss_start, __tbss_offset, __tls_size, __tdata_source")
                + """
                .data; .byte 1
                .section .tdata,"awT"; first: .byte 2
                .section .tbss,"awT",@nobits; .p2align 5; second: .zero 4
                .bss; plain: .zero 4
                """);
    assertThat(probed(program))
        .containsExactly(0x40020L, 0x40024L, 0x40040L, 0x20L, 0x24L, 0x2000cL + 0x20)
        .inOrder();
    assertThat(
            List.of(
                address(program, "first"), address(program, "second"), address(program, "plain")))
        .containsExactly(0L, 0x20L, 0x40044L)
        .inOrder();
    checkImages(program);
  }

  @Test
  void otherSectionsFlowAroundOneThatIsPlaced() throws Exception {
    it.options()
        .dropsUnused(true)
        .place(".id", 0x1fff4)
        .place(".last", 0x20fec)
        .place(".absent", 0);
    LinkedProgram program =
        it.link(START + "nop; .section .id,\"a\"; .word 1; .section .last,\"aw\"; .word 2");
    assertThat(sections(program))
        .containsExactly(".id 1fff4+4", ".text 1fff8+8", ".last 20fec+4")
        .inOrder();
    assertThat(program.warnings()).isEmpty();
    checkImages(program);
  }

  @Test
  void anAddressForAUsualSectionMovesThoseThatFollow() throws Exception {
    it.options().place(".text", 0x20000).place(".bss", 0x40100);
    assertThat(sections(it.link(START + VARIABLES)))
        .containsExactly(".text 20000+4", ".rodata 20004+4", ".data 40000+5", ".bss 40100+6")
        .inOrder();
    it.options().place(".bss", 0x40004);
    assertThat(it.errors(START + VARIABLES))
        .containsExactly("a.o: 'zero' (.bss+0x0) overlaps .data of a.o at 0x40004");
    it.options().place(".bss", 0x50000).place(".text", 0x20002).place(".init_array", 0x20100);
    assertThat(it.errors(START + VARIABLES + ".section .init_array,\"aw\"; .word 0"))
        .containsExactly(
            "a.o: '_start' (.text+0x0) cannot be placed at 0x20002: the section must be aligned to 4 bytes",
            ".bss cannot be placed at 0x50000: no region of its space is there",
            "a.o: .init_array+0x0 cannot be placed: .init_array must stay beside its neighbours");
  }

  @Test
  void aSectionGoesToTheRegionOfItsName() throws Exception {
    it.options()
        .regions(List.of(ROM, RAM, new MemoryRegion("fast", 0, 0x2000000, 16, true, 0x2000000)));
    LinkedProgram program = it.link(START + ".section .fast.table,\"aw\"; table: .word 1");
    assertThat(address(program, "table")).isEqualTo(0x2000000);
    assertThat(program.warnings())
        .containsExactly(
            "a.o: 'table' (.fast.table+0x0) has initial values that start-up code does not copy; a loader must put them in 'fast'");
    assertThat(assertThrows(LinkException.class, program::flatImage))
        .hasMessageThat()
        .contains("nothing lies between 0x1fff4 and 0x2000000");
  }

  @Test
  void eachFullRegionNamesTheFirstSymbolThatDoesNotFit() {
    assertThat(
            it.errors(
                START
                    + ".zero 0xff8; .data; fits: .word 1; table: .zero 8; .bss; big: .zero 0x400"))
        .containsExactly(
            "a.o: 'table' (.data+0x4) does not fit in the region 'rom', which has 4096 bytes and overflows by 8",
            "a.o: 'big' (.bss+0x3f4) does not fit in the region 'ram', which has 1024 bytes and overflows by 12");
    it.options().regions(List.of(ROM));
    assertThat(it.errors(START + ".bss; count: .zero 4"))
        .containsExactly("a.o: 'count' (.bss+0x0) needs RAM, but no region of space 0 is writable");
  }

  @Test
  void whatStartUpLeavesAloneHasNoInitialValue() throws Exception {
    LinkedProgram program =
        it.link(probe("__bss_end, kept, _end") + ".section .noinit,\"aw\"; kept: .word 0");
    assertThat(probed(program)).containsExactly(0x40000L, 0x40000L, 0x40004L).inOrder();
    assertThat(it.errors(START + ".section .noinit,\"aw\"; kept: .word 1"))
        .containsExactly(
            "a.o: 'kept' (.noinit+0x0) has initial values, but start-up code does not touch that section");
  }

  private void useHarvardBoard() {
    it.options()
        .regions(
            List.of(
                new MemoryRegion("flash", 1, 0, 0x20000, false, 0),
                new MemoryRegion("sram", 0, 0x100, 0x400, true, 0x800100)))
        .codeSpace(1)
        .spaces(List.of(new MemorySpace(1, "Flash", ".progmem.data", ValueType.I16, false)));
  }

  @Test
  void aHarvardMachineHasItsConstantsInRam() throws Exception {
    useHarvardBoard();
    LinkedProgram program =
        it.link(
            START
                + ".word constant, table, __data_source;"
                + VARIABLES
                + ".section .progmem.data,\"aw\"; table: .word 7; .section .debug_info; .word constant");
    assertThat(sections(program))
        .containsExactly(".text 0+14", ".data 800100+9", ".bss 80010c+6")
        .inOrder();
    assertThat(Linking.words(program, ".text"))
        .containsExactly(0x13L, 0x100L, 0x10L, 0x14L, 7L)
        .inOrder();
    assertThat(Linking.words(program, ".debug_info")).containsExactly(0x800100L);
    checkImages(program);
  }

  @Test
  void firstValuesPrecedeTheCodeIfAPointerWouldNotReachThemAfterIt() throws Exception {
    useHarvardBoard();
    LinkedProgram program =
        it.link(
            START
                + ".word __data_source;"
                + VARIABLES
                + ".section .text.big,\"ax\"; .zero 0x10000");
    assertThat(Linking.words(program, ".text").subList(1, 5))
        .containsExactly(8L, 0x11111111L, 0x22222222L, 0x33L)
        .inOrder();
    checkImages(program);
  }

  @Test
  void anOperatingSystemGetsAPageForEachKindOfAccess() throws Exception {
    it.options().regions(List.of()).define("__heap_size", "1M").place(".far", 0x300000);
    LinkedProgram program =
        it.link(
            """
            .globl _start
            _start: lui a0, %hi(__heap_end); addi a0, a0, %lo(__heap_end); sw a0, -4(a0)
            lw a0, far; lw a1, constant; add a0, a0, a1; sw a0, zero_, a1; lbu a0, zero_
            li a7, 93; ecall
            .section .far,"a"; far: .word -0x11111111
            """
                + VARIABLES.replace("zero:", "zero_:"));
    assertThat(sections(program))
        .containsExactly(
            ".text 10000+38",
            ".rodata 11000+4",
            ".data 12000+5",
            ".bss 12008+6",
            ".heap 12010+100000",
            ".far 300000+4")
        .inOrder();
    assertThat(tool("llvm-readelf-22", "-l", it.executable()))
        .containsMatch(
            "LOAD.* R E .*\n.*LOAD.* R  .*\n.*LOAD.* RW .*\n.*LOAD.* R  .*\n.*GNU_STACK.* RW ");
    tool("qemu-riscv32", it.executable());
  }
}
