package dev.jtblgen.sim.internal.machine;

import static java.util.Objects.requireNonNull;

/** An image argument. A position is three integers, of which a layer is the one after the axes. */
public final class Image {
  private final String name;
  private final Binding binding;
  private final ImageLayout layout;

  public Image(String name, Binding binding) {
    this.name = name;
    this.binding = binding;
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

  /** The memory of the texels, for an access that is not converted. */
  public byte[] bytes(boolean isStore) {
    if (isStore && binding.readOnly()) {
      throw new Trap("store to " + name + ", which " + Binding.READ_ONLY);
    }
    return binding.bytes();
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
    return format().read(bytes(false), offset(position));
  }

  public void write(int[] position, int[] texel) {
    format().write(bytes(true), offset(position), texel);
  }
}
