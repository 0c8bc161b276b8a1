package dev.jtblgen.ptx.internal;

import dev.jtblgen.codegen.spi.RefusalException;
import dev.jtblgen.ir.InlineAsm;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Position;
import dev.jtblgen.mc.InvalidTargetException;
import dev.jtblgen.mc.registry.DrivenDescription;
import dev.jtblgen.mc.subtarget.FeatureTable;
import dev.jtblgen.mc.subtarget.Subtarget;
import dev.jtblgen.ptx.PtxProcessor;
import java.util.function.Supplier;

/**
 * The lowest version of PTX that a module's output needs. The version rises as the module is
 * printed, unless a feature such as {@code +ptx78} pins it.
 */
final class Version {
  private static final String PIN = "ptx";

  private final DrivenDescription description;
  private final Subtarget subtarget;
  private final int architecture;
  private final int pinned;
  private int needed;

  /** A version is a number such as 31, for 3.1. */
  Version(DrivenDescription description, Subtarget subtarget) {
    PtxProcessor processor = PtxProcessor.of(subtarget);
    this.description = description;
    this.subtarget = subtarget;
    this.architecture = processor.architectureNumber();
    int latest = 0;
    for (String feature : subtarget.features()) {
      latest = Math.max(latest, numberOf(feature));
    }
    this.pinned = latest;
    this.needed = leastOf(subtarget);
    // A feature may raise the architecture above that of the processor, and so the version too.
    if (!processor.architecture().equals(subtarget.processor())) {
      needed = Math.max(needed, leastOf(description.subtarget(processor.architecture(), "")));
    }
  }

  private static int leastOf(Subtarget subtarget) {
    return (int) subtarget.numberAttribute("VersionNumber");
  }

  /** The version that a feature such as {@code ptx78} names; 0 for any other feature. */
  private static int numberOf(String feature) {
    return feature.startsWith(PIN) && feature.matches(PIN + "\\d{2,4}")
        ? Integer.parseInt(feature.substring(PIN.length()))
        : 0;
  }

  static boolean mayBePinnedBy(String features) {
    return features.contains(PIN);
  }

  /** Fails if a feature asks for a version that is older than the processor. */
  void check() {
    if (!fits()) {
      throw new InvalidTargetException(
          PtxProcessor.of(subtarget).architecture() + " needs PTX " + spelling() + " or later");
    }
  }

  boolean fits() {
    return pinned == 0 || pinned == needed;
  }

  /** Raises the version to {@code number}, where 31 is 3.1, or refuses if it is pinned below. */
  void require(int number, Supplier<String> what, Position place) {
    if (!tryToReach(number)) {
      throw new IrException(
          place,
          "%s needs PTX %s, but -mattr pins %s"
              .formatted(what.get(), PtxProcessor.spell(number), spelling()));
    }
  }

  /** Requires both a version and a processor. For sm_70, {@code processor} is 70. */
  void require(int processor, int number, String what, Position place) {
    if (architecture < processor) {
      throw RefusalException.limit(
          place,
          "%s needs sm_%d or later, and the processor is '%s'"
              .formatted(what, processor, subtarget.processor()));
    }
    require(number, () -> what, place);
  }

  /** Refuses an instruction that PTX dropped after {@code last}, if the version is past that. */
  void requireAtMost(int last, String instruction, Position place) {
    if (needed > last) {
      throw new IrException(
          place,
          "'%s' needs PTX %s or earlier, but the processor or the module needs %s"
              .formatted(instruction, PtxProcessor.spell(last), spelling()));
    }
  }

  boolean isFor(int processor) {
    return architecture >= processor;
  }

  /** Inline assembly may use anything in the version that {@code target-features} names. */
  void coverAssembly(IrModule module) {
    if (!hasAssembly(module)) {
      return;
    }
    int stated = 0;
    for (IrFunction function : module.functions()) {
      String features = function.attributes().function().value("target-features");
      for (String flag : features == null ? new String[0] : features.split(",", -1)) {
        stated = Math.max(stated, flag.startsWith("+") ? numberOf(flag.substring(1)) : 0);
      }
    }
    // If the stated version is newer than any in the description, the newest known version is used.
    for (FeatureTable.Entry feature : description.features().features()) {
      if (numberOf(feature.key()) <= stated) {
        tryToReach(numberOf(feature.key()));
      }
    }
  }

  static boolean hasAssembly(IrModule module) {
    for (IrFunction function : module.functions()) {
      for (Instruction call : function.instructions(Opcode.CALL)) {
        if (call.callee() instanceof InlineAsm) {
          return true;
        }
      }
    }
    return !module.assembly().isEmpty();
  }

  /** Raises the version unless it is pinned, and says whether it is now high enough. */
  boolean tryToReach(int number) {
    if (!isAtLeast(number) && pinned == 0) {
      needed = number;
    }
    return isAtLeast(number);
  }

  boolean canReach(int number) {
    return pinned == 0 || pinned >= number;
  }

  boolean isAtLeast(int number) {
    return needed >= number;
  }

  String spelling() {
    return PtxProcessor.spell(needed);
  }
}
