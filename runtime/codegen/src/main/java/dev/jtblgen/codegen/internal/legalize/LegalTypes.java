package dev.jtblgen.codegen.internal.legalize;

import dev.jtblgen.codegen.internal.graph.KnownBits;
import dev.jtblgen.codegen.spi.Doubles;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.register.RegisterClassDescriptor;
import dev.jtblgen.mc.register.RegisterInfo;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Which types a register holds, and what holds the other integers. */
public final class LegalTypes {
  private static final ValueType QUAD = ValueType.named("f128");

  private final Set<ValueType> legal = new HashSet<>();
  private final TreeMap<Integer, ValueType> integers = new TreeMap<>();

  private final Map<ValueType, NavigableSet<Integer>> vectorLengths = new HashMap<>();

  /** The values of {@link #integers}, which are searched for every node. */
  private final ValueType[] narrowestFirst;

  private final boolean demotesDoubles;
  private final RegisterPairs pairs;
  private final @Nullable ValueType truth;
  private final List<ValueType> conditionTypes;

  private final BiPredicate<ValueType, Long> unaligned;

  LegalTypes(
      RegisterInfo registers,
      Doubles doubles,
      Optional<ValueType> truthType,
      RegisterPairs pairs,
      BiPredicate<ValueType, Long> unaligned) {
    this.unaligned = unaligned;
    this.pairs = pairs;
    this.demotesDoubles = doubles == Doubles.DEMOTED;
    for (RegisterClassDescriptor each : registers.classes()) {
      if (each.isAllocatable()) {
        legal.addAll(each.types());
      }
    }
    if (doubles != Doubles.AS_DESCRIBED) {
      legal.remove(ValueType.F64);
    }
    for (ValueType type : legal) {
      if (type.isVector()) {
        vectorLengths.computeIfAbsent(type.element(), key -> new TreeSet<>()).add(type.lanes());
      }
    }
    legal.stream()
        .filter(type -> type.isInteger() && type.lanes() == 1 && type.bits() > 1)
        .forEach(type -> integers.put(type.bits(), type));
    this.narrowestFirst = integers.values().toArray(ValueType[]::new);
    this.truth = legal.contains(ValueType.I1) ? null : truthType.orElse(null);
    Set<ValueType> conditions = new LinkedHashSet<>(List.of(promoted(ValueType.I1)));
    if (truth != null) {
      conditions.addAll(integers.values());
    }
    this.conditionTypes = List.copyOf(conditions);
  }

  /** Whether patterns take an access of a type at an address with less than its own alignment. */
  boolean allowsUnaligned(ValueType type, long alignment) {
    return unaligned.test(type, alignment);
  }

  /** The most bytes that an access to an integer moves at any address. */
  public int widestUnaligned() {
    int bytes = Long.BYTES;
    while (bytes > 1 && !allowsUnaligned(ValueType.integer(Byte.SIZE * bytes), 1)) {
      bytes /= 2;
    }
    return bytes;
  }

  /** Whether doubles are computed as floats. */
  public boolean demotesDoubles() {
    return demotesDoubles;
  }

  boolean isLegal(ValueType type) {
    for (ValueType integer : narrowestFirst) {
      if (integer.equals(type)) {
        return true;
      }
    }
    return type.equals(ValueType.OTHER) || legal.contains(type);
  }

  /**
   * The most lanes, up to {@code limit}, of a legal vector of {@code element}; 1 if there is none.
   */
  int mostLanes(ValueType element, int limit) {
    Integer most =
        vectorLengths.getOrDefault(element, Collections.emptyNavigableSet()).floor(limit);
    return most == null ? 1 : most;
  }

  /** Whether the registers that hold this integer are made of two halves that hold integers. */
  public boolean isPair(ValueType type) {
    return pairs.holds(type);
  }

  /** Whether an integer is held in a pair, or is split because no register is wide enough. */
  boolean hasHalves(ValueType type) {
    return isPair(type)
        || (type.isInteger()
            && !type.isVector()
            && type.bits() > widestInteger()
            && !isPromoted(type));
  }

  RegisterPairs pairs() {
    return pairs;
  }

  /** The integers that registers hold, narrowest first, without truth values. */
  public Collection<ValueType> integers() {
    return Collections.unmodifiableCollection(integers.values());
  }

  /** The width of the widest integer that a register holds, or 0. */
  public int widestInteger() {
    return narrowestFirst.length == 0 ? 0 : narrowestFirst[narrowestFirst.length - 1].bits();
  }

  /** The integer through which narrower ones are loaded and stored. */
  ValueType word() {
    return isLegal(ValueType.I32) || integers.isEmpty()
        ? ValueType.I32
        : ValueType.integer(Integer.highestOneBit(widestInteger()));
  }

  /** The legal integer types that are wider than {@code type}, narrowest first. */
  Collection<ValueType> widerThan(ValueType type) {
    return integers.tailMap(type.bits(), false).values();
  }

  /** The types that a pattern may give a condition, the one that holds truth values first. */
  List<ValueType> conditionTypes() {
    return conditionTypes;
  }

  /** Whether a value of this type is a float that is kept in an integer. */
  boolean isSoftened(ValueType type) {
    return (FloatFormat.describes(type) || type.equals(QUAD)) && !isLegal(type);
  }

  /** Whether a value of this type is kept in the low bits of a wider one. */
  boolean isPromoted(ValueType type) {
    return type.isInteger() && !isLegal(type) && promoted(type).bits() != type.bits();
  }

  /** The register that holds a narrow integer in its low bits, if its bits can be tracked. */
  public Optional<ValueType> holderOf(ValueType type) {
    if (!KnownBits.tracks(type) || type.bits() <= 1 || !isPromoted(type)) {
      return Optional.empty();
    }
    ValueType wide = promoted(type);
    return isLegal(wide) && KnownBits.tracks(wide) ? Optional.of(wide) : Optional.empty();
  }

  /** The next legal integer; above those, the next power of two, which can be halved. */
  ValueType promoted(ValueType type) {
    if (truth != null && type.equals(ValueType.I1)) {
      return truth;
    }
    for (ValueType integer : narrowestFirst) {
      if (integer.bits() >= type.bits()) {
        return integer;
      }
    }
    return ValueType.integer(Math.max(1, 2 * Integer.highestOneBit(type.bits() - 1)));
  }
}
