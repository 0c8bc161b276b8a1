package dev.jtblgen.maven.internal;

import dev.jtblgen.outputs.internal.SourceChanges;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoFailureException;

/** {@code jtblgen:update}. */
@SuppressWarnings("NullAway.Init")
public final class UpdateMojo extends AbstractMojo {
  private static final Set<String> COMPILING =
      Set.of("compile", "process-classes", "test-compile", "test", "package", "verify", "install");

  File generatedSources;
  File committedSources;
  List<String> goals;

  @Override
  public void execute() throws MojoFailureException {
    // Otherwise the copy would be of an earlier build, or every file would seem an orphan.
    if (goals.stream()
        .takeWhile(goal -> !goal.endsWith(":update"))
        .noneMatch(COMPILING::contains)) {
      throw new MojoFailureException(
          "the sources must be generated first; run: mvn compile jtblgen:update");
    }
    try {
      SourceChanges.between(generatedSources.toPath(), committedSources.toPath()).apply();
    } catch (IOException failure) {
      throw new MojoFailureException(
          SourceChanges.explain(committedSources.toPath(), failure), failure);
    }
  }
}
