package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static dev.jtblgen.tools.internal.Linking.START;
import static dev.jtblgen.tools.internal.Linking.address;
import static dev.jtblgen.tools.internal.Linking.probe;
import static dev.jtblgen.tools.internal.Linking.probed;
import static dev.jtblgen.tools.internal.Linking.words;

import dev.jtblgen.link.LinkException;
import dev.jtblgen.link.LinkInput;
import dev.jtblgen.link.LinkedProgram;
import dev.jtblgen.link.Linker;
import dev.jtblgen.mc.object.ElfSymbol;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which files, definitions and sections the linker takes, and which inputs it refuses. */
final class LinkerSymbolsTest {
  private Linking it;

  @BeforeEach
  void start(@TempDir Path folder) {
    it = new Linking(folder);
  }

  private static List<String> names(LinkedProgram program) {
    return program.elf().symbols().stream()
        .map(ElfSymbol::name)
        .filter(name -> !name.startsWith("$"))
        .toList();
  }

  @Test
  void aStrongDefinitionBeatsACommonOneWhichBeatsAWeakOne() throws Exception {
    LinkedProgram program =
        it.link(
            it.object("a.o", probe("a, b, c, none") + ".weak none"),
            it.object("w.o", ".weak a, b, c; a = 1; b = 1; c = 1"),
            it.object("b.o", ".comm a, 4, 4; .comm c, 4, 64; .weak b; b = 2"),
            it.object("c.o", ".globl a; a = 3; .comm c, 40, 4"));
    ElfSymbol common = program.elf().symbol("c").orElseThrow();
    assertThat(probed(program)).containsExactly(3L, 1L, common.value(), 0L).inOrder();
    assertThat(common.size()).isEqualTo(40);
    assertThat(program.elf().section(".bss").orElseThrow().size()).isEqualTo(40);
    assertThat(program.elf().section(".bss").orElseThrow().alignment()).isEqualTo(64);
  }

  @Test
  void membersAreTakenOnNeedWhateverTheOrder() throws Exception {
    LinkInput first =
        it.archive(
            "first.a",
            it.object("late.o", ".globl late; late = 1"),
            it.object("own.o", ".globl own; own = 2"),
            it.object("weak.o", ".globl optional; optional = 3"));
    LinkInput second =
        it.archive(
            "second.a",
            it.object("f.o", ".globl f; .data; f: .word late, own, optional; .weak optional"),
            it.object("late2.o", ".globl late; late = 4"));
    LinkInput user = it.object("a.o", probe("f"));
    LinkInput own = it.object("b.o", ".globl own; own = 5");
    LinkedProgram program = it.link(first, user, second, own);
    assertThat(words(program, ".data")).containsExactly(1L, 5L, 0L).inOrder();
    assertThat(program.map()).contains("second.a(f.o) for f\n  first.a(late.o) for late\n");

    it.options().require("optional");
    assertThat(words(it.link(first, user, second, own), ".data")).containsExactly(1L, 5L, 3L);
    assertThat(it.errors(user, new LinkInput("first.a", first.contents(), true), second, own))
        .containsExactly("b.o: duplicate symbol 'own', which first.a(own.o) also defines");
  }

  @Test
  void theProviderIsAskedLastAndOnlyForWhatLiveCodeLacks() throws Exception {
    LinkInput routines =
        it.object("r.o", ".globl r, own, listed; .data; own: listed: r: .word s, t");
    LinkInput more = it.object("s.o", ".globl s; s = 1; .section late,\"aR\"; .word listed");
    List<List<String>> asked = new ArrayList<>();
    it.options()
        .provider(
            names -> {
              asked.add(names);
              return List.of(names.contains("r") ? routines : more);
            });
    LinkedProgram program =
        it.link(
            it.object("a.o", probe("own, r, w, _end") + ".weak w; .section .text.dead; .word dead"),
            it.object("own.o", ".globl own; own = 7"),
            it.archive(
                "lib.a",
                it.object("t.o", ".globl t; t = 2"),
                it.object("l.o", ".globl listed; listed = 3")));
    assertThat(asked).containsExactly(List.of("r"), List.of("s")).inOrder();
    assertThat(probed(program).get(0)).isEqualTo(7);
    assertThat(words(program, ".data")).containsExactly(1L, 2L).inOrder();
    assertThat(words(program, "late")).containsExactly(3L);
  }

