package dev.jtblgen.sim.internal.amdil;

import dev.jtblgen.sim.internal.machine.Binding;
import dev.jtblgen.sim.internal.machine.Bytes;
import dev.jtblgen.sim.internal.machine.Dispatch;
import dev.jtblgen.sim.internal.machine.Garbage;
import dev.jtblgen.sim.internal.machine.Image;
import dev.jtblgen.sim.internal.machine.Region;
import dev.jtblgen.sim.internal.machine.SamplerState;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Binds a launch as AMD's runtime did: cb0, cb1, buffers, images, constant data and memory sizes.
 */
final class Abi {
  /** The bytes of one entry of a constant buffer. */
  static final int SLOT = 16;

  private final Kernel kernel;
  private final Dispatch dispatch;
  private final boolean widePointers;
  private final GlobalMemory global;
  private final Map<Integer, byte[]> constantBuffers = new HashMap<>();
  private final Map<Integer, Image> readImages = new HashMap<>();
  private final Map<Integer, Image> writeImages = new HashMap<>();
  private final Map<String, Integer> samplerArguments = new HashMap<>();
  private final ByteArrayOutputStream arguments = new ByteArrayOutputStream();
  private final Map<String, Integer> sizes = new HashMap<>();

  Abi(Kernel kernel, IlText text, Dispatch dispatch) {
    this.kernel = kernel;
    this.dispatch = dispatch;
    widePointers = kernel.needs("64bitABI");
    // A program with 64-bit pointers may still address memory by their low words.
    global =
        new GlobalMemory(
            widePointers && text.statements().anyMatch(line -> line.shape().contains("_addr()")));
    for (String kind : List.of("private", "local", "hwlocal", "hwregion")) {
      sizes.put(kind, kernel.memory(kind));
    }
    constantBuffers.putAll(ConstantData.parse(text.comments()));
    long constantBase = loadConstantData(constantBuffers.remove(ConstantData.GLOBAL));
    bindArguments();
    checkSamplers();
    checkSizes();
    LaunchData launchData = new LaunchData(dispatch, widePointers);
    launchData.putBase(LaunchData.PRIVATE_MEMORY, global.privateBase(), size("private"));
    launchData.putBase(LaunchData.LOCAL_MEMORY, global.localBase(), size("local"));
    launchData.putBase(LaunchData.CONSTANT_DATA, constantBase, 0);
    constantBuffers.put(0, launchData.bytes());
    constantBuffers.put(1, arguments.toByteArray());
  }

  GlobalMemory global() {
    return global;
  }

  boolean hasWidePointers() {
    return widePointers;
  }

  /** The bytes of a kind of memory, as {@code ;memory} names it, with its pointer arguments. */
  int size(String kind) {
    return sizes.getOrDefault(kind, 0);
  }

  /** The words bound to a constant buffer, in whole entries. */
  int[] constantBuffer(int number) {
    byte[] bytes = padded(constantBuffers.getOrDefault(number, new byte[0]));
    int[] words = new int[bytes.length / 4];
    Arrays.setAll(words, i -> (int) Bytes.read(bytes, 4 * i, 4));
    return words;
  }

  Image image(Token id, boolean written) {
    Image image = (written ? writeImages : readImages).get(id.natural());
    if (image == null) {
      throw id.error("no ';image' record binds an argument to this id");
    }
    return image;
  }

  /** The bits of a sampler, which is fixed or else the argument of the same name. */
  int sampler(Token id) {
    for (MetadataRecord record : kernel.all("sampler")) {
      if (record.get(2).natural() == id.number(0, 15)) {
        Token name = record.get(1);
        Integer bits =
            record.get(3).is("1")
                ? Integer.valueOf(record.get(4).bits())
                : samplerArguments.get(name.text());
        if (bits == null) {
          throw name.error("no 32-bit argument has this sampler's name");
        }
        return bits;
      }
    }
    throw id.error("no ';sampler' record has this id");
  }

  private long loadConstantData(byte @Nullable [] data) {
    if (data == null) {
      return 0;
    }
    Region region = global.allocate("the constant data", data, GlobalMemory.ANY_UAV);
    if (kernel.needs("datareqd") || !kernel.hasMetadata()) {
      region.forbidStores("is constant");
    } else {
      region.forbidAccess("is not loaded without ';memory:datareqd'");
    }
    return region.base();
  }

