package dev.jtblgen.iss.internal.translate;

import static dev.jtblgen.iss.internal.translate.Variables.COUNTER;
import static dev.jtblgen.iss.internal.translate.Variables.DEPTH;
import static dev.jtblgen.iss.internal.translate.Variables.DISPATCHER;
import static dev.jtblgen.iss.internal.translate.Variables.JUMP;
import static dev.jtblgen.iss.internal.translate.Variables.SITE;
import static dev.jtblgen.iss.internal.translate.Variables.TARGET;
import static dev.jtblgen.mc.ValueType.I64;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFGE;
import static org.objectweb.asm.Opcodes.IFLT;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.IF_ICMPLT;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.LCMP;
import static org.objectweb.asm.Opcodes.LCONST_0;
import static org.objectweb.asm.Opcodes.LLOAD;
import static org.objectweb.asm.Opcodes.LRETURN;
import static org.objectweb.asm.Opcodes.LSTORE;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.PUTFIELD;

import dev.jtblgen.iss.internal.code.CodeCache;
import dev.jtblgen.iss.internal.code.Dispatcher;
import dev.jtblgen.iss.internal.code.GuestInstruction;
import dev.jtblgen.iss.internal.code.TranslatedCode;
import dev.jtblgen.mc.behaviour.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;

/**
 * Writes the entries of a region, the jumps between its blocks, and its exits. A multiway branch is
 * a binary search, since HotSpot's C1 compiler tries the cases of a switch one by one.
 */
final class ControlWriter {
  static final String RUN = "(" + Type.getDescriptor(Dispatcher.class) + "I)J";
  private static final String DISPATCHER_CLASS = Type.getInternalName(Dispatcher.class);
  private static final String CODE = Type.getDescriptor(TranslatedCode.class);

  private final Bytecode out;
  private final Constants constants;
  private final CodeCache code;
  private final List<Block> blocks;
  private final Map<Long, Integer> numbers = new HashMap<>();
  private final List<Label> starts = new ArrayList<>();

  /** Leaves the region for the address on the stack. */
  private final Label exit = new Label();

  /**
   * Leaves the region without saving the counter, since a callee has already handed the state to
   * the interpreter.
   */
  private final Label abandon = new Label();

  private int current;

  ControlWriter(Bytecode out, Constants constants, CodeCache code, List<Block> blocks) {
    this.out = out;
    this.constants = constants;
    this.code = code;
    this.blocks = blocks;
    for (Block block : blocks) {
      numbers.put(block.first().address, starts.size());
      starts.add(new Label());
    }
  }

  void writeEntry() {
    out.visitVarInsn(ALOAD, DISPATCHER);
    out.visitFieldInsn(GETFIELD, DISPATCHER_CLASS, "counter", "J");
    out.visitVarInsn(LSTORE, COUNTER);
    out.emit(ICONST_0, LCONST_0);
    out.visitVarInsn(LSTORE, TARGET);
    out.visitVarInsn(ISTORE, JUMP);
    if (starts.size() > 1) {
      // No access has run yet, so the site's variable can hold the entry's number.
      out.visitVarInsn(ALOAD, DISPATCHER);
      out.visitFieldInsn(GETFIELD, DISPATCHER_CLASS, "entry", "I");
      out.emit(DUP);
      out.visitVarInsn(ISTORE, SITE);
      out.visitJumpInsn(IFEQ, starts.get(0));
      searchEntries(1, starts.size());
    }
  }

  private void searchEntries(int from, int to) {
    if (to - from == 1) {
      out.visitJumpInsn(GOTO, starts.get(from));
      return;
    }
    int middle = (from + to) / 2;
    Label lower = middle - from == 1 ? starts.get(from) : new Label();
    out.visitVarInsn(ILOAD, SITE);
    out.push(middle);
    out.visitJumpInsn(IF_ICMPLT, lower);
    searchEntries(middle, to);
    if (middle - from > 1) {
      out.visitLabel(lower);
      searchEntries(from, middle);
    }
  }

  void startBlock(int number) {
    current = number;
    out.visitLabel(starts.get(number));
  }

  void fallThrough() {
    long address = blocks.get(current).end();
    if (numbers.getOrDefault(address, -1) != current + 1) {
      goTo(address);
    }
  }

  /** A computed target is in {@link Variables#TARGET}. */
  void jump(GuestInstruction branch, Term target) {
    if (branch.isCall) {
      call(target);
    } else if (target instanceof Term.Constant constant) {
      goTo(constant.value().bits().longValue());
    } else {
      Label elsewhere = new Label();
      searchTargets(likelyTargets(branch), elsewhere);
      out.visitLabel(elsewhere);
      pushTarget(target);
      out.visitJumpInsn(GOTO, exit);
    }
  }

