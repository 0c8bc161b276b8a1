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
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The version of PTX that a module's output needs, as it is found out. */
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
    this.pinned = latest(subtarget.features(), Integer.MAX_VALUE);
    this.needed = leastOf(subtarget);
    // A feature may raise the architecture above that of the processor, and so the version too.
    if (!processor.architecture().equals(subtarget.processor())) {
      needed = Math.max(needed, leastOf(description.subtarget(processor.architecture(), "")));
    }
  }

  private static int leastOf(Subtarget subtarget) {
    return (int) subtarget.numberAttribute("VersionNumber");
  }

  /** The latest version up to {@code limit} that a feature such as {@code ptx78} names, or 0. */
  private static int latest(List<String> features, int limit) {
    int latest = 0;
    for (String key : features) {
      if (key.startsWith(PIN) && key.matches(PIN + "\\d{2,4}")) {
        int number = Integer.parseInt(key.substring(PIN.length()));
        latest = number <= limit ? Math.max(latest, number) : latest;
      }
    }
    return latest;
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
          "%s needs PTX %s, but -mattr pins %s".formatted(what.get(), spell(number), spelling()));
    }
  }

  /** The same for what also needs a processor, which is given by the number in its name. */
  void require(int processor, int number, String what, Position place) {
    if (architecture < processor) {
      throw RefusalException.limit(
          place,
          "%s needs sm_%d or later, and the processor is '%s'"
              .formatted(what, processor, subtarget.processor()));
    }
    require(number, () -> what, place);
  }

  boolean isFor(int processor) {
    return architecture >= processor;
  }

  /** Inline assembly may use anything in the version that {@code target-features} names. */
  void coverAssembly(IrModule module) {
    boolean hasAssembly = hasAssembly(module);
    for (IrFunction function : hasAssembly ? module.functions() : List.<IrFunction>of()) {
      String features = function.attributes().function().value("target-features");
      Matcher stated =
          Pattern.compile("\\+ptx(\\d{1,4})\\b").matcher(features == null ? "" : features);
      while (stated.find()) {
        // A version that is newer than we know is covered as far as we can.
        List<String> known =
            description.features().features().stream().map(FeatureTable.Entry::key).toList();
        tryToReach(latest(known, Integer.parseInt(stated.group(1))));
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

  boolean isAtLeast(int number) {
    return needed >= number;
  }

  String spelling() {
    return spell(needed);
  }

  private static String spell(int number) {
    return number / 10 + "." + number % 10;
  }
}