  private void bindArguments() {
    List<MetadataRecord> records = kernel.own("value", "pointer", "image", "counter");
    if (kernel.hasMetadata()) {
      dispatch.requireArguments(records.size(), kernel.place());
    }
    for (int i = 0; i < dispatch.arguments().size(); i++) {
      Binding argument = dispatch.arguments().get(i);
      String name = "args[" + i + "]";
      if (!argument.variable().isEmpty()) {
        throw kernel.place().error(name + " names a \"variable\", which only PTX has");
      }
      byte[] slots =
          kernel.hasMetadata() ? bind(records.get(i), argument, name) : bindPlainly(argument, name);
      arguments.writeBytes(padded(slots));
    }
  }

  private byte[] bindPlainly(Binding argument, String name) {
    return switch (argument.kind()) {
      case VALUE -> argument.bytes();
      case BUFFER -> pointer(buffer(argument, name, GlobalMemory.ANY_UAV).base());
      default ->
          throw kernel
              .place()
              .error(name + " is " + argument.describe() + ", which needs metadata");
    };
  }

  private byte[] bind(MetadataRecord record, Binding argument, String name) {
    if (record.key().equals("counter")) {
      throw record.line().error("jsim does not model atomic counters");
    }
    boolean image = record.key().equals("image");
    record.get(image ? 5 : 4).number(1, 1);
    record.get(image ? 6 : 5).number(arguments.size(), arguments.size());
    if (image) {
      require(argument.kind() == Binding.Kind.IMAGE, record, argument, name);
      kernel.device().require(5, record.get(0));
      Image bound = new Image(name, argument);
      if (!record.get(3).is("WO")) {
        readImages.put(record.get(4).natural(), bound);
      }
      if (!record.get(3).is("RO")) {
        writeImages.put(record.get(4).natural(), bound);
      }
      return ImageAbi.descriptor(bound);
    }
    SamplerState sampler = argument.kind() == Binding.Kind.SAMPLER ? argument.sampler() : null;
    if (sampler != null) {
      String own = record.get(1).text();
      require(
          record.key().equals("value")
              && kernel.all("sampler").stream().anyMatch(it -> it.get(1).is(own)),
          record,
          argument,
          name);
      byte[] word = new byte[Integer.BYTES];
      Bytes.write(word, 0, word.length, ImageAbi.bitsOf(sampler));
      return value(record, new Binding(Binding.Kind.VALUE, "i32", word, true), name);
    }
    return record.key().equals("value")
        ? value(record, argument, name)
        : pointer(address(record, argument, name));
  }

  private byte[] value(MetadataRecord record, Binding argument, String name) {
    Token type = record.get(2);
    int size = MetadataRecord.typeSize(type);
    int count = record.get(3).number(1, 65536);
    byte[] bytes = argument.bytes();
    boolean struct = type.is("struct");
    boolean floating = type.is("float") || type.is("double");
    require(
        argument.kind() == Binding.Kind.VALUE
            && bytes.length == size * count
            && (struct || (argument.elementSize() == size && argument.isFloat() == floating)),
        record,
        argument,
        name);
    if (type.is("double")) {
      kernel.device().require(Device.Ability.DOUBLES, type);
    }
    if (bytes.length == 4) {
      samplerArguments.put(record.get(1).text(), (int) Bytes.read(bytes, 0, 4));
    }
    if (struct || size >= 4) {
      return bytes;
    }
    // Narrow elements go four to a slot.
    byte[] slots = Garbage.bytes((count + 3) / 4 * SLOT);
    for (int i = 0; i < count; i++) {
      System.arraycopy(bytes, i * size, slots, i / 4 * SLOT + i % 4 * size, size);
    }
    return slots;
  }