  @Test
  void oneCopyOfAGroupIsKeptAsAWhole() throws Exception {
    String group =
        """
        .section .text.f,"axG",@progbits,f,comdat; .globl f; f: nop
        .section .data.f,"awG",@progbits,f,comdat; .word %d
        """;
    LinkedProgram program =
        it.link(
            it.object("a.o", probe("f") + group.formatted(1)),
            it.object("b.o", group.formatted(2)));
    assertThat(words(program, ".data")).containsExactly(1L);
    assertThat(
            it.errors(
                it.object("a.o", START + group.formatted(1)),
                it.object("b.o", group.formatted(2) + "lost: .section probe,\"aR\"; .word lost")))
        .containsExactly(
            "b.o: probe+0x0 refers to 'lost': the section .data.f is not part of the program");
  }

  @Test
  void unusedSectionsAreDropped() throws Exception {
    LinkInput object =
        it.object(
            "a.o",
            probe("used, __start_table, __stop_table")
                + """
                .section .text.a,"ax"; used: call indirect
                .section .text.b,"ax"; indirect: ret
                .section .text.c,"ax"; unused: call unused
                .section .text.d,"ax"; constructor: ret
                .section .init_array,"aw"; .word constructor
                .section .vectors,"a"; vectors: .word 0
                .section table,"a"; row: .word 1, 2
                .section other,"a"; ignored: .word 3
                .section notes,"ao",@progbits,used,unique,1; noted: .word 4
                .section notes,"ao",@progbits,unused,unique,2; unnoted: .word 5
                .comm spare, 4
                """);
    LinkedProgram program = it.link(object);
    List<String> always =
        List.of("_start", "used", "indirect", "constructor", "vectors", "row", "noted");
    assertThat(names(program)).containsAtLeastElementsIn(always);
    assertThat(names(program)).containsNoneOf("unused", "ignored", "unnoted", "spare", "_end");
    long row = address(program, "row");
    assertThat(probed(program).subList(1, 3)).containsExactly(row, row + 8).inOrder();
    assertThat(program.map()).containsMatch("Dropped sections\n.*\n +8  a.o:\\(.text.c\\)");

    it.options().dropsUnused(false);
    assertThat(names(it.link(object))).containsAtLeast("unused", "ignored", "unnoted", "spare");
  }

  @Test
  void constructorsRunInTheOrderOfTheirPriorities() throws Exception {
    LinkInput numbers =
        it.object(
            "n.o",
            IntStream.rangeClosed(1, 6)
                .mapToObj(i -> ".globl n%d; n%d = %d;".formatted(i, i, i))
                .collect(Collectors.joining()));
    String lists =
        """
        .section .ctors,"aw"; .word n6, n5
        .section .ctors.65385,"aw"; .word n2
        """;
    String arrays =
        """
        .section .init_array,"aw"; .word n4
        .section .init_array.1000,"aw"; .word n3
        .section .init_array.101,"aw"; .word n1
        """;
    assertThat(words(it.link(it.object("a.o", START + arrays + lists), numbers), ".init_array"))
        .containsExactly(1L, 2L, 3L, 4L, 5L, 6L)
        .inOrder();

    LinkedProgram walked =
        it.link(it.object("a.o", probe("__ctors_start, __ctors_end") + lists), numbers);
    assertThat(words(walked, ".text").subList(0, 3)).containsExactly(6L, 5L, 2L).inOrder();
    assertThat(probed(walked)).containsExactly(0x10000L, 0x1000cL).inOrder();

    it.options().constructorLists(".mine", ".others", true);
    assertThat(
            words(
                it.link(it.object("a.o", START + lists.replace(".ctors", ".mine")), numbers),
                ".init_array"))
        .containsExactly(2L, 5L, 6L)
        .inOrder();
  }

  @Test
  void optionsDefineSymbolsAndTheEntry() throws Exception {
    LinkInput object =
        it.object(
            "a.o", probe("a, b") + ".globl a; a: .section .text.f,\"ax\"; .globl f; f: nop; nop");
    it.options().define("a", "4K").define("b", "c - 4").define("c", "f+8").entry("b");
    LinkedProgram program = it.link(object);
    long second = address(program, "f") + 4;
    assertThat(probed(program)).containsExactly(4096L, second).inOrder();
    assertThat(program.elf().header().entry()).isEqualTo(second);

    it.options().define("a", "2*2").define("c", "b").define("d", "nothing");
    assertThat(it.errors(object))
        .containsExactly(
            "the value '2*2' of 'a' is not a number, or a symbol plus or minus numbers",
            "the value of 'c' depends on itself",
            "undefined symbol 'nothing', which the value of 'd' needs");
  }

