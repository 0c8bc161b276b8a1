package dev.jtblgen.iss.internal.translate;

import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.PUTSTATIC;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.behaviour.Cell;
import dev.jtblgen.mc.behaviour.Term;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** The JVM's local variables in a region, and those that one instruction adds. */
final class Variables {
  static final int DISPATCHER = 1;
  static final int DEPTH = 2;
  static final int COUNTER = 3;

  /** The number of the instruction whose accesses are under way. */
  static final int SITE = 5;

  /** Which of an instruction's jumps was taken, from 1; or 0. */
  static final int JUMP = 6;

  static final int TARGET = 7;
  private static final int FIRST_FREE = 9;

  private final Bytecode out;
  private final Map<Integer, Integer> locals = new HashMap<>();
  private final Map<Cell, Integer> buffered = new LinkedHashMap<>();
  private int next = FIRST_FREE;

  Variables(Bytecode out) {
    this.out = out;
  }

  /** Moves the top of the stack to a new variable, and returns its slot. */
  int spill(ValueType type) {
    int slot = allocate(type);
    out.variable(ISTORE, type, slot);
    return slot;
  }

  private int allocate(ValueType type) {
    int slot = next;
    next += Bytecode.isLong(type) ? 2 : 1;
    return slot;
  }

  /** Emits an {@code ILOAD} or an {@code ISTORE} of a local. */
  void access(int intOpcode, Term.Local local) {
    int slot = locals.computeIfAbsent(local.number(), number -> allocate(local.type()));
    out.variable(intOpcode, local.type(), slot);
  }

  /** Keeps the writes to a cell in a variable until {@link #commit}. */
  void buffer(Cell cell) {
    if (!buffered.containsKey(cell)) {
      read(cell);
      buffered.put(cell, spill(cell.type()));
    }
  }

  void commit() {
    buffered.forEach(
        (cell, slot) -> {
          out.variable(ILOAD, cell.type(), slot);
          CodeLoader.access(out, PUTSTATIC, cell);
        });
  }

  void read(Cell cell) {
    access(cell, ILOAD, GETSTATIC);
  }

  void write(Cell cell) {
    access(cell, ISTORE, PUTSTATIC);
  }

  private void access(Cell cell, int ofVariable, int ofField) {
    Integer slot = buffered.isEmpty() ? null : buffered.get(cell);
    if (slot == null) {
      CodeLoader.access(out, ofField, cell);
    } else {
      out.variable(ofVariable, cell.type(), slot);
    }
  }
}
