package dev.jtblgen.ptx.internal;

import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.Position;
import dev.jtblgen.mc.InvalidTargetException;
import dev.jtblgen.ptx.internal.PTXSubtarget.PTXVersion;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.Supplier;

/** The version of PTX that a module's output needs, as it is found out. */
final class Version {
  private final PTXSubtarget subtarget;
  private final boolean isPinned;
  private PTXVersion needed;

  Version(PTXSubtarget subtarget) {
    this.subtarget = subtarget;
    this.isPinned = pinned(subtarget).isPresent();
    this.needed = subtarget.ptxVersion();
  }

  /** Fails if a feature asks for a version that is older than the processor. */
  static void check(PTXSubtarget subtarget) {
    if (pinned(subtarget).filter(asked -> asked != subtarget.ptxVersion()).isPresent()) {
      throw new InvalidTargetException(
          subtarget.processor() + " needs PTX " + subtarget.ptxVersion().spelling() + " or later");
    }
  }

  private static Optional<PTXVersion> pinned(PTXSubtarget subtarget) {
    return subtarget.features().stream()
        .filter(key -> key.startsWith("ptx"))
        .map(key -> numbered(Integer.parseInt(key.substring("ptx".length()))))
        .max(Comparator.naturalOrder());
  }

  private static PTXVersion numbered(int number) {
    return PTXVersion.valueOf("PTX_VERSION_" + number / 10 + "_" + number % 10);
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
