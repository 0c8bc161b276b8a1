package dev.jtblgen.benchmarks.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;

/** Runs one JMH benchmark in a JVM of its own. */
final class Jmh {
  private Jmh() {}

  /** The median of the calls a second, over one second for each run. */
  static double callsPerSecond(
      Bench bench, Class<?> type, String method, int warmUpSeconds, Map<String, String> parameters)
      throws IOException {
    Path log = bench.scratch("jmh.log");
    ChainedOptionsBuilder options =
        new OptionsBuilder()
            .include(Pattern.quote(type.getName() + "." + method) + "$")
            .mode(Mode.Throughput)
            .timeUnit(TimeUnit.SECONDS)
            .forks(1)
            // Not the launcher's flags: this is the JVM of a program that uses the library.
            .jvmArgs("-Xss16m")
            .warmupIterations(warmUpSeconds)
            .warmupTime(TimeValue.seconds(1))
            .measurementIterations(bench.runs())
            .measurementTime(TimeValue.seconds(1))
            .shouldFailOnError(true)
            .output(log.toString());
    parameters.forEach(options::param);
    try {
      return new Runner(options.build())
          .runSingle()
          .getPrimaryResult()
          .getStatistics()
          .getPercentile(50);
    } catch (RunnerException failure) {
      throw NoResult.failed(failure.getMessage() + "; see " + log);
    }
  }
}
