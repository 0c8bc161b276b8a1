package dev.jtblgen.codegen.internal.admit;

import static com.google.common.truth.Truth.assertThat;

import dev.jtblgen.codegen.spi.Construct;
import dev.jtblgen.ir.Linkage;
import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The table must have a row for all that LLVM 22 defines. */
class FatesTest {
  private static List<String> matches(String text, String pattern) {
    return Pattern.compile(pattern).matcher(text).results().map(it -> it.group(1)).toList();
  }

  private static List<String> withoutRow(Construct.Kind kind, List<String> names) {
    return names.stream().filter(name -> Fates.of(new Construct(kind, name)) == null).toList();
  }

  @Test
  void everyAttributeHasARow() {
    Path includes = Oracles.llvmIncludes();
    String records =
        Oracles.run(Oracles.program("llvm-tblgen-22"), includes.resolve("llvm/IR/Attributes.td"))
            .output();
    List<String> names = matches(records, "string AttrString = \"(.*)\";");
    assertThat(names).containsAtLeast("align", "sspreq", "denormal-fp-math");
    assertThat(withoutRow(Construct.Kind.ATTRIBUTE, names)).isEmpty();
  }

  @Test
  void everyKindOfMetadataHasARow() throws IOException {
    String list =
        Files.readString(Oracles.llvmIncludes().resolve("llvm/IR/FixedMetadataKinds.def"));
    List<String> names = matches(list, "\\(MD_\\w+,\\s*\"(.*)\"");
    assertThat(names).containsAtLeast("dbg", "kcfi_type");
    assertThat(withoutRow(Construct.Kind.METADATA, names)).isEmpty();
  }

  @Test
  void everyLinkageHasARow() {
    List<String> names =
        Stream.of(Linkage.values()).map(it -> it.name().toLowerCase(Locale.ROOT)).toList();
    assertThat(withoutRow(Construct.Kind.LINKAGE, names)).isEmpty();
  }
}
