package dev.jtblgen.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.jtblgen.cli.internal.command.CommandException;
import dev.jtblgen.lang.source.IncludeResolver;
import dev.jtblgen.lang.source.SourceFile;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The files as they were at one commit of a git checkout. Those outside it are as they are now. */
final class GitRevision implements AutoCloseable {
  private record Finished(int status, String output) {}

  private final String revision;
  private final Path root;
  private final String commit;
  private final Process objects;
  private final InputStream answers;

  /** Opens the checkout that holds {@code file}. */
  GitRevision(String revision, Path file) {
    if (revision.isEmpty() || revision.startsWith("-")) {
      throw new CommandException("'" + revision + "' is not a git revision");
    }
    this.revision = revision;
    try {
      Path folder = file.toAbsolutePath();
      // A description may have been deleted with its folder.
      while (!Files.isDirectory(folder)) {
        folder = requireNonNull(folder.getParent());
      }
      Finished top = run(folder, "rev-parse", "--show-toplevel");
      if (top.status() != 0) {
        throw new CommandException("git finds no checkout for '" + file + "': " + top.output());
      }
      root = Path.of(top.output()).toRealPath();
      Finished found = run(root, "rev-parse", "--verify", "--quiet", revision + "^{commit}");
      commit = found.output().lines().reduce("", (earlier, last) -> last);
      if (found.status() != 0 || !commit.matches("\\p{XDigit}+")) {
        throw new CommandException("'" + revision + "' is not a commit of " + root);
      }
      objects =
          git(root, "cat-file", "--batch", "--follow-symlinks")
              .redirectError(ProcessBuilder.Redirect.DISCARD)
              .start();
      answers = new BufferedInputStream(objects.getInputStream());
    } catch (IOException failure) {
      throw CommandException.io("run", "git", failure);
    }
  }

  private static ProcessBuilder git(Path folder, String... arguments) {
    List<String> command = new ArrayList<>(List.of("git", "-C", folder.toString()));
    command.addAll(List.of(arguments));
    return new ProcessBuilder(command);
  }

  private static Finished run(Path folder, String... arguments) throws IOException {
    Process process = git(folder, arguments).redirectErrorStream(true).start();
    process.getOutputStream().close();
    try (InputStream in = process.getInputStream()) {
      String output = new String(in.readAllBytes(), UTF_8).replaceFirst("\\R\\z", "");
      return new Finished(process.onExit().join().exitValue(), output);
    }
  }

  /** Where a file was at this revision, if git takes it for renamed since. */
  Optional<Path> formerPath(Path file) {
    try {
      Path place = placeOf(file);
      Finished renames =
          run(
              root,
              "diff",
              "--find-renames",
              "--diff-filter=R",
              "--name-status",
              "-z",
              commit,
              "--");
      // Each is a score, the old name and the new name.
      String[] fields = renames.output().split("\0", -1);
      for (int i = 0; renames.status() == 0 && i + 2 < fields.length; i += 3) {
        if (root.resolve(fields[i + 2]).equals(place)) {
          return Optional.of(root.resolve(fields[i + 1]));
        }
      }
      return Optional.empty();
    } catch (IOException failure) {
      throw CommandException.io("run", "git", failure);
    }
  }

  /** Finds files below a folder. */
  IncludeResolver folder(Path folder) {
    return name -> {
      try {
        return find(folder.resolve(name));
      } catch (InvalidPathException impossibleName) {
        return Optional.empty();
      }
    };
  }

  private Optional<SourceFile> find(Path file) throws IOException {
    Path place = placeOf(file);
    if (place.startsWith(root) && !place.equals(root)) {
      String name = root.relativize(place).toString().replace(java.io.File.separatorChar, '/');
      Optional<SourceFile> stored = name.lines().count() == 1 ? read(name) : Optional.empty();
      // A file that git ignores, such as one that the build makes, has no history.
      if (stored.isPresent()
          || !Files.isRegularFile(file)
          || run(root, "check-ignore", "--quiet", "--", name).status() != 0) {
        return stored;
      }
    }
    return Files.isRegularFile(file) ? Optional.of(SourceFile.read(file)) : Optional.empty();
  }

  /** Follows the links that lead into the checkout, and leaves those inside it to git. */
  private Path placeOf(Path file) throws IOException {
    Path absolute = file.toAbsolutePath().normalize();
    Path place = requireNonNull(absolute.getRoot());
    for (Path part : absolute) {
      boolean isInside = place.startsWith(root);
      place = place.resolve(part);
      place = !isInside && Files.exists(place) ? place.toRealPath() : place;
    }
    return place;
  }

  private Optional<SourceFile> read(String name) throws IOException {
    objects.getOutputStream().write((commit + ":" + name + "\n").getBytes(UTF_8));
    objects.getOutputStream().flush();
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    for (int next = answers.read(); next != '\n'; next = answers.read()) {
      if (next < 0) {
        throw new IOException("git has stopped");
      }
      line.write(next);
    }
    String header = line.toString(UTF_8);
    if (!header.matches("(\\p{XDigit}+ )?\\w+ \\d{1,9}")) {
      return Optional.empty();
    }
    byte[] content =
        answers.readNBytes(Integer.parseInt(header.substring(header.lastIndexOf(' ') + 1)));
    answers.skipNBytes(1);
    if (header.startsWith("symlink ")) {
      // A link that leaves the checkout.
      return IncludeResolver.folder(root).find(new String(content, UTF_8));
    }
    return header.contains(" blob ")
        ? Optional.of(SourceFile.of(revision + ":" + name, content))
        : Optional.empty();
  }

  @Override
  public void close() {
    objects.destroy();
  }
}
