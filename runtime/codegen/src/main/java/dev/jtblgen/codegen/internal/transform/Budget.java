package dev.jtblgen.codegen.internal.transform;

import dev.jtblgen.ir.Attributes;
import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Parameter;
import dev.jtblgen.ir.Position;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Types;
import dev.jtblgen.ir.Value;
import dev.jtblgen.ir.Workers;
import dev.jtblgen.ir.analysis.CallGraph;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Bounds the code that a module may expand to, so that a short module cannot keep the compiler
 * busy.
 *
 * <p>Code is measured in operations on machine words, estimated from the IR alone. So a refusal
 * comes before the work is done, and names the same place however many threads there are.
 */
public final class Budget {
  /** What any module may have. */
  public static final long BASE = 500_000;

  /**
   * The budget includes this multiple of the module's own size, so that no module is refused for
   * its size alone.
   */
  public static final long FACTOR = 16;

  /** Keeps sums and products of sizes from overflowing. */
  private static final long HUGE = 1L << 30;

  /** A division, a conversion or a math function may have to be done in software. */
  private static final int SLOW = 48;

  /** The most that one instruction adds to the size of the module as it was written. */
  private static final int MOST_OF_ITS_OWN = 64;

  /** Taking one member of a value only copies a list, which is much quicker than making code. */
  private static final int MEMBERS_IN_AN_OPERATION = 16;

  /**
   * The bytes of an implied initializer that count as one operation, since they are only printed.
   */
  private static final int BYTES_IN_AN_OPERATION = 32;

  /** How many bytes of a scalar in an initializer count as written out in the source text. */
  private static final int SPELLED_BYTES = 16;

  private final DataLayout layout;
  private final int wordBits;
  private final Map<Type, Long> aggregateSizes = new ConcurrentHashMap<>();
  private final Map<IrFunction, Long> measured = new ConcurrentHashMap<>();
  private final long limit;
  private long spent;
  private long trailingZeros;

  /** The budget of a module as it was written, for a target whose registers have so many bits. */
  public Budget(IrModule module, DataLayout layout, int wordBits, Workers workers) {
    this.layout = layout;
    this.wordBits = Math.max(Byte.SIZE, wordBits);
    AtomicLong own = new AtomicLong();
    workers.forEachDefinition(module, function -> own.addAndGet(measureAsWritten(function)));
    this.limit = BASE + FACTOR * own.get();
  }

  /** Returns what the function adds to the size of the module as it was written. */
  private long measureAsWritten(IrFunction function) {
    long size = 0;
    long own = 0;
    for (BasicBlock block : function.blocks()) {
      for (Instruction each = block.first(); each != null; each = each.next()) {
        long operations = sizeOf(each);
        size += operations;
        own += Math.min(operations, MOST_OF_ITS_OWN + each.operandCount());
      }
    }
    measured.put(function, size);
    return own;
  }

  /**
   * Measures a function anew for {@link #check}. That is much quicker while the function is still
   * in the processor's cache. Threads may measure at once.
   */
  public void measure(IrFunction function) {
    measured.put(function, sizeOf(function));
  }

  /**
   * Counts the module anew, and refuses it at the place where it passes the limit. A function that
   * has changed since the constructor or {@link #measure} saw it must be measured first.
   */
  public void check(IrModule module) {
    spent = 0;
    for (Global global : module.globals()) {
      if (global instanceof GlobalVariable variable && variable.initializer() != null) {
        trailingZeros = 0;
        spend(impliedBytes(variable.initializer()) / BYTES_IN_AN_OPERATION, variable.position());
      } else if (global instanceof IrFunction function && !function.isDeclaration()) {
        spendOn(function);
      }
    }
  }

  private void spendOn(IrFunction function) {
    for (Parameter argument : function.arguments()) {
      spend(sizeOfPassed(argument.type(), argument.attributes()) - 1, function.position());
    }
    Long known = measured.get(function);
    if (known != null && spent + known <= limit) {
      spent += known;
      return;
    }
    Position place = function.position();
    for (BasicBlock block : function.blocks()) {
      for (Instruction each = block.first(); each != null; each = each.next()) {
        place = each.position().isKnown() ? each.position() : place;
        spend(sizeOf(each), place);
      }
    }
  }

  /** Whether so much more code would leave half of the budget for code that is not optional. */
  public boolean canSpare(long size) {
    return spent + size <= limit / 2;
  }

  /** Counts code that is about to be made. */
  public void spend(long size, Position place) {
    spent += size;
    if (spent > limit) {
      throw new IrException(
          place,
          String.format(
              Locale.ROOT,
              "here the module expands to more than %,d operations, which is the limit for a module of its size",
              limit));
    }
  }

  /** What inlining every call would make of the roots, given all their callees before them. */
  public long sizeWhenInlined(List<IrFunction> calleesFirst, List<IrFunction> roots) {
    Map<IrFunction, Long> sizes = new HashMap<>();
    for (IrFunction function : calleesFirst) {
      long size = sizeOf(function);
      for (Instruction call : CallGraph.calls(function.instructions(Opcode.CALL))) {
        size += sizes.getOrDefault(call.calledFunction(), 0L);
      }
      sizes.put(function, Math.min(HUGE, size));
    }
    return roots.stream().mapToLong(root -> sizes.getOrDefault(root, 0L)).sum();
  }

