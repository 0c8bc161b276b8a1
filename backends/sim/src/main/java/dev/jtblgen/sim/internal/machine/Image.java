package dev.jtblgen.sim.internal.machine;

import static java.util.Objects.requireNonNull;

/** An image argument. A position is three integers, of which a layer is the one after the axes. */
public final class Image {
  private final String name;
  private final Region memory;
  private final boolean isReadOnly;
  private final ImageLayout layout;

  public Image(String name, Binding binding) {
    this.name = name;
    this.memory = new Region(name, 0, binding.bytes()).share();
    this.isReadOnly = binding.readOnly();
    binding.protect(memory);
    this.layout = requireNonNull(binding.image());
  }

  public String name() {
    return name;
  }

  public ImageLayout layout() {
    return layout;
  }

  public Extent size() {
    return layout.size();
  }

  public TexelFormat format() {
    return layout.format();
  }

  /** The memory of the texels, whose addresses start at 0. */
  public Region memory(boolean isStore) {
    if (isStore && isReadOnly) {
      throw new Trap("store to " + name + ", which " + Binding.READ_ONLY);
    }
    return memory;
  }

  public boolean contains(int[] position) {
    for (int axis = 0; axis < position.length; axis++) {
      if (position[axis] < 0 || position[axis] >= size().get(axis)) {
        return false;
      }
    }
    return true;
  }

  /** The byte offset of a texel, which must be inside the image. */
  public int offset(int[] position) {
    Extent texel = new Extent(position[0], position[1], position[2]);
    if (!contains(position)) {
      throw new Trap("out-of-bounds texel " + texel + " of " + name + ", whose size is " + size());
    }
    return (int) size().flatten(texel) * format().size();
  }

  public int[] read(int[] position) {
    return format().read(memory.bytes(), offset(position));
  }

  public void write(GpuThread thread, int[] position, int[] texel) {
    Region region = memory(true);
    int offset = offset(position);
    byte[] bytes = format().encode(texel);
    int size = Math.min(bytes.length, Integer.BYTES);
    for (int at = 0; at < bytes.length; at += size) {
      thread.write(region, offset + at, size, Bytes.read(bytes, at, size), MemoryOrder.PLAIN);
    }
  }
}
