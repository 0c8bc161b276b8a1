package dev.jtblgen.mc.internal.relocate;

import static java.util.Objects.requireNonNullElse;

import dev.jtblgen.mc.internal.table.ElfDraft;
import dev.jtblgen.mc.internal.table.Form;
import dev.jtblgen.mc.internal.table.Table;
import dev.jtblgen.mc.object.ElfFile;
import dev.jtblgen.mc.object.ElfHeader;
import dev.jtblgen.mc.object.ElfSymbol;
import dev.jtblgen.mc.object.MalformedObjectException;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A target's ELF identity and its stated relocation types. Thread-safe. */
public final class Abi {
  final Table table;
  final ElfDraft elf;
  final ByteOrder order;
  final List<StatedType> stated;

  /** Threads that race do no more than repeat the work. */
  private volatile @Nullable Map<String, Field> fields;

  public Abi(Table table) {
    this.table = table;
    this.elf = table.elf;
    this.order = requireNonNullElse(table.dialect.dataOrder(), ByteOrder.LITTLE_ENDIAN);
    this.stated = elf.types.stream().map(it -> StatedType.of(it, table, order)).toList();
  }

  public ByteOrder order() {
    return order;
  }

  public ElfHeader header(int type, long entry) {
    return new ElfHeader(elf.is64Bit, order, 0, type, elf.machine, elf.flags, entry);
  }

  public long threadPointerOffset(long alignment) {
    long unit = Math.max(1, alignment);
    return elf.threadPointerOffset - (elf.threadControlBlock + unit - 1) / unit * unit;
  }

  public void requireMachine(ElfHeader header) throws MalformedObjectException {
    if (header.machine() != elf.machine) {
      throw new MalformedObjectException(
          "it is for ELF's machine %s, but the description of '%s' %s"
              .formatted(
                  header.machine(),
                  elf.target,
                  elf.machine == ElfDraft.NO_MACHINE
                      ? "has no ElfMachine record"
                      : "is for machine " + elf.machine));
    }
    if (header.is64Bit() != elf.is64Bit || header.byteOrder() != order) {
      throw new MalformedObjectException(
          "it is %s, but the files of '%s' are %s"
              .formatted(kindOf(header), elf.target, kindOf(header(header.type(), 0))));
    }
  }

  private static String kindOf(ElfHeader header) {
    return (header.byteOrder() == ByteOrder.BIG_ENDIAN ? "big" : "little")
        + "-endian ELF"
        + header.wordSize() * Byte.SIZE;
  }

  /** The address of a symbol: its value, without the mode bits if the symbol is a function. */
  public long addressOf(long value, int type) {
    return type == ElfSymbol.FUNCTION ? value & ~table.dialect.functionAddressBits() : value;
  }

  /** The stated types and those that an object has derived, by their numbers. */
  public Map<Integer, RelocationType> typesOf(ElfFile object) throws MalformedObjectException {
    Map<Integer, RelocationType> types = DerivedTypes.read(this, object);
    stated.forEach(each -> types.putIfAbsent(each.draft().number, each.type()));
    return types;
  }

  /** The field of a datum or of any instruction that has a signature. */
  Optional<Field> fieldWith(String signature) {
    Map<String, Field> known = fields;
    if (known == null) {
      known = allFields();
      fields = known;
    }
    return Optional.ofNullable(known.get(signature));
  }

  private Map<String, Field> allFields() {
    Map<String, Field> all = new HashMap<>();
    add(new Leb128Field(), all);
    for (int bits = Byte.SIZE; bits <= Long.SIZE; bits *= 2) {
      add(BitField.ofData(bits, order), all);
    }
    for (Form form : table.forms) {
      for (Form.Stored operand : form.stored()) {
        if (form.mayHoldSymbol(operand)) {
          add(BitField.ofOperand(form, operand), all);
        }
      }
    }
    return all;
  }

  private static void add(Field field, Map<String, Field> all) {
    all.putIfAbsent(field.signature(), field);
  }
}
