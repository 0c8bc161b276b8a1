package dev.jtblgen.sim.internal.ptx;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.sim.internal.floats.FloatFormat;
import dev.jtblgen.sim.internal.machine.Footprint;
import dev.jtblgen.sim.internal.machine.Image;
import dev.jtblgen.sim.internal.machine.ImageLayout;
import dev.jtblgen.sim.internal.machine.SamplerState;
import dev.jtblgen.sim.internal.machine.Trap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * {@code tex} and {@code tld4}. A texture has one mipmap level here, so the level of detail is
 * ignored.
 */
final class TextureInstructions {
  private static final int FRACTION_BITS = 8;

  /** The corners in the order of {@code tld4}'s results. */
  private static final int[] GATHERED = {2, 3, 1, 0};

  private final OpaqueTable opaques;
  private final Geometry geometry;
  private final Type result;
  private final boolean isFetch;

  /** The channel that {@code tld4} gathers; -1 for {@code tex}. */
  private final int channel;

  private final int texture;
  private final int sampler;
  private final int[] position;
  private final int[] offsets;
  private final int[] destinations;
  private final int isResident;

  private TextureInstructions(Instruction in) {
    boolean gathers = in.opcode().equals("tld4");
    String level = gathers ? "" : in.option(".base", ".level", ".grad");
    opaques = in.program().opaques();
    channel = gathers ? "rgba".indexOf(in.choice(".r", ".g", ".b", ".a").charAt(1)) : -1;
    geometry =
        gathers
            ? Geometry.of(in, ".2d", ".a2d", ".cube", ".acube")
            : Geometry.of(in, ".1d", ".2d", ".3d", ".a1d", ".a2d", ".cube", ".acube");
    boolean isPacked = in.choice(".v4", ".v2").equals(".v2");
    result = isPacked ? in.type(Type.F16X2) : in.type(Type.U32, Type.S32, Type.F32, Type.F16);
    Type coordinate =
        gathers || geometry.isCube() ? in.type(Type.F32) : in.type(Type.S32, Type.F32);
    isFetch = coordinate == Type.S32;

    Slots slots = in.slots();
    Operand written = in.operand();
    List<Operand> outputs =
        written instanceof Operand.Group pair && pair.bracket() == '|'
            ? pair.items()
            : List.of(written);
    destinations =
        slots.elements(outputs.get(0), isPacked ? 2 : 4).stream()
            .mapToInt(it -> slots.destination(it, result))
            .toArray();
    isResident =
        outputs.size() > 1 ? slots.destination(outputs.get(1), Type.PRED) : slots.layout().sink();
    List<Operand> address = Geometry.address(in, 3);
    texture = OpaqueTable.slot(in, address.get(0));
    sampler = address.size() == 3 ? OpaqueTable.slot(in, address.get(1)) : -1;
    position = geometry.slots(in, address.get(address.size() - 1), coordinate);
    for (int left = level.equals(".grad") ? 2 : level.equals(".level") ? 1 : 0; left > 0; left--) {
      slots.elements(in.operand()).forEach(it -> slots.source(it, coordinate));
    }
    offsets = in.hasOperand() ? offsets(in) : new int[0];
  }

  static DecodedInstruction decode(Instruction in) {
    TextureInstructions instruction = new TextureInstructions(in);
    return (thread, r) -> instruction.run(r);
  }

  private int[] offsets(Instruction in) {
    Operand operand = in.operand();
    if (!(operand instanceof Operand.Group) || in.hasOperand() || geometry.isCube()) {
      throw in.unsupported("is not modelled with a value to compare the depth with");
    }
    return in.slots().elements(operand).stream()
        .limit(geometry.coordinates())
        .mapToInt(it -> in.slots().source(it, Type.S32))
        .toArray();
  }

  private void run(long[] r) {
    OpaqueObject bound = opaques.require(r[texture], OpaqueObject.Kind.TEXTURE);
    Image image = geometry.imageOf(bound);
    boolean wantsFloats = result != Type.U32 && result != Type.S32;
    if (wantsFloats != image.format().isFloat()) {
      throw new Trap(
          "%s gives %s, but this instruction reads %s"
              .formatted(image.name(), wantsFloats ? "integers" : "floats", result));
    }
    SamplerState state = samplerOf(bound, r);
    int[] texel = isFetch ? fetch(image, r) : sample(image, state, r);
    for (int index = 0; index < destinations.length; index++) {
      r[destinations[index]] =
          switch (result) {
            case F16 -> half(texel[index]);
            case F16X2 -> half(texel[2 * index]) | half(texel[2 * index + 1]) << 16;
            default -> Integer.toUnsignedLong(texel[index]);
          };
    }
    r[isResident] = 1;
  }

