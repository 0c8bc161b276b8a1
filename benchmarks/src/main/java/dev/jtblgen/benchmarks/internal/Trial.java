package dev.jtblgen.benchmarks.internal;

import java.io.IOException;
import java.util.List;

/** One benchmark. It makes its own inputs, and throws {@link NoResult} if it cannot finish. */
@FunctionalInterface
interface Trial {
  List<Row> run() throws IOException;
}
