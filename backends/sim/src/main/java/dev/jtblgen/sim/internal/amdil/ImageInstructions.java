package dev.jtblgen.sim.internal.amdil;

import dev.jtblgen.sim.internal.machine.Footprint;
import dev.jtblgen.sim.internal.machine.Image;
import dev.jtblgen.sim.internal.machine.SamplerState;
import java.util.Arrays;
import java.util.List;

/** Reads and writes of images. */
final class ImageInstructions {
  private ImageInstructions() {}

  /** Returns false if the instruction is not one of these. */
  static boolean decode(Instruction in, Abi abi) {
    switch (in.shape()) {
      case "sample_resource()_sampler()_coordtype()" -> sample(in.requireGeneration(5), abi);
      case "uav_store_id()" -> store(in.requireGeneration(5), abi);
      default -> {
        return false;
      }
    }
    return true;
  }

  private static int axes(String type) {
    return type.equals("buffer") ? 1 : type.charAt(0) - '0';
  }

  private static int coordinates(String type) {
    return axes(type) + (type.endsWith("array") ? 1 : 0);
  }

  private static void sample(Instruction in, Abi abi) {
    Statement statement = in.statement();
    String type = in.operands().declarations().imageType("resource", statement.option(0));
    Image image = abi.image(statement.option(0), false);
    int sampler = abi.sampler(statement.option(1));
    boolean normalized = statement.option(2).is("normalized");
    if (!normalized && !statement.option(2).is("unnormalized")) {
      throw statement.option(2).error("expected normalized or unnormalized");
    }
    int[] slots = in.inputs(1).get(0).lanes(coordinates(type), SourceOperand.Kind.FLOAT);
    int axes = axes(type);
    DestinationOperand output = in.output();
    int[] targets = output.targets();
    output.emit(
        (thread, r) -> {
          float[] coordinates = new float[slots.length];
          for (int axis = 0; axis < slots.length; axis++) {
            coordinates[axis] = FloatInstructions.read(r[slots[axis]]);
          }
          int layer =
              coordinates.length > axes
                  ? Math.max(
                      0, Math.min(image.size().get(axes) - 1, (int) Math.rint(coordinates[axes])))
                  : 0;
          SamplerState state = ImageAbi.sampler(sampler, normalized, image);
          int[] texel =
              new Footprint(image, state, Arrays.copyOf(coordinates, axes), layer, 0).filter();
          for (int lane = 0; lane < 4; lane++) {
            r[targets[lane]] = texel[lane];
          }
        });
  }

  private static void store(Instruction in, Abi abi) {
    Token id = in.statement().option(0);
    String type = in.operands().declarations().imageType("image", id);
    Image image = abi.image(id, true);
    List<Token> words = in.statement().operands(2);
    int[] slots =
        in.operands().input(words.get(0)).lanes(coordinates(type), SourceOperand.Kind.INTEGER);
    int[] texel = in.operands().input(words.get(1)).lanes(4, SourceOperand.Kind.UNKNOWN);
    in.code()
        .emit(
            (thread, r) ->
                image.write(
                    thread,
                    Arrays.copyOf(Arrays.stream(slots).map(slot -> r[slot]).toArray(), 3),
                    Arrays.stream(texel).map(slot -> r[slot]).toArray()));
  }
}
