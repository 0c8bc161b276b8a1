package dev.jtblgen.mc.call;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterInfo;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The registers and stack that one call has used so far, and the argument being placed. */
public final class CallState {
  private final RegisterInfo registers;
  private final Set<Register> taken = new HashSet<>();
  private long stackSize;
  private Argument argument = Argument.of(ValueType.OTHER);
  private @Nullable Location location;
  private int registerCount;
  private int wordCount = 1;
  private int wordIndex;
  private int lastWordOnStack = -1;
  private int wordsPlaced;

  /** Starts a call with nothing taken. */
  public CallState(RegisterInfo registers) {
    this.registers = registers;
  }

  /** Places the next argument; empty if the convention has no place for it. */
  public Optional<Location> place(Argument next, CallingConvention convention) {
    argument = next;
    location = null;
    boolean isPlaced = convention.assign(this);
    if (location instanceof Location.OnStack slot && !slot.type().equals(ValueType.OTHER)) {
      lastWordOnStack = wordsPlaced;
    }
    wordsPlaced++;
    if (++wordIndex == wordCount) {
      beginArgument(1);
    }
    return isPlaced ? Optional.ofNullable(location) : Optional.empty();
  }

  /** Says that the next {@code words} to be placed are the parts of one argument. */
  public void beginArgument(int words) {
    wordCount = Math.max(1, words);
    wordIndex = 0;
  }

  /** How many words the whole argument has. */
  public int wordCount() {
    return wordCount;
  }

  /** Whether the rest of the argument fits in a list of so many registers, taken in order. */
  public boolean fitsInRegisters(int count) {
    boolean hasStartedOnStack = wordIndex > 0 && lastWordOnStack == wordsPlaced - 1;
    return !hasStartedOnStack && registerCount + wordCount - wordIndex <= count;
  }

  /** Whether any word so far went to the stack. The copy of a {@code byval} one does not count. */
  public boolean hasWordOnStack() {
    return lastWordOnStack >= 0;
  }

  /** The bytes of the argument area that are taken. */
  public long stackSize() {
    return stackSize;
  }

  /** The argument being placed, after any promotion. */
  public Argument argument() {
    return argument;
  }

  /** Whether the argument has one of these types. */
  public boolean hasType(ValueType... types) {
    return argument.type().isOneOf(types);
  }

  /** Whether the argument has an attribute. */
  public boolean has(Argument.Attribute attribute) {
    return argument.attributes().contains(attribute);
  }

  /** Passes the argument as another type, by widening it or by reading its bits as that type. */
  public void passAs(ValueType type) {
    argument = new Argument(type, type.bytes(), type.bytes(), argument.attributes());
  }

  /** Takes the first free register of {@code candidates}, if there is one. */
  public boolean assignToRegister(Register... candidates) {
    return assignToRegister(List.of(candidates), List.of(candidates));
  }

  /** The same, and also takes the register at the same place in {@code shadows}. */
  public boolean assignToRegister(List<Register> candidates, List<Register> shadows) {
    for (int index = 0; index < candidates.size(); index++) {
      Register register = candidates.get(index);
      if (!taken.contains(register) && registers.exists(register)) {
        take(register);
        take(shadows.get(index));
        registerCount++;
        location = new Location.InRegister(argument.type(), register);
        return true;
      }
    }
    return false;
  }

  private void take(Register register) {
    taken.add(register);
    taken.addAll(registers.aliases(register));
  }

  /** Takes a stack slot. A size or alignment of 0 means the argument's own. Always succeeds. */
  public boolean assignToStack(long size, long alignment) {
    long multiple = alignment == 0 ? argument.alignment() : alignment;
    long offset = (stackSize + multiple - 1) / multiple * multiple;
    long bytes = size == 0 ? argument.bytes() : size;
    location = new Location.OnStack(argument.type(), offset, bytes);
    stackSize = offset + bytes;
    return true;
  }

  /** The same, and also takes the registers {@code shadows}. */
  public boolean assignToStack(long size, long alignment, List<Register> shadows) {
    shadows.forEach(this::take);
    return assignToStack(size, alignment);
  }

  /**
   * Takes a stack slot of at least this size and alignment for a copy of what the argument points
   * to. The location's type is then {@link ValueType#OTHER}.
   */
  public boolean passByValue(long size, long alignment) {
    argument =
        new Argument(
            ValueType.OTHER, argument.bytes(), argument.alignment(), argument.attributes());
    return assignToStack(
        Math.max(size, argument.bytes()), Math.max(alignment, argument.alignment()));
  }
}
