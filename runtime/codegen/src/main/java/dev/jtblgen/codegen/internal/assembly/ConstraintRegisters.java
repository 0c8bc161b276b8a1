package dev.jtblgen.codegen.internal.assembly;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.register.BitRange;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterClass;
import dev.jtblgen.mc.register.RegisterClassDescriptor;
import dev.jtblgen.mc.register.RegisterInfo;
import dev.jtblgen.mc.register.SubRegisterIndex;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Fits values into the registers that constraints offer, and finds the parts of registers. */
final class ConstraintRegisters {
  private final RegisterInfo registers;
  private final boolean isBigEndian;

  /** The largest class that holds each legal type. */
  private final Map<ValueType, RegisterClass> natural = new LinkedHashMap<>();

  private final List<RegisterClassDescriptor> largestFirst;

  ConstraintRegisters(RegisterInfo registers, boolean isBigEndian) {
    this.registers = registers;
    this.isBigEndian = isBigEndian;
    largestFirst = new ArrayList<>(registers.classes());
    largestFirst.sort(comparingInt(each -> -each.members().size()));
    for (RegisterClassDescriptor each : largestFirst) {
      for (ValueType type : each.isAllocatable() ? each.types() : List.<ValueType>of()) {
        if (type.isInteger() || type.isFloat() || type.isVector()) {
          natural.putIfAbsent(type, each.registerClass());
        }
      }
    }
  }

  /** In the usual registers for integers, or for any type. */
  Optional<OperandRegisters> inUsualClass(ValueType type, boolean onlyIntegers) {
    return wordFor(type, natural.keySet().stream().filter(it -> !onlyIntegers || isInteger(it)))
        .map(
            word ->
                OperandRegisters.of(word, countOf(word, type), requireNonNull(natural.get(word))));
  }

  Optional<OperandRegisters> inClass(ValueType type, List<RegisterClass> offered) {
    List<RegisterClassDescriptor> classes =
        offered.stream()
            .map(registers::describe)
            .filter(RegisterClassDescriptor::isAllocatable)
            .toList();
    Optional<ValueType> word = wordFor(type, classes.stream().flatMap(it -> it.types().stream()));
    if (word.filter(it -> it.bits() >= type.bits()).isEmpty()) {
      Optional<OperandRegisters> inParts =
          classes.stream().flatMap(it -> inParts(type, it)).findFirst();
      if (inParts.isPresent()) {
        return inParts;
      }
    }
    return word.flatMap(
        chosen ->
            classes.stream()
                .filter(it -> it.types().contains(chosen))
                .findFirst()
                .map(it -> OperandRegisters.of(chosen, countOf(chosen, type), it.registerClass())));
  }

  /**
   * Puts a value in the sub-registers of a class, since a class of pairs may have no legal type.
   */
  private Stream<OperandRegisters> inParts(ValueType type, RegisterClassDescriptor whole) {
    List<SubRegisterIndex> parts =
        whole.members().stream()
            .limit(1)
            .flatMap(first -> registers.describe(first).subRegisters().keySet().stream())
            .sorted(comparingInt(index -> registers.range(index).offset()))
            .toList();
    if (parts.isEmpty() || type.bits() % parts.size() != 0) {
      return Stream.empty();
    }
    ValueType word = ValueType.integer(type.bits() / parts.size());
    return natural.containsKey(word)
            && parts.stream().allMatch(index -> registers.range(index).bits() == word.bits())
        ? Stream.of(
            new OperandRegisters(word, parts.size(), whole.registerClass(), List.of(), parts))
        : Stream.empty();
  }

  /**
   * A value that is too wide for the named register takes a super-register, or the next registers.
   */
  Optional<OperandRegisters> inFixed(ValueType type, List<Register> named) {
    if (named.size() != 1) {
      return named.stream()
          .findFirst()
          .flatMap(first -> wordFor(ValueType.integer(type.bits() / named.size()), typesOf(first)))
          .map(word -> OperandRegisters.of(word, named))
          .filter(holder -> holder.bits() >= type.bits());
    }
    Optional<OperandRegisters> several = Optional.empty();
    for (Register start : startingWith(named.get(0))) {
      Optional<ValueType> word = wordFor(type, typesOf(start));
      if (word.isPresent()) {
        List<Register> row = rowFrom(start, countOf(word.get(), type));
        several = row.isEmpty() ? several : Optional.of(OperandRegisters.of(word.get(), row));
        if (row.size() == 1) {
          break;
        }
      }
    }
    return several;
  }

