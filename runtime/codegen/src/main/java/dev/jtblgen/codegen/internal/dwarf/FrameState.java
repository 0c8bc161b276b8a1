package dev.jtblgen.codegen.internal.dwarf;

import dev.jtblgen.mc.register.Register;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * How the caller's frame is found at one instruction. The canonical frame address, which is the
 * caller's stack pointer, is {@code base} plus {@code offset}.
 *
 * @param saved where registers lie, from the canonical frame address
 */
public record FrameState(Register base, long offset, Map<Register, Long> saved) {
  public FrameState basedOn(Register register, long distance) {
    return new FrameState(register, distance, saved);
  }

  public FrameState saving(Register register, long place) {
    Map<Register, Long> more = new LinkedHashMap<>(saved);
    more.put(register, place);
    return new FrameState(base, offset, Collections.unmodifiableMap(more));
  }

  public FrameState restoring(Register register) {
    Map<Register, Long> fewer = new LinkedHashMap<>(saved);
    fewer.remove(register);
    return new FrameState(base, offset, Collections.unmodifiableMap(fewer));
  }
}
