package dev.jtblgen.testing.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.function.Executable;
import org.opentest4j.TestAbortedException;

/**
 * The inputs of an outside suite that a test skips, so that no new failure can hide among them.
 *
 * <p>A file gives each reason on a line, and then the inputs on indented lines. An input may be
 * followed by the one variant that is skipped, such as {@code -O2}. A comment starts with {@code
 * #}.
 */
public final class KnownSkips {
  private final Path file;
  private final Map<String, String> reasons = new HashMap<>();
  private final Set<String> notRun = new HashSet<>();

  public KnownSkips(Path file) throws IOException {
    this.file = file;
    String reason = "";
    for (String line : Files.readAllLines(file)) {
      String text = line.replaceFirst("#.*", "").strip();
      if (line.startsWith(" ")) {
        reasons.put(text, reason);
      } else if (!text.isEmpty()) {
        reason = text;
      }
    }
  }

  /** The inputs that the file lists with this reason are skipped before they run. */
  public KnownSkips notRunning(String reason) {
    notRun.add(reason);
    return this;
  }

  /** A test that fails unless {@code body} is skipped exactly when, and why, the file says. */
  public DynamicTest test(String input, String variant, Executable body) {
    String name = input + " " + variant;
    String listed = reasons.getOrDefault(name, reasons.get(input));
    return DynamicTest.dynamicTest(
        name,
        () -> {
          assumeFalse(notRun.contains(listed), listed);
          try {
            body.execute();
          } catch (TestAbortedException skip) {
            String reason = String.valueOf(skip.getMessage()).replace("Assumption failed: ", "");
            assertEquals(listed, reason, "the reason that " + file + " gives for " + name);
            throw skip;
          }
          assertNull(listed, name + " passes, so remove it from " + file);
        });
  }
}
