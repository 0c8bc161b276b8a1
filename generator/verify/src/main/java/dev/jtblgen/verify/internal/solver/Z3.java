package dev.jtblgen.verify.internal.solver;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A z3 process that answers one query after another, in SMT-LIB. For one thread. */
public final class Z3 implements AutoCloseable {
  /** What z3 said of a query. */
  public sealed interface Answer {}

  public record Unsatisfiable() implements Answer {}

  /** {@code values} has the constants that were asked for, by name. */
  public record Satisfiable(Map<String, BigInteger> values) implements Answer {}

  public record Unknown(String reason) implements Answer {}

  /** The program did not behave as z3 does. */
  public static final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1;

    Failure(String message) {
      super(message);
    }
  }

  static final String AT_LIMIT = "z3 reached its limit";

  private static final String END = "end-of-answer";
  private static final Pattern VALUE = Pattern.compile("\\((\\w+)\\s+#([xb])(\\p{XDigit}+)\\)");
  private static final int MEGABYTES = 2048;

  /** A backstop, for the few phases of z3 that do not count their work. */
  private static final int MILLISECONDS = 600_000;

  private record Session(Process process, Writer input, BufferedReader output) {}

  private record Query(String script, long limit, List<String> wanted) {}

  private final Path program;

  /** The forms of one rule often come to the same query. */
  private final Map<Query, Answer> answered = new HashMap<>();

  private @Nullable Session session;

  /** The process starts with the first query. */
  public Z3(Path program) {
    this.program = program;
  }

  /** Looks for z3 in the folders of a {@code PATH}. */
  public static Optional<Path> find(String path) {
    for (String folder : path.split(File.pathSeparator, -1)) {
      for (String name : List.of("z3", "z3.exe")) {
        File file = new File(folder, name);
        if (!folder.isEmpty() && file.isFile() && file.canExecute()) {
          return Optional.of(file.toPath());
        }
      }
    }
    return Optional.empty();
  }

  /** The version, such as {@code 4.8.12}. */
  public String version() {
    String reply = ask("(get-info :version)");
    Matcher version = Pattern.compile("\\(:version \"([^\"]+)\"\\)").matcher(reply);
    if (!version.find()) {
      throw new Failure(program + " does not answer as z3 does");
    }
    return version.group(1);
  }

  /**
   * Decides a script of declarations and assertions.
   *
   * @param limit in z3's own units of work, which do not depend on the load of the machine
   * @param wanted the bit vectors whose values a model should give
   */
  public Answer check(String script, long limit, List<String> wanted) {
    return answered.computeIfAbsent(
        new Query(script, limit, wanted), key -> solve(script, limit, wanted));
  }

  private Answer solve(String script, long limit, List<String> wanted) {
    String options =
        "(reset)(set-option :rlimit " + limit + ")(set-option :timeout " + MILLISECONDS;
    String reply = ask(options + ")\n" + script + "(check-sat)");
    if (reply.equals("unsat")) {
      return new Unsatisfiable();
    }
    if (!reply.equals("sat")) {
      // After running out of work z3 may be in any state, which a reset does not always mend.
      close();
      boolean isAtLimit = reply.endsWith("unknown") || reply.contains("resource limit");
      return new Unknown(
          isAtLimit ? AT_LIMIT : "z3 failed: " + reply.lines().findFirst().orElse(""));
    }
    Map<String, BigInteger> values = new HashMap<>();
    if (!wanted.isEmpty()) {
      Matcher value = VALUE.matcher(ask("(get-value (" + String.join(" ", wanted) + "))"));
      while (value.find()) {
        int radix = value.group(2).equals("x") ? 16 : 2;
        values.put(value.group(1), new BigInteger(value.group(3), radix));
      }
    }
    return new Satisfiable(values);
  }

  private String ask(String commands) {
    Session open = start();
    StringBuilder reply = new StringBuilder();
    try {
      open.input.write(commands + "\n(echo \"" + END + "\")\n");
      open.input.flush();
      for (String line; (line = open.output.readLine()) != null; ) {
        if (line.contains(END)) {
          return reply.toString().strip();
        }
        reply.append(line).append('\n');
      }
    } catch (IOException stopped) {
      reply.setLength(0);
    }
    close();
    return (reply + "the process stopped").strip();
  }

  private Session start() {
    if (session == null) {
      try {
        Process process =
            new ProcessBuilder(program.toString(), "-in", "-smt2", "-memory:" + MEGABYTES)
                .redirectErrorStream(true)
                .start();
        session =
            new Session(process, process.outputWriter(US_ASCII), process.inputReader(US_ASCII));
      } catch (IOException failure) {
        throw new Failure("cannot run " + program);
      }
    }
    return session;
  }

  @Override
  public void close() {
    if (session != null) {
      session.process.destroyForcibly();
      session = null;
    }
  }
}
