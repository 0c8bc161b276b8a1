package dev.jtblgen.benchmarks.internal;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.jtblgen.cli.internal.command.CommandException;
import dev.jtblgen.codegen.CodeGenTarget;
import dev.jtblgen.codegen.MachineOptions;
import dev.jtblgen.emit.GeneratedJava;
import dev.jtblgen.emit.JavaGenerator;
import dev.jtblgen.ir.text.IrReader;
import dev.jtblgen.lang.LoadResult;
import dev.jtblgen.lang.TableGen;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The arithmetic and the inputs. Nothing is timed. */
class BenchmarksTest {
  @Test
  void aRowHasMediansTheirRatioAndAVerdict() {
    Cost ours = Cost.median(List.of(new Cost(9, 100), new Cost(1, 2000), new Cost(2, 300)));
    Cost peer = Cost.median(List.of(new Cost(3, 10), new Cost(5, 30)));
    assertThat(Row.compare("a|b", ours, peer, 0.25).toMarkdown("n"))
        .isEqualTo("| n | a\\|b | 2.00 s | 4.00 s | 0.500x | 0.250x, missed | 300 / 20.0 MB |\n");
  }

  @Test
  void ratiosHaveAGeometricMeanAndAWorst() {
    Ratios ratios = new Ratios();
    ratios.add("a", 8, 1);
    ratios.add("b", 50, 100);
    assertThat(ratios.geometricMean("", "", 3).ratio()).isEqualTo("2.00x");
    assertThat(ratios.worst("", 3).work()).endsWith(", a");
  }

  @Test
  void onlySectionsOfCodeCount() {
    String sections = "section size addr\n.text 100 0\n.text.cold 20 0\n.rodata 3 0\nTotal 123\n";
    assertThat(CrossMachine.codeBytes(sections)).isEqualTo(120);
  }

  @Test
  void aNameChoosesItselfOrItsGroup() {
    Set<String> all = new TreeSet<>(List.of("read-a", "read-b", "reader", "x"));
    assertThat(Benchmarks.choose(all, List.of("read", "x")))
        .containsExactly("read-a", "read-b", "x");
    assertThrows(CommandException.class, () -> Benchmarks.choose(all, List.of("rea")));
  }

  @Test
  void copiesOfAKernelRenameOnlyWhatItDefines() {
    assertThat(Kernels.renamed("define void @f() {\n call @f() @fg()", "_1"))
        .isEqualTo("define void @f_1() {\n call @f_1() @fg()");
  }

  @Test
  void theSyntheticInputsAreValid(@TempDir Path folder) throws IOException {
    assertThat(
            TableGen.loader().loadString("a", SyntheticInputs.records(20)).recordsOrThrow().defs())
        .hasSize(20);
    LoadResult target = TableGen.loader().loadString("a", SyntheticInputs.patterns(20));
    GeneratedJava java = JavaGenerator.generate(target.recordsOrThrow(), "p");
    assertThat(java.diagnostics()).isEmpty();
    for (String module :
        List.of(SyntheticInputs.straightLine(50, false), SyntheticInputs.branches(25, false))) {
      String ptx =
          CodeGenTarget.find("nvptx64")
              .createMachine(MachineOptions.DEFAULT)
              .compile(IrReader.read(Files.writeString(folder.resolve("a.ll"), module)));
      assertThat(ptx.lines().filter(line -> line.contains("st.volatile")).count()).isEqualTo(5);
    }
  }
}
