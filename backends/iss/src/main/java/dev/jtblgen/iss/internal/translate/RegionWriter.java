package dev.jtblgen.iss.internal.translate;

import static dev.jtblgen.iss.internal.translate.Variables.COUNTER;
import static dev.jtblgen.iss.internal.translate.Variables.DEPTH;
import static dev.jtblgen.iss.internal.translate.Variables.JUMP;
import static dev.jtblgen.iss.internal.translate.Variables.SITE;
import static dev.jtblgen.mc.ValueType.I64;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.DUP2;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IF_ICMPNE;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.LADD;
import static org.objectweb.asm.Opcodes.LALOAD;
import static org.objectweb.asm.Opcodes.LASTORE;
import static org.objectweb.asm.Opcodes.LCONST_1;
import static org.objectweb.asm.Opcodes.LLOAD;
import static org.objectweb.asm.Opcodes.LSTORE;

import dev.jtblgen.iss.internal.code.CodeCache;
import dev.jtblgen.iss.internal.code.Counter;
import dev.jtblgen.iss.internal.code.GuestInstruction;
import dev.jtblgen.iss.internal.code.TranslatedCode;
import dev.jtblgen.iss.internal.memory.Memory;
import dev.jtblgen.mc.behaviour.Effect;
import dev.jtblgen.mc.behaviour.Term;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;

/**
 * Writes a region as one method. Each block counts its instructions as it starts, and only calls
 * and backward jumps test the count. One handler catches every failed access, and reports its site.
 */
final class RegionWriter {
  private final List<Block> blocks;
  private final Memory memory;
  private final ClassWriter writer;
  private final Bytecode out;
  private final Constants constants;
  private final ControlWriter control;
  private final long[] counters;
  private final List<Region.Site> sites = new ArrayList<>();
  private final Label handler = new Label();

  /** The end of the code that the handler covers, while such code is being written. */
  private @Nullable Label guardEnd;

  RegionWriter(String name, List<Block> blocks, CodeCache code, Memory memory, boolean hasProfile) {
    this.blocks = blocks;
    this.memory = memory;
    writer = CodeLoader.startClass(name, TranslatedCode.class);
    out = new Bytecode(writer.visitMethod(ACC_PUBLIC, "run", ControlWriter.RUN, null, null));
    constants = new Constants(name);
    control = new ControlWriter(out, constants, code, blocks);
    counters = new long[hasProfile ? 2 * blocks.size() : 0];
  }

  /** Writes the method, and returns its size in bytes. */
  int write() {
    out.visitIincInsn(DEPTH, 1);
    out.emit(ICONST_0);
    out.visitVarInsn(ISTORE, SITE);
    control.writeEntry();
    for (int number = 0; number < blocks.size(); number++) {
      control.startBlock(number);
      write(blocks.get(number), number);
    }
    endGuard();
    control.writeExits();
    if (!sites.isEmpty()) {
      out.visitLabel(handler);
      control.writeFailure(sites.stream().anyMatch(Region.Site::isDelaySlot));
    }
    Label end = new Label();
    out.visitLabel(end);
    return end.getOffset();
  }

  /** Loads the class, after {@link #write}. */
  Region define(CodeLoader loader) {
    out.visitMaxs(0, 0);
    TranslatedCode code =
        loader.instantiate(writer, constants.declare(writer), TranslatedCode.class);
    return new Region(blocks, code, sites, counters);
  }

  private void write(Block block, int number) {
    charge(block.chargeFrom(0), 2 * number);
    List<List<Effect>> effects = DeadWrites.removeFrom(block);
    List<Term> deferred = List.of();
    for (int index = 0; index < effects.size(); index++) {
      GuestInstruction instruction = block.instructions().get(index);
      if (instruction.footprint.accesses() > 0) {
        startSite(new Region.Site(block, index));
      }
      List<Term> targets =
          new EffectWriter(out, constants, memory, instruction)
              .write(
                  effects.get(index),
                  target -> {
                    chargeJump(instruction, number);
                    jump(instruction, target);
                  });
      if (!targets.isEmpty()) {
        deferred = targets;
        chargeDeferredJump(instruction, number);
      }
    }
    GuestInstruction branch = block.branch();
    for (int index = 0; branch != null && index < deferred.size(); index++) {
      Label other = new Label();
      out.visitVarInsn(ILOAD, JUMP);
      out.push(index + 1);
      out.visitJumpInsn(IF_ICMPNE, other);
      jump(branch, deferred.get(index));
      out.visitLabel(other);
    }
    control.fallThrough();
  }

  private void startSite(Region.Site site) {
    if (guardEnd == null) {
      Label start = new Label();
      guardEnd = new Label();
      out.visitTryCatchBlock(
          start, guardEnd, handler, Type.getInternalName(RuntimeException.class));
      out.visitLabel(start);
    }
    out.push(sites.size());
    out.visitVarInsn(ISTORE, SITE);
    sites.add(site);
  }

  private void endGuard() {
    if (guardEnd != null) {
      out.visitLabel(guardEnd);
      guardEnd = null;
    }
  }

  private void jump(GuestInstruction branch, Term target) {
    // What the interpreter throws during a call is not for this region's handler.
    if (branch.isCall) {
      endGuard();
    }
    control.jump(branch, target);
  }

  private void chargeDeferredJump(GuestInstruction branch, int block) {
    if (counters.length > 0 || branch.cyclesIfTaken != branch.cycles) {
      Label notTaken = new Label();
      out.visitVarInsn(ILOAD, JUMP);
      out.visitJumpInsn(IFEQ, notTaken);
      chargeJump(branch, block);
      out.visitLabel(notTaken);
    }
  }

  private void chargeJump(GuestInstruction branch, int block) {
    charge(Counter.charge(0, (long) branch.cyclesIfTaken - branch.cycles), 2 * block + 1);
  }

  private void charge(long amount, int profileCounter) {
    if (amount != 0) {
      out.visitVarInsn(LLOAD, COUNTER);
      out.operate(IADD, amount, I64);
      out.visitVarInsn(LSTORE, COUNTER);
    }
    if (counters.length > 0) {
      constants.push(out, counters, long[].class);
      out.push(profileCounter);
      out.emit(DUP2, LALOAD, LCONST_1, LADD, LASTORE);
    }
  }
}