  @Test
  void allUndefinedAndDuplicateSymbolsAreReported() throws Exception {
    LinkInput first = it.object("a.o", ".globl main, twice; main: nop; call f; call gone; twice:");
    LinkInput library =
        it.archive(
            "lib.a", it.object("f.o", ".globl f, twice; twice: nop; f: call gone; call lost"));
    it.options().require("main");
    assertThat(it.errors(first, library))
        .containsExactly(
            "lib.a(f.o): duplicate symbol 'twice', which a.o also defines",
            "undefined symbol '_start', at which the program starts",
            "a.o: undefined symbol 'gone', used by 'main' (.text+0xc) and in lib.a(f.o)",
            "lib.a(f.o): undefined symbol 'lost', used by 'f' (.text+0xc)");

    it.options().allowsDuplicates(true).entry("main").define("gone", "main").define("lost", "main");
    assertThat(address(it.link(first, library), "twice")).isEqualTo(0x10014);
  }

  @Test
  void aFloodOfErrorsIsCutShort() {
    List<String> errors =
        it.errors(
            probe(IntStream.range(0, 60).mapToObj(i -> "s" + i).collect(Collectors.joining(","))));
    assertThat(errors).hasSize(51);
    assertThat(errors.get(50)).isEqualTo("and 10 more errors");
  }

  @Test
  void aRelocationThatCannotBeAppliedNamesBothSymbols() {
    List<String> errors =
        it.errors(
            it.object("a.o", START + "j far; .reloc ., R_RISCV_TLSDESC_HI20, far; nop"),
            it.object("b.o", ".bss; .zero 0x200000; .globl far; far:"));
    assertThat(errors).hasSize(2);
    assertThat(errors.get(0))
        .startsWith("a.o: '_start' (.text+0x4) refers to 'far' of b.o: R_RISCV_JAL");
    assertThat(errors.get(1))
        .matches("a.o: '_start' \\(.text\\+0x8\\) refers to 'far' of b.o: .*62.*");
  }

  @Test
  void eachFileThatIsNoObjectOfThisMachineIsNamed() throws Exception {
    it.link(START);
    LinkInput good = it.object("a.o", START + "call f");
    List<String> errors =
        it.errors(
            good,
            it.archive("lib.a", it.object("f.o", ".globl f; f:", "-triple=i386")),
            Linking.input(it.executable()),
            new LinkInput("cut.o", good.contents().slice(0, 100), false),
            LinkInput.of("empty.o", new byte[0]));
    assertThat(errors).hasSize(4);
    assertThat(errors.get(0)).startsWith("program: this is an executable");
    assertThat(errors.get(1)).startsWith("cut.o: the file is truncated");
    assertThat(errors.get(2)).isEqualTo("empty.o: this is neither an ELF object nor an archive");
    assertThat(errors.get(3)).matches("lib.a\\(f.o\\): .*machine.*");
  }

  @Test
  void aDamagedObjectGivesErrorsOrAProgram() {
    byte[] whole =
        it.object(
                "a.o",
                probe("f, c, __start_probe, __stack, __tls_base")
                    + """
                    .section .text.f,"axG",@progbits,f,comdat
                    f: .cfi_startproc; la a0, c; .p2align 4; lui a0, %tprel_hi(t); j f; .cfi_endproc
                    .section .tdata,"awT"; t: .word 1
                    .section .ctors,"aw"; .word f
                    .section .debug_info; .word f, f - _start
                    .comm c, 8, 8
                    """,
                "-mattr=+relax")
            .contents()
            .toArray();
    var random = new Random(21);
    int rounds = 1500 * Integer.getInteger("jtblgen.fuzz", 1);
    int linked = 0;
    for (int round = 0; round < rounds; round++) {
      byte[] bytes = whole.clone();
      for (int count = 1 + random.nextInt(3); count > 0; count--) {
        int value = random.nextBoolean() ? random.nextInt(20) : random.nextInt();
        bytes[random.nextInt(bytes.length) & (random.nextBoolean() ? -4 : -1)] = (byte) value;
      }
      it.options().regions(round % 2 == 0 ? List.of() : LinkerLayoutTest.BOARD);
      try {
        LinkedProgram program =
            Linker.link(Linking.RV32, List.of(LinkInput.of("a.o", bytes)), it.options().build());
        assertThat(program.elf().write()).isNotEmpty();
        assertThat(program.map()).isNotEmpty();
        linked++;
      } catch (LinkException e) {
        assertThat(e.errors()).isNotEmpty();
      }
    }
    assertThat(linked).isGreaterThan(rounds / 10);
    assertThat(linked).isLessThan(rounds * 9 / 10);
  }
}
