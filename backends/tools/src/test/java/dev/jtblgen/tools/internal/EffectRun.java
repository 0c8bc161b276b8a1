package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static java.util.Objects.requireNonNull;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.behaviour.Effect;
import dev.jtblgen.mc.behaviour.Term;
import dev.jtblgen.mc.select.BitValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Carries out effects in the plainest way, on little-endian memory that starts as zeros. */
final class EffectRun {
  final Map<Long, Byte> memory = new TreeMap<>();

  /** What happened besides changes of cells and memory. */
  final List<String> events = new ArrayList<>();

  /** The values of cells and of unknowns. */
  final Map<Term, BitValue> state = new HashMap<>();

  void run(List<Effect> effects) {
    run(effects, Map.of());
  }

  private void run(List<Effect> effects, Map<Term, BitValue> outer) {
    Map<Term, BitValue> locals = new HashMap<>(outer);
    for (Effect effect : effects) {
      if (effect instanceof Effect.Let let) {
        assertThat(locals.put(let.local(), value(let.value(), locals))).isNull();
      } else if (effect instanceof Effect.Write write) {
        assertThat(write.value().type()).isEqualTo(write.cell().type());
        state.put(new Term.Read(write.cell()), value(write.value(), locals));
      } else if (effect instanceof Effect.Store store) {
        long address = value(store.address(), locals).bits().longValue();
        BitValue value = value(store.value(), locals);
        for (int at = 0; at < value.type().bytes(); at++) {
          memory.put(address + at, value.bits().shiftRight(Byte.SIZE * at).byteValue());
        }
      } else if (effect instanceof Effect.When when) {
        assertThat(when.condition().type()).isEqualTo(ValueType.I1);
        run(value(when.condition(), locals).isZero() ? List.of() : when.effects(), locals);
      } else if (effect instanceof Effect.Jump jump) {
        events.add("Jump=" + value(jump.address(), locals).bits().toString(16));
      } else {
        events.add(effect.getClass().getSimpleName());
      }
    }
  }

  BitValue value(Term term) {
    return value(term, Map.of());
  }

  private BitValue value(Term term, Map<Term, BitValue> locals) {
    if (term instanceof Term.Constant constant) {
      return constant.value();
    } else if (term instanceof Term.Local) {
      return requireNonNull(locals.get(term));
    } else if (term instanceof Term.Load load) {
      long address = value(load.address(), locals).bits().longValue();
      List<BitValue> bytes = new ArrayList<>();
      for (int at = 0; at < load.type().bytes(); at++) {
        bytes.add(BitValue.of(ValueType.I8, memory.getOrDefault(address + at, (byte) 0)));
      }
      return BitValue.join(load.type(), bytes);
    } else if (term instanceof Term.Apply apply) {
      BitValue[] operands =
          apply.operands().stream().map(it -> value(it, locals)).toArray(BitValue[]::new);
      return apply.operation().evaluate(apply.type(), operands);
    }
    return state.getOrDefault(term, BitValue.of(term.type(), 0));
  }
}
