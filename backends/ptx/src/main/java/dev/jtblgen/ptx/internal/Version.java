package dev.jtblgen.ptx.internal;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.Position;
import dev.jtblgen.mc.InvalidTargetException;
import dev.jtblgen.ptx.internal.PTXSubtarget.PTXVersion;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** The version of PTX that a module's output needs, as it is found out. */
final class Version {
  private static final Map<Integer, PTXVersion> BY_NUMBER = new HashMap<>();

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