  /**
   * The sampler that applies. An independent sampler can turn its texture's normalized coordinates
   * off, but cannot turn them on.
   */
  private SamplerState samplerOf(OpaqueObject bound, long[] r) {
    SamplerState own = bound.sampler();
    if (sampler < 0) {
      return own == null ? SamplerState.DEFAULT : own;
    }
    SamplerState given =
        requireNonNull(opaques.require(r[sampler], OpaqueObject.Kind.SAMPLER).sampler());
    return own == null || own.isNormalized() ? given : given.withNormalized(false);
  }

  /** At integer coordinates the hardware uses no sampler, and gives zeros outside the image. */
  private int[] fetch(Image image, long[] r) {
    int[] at = new int[3];
    for (int axis = 0; axis < position.length; axis++) {
      at[axis] = (int) r[position[axis]] + (axis < offsets.length ? offset(r, axis) : 0);
    }
    return image.contains(at) ? image.read(at) : image.format().border();
  }

  private int[] sample(Image image, SamplerState state, long[] r) {
    float[] coordinates = new float[geometry.coordinates()];
    for (int axis = 0; axis < coordinates.length; axis++) {
      coordinates[axis] = Float.intBitsToFloat((int) r[position[axis]]);
    }
    int layer = 0;
    if (geometry.isArray()) {
      int layers =
          geometry.isCube()
              ? image.size().z() / ImageLayout.FACES
              : image.size().get(coordinates.length);
      layer = (int) Math.min(r[position[coordinates.length]], layers - 1);
    }
    boolean isLinear = state.isLinear() || channel >= 0;
    Footprint footprint =
        geometry.isCube()
            ? onCube(image, isLinear, coordinates, layer)
            : new Footprint(image, effective(state, isLinear), coordinates, layer, FRACTION_BITS);
    for (int axis = 0; axis < offsets.length; axis++) {
      footprint.shift(axis, offset(r, axis));
    }
    return channel < 0
        ? footprint.filter()
        : Arrays.stream(GATHERED).map(corner -> footprint.corner(corner)[channel]).toArray();
  }

  /** Only normalized coordinates repeat. Others are clamped instead. */
  private static SamplerState effective(SamplerState state, boolean isLinear) {
    List<SamplerState.Addressing> modes = new ArrayList<>(state.addressing());
    if (!state.isNormalized()) {
      modes.replaceAll(
          mode ->
              switch (mode) {
                case REPEAT, MIRRORED_REPEAT -> SamplerState.Addressing.CLAMP_TO_EDGE;
                default -> mode;
              });
    }
    return new SamplerState(modes, isLinear, state.isNormalized());
  }

  /** The longest coordinate picks the face. Filtering does not cross the edge of a face. */
  private static Footprint onCube(Image image, boolean isLinear, float[] direction, int layer) {
    int major = 2;
    for (int axis = 1; axis >= 0; axis--) {
      major = Math.abs(direction[axis]) > Math.abs(direction[major]) ? axis : major;
    }
    float length = Math.abs(direction[major]);
    float sign = direction[major] < 0 ? -1 : 1;
    float s = major == 0 ? -sign * direction[2] : major == 1 ? direction[0] : sign * direction[0];
    float t = major == 1 ? sign * direction[2] : -direction[1];
    return new Footprint(
        image,
        SamplerState.of(SamplerState.Addressing.CLAMP_TO_EDGE, isLinear, true),
        new float[] {(s / length + 1) / 2, (t / length + 1) / 2},
        layer * ImageLayout.FACES + 2 * major + (sign < 0 ? 1 : 0),
        FRACTION_BITS);
  }

  private int offset(long[] r, int axis) {
    int offset = (int) r[offsets[axis]];
    if (offset < -8 || offset > 7) {
      throw new Trap("the offset " + offset + " is not between -8 and 7");
    }
    return offset;
  }

  private static long half(int word) {
    return FloatFormat.HALF.encode(Float.intBitsToFloat(word));
  }
}
