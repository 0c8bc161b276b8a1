package dev.jtblgen.mc.register;

import dev.jtblgen.mc.ValueType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * What a description says of one register class.
 *
 * @param registerClass the class
 * @param types the types that its registers hold
 * @param bits the size of a register
 * @param alignment the alignment of a register in memory, in bits
 * @param isAllocatable whether values may be kept in it
 * @param virtualPrefix what assembly puts before the number of a virtual register
 * @param members its registers, in allocation order
 */
public record RegisterClassDescriptor(
    RegisterClass registerClass,
    List<ValueType> types,
    int bits,
    int alignment,
    boolean isAllocatable,
    String virtualPrefix,
    List<Register> members) {

  /** Filled in by generated code. */
  public static final class Builder {
    private final RegisterClass registerClass;
    private final List<Register> members = new ArrayList<>();
    private List<ValueType> types = List.of();
    private int bits;
    private int alignment;
    private boolean isAllocatable = true;
    private String virtualPrefix;

    Builder(RegisterClass registerClass) {
      this.registerClass = registerClass;
      this.virtualPrefix = "%" + registerClass.name() + ".";
    }

    /** Sets the types. */
    public Builder types(ValueType... held) {
      types = List.of(held);
      return this;
    }

    /** Sets the size and the alignment, both in bits. */
    public Builder layout(int sizeInBits, int alignmentInBits) {
      bits = sizeInBits;
      alignment = alignmentInBits;
      return this;
    }

    /** Keeps values out of the class. */
    public Builder notAllocatable() {
      isAllocatable = false;
      return this;
    }

    /** Sets how virtual registers are spelled. */
    public Builder virtualPrefix(String prefix) {
      virtualPrefix = prefix;
      return this;
    }

    /** Appends members. */
    public Builder members(Register... more) {
      Collections.addAll(members, more);
      return this;
    }

    RegisterClassDescriptor build() {
      return new RegisterClassDescriptor(
          registerClass,
          types,
          bits,
          alignment,
          isAllocatable,
          virtualPrefix,
          List.copyOf(members));
    }
  }
}