  /**
   * The blocks of this region that a computed jump probably goes to. A return has none. The cases
   * of a jump table that have not been taken yet are among the blocks with no known predecessor.
   */
  private List<Long> likelyTargets(GuestInstruction branch) {
    TreeSet<Long> targets = new TreeSet<>(branch.targets);
    if (targets.stream().allMatch(code.functions()::isReturnAddress)) {
      return List.of();
    }
    TreeSet<Long> unreached = new TreeSet<>(numbers.keySet());
    blocks.forEach(block -> block.successors().forEach(unreached::remove));
    unreached.remove(blocks.get(0).first().address);
    targets.addAll(unreached);
    targets.retainAll(numbers.keySet());
    return List.copyOf(targets);
  }

  private void searchTargets(List<Long> targets, Label elsewhere) {
    if (targets.size() == 1) {
      compareTarget(targets.get(0), IFNE, elsewhere);
      goTo(targets.get(0));
    } else if (targets.size() > 1) {
      int middle = targets.size() / 2;
      Label lower = new Label();
      compareTarget(targets.get(middle), IFLT, lower);
      searchTargets(targets.subList(middle, targets.size()), elsewhere);
      out.visitLabel(lower);
      searchTargets(targets.subList(0, middle), elsewhere);
    }
  }

  private void compareTarget(long address, int test, Label label) {
    out.visitVarInsn(LLOAD, TARGET);
    out.push(address, I64);
    out.emit(LCMP);
    out.visitJumpInsn(test, label);
  }

  private void pushTarget(Term target) {
    if (target instanceof Term.Constant constant) {
      out.push(constant.value().bits().longValue(), I64);
    } else {
      out.visitVarInsn(LLOAD, TARGET);
    }
  }

  private void call(Term target) {
    long returnAddress = blocks.get(current).end();
    GuestInstruction callee =
        target instanceof Term.Constant constant
            ? code.find(constant.value().bits().longValue())
            : null;
    Label untranslated = new Label();
    Label finish = new Label();
    saveCounter();
    out.visitVarInsn(ALOAD, DISPATCHER);
    if (callee == null) {
      pushTarget(target);
    } else {
      constants.push(out, callee, GuestInstruction.class);
    }
    out.visitVarInsn(ILOAD, DEPTH);
    String first = callee == null ? "J" : Type.getDescriptor(GuestInstruction.class);
    out.call(INVOKEVIRTUAL, Dispatcher.class, "startCall", "(" + first + "I)" + CODE);
    out.emit(DUP);
    out.visitJumpInsn(IFNULL, untranslated);
    out.visitVarInsn(ALOAD, DISPATCHER);
    out.visitVarInsn(ILOAD, DEPTH);
    out.call(INVOKEVIRTUAL, TranslatedCode.class, "run", RUN);
    out.visitJumpInsn(GOTO, finish);
    out.visitLabel(untranslated);
    out.emit(POP);
    pushTarget(target);
    out.visitLabel(finish);
    out.visitVarInsn(ALOAD, DISPATCHER);
    out.push(returnAddress, I64);
    out.visitVarInsn(ILOAD, DEPTH);
    out.call(INVOKESTATIC, Dispatcher.class, "finishCall", "(JL" + DISPATCHER_CLASS + ";JI)J");
    out.visitVarInsn(LSTORE, COUNTER);
    testCounter(IFLT, abandon);
    goTo(returnAddress);
  }

  private void goTo(long address) {
    Integer number = numbers.get(address);
    if (number != null && number > current) {
      out.visitJumpInsn(GOTO, starts.get(number));
      return;
    } else if (number != null) {
      testCounter(IFGE, starts.get(number));
    }
    out.push(address, I64);
    out.visitJumpInsn(GOTO, exit);
  }

  private void testCounter(int test, Label label) {
    out.visitVarInsn(LLOAD, COUNTER);
    out.emit(LCONST_0, LCMP);
    out.visitJumpInsn(test, label);
  }

  private void saveCounter() {
    out.visitVarInsn(ALOAD, DISPATCHER);
    out.visitVarInsn(LLOAD, COUNTER);
    out.visitFieldInsn(PUTFIELD, DISPATCHER_CLASS, "counter", "J");
  }

  void writeExits() {
    out.visitLabel(exit);
    saveCounter();
    out.emit(LRETURN);
    out.visitLabel(abandon);
    out.push(Dispatcher.NOWHERE, I64);
    out.emit(LRETURN);
  }

  /**
   * Writes the handler of failed accesses. The JIT must keep every variable that the handler reads
   * live throughout the region, so the handler reads as few as it can.
   */
  void writeFailure(boolean mayBeInDelaySlot) {
    out.emit(POP);
    saveCounter();
    out.visitVarInsn(ALOAD, DISPATCHER);
    out.visitVarInsn(ALOAD, 0);
    out.visitVarInsn(ILOAD, SITE);
    if (mayBeInDelaySlot) {
      out.visitVarInsn(ILOAD, JUMP);
      out.visitVarInsn(LLOAD, TARGET);
    } else {
      out.emit(ICONST_0, LCONST_0);
    }
    out.call(INVOKEVIRTUAL, Dispatcher.class, "fail", "(" + CODE + "IIJ)J");
    out.emit(LRETURN);
  }
}
