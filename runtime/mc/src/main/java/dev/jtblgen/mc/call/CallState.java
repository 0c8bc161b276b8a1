package dev.jtblgen.mc.call;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterInfo;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The registers and stack that one call has used so far, and the argument being placed. */
public final class CallState {
  private final RegisterInfo registers;
  private final Set<Register> taken = new HashSet<>();
  private final long stackStart;
  private long stackSize;
  private long stackPadding;
  private Argument argument = Argument.of(ValueType.OTHER);
  private @Nullable Location location;
  private int registerCount;
  private int wordCount = 1;
  private int wordIndex;
  private int lastWordOnStack = -1;
  private int wordsPlaced;
  private @Nullable Argument whole;
  private List<ValueType> members = List.of();

  /** The type of each earlier argument; {@link ValueType#OTHER} for one that is not one number. */
  private final Set<ValueType> earlier = new HashSet<>();

  /** Starts a call with nothing taken. */
  public CallState(RegisterInfo registers) {
    this(registers, 0);
  }

  /** Starts a call in which the first bytes of the stack hold no argument. */
  public CallState(RegisterInfo registers, long reservedBytes) {
    this.registers = registers;
    this.stackStart = reservedBytes;
    this.stackSize = reservedBytes;
  }

  /**
   * Places the next argument or word; empty if the convention has no place for it. If the place is
   * {@link Location.InPieces}, it is that of all the words of the argument.
   */
  public Optional<Location> place(Argument next, CallingConvention convention) {
    argument = next;
    location = null;
    if (wordIndex == 0 && whole == null) {
      whole = next;
      members = has(Argument.Attribute.BY_VALUE) ? List.of() : List.of(next.type());
    }
    boolean isPlaced = convention.assign(this);
    for (Location each : location == null ? List.<Location>of() : location.pieces()) {
      if (each instanceof Location.OnStack slot && !slot.type().equals(ValueType.OTHER)) {
        lastWordOnStack = wordsPlaced;
      }
    }
    wordsPlaced++;
    if (++wordIndex == wordCount || location instanceof Location.InPieces) {
      earlier.add(members.size() == 1 ? members.get(0) : ValueType.OTHER);
      beginArgument(1);
    }
    return isPlaced ? Optional.ofNullable(location) : Optional.empty();
  }

  /** Says that the next {@code words} to be placed are the parts of one argument. */
  public void beginArgument(int words) {
    wordCount = Math.max(1, words);
    wordIndex = 0;
    whole = null;
  }

  /**
   * Like {@link #beginArgument(int)}, and also gives the whole argument and the types of its
   * scalars.
   */
  public void beginArgument(int words, Argument all, List<ValueType> numbers) {
    beginArgument(words);
    whole = words == 0 ? null : all;
    members = List.copyOf(numbers);
  }

  /** The argument that the current word is part of. */
  public Argument whole() {
    return whole == null ? argument : whole;
  }

  /**
   * Whether the whole argument consists of 1 to {@code most} scalars, each of one of these types.
   */
  public boolean consistsOf(int most, ValueType... types) {
    return !members.isEmpty() && members.size() <= most && List.of(types).containsAll(members);
  }

  /** Whether each earlier argument was a single scalar of one of these types. */
  public boolean followsOnly(ValueType... types) {
    return List.of(types).containsAll(earlier);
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

  /** The {@link #stackSize}, rounded up to the alignment of the last argument's slot. */
  public long paddedStackSize() {
    return stackSize + stackPadding;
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

  /**
   * Takes the first free candidate, and also reserves the register at the same index in {@code
   * shadows}.
   */
  public boolean assignToRegister(List<Register> candidates, List<Register> shadows) {
    for (int index = 0; index < candidates.size(); index++) {
      Register register = candidates.get(index);
      if (isFree(register)) {
        take(register);
        take(shadows.get(index));
        registerCount++;
        location = new Location.InRegister(argument.type(), register);
        return true;
      }
    }
    return false;
  }

  /** Whether a register can still be given to an argument. */
  public boolean isFree(Register register) {
    return !taken.contains(register) && registers.exists(register);
  }

  /** Places the whole argument as {@code CCAssignToConsecutiveRegs} says, at its first word. */
  public boolean assignToConsecutive(
      ValueType piece, List<Register> candidates, int roundTo, Packing... options) {
    Set<Packing> packing = Set.of(options);
    boolean isCopied = has(Argument.Attribute.BY_VALUE);
    List<ValueType> numbers = wordCount == 1 && !isCopied ? List.of(argument.type()) : members;
    long count = isCopied ? (whole().bytes() + piece.bytes() - 1) / piece.bytes() : 0;
    for (ValueType each : numbers) {
      count += (each.bits() + piece.bits() - 1) / piece.bits();
    }
    if (wordIndex > 0 || count == 0) {
      return false;
    }
    RegisterRow row = new RegisterRow(candidates, this::isFree, packing);
    int size = candidates.size();
    int step =
        packing.contains(Packing.ALIGNED)
            ? (int) Math.max(1, whole().alignment() / piece.bytes())
            : 1;
    int rounded = (int) Math.min(size + 1L, (count + roundTo - 1) / roundTo * roundTo);
    int start = row.find(rounded, step);
    if (start < 0 && packing.contains(Packing.SPLIT) && stackSize == stackStart) {
      start = row.rest(step) < size ? row.rest(step) : -1;
    }
    if (start < 0) {
      if (packing.contains(Packing.CLOSES)) {
        candidates.forEach(this::take);
      }
      return false;
    }
    row.usedUp(start, Math.min(rounded, size - start)).forEach(this::take);
    List<Location> pieces = new ArrayList<>();
    for (Register each : candidates.subList(start, (int) Math.min(size, start + count))) {
      pieces.add(new Location.InRegister(piece, each));
      registerCount++;
    }
    for (long left = count - pieces.size(); left > 0; left = isCopied ? 0 : left - 1) {
      long bytes = piece.bytes() * (isCopied ? left : 1);
      pieces.add(new Location.OnStack(isCopied ? ValueType.OTHER : piece, stackSize, bytes));
      stackSize += bytes;
    }
    location = new Location.InPieces(piece, numbers, pieces);
    return true;
  }

  /**
   * Keeps the argument's location, and also reserves the location that {@code shadow} would give
   * it. Always returns true.
   */
  public boolean alsoUseUp(BooleanSupplier shadow) {
    Location kept = location;
    var unused = shadow.getAsBoolean();
    location = kept;
    return true;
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
    stackPadding = alignment == 0 ? 0 : Math.floorMod(-stackSize, alignment);
    return true;
  }

  /** Takes a stack slot, and also reserves the registers {@code shadows}. */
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
    assignToStack(Math.max(size, argument.bytes()), Math.max(alignment, argument.alignment()));
    stackPadding = Math.floorMod(-stackSize, Math.max(1, alignment));
    return true;
  }
}
