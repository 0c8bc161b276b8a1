package example.avr;

import static com.google.common.truth.Truth.assertWithMessage;

import dev.jtblgen.iss.Executable;
import dev.jtblgen.iss.Simulation;
import dev.jtblgen.iss.Stop;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** Runs programs on the described processor, as {@code jsim --td} does. */
final class Simulator {
  private Simulator() {}

  static String run(Path program) throws IOException {
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    Simulation simulation =
        Simulation.builder(new AVRProvider())
            .output(output)
            .load(Executable.read(program.toString(), Files.readAllBytes(program)));
    Stop stop = simulation.run(1_000_000_000);
    assertWithMessage(simulation.describe(stop)).that(stop).isEqualTo(new Stop.Exited(0));
    return output.toString(StandardCharsets.ISO_8859_1);
  }
}
