package dev.jtblgen.ptx.internal;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.ir.InlineAsm;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Position;
import dev.jtblgen.mc.InvalidTargetException;
import dev.jtblgen.ptx.internal.PTXSubtarget.PTXVersion;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The version of PTX that a module's output needs, as it is found out. */
final class Version {
  private static final NavigableMap<Integer, PTXVersion> BY_NUMBER = new TreeMap<>();

  static {
    for (PTXVersion each : PTXVersion.values()) {
      BY_NUMBER.put(Integer.valueOf(each.spelling().replace(".", "")), each);
    }
  }

  private final PTXSubtarget subtarget;
  private final boolean isPinned;
  private PTXVersion needed;

  Version(PTXSubtarget subtarget) {
    this.subtarget = subtarget;
    this.isPinned = pinned(subtarget).isPresent();
    this.needed = leastOf(subtarget);
  }

  /** Fails if a feature asks for a version that is older than the processor. */
  static void check(PTXSubtarget subtarget) {
    if (!fits(subtarget)) {
      throw new InvalidTargetException(
          subtarget.ptxTarget().spelling()
              + " needs PTX "
              + leastOf(subtarget).spelling()
              + " or later");
    }
  }

  static boolean fits(PTXSubtarget subtarget) {
    return pinned(subtarget).filter(asked -> asked != leastOf(subtarget)).isEmpty();
  }

  /** A feature may raise the architecture above that of the processor, and so the version too. */
  static PTXVersion leastOf(PTXSubtarget subtarget) {
    String architecture = subtarget.ptxTarget().spelling();
    PTXVersion own = subtarget.ptxVersion();
    if (architecture.equals(subtarget.processor())) {
      return own;
    }
    PTXVersion first = new PTXSubtarget(architecture, "").ptxVersion();
    return own.isAtLeast(first) ? own : first;
  }

  private static Optional<PTXVersion> pinned(PTXSubtarget subtarget) {
    int latest = 0;
    for (String key : subtarget.features()) {
      if (key.startsWith("ptx")) {
        latest = Math.max(latest, Integer.parseInt(key.substring("ptx".length())));
      }
    }
    return Optional.ofNullable(BY_NUMBER.get(latest));
  }

  private static PTXVersion numbered(int number) {
    return requireNonNull(BY_NUMBER.get(number));
  }

  /** Raises the version to {@code number}, where 31 is 3.1, or refuses if it is pinned below. */
  void require(int number, Supplier<String> what, Position place) {
    if (!tryToReach(number)) {
      throw new IrException(
          place,
          "%s needs PTX %s, but -mattr pins %s"
              .formatted(
                  what.get(), numbered(number).spelling(), subtarget.ptxVersion().spelling()));
    }
  }

  /** The same for what also needs a processor, which is given by the number in its name. */
  void require(int processor, int number, String what, Position place) {
    if (subtarget.architectureNumber() < processor) {
      throw new IrException(
          place,
          "%s needs sm_%d or later, and the processor is '%s'"
              .formatted(what, processor, subtarget.processor()));
    }
    require(number, () -> what, place);
  }

  boolean isFor(int processor) {
    return subtarget.architectureNumber() >= processor;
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
        Integer known = BY_NUMBER.floorKey(Integer.parseInt(stated.group(1)));
        tryToReach(known == null ? 0 : known);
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
    if (!isAtLeast(number) && !isPinned) {
      needed = numbered(number);
    }
    return isAtLeast(number);
  }

  boolean isAtLeast(int number) {
    return number == 0 || needed.isAtLeast(numbered(number));
  }

  String spelling() {
    return needed.spelling();
  }
}
