package dev.jtblgen.sim.internal.amdil;

import dev.jtblgen.sim.internal.machine.Dispatch;
import dev.jtblgen.sim.internal.machine.Garbage;
import dev.jtblgen.sim.internal.machine.Location;
import dev.jtblgen.sim.internal.machine.Outcome;
import dev.jtblgen.sim.internal.machine.RaceDetector;
import dev.jtblgen.sim.internal.machine.Region;
import dev.jtblgen.sim.internal.machine.Source;
import dev.jtblgen.sim.internal.machine.Trap;
import java.util.List;

/** Runs a launch of an AMDIL program. */
public final class IlRunner {
  private final Dispatch dispatch;
  private final Kernel kernel;
  private final Abi abi;
  private final Decoder decoder;
  private final MicroOp[] steps;
  private final int[] initialSlots;
  private final Region gds;
  private final RaceDetector races;
  private int clock;

  private IlRunner(Source source, Dispatch dispatch) {
    this.dispatch = dispatch;
    IlText text = new IlText(source);
    kernel = Kernel.select(source, text, dispatch);
    for (MetadataRecord error : kernel.all("error")) {
      throw error.line().error("the compiler marked this kernel as failed");
    }
    try {
      abi = new Abi(kernel, text, dispatch);
    } catch (Trap memoryIsFull) {
      throw kernel.place().error(memoryIsFull.reason());
    }
    decoder = new Decoder(text, kernel, abi);
    if (kernel.hasMetadata() && !text.showsMarker()) {
      decoder
          .code()
          .warn(
              kernel.place(),
              "AMD's runtime loads a module only if its main program is " + IlText.MARKER);
    }
    GroupSizeCheck.check(kernel, decoder, dispatch.block());
    steps = decoder.code().steps();
    initialSlots = decoder.code().initialSlots();
    gds = new Region("GDS", 0, Garbage.bytes(onChipSize("gds", "hwregion"))).share();
    // IL cannot mark an access as volatile. A fence without a barrier suggests that some accesses
    // are meant to be, so races are not reported in such a program.
    races =
        new RaceDetector(
            dispatch.detectsRaces() && !decoder.hasBareFence(),
            dispatch.block(),
            dispatch.grid().count(),
            1,
            dispatch.grid()::position,
            decoder.code().locations());
  }

  /** Whether a text is IL: its first character opens one of IL's comments or statements. */
  public static boolean recognizes(Source source) {
    String text = source.text().substring(source.start()).stripLeading();
    return text.startsWith(";")
        || text.startsWith("il_")
        || text.startsWith("mdef")
        || (source.name().endsWith(".il") && !text.startsWith(".") && !text.startsWith("/"));
  }

  public static Outcome run(Source source, Dispatch dispatch) {
    IlRunner run = new IlRunner(source, dispatch);
    int ldsBytes = run.onChipSize("lds", "hwlocal");
    long steps = 0;
    for (long index = 0; index < dispatch.grid().count(); index++) {
      steps += new Group(run, index, ldsBytes).execute();
    }
    return new Outcome(steps, "", run.decoder.code().warnings());
  }

  /** The runtime reserves what the metadata and the arguments need, whatever is declared. */
  private int onChipSize(String memory, String kind) {
    return kernel.hasMetadata() ? abi.size(kind) : decoder.declarations().onChipSize(memory);
  }

  Dispatch dispatch() {
    return dispatch;
  }

  Device device() {
    return kernel.device();
  }

  Abi abi() {
    return abi;
  }

  MicroOp[] steps() {
    return steps;
  }

  List<Location> locations() {
    return decoder.code().locations();
  }

  int[] newSlots() {
    return initialSlots.clone();
  }

  RaceDetector races() {
    return races;
  }

  Region gds() {
    return gds;
  }

  /** Time passes only when the clock is read. */
  int tick() {
    return ++clock;
  }
}
