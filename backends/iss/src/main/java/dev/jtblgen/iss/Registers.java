package dev.jtblgen.iss;

import dev.jtblgen.iss.internal.interpret.Core;
import dev.jtblgen.iss.internal.interpret.Footprint;
import dev.jtblgen.iss.internal.interpret.Interpreter;
import dev.jtblgen.iss.internal.value.Bits;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.behaviour.Behaviours;
import dev.jtblgen.mc.behaviour.Effect;
import dev.jtblgen.mc.behaviour.Term;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.select.BitValue;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Reads and writes the registers, which the description builds from cells. */
final class Registers {
  private final Core core;
  private final Behaviours behaviours;
  private final Map<Register, Supplier<BitValue>> readers = new HashMap<>();

  Registers(Core core, Behaviours behaviours) {
    this.core = core;
    this.behaviours = behaviours;
  }

  private boolean isProgramCounter(Register register) {
    return register.equals(behaviours.programCounter().orElse(null));
  }

  ValueType type(Register register) {
    return getBits(register).type();
  }

  long get(Register register) {
    return getBits(register).bits().longValue();
  }

  BitValue getBits(Register register) {
    if (isProgramCounter(register)) {
      return Bits.unsigned(behaviours.addressType(), core.pc);
    }
    return readers
        .computeIfAbsent(register, key -> Interpreter.compile(behaviours.read(key), core))
        .get();
  }

  void set(Register register, long value) {
    setBits(register, BitValue.of(type(register), value));
  }

  void setBits(Register register, BitValue value) {
    if (isProgramCounter(register)) {
      setPc(value.bits().longValue());
    } else {
      Term fitted = new Term.Constant(new BitValue(type(register), value.bits()));
      List<Effect> effects = behaviours.write(register, fitted);
      Interpreter.compile(effects, new Footprint(effects), core).run();
    }
  }

  /**
   * Setting the same address again keeps a pending delayed jump, since a debugger may write back
   * what it has read.
   */
  void setPc(long address) {
    long pc = address & Bits.mask(behaviours.addressType().bits());
    core.isInDelaySlot &= pc == core.pc;
    core.pc = pc;
  }
}
