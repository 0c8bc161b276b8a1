package dev.jtblgen.emit.internal.template;

import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.diagnostic.DiagnosticException;
import dev.jtblgen.lang.diagnostic.Note;
import dev.jtblgen.lang.source.IncludeResolver;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lang.source.Span;
import freemarker.core.Environment;
import freemarker.core.ParseException;
import freemarker.template.TemplateException;
import java.io.IOException;
import java.io.Writer;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run of a template, on a thread of its own so that it can be stopped. */
public final class Rendering {
  /** Enough for the checks of the deepest pattern, and soon filled by an endless recursion. */
  private static final long STACK_BYTES = 16L << 20;

  private static final int MOST_CHARACTERS = 128 << 20;
  private static final long POLL_MILLISECONDS = 500;
  private static final int MOST_NOTES = 8;

  private final DataModel model;
  private final SourceFile template;
  private final Wrapper wrapper = new Wrapper();
  private final Library library;
  private final StringBuilder text = new StringBuilder();
  private volatile @Nullable Environment environment;
  private volatile @Nullable Diagnostic error;
  private List<Frames.Frame> failedIn = List.of();

  public Rendering(DataModel model, SourceFile template, IncludeResolver includes) {
    this.model = model;
    this.template = template;
    this.library = new Library(includes, wrapper);
    library.setTemplateExceptionHandler(
        (failure, running, out) -> {
          failedIn = Frames.running(running, library);
          throw failure;
        });
  }

  /** Every template file that was read. */
  public List<SourceFile> files() {
    return library.files();
  }

  /** Runs with a time limit that grows with the description. */
  public String run() {
    return run(Duration.ofSeconds(10).plusMillis(model.size()));
  }

  /**
   * The text.
   *
   * @param limit of the processor's time, so that a busy machine fails no template
   * @throws DiagnosticException if the template has a mistake, or does not end
   */
  String run(Duration limit) {
    Thread thread = new Thread(null, this::render, "jtblgen-template", STACK_BYTES);
    thread.setDaemon(true);
    long start = System.nanoTime();
    thread.start();
    try {
      while (thread.isAlive() && error == null) {
        thread.join(POLL_MILLISECONDS);
        if (System.nanoTime() - start > limit.toNanos()
            && thread.isAlive()
            && hasUsed(thread, limit)) {
          fail(
              stoppedAt(
                  frames(false),
                  "the template has not ended after " + limit.toSeconds() + " seconds"));
        }
      }
    } catch (InterruptedException interruption) {
      fail(stoppedAt(frames(false), "the template was interrupted"));
      Thread.currentThread().interrupt();
    } finally {
      thread.interrupt();
    }
    Diagnostic failure = error;
    if (failure != null) {
      throw new DiagnosticException(failure);
    }
    return text.toString();
  }

  @SuppressWarnings("deprecation") // Java 17 has no other way to get the id.
  private static boolean hasUsed(Thread thread, Duration limit) {
    long used =
        ModuleLayer.boot().findModule("java.management").isPresent()
            ? ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.getId())
            : -1;
    return used < 0 ? thread.isAlive() : used > limit.toNanos();
  }

  private void render() {
    Failures failures = new Failures(library, wrapper);
    try {
      Environment running =
          library
              .parse(template.name().replaceAll("(?s).*[/\\\\]", ""), template)
              .createProcessingEnvironment(wrapper.wrap(model.root()), new Output());
      environment = running;
      running.process();
    } catch (ParseException syntax) {
      fail(failures.of(syntax));
    } catch (DiagnosticException unreadable) {
      fail(unreadable.diagnostic());
    } catch (TemplateException mistake) {
      Diagnostic found = failures.of(mistake);
      fail(
          found.withNotes(
              notes(failedIn.stream().skip(1).filter(Frames.Frame::isCall), "reached from here")));
    } catch (StackOverflowError overflow) {
      // The last few frames may belong to a call that the recursion only makes on its way.
      List<Frames.Frame> deepest = frames(true);
      List<Frames.Frame> cycle = deepest.subList(deepest.size() / 2, deepest.size());
      Frames.Frame blamed =
          cycle.stream()
              .min(
                  Comparator.comparing((Frames.Frame frame) -> !frame.isCall())
                      .thenComparing(frame -> !frame.kind().equals("ReturnInstruction"))
                      .thenComparing(frame -> frame.span().start()))
              .orElse(null);
      fail(
          Diagnostic.error(
              "template-limit",
              blamed == null ? start() : blamed.span(),
              "the template nests or recurses too deeply"));
    } catch (OutOfMemoryError exhausted) {
      List<Frames.Frame> deepest = frames(true);
      fail(
          stoppedAt(
              deepest.subList(Math.max(0, deepest.size() - 1), deepest.size()),
              "the template ran out of memory"));
    } catch (IOException | RuntimeException | Error other) {
      fail(Diagnostic.error("template", start(), Failures.tidy(other.toString())));
    }
  }

  private synchronized void fail(Diagnostic failure) {
    if (error == null) {
      error = failure;
    }
  }

  private List<Frames.Frame> frames(boolean deepest) {
    Environment running = environment;
    if (running == null) {
      return List.of();
    }
    return deepest ? Frames.deepest(running, library) : Frames.running(running, library);
  }

  private Span start() {
    return new Span(template, template.textStart(), template.textStart());
  }

  /** An error at the innermost loop, if there is one. */
  private Diagnostic stoppedAt(List<Frames.Frame> frames, String message) {
    List<Frames.Frame> loops = frames.stream().filter(Frames.Frame::isLoop).toList();
    Span place =
        Stream.concat(loops.stream(), frames.stream())
            .findFirst()
            .map(Frames.Frame::span)
            .orElseGet(this::start);
    return Diagnostic.error("template-limit", place, message)
        .withNotes(notes(loops.stream().skip(1), "inside this loop"));
  }

  private static List<Note> notes(Stream<Frames.Frame> frames, String remark) {
    return frames.map(frame -> Note.at(frame.span(), remark)).distinct().limit(MOST_NOTES).toList();
  }

  private final class Output extends Writer {
    @Override
    public void write(char[] characters, int offset, int length) throws IOException {
      if (length > MOST_CHARACTERS - text.length()) {
        String message = "the template has written more than " + (MOST_CHARACTERS >> 20) + " MiB";
        fail(stoppedAt(frames(false), message));
        throw new IOException(message);
      }
      text.append(characters, offset, length);
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
  }
}
