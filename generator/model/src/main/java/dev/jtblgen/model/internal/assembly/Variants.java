package dev.jtblgen.model.internal.assembly;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.model.internal.common.BaseLibrary;
import dev.jtblgen.model.internal.instruction.AsmWriterModel;
import dev.jtblgen.model.internal.instruction.Instruction;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Decides which instructions and aliases the assembler reads. llvm-tblgen's matcher takes those of
 * one {@code AsmVariantName}, and no instruction that is only for the code generator; otherwise all
 * are taken.
 */
final class Variants {
  private final boolean takesAll;

  /** The values of {@code AsmVariantName} that belong to the syntax of the first writer. */
  private final Set<String> names = new HashSet<>(Set.of(""));

  Variants(BaseLibrary library, Definition target, List<AsmWriterModel> writers) {
    this.takesAll = !library.followsTblgen();
    for (Definition parser : target.getDefs("AssemblyParserVariants")) {
      if (writers.stream().skip(1).noneMatch(it -> it.variant() == parser.getInt("Variant"))) {
        names.add(parser.getString("Name"));
      }
    }
  }

  boolean has(Definition record) {
    return takesAll || names.contains(record.findString("AsmVariantName").orElse(""));
  }

  boolean isParsed(Instruction instruction) {
    Definition record = instruction.record();
    return takesAll
        || (!record.getBit("isCodeGenOnly")
            && !instruction.assembly().isBlank()
            && !record.getString("Namespace").equals("TargetOpcode")
            && has(record));
  }
}