  /** The operations that a function's body needs. */
  public long sizeOf(IrFunction function) {
    long size = 0;
    for (BasicBlock block : function.blocks()) {
      for (Instruction each = block.first(); each != null; each = each.next()) {
        size += sizeOf(each);
      }
    }
    return size;
  }

  private long sizeOf(Instruction instruction) {
    long result = sizeOf(instruction.type());
    long most = result;
    long sum = result;
    for (int at = 0; at < instruction.operandCount(); at++) {
      Type type = instruction.operand(at).type();
      long size =
          instruction.isCall() && at > 0
              ? sizeOfPassed(type, instruction.attributes().parameter(at - 1))
              : sizeOf(type);
      most = Math.max(most, size);
      sum += size;
    }
    return switch (instruction.opcode()) {
      case EXTRACTVALUE, INSERTVALUE -> 1 + most / MEMBERS_IN_AN_OPERATION;
      case EXTRACTELEMENT, INSERTELEMENT ->
          instruction.operand(instruction.operandCount() - 1) instanceof Constant
              ? 1 + most / MEMBERS_IN_AN_OPERATION
              : most;
      case PHI, SWITCH -> Math.max(1, sum / 4);
      case CALL -> instruction.intrinsicFamily().isEmpty() ? sum : arithmetic(instruction, most);
      default -> arithmetic(instruction, most);
    };
  }

  /** A product or a slow operation on wide numbers costs the square of their number of words. */
  private long arithmetic(Instruction instruction, long words) {
    long perLane = sizeOf(instruction.type().scalar());
    if (instruction.operandCount() > 0 && !Types.isAggregate(instruction.type())) {
      Value last =
          instruction.operand(
              instruction.isCall() ? Math.min(1, instruction.operandCount() - 1) : 0);
      perLane = Math.max(perLane, sizeOf(last.type().scalar()));
    }
    if (isSlow(instruction)) {
      return Math.min(HUGE, words * perLane) * SLOW;
    }
    boolean isQuadratic =
        instruction.is(Opcode.MUL) || instruction.intrinsicFamily().contains("mul.");
    if (isQuadratic && perLane > 1) {
      return Math.min(HUGE, words * perLane) * 4;
    }
    if (instruction.pointerIndex() >= 0) {
      // An access that is not aligned is made of narrower ones, which are shifted and joined.
      long bytes = layout.storeSize(instruction.accessType().scalar());
      long word = Math.min(bytes, wordBits / Byte.SIZE);
      long alignment = layout.alignment(instruction);
      return alignment >= word ? words : 3 * words * word / alignment;
    }
    return perLane == 1 && !instruction.isCall() ? words : 4 * words;
  }

  private static boolean isSlow(Instruction instruction) {
    return switch (instruction.opcode()) {
      case UDIV, SDIV, UREM, SREM, FDIV, FREM, FPTOUI, FPTOSI, UITOFP, SITOFP, FPTRUNC -> true;
      case FADD, FSUB, FMUL, FPEXT, FCMP ->
          Types.primitiveBits(instruction.operand(0).type().scalar()) == Short.SIZE;
      case CALL -> instruction.type() instanceof Type.Vector;
      default -> false;
    };
  }

  private long sizeOfPassed(Type type, Attributes attributes) {
    Type copied = attributes.type("byval");
    return copied == null ? sizeOf(type) : 1 + Math.min(HUGE, layout.allocationSize(copied)) / 2;
  }

  /** The words of a value. A member without bits counts as one. */
  private long sizeOf(Type type) {
    if (type instanceof Type.Int || type instanceof Type.Floating) {
      return (Types.primitiveBits(type) + wordBits - 1) / wordBits;
    }
    if (type instanceof Type.Vector || type instanceof Type.Array) {
      long count = Math.min(HUGE, Types.memberCount(type));
      return Math.max(1, Math.min(HUGE, count * sizeOf(Types.member(type, 0))));
    }
    if (!(type instanceof Type.Struct struct)) {
      return 1;
    }
    Long known = aggregateSizes.get(struct);
    if (known == null) {
      long sum = 0;
      for (Type field : struct.fields()) {
        sum += sizeOf(field);
      }
      known = Math.max(1, Math.min(HUGE, sum));
      aggregateSizes.put(struct, known);
    }
    return known;
  }

  /** The bytes of an initializer that its text does not spell out. Zeros at its end are free. */
  private long impliedBytes(Constant constant) {
    if (constant instanceof Constant.Aggregate aggregate) {
      long bytes = 0;
      for (Constant member : aggregate.elements()) {
        bytes += impliedBytes(member);
      }
      return bytes;
    }
    long size = constant instanceof Constant.Bytes ? 0 : layout.allocationSize(constant.type());
    if (constant instanceof Constant.Zero
        || constant instanceof Constant.Undef
        || constant instanceof Constant.Poison) {
      trailingZeros += size;
      return 0;
    }
    long bytes = trailingZeros + Math.max(0, size - SPELLED_BYTES);
    trailingZeros = 0;
    return bytes;
  }
}
