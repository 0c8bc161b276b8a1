package dev.jtblgen.mc.behaviour;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.behaviour.Behaviours.Mapped;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.select.Operation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes loads and stores, and turns those at a register's own address into uses of the register.
 */
final class Memories {
  private final BehaviourTable table;
  private final RegisterFile registers;
  private final List<Mapped> mapped = new ArrayList<>();

  Memories(BehaviourTable table, RegisterFile registers) {
    this.table = table;
    this.registers = registers;
    for (BehaviourTable.Mapping row : table.mappings) {
      long address = row.address();
      for (String name : row.registers()) {
        Register register = registers.named(name);
        mapped.add(new Mapped(row.space(), address, register));
        address += registers.type(register).bytes();
      }
    }
  }

  List<Mapped> mapped() {
    return Collections.unmodifiableList(mapped);
  }

  Term load(ValueType type, int space, Term at) {
    Term address = fitted(space, at);
    if (!touchesRegister(space, address, type)) {
      return new Term.Load(type, space, address);
    }
    Term whole = Terms.number(ValueType.integer(type.bits()), 0);
    for (int index = 0; index < type.bytes(); index++) {
      Term place = Terms.binary(Operation.ADD, address, index);
      Mapped holder = holder(space, place);
      Term part =
          holder == null
              ? new Term.Load(ValueType.I8, space, place)
              : Terms.field(registers.read(holder.register()), offsetIn(holder, place), Byte.SIZE);
      whole = Terms.placed(whole, part, offsetOf(index, type));
    }
    return Terms.cast(whole, type);
  }

  void store(int space, Term at, Term value, EffectList effects) {
    Term address = fitted(space, at);
    ValueType type = value.type();
    if (!touchesRegister(space, address, type)) {
      effects.add(new Effect.Store(space, address, value));
      return;
    }
    Term bits = effects.keep(Terms.asInteger(value));
    for (int index = 0; index < type.bytes(); index++) {
      Term place = Terms.binary(Operation.ADD, address, index);
      Term part = Terms.field(bits, offsetOf(index, type), Byte.SIZE);
      Mapped holder = holder(space, place);
      if (holder == null) {
        effects.add(new Effect.Store(space, place, part));
      } else {
        Term offset = Terms.number(ValueType.I32, offsetIn(holder, place));
        Term old = registers.read(holder.register());
        registers.write(holder.register(), Bits.inserted(old, part, offset, effects), effects);
      }
    }
  }

  private Term fitted(int space, Term address) {
    return space == 0 ? Terms.resize(address, table.pointerType) : address;
  }

  private boolean touchesRegister(int space, Term address, ValueType type) {
    if (mapped.isEmpty() || Terms.known(address) == null) {
      return false;
    }
    for (int index = 0; index < type.bytes(); index++) {
      if (holder(space, Terms.binary(Operation.ADD, address, index)) != null) {
        return true;
      }
    }
    return false;
  }

  private @Nullable Mapped holder(int space, Term address) {
    for (Mapped each : mapped) {
      long index = number(address) - each.address();
      if (each.space() == space && index >= 0 && index < registers.type(each.register()).bytes()) {
        return each;
      }
    }
    return null;
  }

  private int offsetIn(Mapped holder, Term address) {
    return offsetOf((int) (number(address) - holder.address()), registers.type(holder.register()));
  }

  /** The lowest bit of the byte that lies {@code index} bytes into a value. */
  private int offsetOf(int index, ValueType type) {
    return Byte.SIZE * (table.isBigEndian ? type.bytes() - 1 - index : index);
  }

  private static long number(Term address) {
    return requireNonNull(Terms.known(address)).bits().longValue();
  }
}
