package dev.jtblgen.maven.internal;

import dev.jtblgen.outputs.internal.SourceChanges;
import java.io.File;
import java.io.IOException;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoFailureException;

/** {@code jtblgen:check}. */
@SuppressWarnings("NullAway.Init")
public final class CheckMojo extends AbstractMojo {
  File generatedSources;
  File committedSources;
  String updateCommand;

  @Override
  public void execute() throws MojoFailureException {
    try {
      SourceChanges changes =
          SourceChanges.between(generatedSources.toPath(), committedSources.toPath());
      if (!changes.isEmpty()) {
        getLog().error(changes.summary() + "\n" + changes.details(updateCommand));
        throw new MojoFailureException(changes.summary() + ". To update, run: " + updateCommand);
      }
    } catch (IOException failure) {
      throw new MojoFailureException(
          SourceChanges.explain(committedSources.toPath(), failure), failure);
    }
  }
}