  /** Registers with rising encodings, the lowest bits first. Empty if the class has too few. */
  private List<Register> rowFrom(Register first, int count) {
    List<Register> row = new ArrayList<>(List.of(first));
    classesOf(first)
        .limit(1)
        .flatMap(each -> each.members().stream())
        .filter(each -> encodingOf(each) > encodingOf(first))
        .sorted(Comparator.comparingLong(this::encodingOf))
        .limit(count - 1L)
        .forEach(row::add);
    if (isBigEndian) {
      Collections.reverse(row);
    }
    return row.size() == count ? List.copyOf(row) : List.of();
  }

  private long encodingOf(Register register) {
    return registers.describe(register).encoding();
  }

  /** The type itself; or one as wide; or the narrowest wider integer; or else the widest type. */
  private Optional<ValueType> wordFor(ValueType type, Stream<ValueType> offered) {
    List<ValueType> legal = offered.filter(natural::containsKey).toList();
    List<ValueType> scalars = legal.stream().filter(it -> !it.isVector()).toList();
    Predicate<ValueType> isWider = it -> it.isInteger() && it.bits() > type.bits();
    return legal.stream()
        .filter(type::equals)
        .findFirst()
        .or(() -> scalars.stream().filter(it -> it.bits() == type.bits()).findFirst())
        .or(() -> scalars.stream().filter(isWider).min(comparingInt(ValueType::bits)))
        .or(
            () ->
                scalars.stream()
                    .filter(it -> it.isInteger() && it.bits() >= Byte.SIZE)
                    .max(comparingInt(ValueType::bits)));
  }

  private static boolean isInteger(ValueType type) {
    return type.isInteger() && !type.isVector() && type.bits() >= Byte.SIZE;
  }

  private static int countOf(ValueType word, ValueType type) {
    return (type.bits() + word.bits() - 1) / word.bits();
  }

  private Stream<RegisterClassDescriptor> classesOf(Register register) {
    return largestFirst.stream().filter(it -> registers.contains(it.registerClass(), register));
  }

  private Stream<ValueType> typesOf(Register register) {
    return classesOf(register).flatMap(it -> it.types().stream());
  }

  private int bitsOf(Register register) {
    return classesOf(register).mapToInt(RegisterClassDescriptor::bits).max().orElse(0);
  }

  /** The register, and those whose lowest bits it is, the narrowest first. */
  private List<Register> startingWith(Register register) {
    int bits = bitsOf(register);
    return Stream.concat(
            Stream.of(register),
            registers.aliases(register).stream()
                .filter(whole -> bitsOf(whole) > bits)
                .filter(whole -> partOf(whole, 0, bits).filter(register::equals).isPresent())
                .sorted(comparingInt(this::bitsOf).thenComparing(Register::name)))
        .toList();
  }

  /** The register for some bits of the value that starts in {@code register}. */
  Optional<Register> bitsFrom(Register register, int offset, int bits) {
    return startingWith(register).stream()
        .flatMap(whole -> partOf(whole, offset, bits).stream())
        .findFirst()
        .or(() -> Optional.of(register).filter(it -> offset == 0));
  }

  private Optional<Register> partOf(Register whole, int offset, int bits) {
    if (offset == 0 && bitsOf(whole) == bits) {
      return Optional.of(whole);
    }
    for (var part : registers.describe(whole).subRegisters().entrySet()) {
      BitRange range = registers.range(part.getKey());
      if (range.offset() <= offset && offset + bits <= range.offset() + range.bits()) {
        return range.bits() == bits
            ? Optional.of(part.getValue())
            : partOf(part.getValue(), offset - range.offset(), bits);
      }
    }
    return Optional.empty();
  }
}
