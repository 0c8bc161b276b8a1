package dev.jtblgen.mc.internal.relocate;

import dev.jtblgen.mc.instruction.ImmediateRange;
import dev.jtblgen.mc.internal.encode.Ranges;
import dev.jtblgen.mc.internal.relocate.RelocationType.Origin;
import dev.jtblgen.mc.internal.relocate.RelocationType.Write;
import dev.jtblgen.mc.internal.table.TypeDraft.Action;
import dev.jtblgen.mc.internal.table.TypeDraft.Base;
import dev.jtblgen.mc.object.ElfRelocation;
import dev.jtblgen.mc.object.ElfSection;
import dev.jtblgen.mc.object.ElfSymbol;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** Applies the relocations of one section of an admitted object, in their order. */
public final class RelocationApplier {
  /** A relocation's resolved symbol; see {@code Relocatable.Target}. */
  public record Referent(long address, int type, boolean isMissing, OptionalLong tombstone) {}

  private final Abi abi;
  private final RelocationNormalizer normalizer;
  private final ElfSection section;
  private final byte[] bytes;
  private final long address;
  private final long threadPointer;

  /**
   * The untruncated last value. In a chain of relocations at one offset, only the last must fit.
   */
  private long sum;

  public RelocationApplier(
      Abi abi,
      RelocationNormalizer normalizer,
      ElfSection section,
      byte[] bytes,
      long address,
      long threadAlignment) {
    this.abi = abi;
    this.normalizer = normalizer;
    this.section = section;
    this.bytes = bytes;
    this.address = address;
    this.threadPointer = abi.threadPointerOffset(threadAlignment);
  }

  /** Applies the relocation with an index in the section, or says why that cannot be done. */
  public Optional<String> apply(int index, Referent referent) {
    ElfRelocation relocation = section.relocations().get(index);
    RelocationType type = normalizer.typeOf(relocation);
    if (type == null) {
      return Optional.of(
          "the description of '%s' has no relocation type %s"
              .formatted(abi.elf.target, Integer.toUnsignedString(relocation.type())));
    }
    Optional<String> fault =
        type.liesIn(bytes, relocation.offset())
            ? mismatch(type, referent).or(() -> write(index, type, referent))
            : Optional.of("lies outside its section");
    return fault.map(reason -> type.name() + " " + reason);
  }

  private Optional<String> mismatch(RelocationType type, Referent referent) {
    boolean isThreadLocal = referent.type() == ElfSymbol.TLS;
    boolean wantsThreadLocal = type.base().isThreadLocal() && !type.base().isInGot();
    if (isThreadLocal == wantsThreadLocal
        || type.isDerived()
        || referent.isMissing()
        || !section.has(ElfSection.ALLOC)) {
      return Optional.empty();
    }
    return Optional.of(
        isThreadLocal ? "cannot reach a thread-local symbol" : "needs a thread-local symbol");
  }

  private Optional<String> write(int index, RelocationType type, Referent referent) {
    ElfRelocation relocation = section.relocations().get(index);
    long whole = referent.tombstone().orElseGet(() -> whole(relocation, type, referent));
    boolean isChecked = type.isChecked() && referent.tombstone().isEmpty() && !continues(index + 1);
    ImmediateRange bound = type.bound();
    if (isChecked && bound != null && !bound.contains(whole) && !bound.contains(wrapped(whole))) {
      return Optional.of("is of an address that " + Ranges.outside(bound, whole));
    }
    for (Write write : type.writes()) {
      Field field = write.field();
      int at = (int) relocation.offset() + write.offset();
      long value = write.of(whole);
      if (type.action() != Action.SET) {
        long before = continues(index) ? sum : field.read(bytes, at);
        value = type.action() == Action.ADD ? before + value : before - value;
      }
      sum = value;
      Optional<String> mismatch = isChecked ? field.mismatch(bytes, at, value) : Optional.empty();
      if (mismatch.isPresent()) {
        value = wrapped(value);
        if (field.mismatch(bytes, at, value).isPresent()) {
          return mismatch;
        }
      }
      field.write(bytes, at, value);
    }
    return Optional.empty();
  }

  /** Addresses wrap around, and ELF32 has no sign for an absolute symbol. */
  private long wrapped(long value) {
    return abi.elf.is64Bit ? value : (int) value;
  }

  /** Whether a relocation adds to or subtracts from the value of the one before it. */
  private boolean continues(int index) {
    List<ElfRelocation> all = section.relocations();
    if (index == 0
        || index == all.size()
        || all.get(index).offset() != all.get(index - 1).offset()) {
      return false;
    }
    RelocationType type = normalizer.typeOf(all.get(index));
    return type != null && type.action() != Action.SET;
  }

  private long whole(ElfRelocation relocation, RelocationType type, Referent referent) {
    Write first = type.writes().get(0);
    Origin origin = type.origin();
    long place = address + relocation.offset();
    long target = referent.address();
    if (referent.isMissing() && first.isLabel() && first.field() instanceof BitField label) {
      // Address 0 may be out of reach, so a call of a missing function does nothing.
      long start = place + first.offset();
      return start + label.size() - label.range().originAt(start);
    }
    boolean isFromThreadPointer =
        type.base() == Base.THREAD_POINTER_OFFSET
            || (type.isDerived()
                && referent.type() == ElfSymbol.TLS
                && section.has(ElfSection.ALLOC));
    if (isFromThreadPointer) {
      target -= threadPointer;
    } else if (first.isLabel()) {
      target = abi.addressOf(target, referent.type());
    }
    long whole = target + relocation.addend().orElseThrow();
    return origin == null ? whole : whole - origin.at(place);
  }
}
