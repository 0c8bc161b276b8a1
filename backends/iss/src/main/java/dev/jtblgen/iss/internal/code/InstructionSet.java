package dev.jtblgen.iss.internal.code;

import dev.jtblgen.mc.InvalidTargetException;
import dev.jtblgen.mc.assembler.AssemblyTable;
import dev.jtblgen.mc.assembler.Decoder;
import dev.jtblgen.mc.assembler.InstructionPrinter;
import dev.jtblgen.mc.behaviour.Behaviours;
import dev.jtblgen.mc.instruction.InstructionFlag;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.registry.DescribedTarget;
import dev.jtblgen.mc.registry.TargetTables;
import dev.jtblgen.mc.subtarget.FeatureTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Decodes the instructions of a subtarget, and falls back on those that one more feature would add.
 * A program does not say which features it was built for, so the added instructions run too, unless
 * the user has chosen a processor or features.
 */
public final class InstructionSet {
  private final DescribedTarget target;
  private final Variant base;
  private final boolean isSubtargetChosen;
  private @Nullable List<Variant> extensions;

  /** An instruction, and the subtarget that has it. */
  public record Match(MachineInstruction instruction, int size, Variant variant) {
    /** Whether the instruction has a flag. */
    public boolean has(InstructionFlag flag) {
      return variant.tables.instructions().describe(instruction.opcode()).has(flag);
    }

    /** The instruction as assembly, on one line. */
    public String text() {
      return variant.printer().print(instruction).strip().replaceAll("\\s+", " ");
    }
  }

  /** The decoder, the printer and the behaviours of one subtarget. */
  public static final class Variant {
    private final String feature;
    private final TargetTables tables;
    private final AssemblyTable assembly;
    private final Decoder decoder;
    final Behaviours behaviours;
    private @Nullable InstructionPrinter printer;

    Variant(String feature, TargetTables tables) {
      this.feature = feature;
      this.tables = tables;
      assembly = tables.assembly().orElseThrow();
      decoder = new Decoder(assembly);
      behaviours = tables.behaviours().orElseThrow();
    }

    InstructionPrinter printer() {
      if (printer == null) {
        printer = new InstructionPrinter(assembly);
      }
      return printer;
    }

    Optional<Match> decode(byte[] bytes) {
      return decoder
          .decode(bytes, 0, bytes.length)
          .map(decoded -> new Match(decoded.instruction(), decoded.size(), this));
    }
  }

  /**
   * Takes tables that have encodings and behaviours.
   *
   * @param isSubtargetChosen whether the user has named the processor or a feature
   */
  public InstructionSet(DescribedTarget target, TargetTables tables, boolean isSubtargetChosen) {
    this.target = target;
    this.base = new Variant("", tables);
    this.isSubtargetChosen = isSubtargetChosen;
  }

  /** The behaviours of the subtarget itself. */
  public Behaviours behaviours() {
    return base.behaviours;
  }

  /** The number of bytes of which every instruction's size is a multiple. */
  public int unit() {
    return base.decoder.alignment();
  }

  /** The instruction with which some bytes start, if it may run. */
  public Optional<Match> decode(byte[] bytes) {
    Optional<Match> match = base.decode(bytes);
    if (match.isPresent() || isSubtargetChosen) {
      return match;
    }
    return inExtension(bytes)
        .filter(found -> found.variant.behaviours.cells().equals(base.behaviours.cells()));
  }

  /** The feature that would make some bytes an instruction. */
  public Optional<String> missingFeature(byte[] bytes) {
    return inExtension(bytes).map(match -> match.variant.feature);
  }

  private Optional<Match> inExtension(byte[] bytes) {
    if (extensions == null) {
      extensions = extensions();
    }
    return extensions.stream().flatMap(variant -> variant.decode(bytes).stream()).findFirst();
  }

  private List<Variant> extensions() {
    List<Variant> variants = new ArrayList<>();
    StringBuilder present = new StringBuilder();
    List<String> absent = new ArrayList<>();
    for (FeatureTable.Entry entry : target.features().features()) {
      boolean isOn = base.tables.subtarget().has(entry.feature());
      present.append(isOn ? '+' : '-').append(entry.key()).append(',');
      if (!isOn) {
        absent.add(entry.key());
      }
    }
    for (String feature : absent) {
      try {
        String processor = base.tables.subtarget().processor();
        variants.add(new Variant(feature, target.tables(processor, present + "+" + feature)));
      } catch (InvalidTargetException conflict) {
        // This feature cannot be added to the others, so no program for them uses it.
      }
    }
    return variants;
  }
}
