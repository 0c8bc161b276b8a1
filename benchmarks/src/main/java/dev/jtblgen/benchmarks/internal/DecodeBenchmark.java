package dev.jtblgen.benchmarks.internal;

import dev.jtblgen.loader.internal.JarLoader;
import dev.jtblgen.mc.assembler.AssemblyTable;
import dev.jtblgen.mc.assembler.Decoder;
import dev.jtblgen.mc.assembler.InstructionPrinter;
import dev.jtblgen.mc.registry.DescribedTarget;
import dev.jtblgen.mc.registry.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Each call takes the next valid instruction of a file of machine code. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH calls load first.
public class DecodeBenchmark {
  @Param("")
  public String jar = "";

  @Param("")
  public String triple = "";

  @Param("")
  public String features = "";

  @Param("")
  public String code = "";

  private Decoder decoder;
  private InstructionPrinter printer;
  private byte[] bytes;
  private int[] starts;
  private int next;

  /** Loads the target, and finds where the instructions start. */
  @Setup
  public void load() throws IOException {
    List<Target> targets = JarLoader.load(List.of(jar));
    Target target =
        targets.stream()
            .filter(each -> targets.size() == 1 || each.name().equals(triple.split("-", -1)[0]))
            .findFirst()
            .orElseThrow();
    AssemblyTable table = ((DescribedTarget) target).tables("", features).assembly().orElseThrow();
    decoder = new Decoder(table);
    printer = new InstructionPrinter(table);
    bytes = Files.readAllBytes(Path.of(code));
    IntStream.Builder valid = IntStream.builder();
    int at = 0;
    while (at < bytes.length) {
      Optional<Decoder.Decoded> decoded = decoder.decode(bytes, at, bytes.length);
      if (decoded.isPresent()) {
        valid.add(at);
      }
      at += decoded.isPresent() ? decoded.get().size() : decoder.skip(bytes, at, bytes.length);
    }
    starts = valid.build().toArray();
  }

  /** Bytes to an instruction. */
  @Benchmark
  public Decoder.Decoded decode() {
    next = next + 1 == starts.length ? 0 : next + 1;
    return decoder.decode(bytes, starts[next], bytes.length).orElseThrow();
  }

  /** Bytes to text. */
  @Benchmark
  public String print() {
    return printer.print(decode().instruction());
  }
}
