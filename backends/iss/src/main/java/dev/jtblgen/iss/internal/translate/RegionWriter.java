package dev.jtblgen.iss.internal.translate;

import static dev.jtblgen.iss.internal.translate.Variables.ENTRY;
import static dev.jtblgen.iss.internal.translate.Variables.EXTRA_CYCLES;
import static dev.jtblgen.iss.internal.translate.Variables.FUEL;
import static dev.jtblgen.iss.internal.translate.Variables.JUMP;
import static dev.jtblgen.iss.internal.translate.Variables.SITE;
import static dev.jtblgen.iss.internal.translate.Variables.SLICE;
import static dev.jtblgen.iss.internal.translate.Variables.TARGET;
import static dev.jtblgen.mc.ValueType.I64;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.DUP2;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFGT;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.IF_ICMPNE;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.L2I;
import static org.objectweb.asm.Opcodes.LADD;
import static org.objectweb.asm.Opcodes.LALOAD;
import static org.objectweb.asm.Opcodes.LASTORE;
import static org.objectweb.asm.Opcodes.LCMP;
import static org.objectweb.asm.Opcodes.LCONST_0;
import static org.objectweb.asm.Opcodes.LCONST_1;
import static org.objectweb.asm.Opcodes.LLOAD;
import static org.objectweb.asm.Opcodes.LRETURN;
import static org.objectweb.asm.Opcodes.LSTORE;
import static org.objectweb.asm.Opcodes.POP;

import dev.jtblgen.iss.internal.code.GuestInstruction;
import dev.jtblgen.iss.internal.code.NativeCode;
import dev.jtblgen.iss.internal.code.Slice;
import dev.jtblgen.iss.internal.memory.Memory;
import dev.jtblgen.mc.behaviour.Effect;
import dev.jtblgen.mc.behaviour.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;

/**
 * Writes a region as one method. Each block counts its instructions as it starts, and only a jump
 * back tests the count. One handler catches every failed access, and reports the site.
 */
final class RegionWriter {
  private final List<Block> blocks;
  private final Memory memory;
  private final ClassWriter writer;
  private final Bytecode out;
  private final Constants constants;
  private final long[] counters;
  private final Map<Long, Integer> numbers = new HashMap<>();
  private final Label[] starts;
  private final List<Region.Site> sites = new ArrayList<>();

  /** Leaves the region for the address on the stack. */
  private final Label exit = new Label();

  private final Label end = new Label();
  private int current;

  RegionWriter(String name, List<Block> blocks, Memory memory, boolean hasProfile) {
    this.blocks = blocks;
    this.memory = memory;
    writer = CodeLoader.startClass(name, NativeCode.class);
    String descriptor = "(I" + Type.getDescriptor(Slice.class) + ")J";
    out = new Bytecode(writer.visitMethod(ACC_PUBLIC, "run", descriptor, null, null));
    constants = new Constants(name);
    counters = new long[hasProfile ? 2 * blocks.size() : 0];
    starts = new Label[blocks.size()];
    for (int number = 0; number < starts.length; number++) {
      starts[number] = new Label();
      numbers.put(blocks.get(number).first().address, number);
    }
  }

  /** Writes the method, and returns its size in bytes. */
  int write() {
    Label handler = new Label();
    out.visitTryCatchBlock(starts[0], exit, handler, Type.getInternalName(RuntimeException.class));
    enter();
    for (current = 0; current < starts.length; current++) {
      out.visitLabel(starts[current]);
      write(blocks.get(current));
    }
    out.visitLabel(exit);
    out.visitVarInsn(ALOAD, SLICE);
    pushCounts();
    out.call(INVOKEVIRTUAL, Slice.class, "leave", "(IJ)V");
    out.emit(LRETURN);
    out.visitLabel(handler);
    reportFailure();
    out.visitLabel(end);
    return end.getOffset();
  }

  /** Loads the class, after {@link #write}. */
  Region define(CodeLoader loader) {
    out.visitMaxs(0, 0);
    NativeCode code = loader.instantiate(writer, constants.declare(writer), NativeCode.class);
    return new Region(blocks, code, sites, counters);
  }

  private void enter() {
    out.visitVarInsn(ALOAD, SLICE);
    out.visitFieldInsn(GETFIELD, Type.getInternalName(Slice.class), "fuel", "I");
    out.visitVarInsn(ISTORE, FUEL);
    for (int variable : new int[] {SITE, JUMP}) {
      out.emit(ICONST_0);
      out.visitVarInsn(ISTORE, variable);
    }
    for (int variable : new int[] {EXTRA_CYCLES, TARGET}) {
      out.emit(LCONST_0);
      out.visitVarInsn(LSTORE, variable);
    }
    out.visitVarInsn(ILOAD, ENTRY);
    out.visitTableSwitchInsn(0, starts.length - 1, starts[0], starts);
  }

  private void pushCounts() {
    out.visitVarInsn(ILOAD, FUEL);
    out.visitVarInsn(LLOAD, EXTRA_CYCLES);
  }

