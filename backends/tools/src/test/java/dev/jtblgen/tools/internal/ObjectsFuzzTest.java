package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.mc.assembler.Assembler;
import dev.jtblgen.mc.assembler.AssemblyTable;
import dev.jtblgen.mc.assembler.ObjectFormat;
import dev.jtblgen.mc.assembler.Program;
import dev.jtblgen.mc.assembler.Relocatable;
import dev.jtblgen.mc.object.Bytes;
import dev.jtblgen.mc.object.ElfFile;
import dev.jtblgen.mc.object.ElfSection;
import dev.jtblgen.mc.object.ElfSymbol;
import dev.jtblgen.mc.object.MalformedObjectException;
import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A damaged source or object gives a result or an error, and nothing else. */
final class ObjectsFuzzTest {
  private static final AssemblyTable TABLE = Placement.table(JmcRun.RV32);
  private static final Assembler ASSEMBLER = new Assembler(TABLE);
  private static final ObjectFormat FORMAT = new ObjectFormat(TABLE);

  private static final Relocatable.Symbols ANYWHERE =
      new Relocatable.Symbols() {
        @Override
        public Relocatable.Target resolve(int symbol) {
          return new Relocatable.Target(symbol * 0x1234L, ElfSymbol.NO_TYPE, symbol % 5 == 0);
        }

        @Override
        public long threadAlignment() {
          return 1;
        }
      };

  private static String source(String name) throws IOException {
    return Files.readString(Oracles.root().resolve("backends/tools/src/test/objects/" + name));
  }

  private static void use(byte[] object) throws MalformedObjectException {
    ElfFile file = ElfFile.read(Bytes.of(object));
    MachineCode.of(file, FORMAT);
    Relocatable admitted = FORMAT.admit(file);
    List<ElfSection> sections = admitted.file().sections();
    for (int index = 0; index < sections.size(); index++) {
      admitted.relocate(index, sections.get(index).data().toArray(), 0x1000, ANYWHERE);
    }
  }

  @Test
  void whateverIsAssembledCanBeRead() throws IOException {
    List<String> sources = List.of(source("RV32.s"), source("symbols.s"));
    int[] valid = {0};
    FuzzTest.run(
        300,
        seed -> {
          Mutator mutator = new Mutator(seed);
          Program program =
              ASSEMBLER.assembleObject(mutator.damage(mutator.pick(sources)).getBytes(UTF_8));
          try {
            if (!program.hasErrors()) {
              use(program.object().write());
              valid[0]++;
            }
          } catch (MalformedObjectException malformed) {
            throw new AssertionError(malformed);
          }
        });
    assertThat(valid[0]).isGreaterThan(0);
  }

  @Test
  void aDamagedObjectIsLinkedOrRefused() throws IOException, MalformedObjectException {
    byte[] whole = Placement.assemble(TABLE, source("RV32.s") + ".byte wide >> 8").write();
    int[] refused = {0};
    FuzzTest.run(
        1000,
        seed -> {
          Mutator mutator = new Mutator(seed);
          byte[] damaged = whole.clone();
          for (int count = 0; count < 8; count++) {
            damaged[mutator.below(damaged.length)] =
                mutator.pick(List.of(0, 1, 24, 43, 60, 0xFF, mutator.below(256))).byteValue();
          }
          try {
            use(damaged);
          } catch (MalformedObjectException expected) {
            refused[0]++;
          }
        });
    assertThat(refused[0]).isGreaterThan(0);
  }
}
