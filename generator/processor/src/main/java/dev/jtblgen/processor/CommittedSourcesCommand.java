package dev.jtblgen.processor;

import dev.jtblgen.outputs.internal.SourceChanges;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Checks or updates the committed copy of what the processor generated, for Gradle and scripts. */
public final class CommittedSourcesCommand {
  private static final String USAGE =
      """
      Usage: java -jar jtblgen-processor.jar check GENERATED COMMITTED UPDATE_COMMAND
             java -jar jtblgen-processor.jar update GENERATED COMMITTED""";

  private CommittedSourcesCommand() {}

  /** Runs the command and exits. */
  public static void main(String[] arguments) {
    Optional<String> failure = run(arguments);
    failure.ifPresent(message -> System.err.println("jtblgen: error: " + message));
    System.exit(failure.isPresent() ? 1 : 0);
  }

  private static Optional<String> run(String[] arguments) {
    boolean checks = arguments.length == 4 && arguments[0].equals("check");
    if (!checks && !(arguments.length == 3 && arguments[0].equals("update"))) {
      return Optional.of("wrong arguments\n" + USAGE);
    }
    Path generated = Path.of(arguments[1]);
    Path committed = Path.of(arguments[2]);
    // With a mistyped name, update would delete every committed file.
    if (!Files.isDirectory(generated)) {
      return Optional.of("'" + generated + "' is not a folder");
    }
    try {
      SourceChanges changes = SourceChanges.between(generated, committed);
      if (!checks) {
        changes.apply();
      } else if (!changes.isEmpty()) {
        return Optional.of(changes.summary() + "\n" + changes.details(arguments[3]));
      }
      return Optional.empty();
    } catch (IOException failure) {
      return Optional.of(SourceChanges.explain(committed, failure));
    }
  }
}