  private void reportFailure() {
    out.emit(POP);
    out.visitVarInsn(ALOAD, SLICE);
    out.visitVarInsn(ILOAD, SITE);
    pushCounts();
    // What the handler reads stays in a register of the host throughout the region.
    if (sites.stream().anyMatch(Region.Site::isDelaySlot)) {
      out.visitVarInsn(ILOAD, JUMP);
      out.visitVarInsn(LLOAD, TARGET);
    } else {
      out.emit(ICONST_0, LCONST_0);
    }
    out.call(INVOKEVIRTUAL, Slice.class, "fail", "(IIJIJ)V");
    out.emit(LCONST_0, LRETURN);
  }

  private void write(Block block) {
    out.visitIincInsn(FUEL, -block.instructions().size());
    charge(block.extraCyclesFrom(0), 2 * current);
    List<List<Effect>> effects = DeadWrites.removeFrom(block);
    List<Term> deferred = new ArrayList<>();
    for (int index = 0; index < effects.size(); index++) {
      GuestInstruction instruction = block.instructions().get(index);
      if (instruction.footprint.accesses() > 0) {
        out.push(sites.size());
        out.visitVarInsn(ISTORE, SITE);
        sites.add(new Region.Site(block, index));
      }
      List<Term> targets =
          new EffectWriter(out, constants, memory, instruction)
              .write(
                  effects.get(index),
                  target -> {
                    chargeJump(instruction);
                    jump(target);
                  });
      if (!targets.isEmpty()
          && (counters.length > 0 || instruction.cyclesIfTaken != instruction.cycles)) {
        Label notTaken = new Label();
        out.visitVarInsn(ILOAD, JUMP);
        out.visitJumpInsn(IFEQ, notTaken);
        chargeJump(instruction);
        out.visitLabel(notTaken);
      }
      deferred.addAll(targets);
    }
    for (int index = 0; index < deferred.size(); index++) {
      Label other = new Label();
      out.visitVarInsn(ILOAD, JUMP);
      out.push(index + 1);
      out.visitJumpInsn(IF_ICMPNE, other);
      jump(deferred.get(index));
      out.visitLabel(other);
    }
    if (numbers.getOrDefault(block.end(), -1) != current + 1) {
      goTo(block.end());
    }
  }

  private void chargeJump(GuestInstruction branch) {
    charge((long) branch.cyclesIfTaken - branch.cycles, 2 * current + 1);
  }

  private void charge(long extraCycles, int counter) {
    if (extraCycles != 0) {
      out.visitVarInsn(LLOAD, EXTRA_CYCLES);
      out.operate(IADD, extraCycles, I64);
      out.visitVarInsn(LSTORE, EXTRA_CYCLES);
    }
    if (counters.length > 0) {
      constants.push(out, counters, long[].class);
      out.push(counter);
      out.emit(DUP2, LALOAD, LCONST_1, LADD, LASTORE);
    }
  }

  private void jump(Term target) {
    if (target instanceof Term.Constant constant) {
      goTo(constant.value().bits().longValue());
    } else {
      jumpToComputed(Bytecode.isLong(target.type()));
    }
  }

  /** Stays in the region for the targets that the interpreter has seen, such as returns. */
  private void jumpToComputed(boolean isWide) {
    SortedMap<Integer, Long> known = new TreeMap<>();
    GuestInstruction branch = blocks.get(current).branch();
    for (int index = 0; branch != null && index < branch.targets.size(); index++) {
      long address = branch.targets.address(index);
      if (numbers.containsKey(address)) {
        known.put((int) address, address);
      }
    }
    Label elsewhere = new Label();
    if (!known.isEmpty()) {
      int[] keys = known.keySet().stream().mapToInt(Integer::intValue).toArray();
      Label[] cases = known.keySet().stream().map(key -> new Label()).toArray(Label[]::new);
      out.visitVarInsn(LLOAD, TARGET);
      out.emit(L2I);
      out.visitLookupSwitchInsn(elsewhere, keys, cases);
      int index = 0;
      for (long address : known.values()) {
        out.visitLabel(cases[index++]);
        if (isWide) {
          out.visitVarInsn(LLOAD, TARGET);
          out.push(address, I64);
          out.emit(LCMP);
          out.visitJumpInsn(IFNE, elsewhere);
        }
        goTo(address);
      }
    }
    out.visitLabel(elsewhere);
    out.visitVarInsn(LLOAD, TARGET);
    out.visitJumpInsn(GOTO, exit);
  }

  private void goTo(long address) {
    Integer number = numbers.get(address);
    if (number != null && number > current) {
      out.visitJumpInsn(GOTO, starts[number]);
      return;
    } else if (number != null) {
      out.visitVarInsn(ILOAD, FUEL);
      out.visitJumpInsn(IFGT, starts[number]);
    }
    out.push(address, I64);
    out.visitJumpInsn(GOTO, exit);
  }
}