  private long address(MetadataRecord record, Binding argument, String name) {
    Token kind = record.get(6);
    boolean local = kind.text().matches("h?[lr]");
    require(
        argument.kind() == (local ? Binding.Kind.LOCAL : Binding.Kind.BUFFER),
        record,
        argument,
        name);
    return switch (kind.text()) {
      case "uav" -> {
        Region region = buffer(argument, name, record.get(7).natural());
        if (record.size() > 9 && record.get(9).is("RO")) {
          region.forbidStores("the metadata marks RO");
        }
        yield region.base();
      }
      case "c" -> {
        Region region = buffer(argument, name, GlobalMemory.ANY_UAV);
        region.forbidStores("is constant");
        yield region.base();
      }
      case "hc" -> {
        require(argument.bytes().length <= 65536, record, argument, name + ", of over 64 KiB,");
        if (constantBuffers.put(record.get(7).number(2, 9), argument.bytes()) != null) {
          throw record.get(7).error("this constant buffer is already in use");
        }
        yield 0;
      }
      case "hl" -> append("hwlocal", record, argument);
      case "l" -> append("local", record, argument);
      case "hr" -> append("hwregion", record, argument);
      case "r" ->
          global
              .allocate(name, Garbage.bytes(argument.bytes().length), GlobalMemory.ANY_UAV)
              .base();
      default -> throw kind.error("a launch cannot pass a pointer of kind '" + kind.text() + "'");
    };
  }

  private Region buffer(Binding argument, String name, int uav) {
    Region region = global.allocate(name, argument.bytes(), uav);
    argument.protect(region);
    return region;
  }

  /** Places an argument after the kernel's own arrays, and returns its offset. */
  private int append(String kind, MetadataRecord record, Binding argument) {
    int alignment = record.get(8).number(1, 1 << 16);
    int offset = (size(kind) + alignment - 1) / alignment * alignment;
    sizes.put(kind, (int) Bytes.alignUp(offset + argument.bytes().length, 4));
    return offset;
  }

  private static void require(boolean fits, MetadataRecord record, Binding argument, String name) {
    if (!fits) {
      throw record
          .line()
          .error(name + " is " + argument.describe() + ", which does not fit this record");
    }
  }

  /**
   * Checks that each sampler argument has a {@code ;sampler} record after its {@code ;value}
   * record. Without one, the runtime takes the argument for an integer.
   */
  private void checkSamplers() {
    Set<String> values = new HashSet<>();
    Set<String> samplers = new HashSet<>();
    for (MetadataRecord record : kernel.own("value", "sampler")) {
      Token name = record.get(1);
      if (record.key().equals("value")) {
        values.add(name.text());
      } else if (!record.get(3).is("1")) {
        if (!values.contains(name.text())) {
          throw name.error("no 32-bit argument has this sampler's name");
        }
        samplers.add(name.text());
      }
    }
    List<MetadataRecord> records = kernel.own("value", "pointer", "image", "counter");
    for (MetadataRecord type : kernel.own("reflection")) {
      if (type.size() > 2 && type.get(2).is("sampler_t")) {
        MetadataRecord argument = records.get(type.get(1).number(0, records.size() - 1L));
        if (!samplers.contains(argument.get(1).text())) {
          throw argument
              .line()
              .error("without a ';sampler' record, the runtime takes this sampler for an integer");
        }
      }
    }
  }

  private void checkSizes() {
    Device device = kernel.device();
    for (String kind : List.of("hwlocal", "hwregion")) {
      if (size(kind) > device.onChipBytes()) {
        throw kernel
            .place()
            .error(
                "the kernel needs %d bytes of %s memory, but %s has %d"
                    .formatted(size(kind), kind, device.name(), device.onChipBytes()));
      }
    }
    if (kernel.memory("region") > 0) {
      throw kernel.place().error("the ABI gives a kernel's emulated region memory no base address");
    }
    for (int axis = 0; axis < 3; axis++) {
      long size = (long) dispatch.grid().get(axis) * dispatch.block().get(axis);
      if (dispatch.offset().get(axis) + size > 1L << 32) {
        throw kernel.place().error("with this offset, the launch's global ids exceed 32 bits");
      }
    }
    long threads = dispatch.grid().count() * dispatch.block().count();
    if (threads > Integer.MAX_VALUE
        || threads * size("private") > GlobalMemory.PRIVATE_WINDOW
        || dispatch.grid().count() * size("local") > global.privateBase() - global.localBase()) {
      throw kernel.place().error("this launch is too large for 32-bit ids and emulated memory");
    }
  }

  private byte[] pointer(long address) {
    byte[] bytes = new byte[widePointers ? 8 : 4];
    Bytes.write(bytes, 0, bytes.length, address);
    return bytes;
  }

  private static byte[] padded(byte[] bytes) {
    byte[] whole = Garbage.bytes((int) Bytes.alignUp(bytes.length, SLOT));
    System.arraycopy(bytes, 0, whole, 0, bytes.length);
    return whole;
  }
}
