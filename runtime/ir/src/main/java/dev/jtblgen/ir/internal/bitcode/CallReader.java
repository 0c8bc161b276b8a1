package dev.jtblgen.ir.internal.bitcode;

import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.CallAttributes;
import dev.jtblgen.ir.Flag;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads {@code call}, {@code callbr} and {@code invoke}, and the operand bundles that precede them.
 */
final class CallReader {
  private static final long TAIL = 1;
  private static final long MUST_TAIL = 1 << 14;
  private static final long EXPLICIT_TYPE = 1 << 15;
  private static final long NO_TAIL = 1 << 16;
  private static final long HAS_FAST_MATH = 1 << 17;
  private static final long EXPLICIT_TYPE_OF_INVOKE = 1 << 13;
  private static final long CONVENTION = 0x3ff;

  /** In a bundle, this precedes the number of a piece of metadata. */
  private static final long METADATA_MARK = 0x80000000L;

  private final Tables tables;
  private final Operands operands;
  private final List<Instruction.Bundle> bundles = new ArrayList<>();
  private final List<Value> bundled = new ArrayList<>();

  CallReader(Tables tables, Operands operands) {
    this.tables = tables;
    this.operands = operands;
  }

  static boolean isDebugIntrinsic(Value callee) {
    return callee instanceof IrFunction function && function.name().startsWith("llvm.dbg.");
  }

  void bundle(Entry entry) {
    String tag = Entry.element(tables.bundleTags, entry.next(), "bundle tag");
    int start = bundled.size();
    while (entry.hasNext()) {
      boolean isMetadata = entry.peek(0) == METADATA_MARK;
      if (isMetadata) {
        entry.next();
      }
      bundled.add(isMetadata ? operands.next(entry, Type.METADATA) : operands.nextTyped(entry));
    }
    bundles.add(new Instruction.Bundle(tag, bundled.size() - start));
  }

  Instruction call(Entry entry) {
    long attributes = entry.next();
    long flags = entry.next();
    long known = TAIL | CONVENTION << 1 | MUST_TAIL | EXPLICIT_TYPE | NO_TAIL | HAS_FAST_MATH;
    if ((flags & ~known) != 0 || (flags & EXPLICIT_TYPE) == 0) {
      throw MalformedBitcode.unknown("for 'call', the set of flags", flags);
    }
    long fastMath = (flags & HAS_FAST_MATH) == 0 ? 0 : entry.next();
    Instruction call = rest(Opcode.CALL, entry, attributes, flags >>> 1 & CONVENTION);
    call.setFlags(Codes.flags(Opcode.CALL, fastMath));
    if ((flags & MUST_TAIL) != 0) {
      call.addFlag(Flag.MUSTTAIL);
    } else if ((flags & NO_TAIL) != 0) {
      call.addFlag(Flag.NOTAIL);
    } else if ((flags & TAIL) != 0) {
      call.addFlag(Flag.TAIL);
    }
    return call;
  }

  Instruction invoke(Entry entry) {
    long attributes = entry.next();
    long flags = entry.next();
    if ((flags & ~CONVENTION) != EXPLICIT_TYPE_OF_INVOKE) {
      throw MalformedBitcode.unknown("for 'invoke', the set of flags", flags);
    }
    BasicBlock normal = operands.nextBlock(entry);
    BasicBlock unwind = operands.nextBlock(entry);
    Instruction invoke = rest(Opcode.INVOKE, entry, attributes, flags & CONVENTION);
    invoke.addOperand(normal);
    invoke.addOperand(unwind);
    return invoke;
  }

  Instruction callAndBranch(Entry entry) {
    long attributes = entry.next();
    long flags = entry.next();
    if ((flags & ~(CONVENTION << 1)) != EXPLICIT_TYPE) {
      throw MalformedBitcode.unknown("for 'callbr', the set of flags", flags);
    }
    List<BasicBlock> targets = new ArrayList<>(List.of(operands.nextBlock(entry)));
    for (int labels = entry.nextInt(); labels > 0; labels--) {
      targets.add(operands.nextBlock(entry));
    }
    Instruction call = rest(Opcode.CALLBR, entry, attributes, flags >>> 1 & CONVENTION);
    targets.forEach(call::addOperand);
    return call;
  }

  /** Reads the signature, the callee and the arguments. */
  private Instruction rest(Opcode opcode, Entry entry, long list, long convention) {
    long type = entry.next();
    Type.Function signature = tables.types.signature(type);
    Value callee = operands.nextTyped(entry);
    if (isDebugIntrinsic(callee)) {
      entry.restAsText();
      Instruction call = new Instruction(opcode, signature.result(), List.of(callee));
      call.setElementType(signature);
      return call;
    }
    List<Value> arguments = new ArrayList<>();
    for (Type parameter : signature.parameters()) {
      arguments.add(
          parameter == Type.LABEL ? operands.nextBlock(entry) : operands.next(entry, parameter));
    }
    while (signature.variadic() && entry.hasNext()) {
      arguments.add(operands.nextTyped(entry));
    }
    CallAttributes attributes = tables.attributes.ofCall(list, convention, type, arguments.size());
    if (callee instanceof IrFunction function
        && OldIntrinsics.takesAlignment(function.name(), signature)) {
      attributes = OldIntrinsics.upgrade(attributes, arguments);
      signature = OldIntrinsics.upgrade(signature);
      arguments = OldIntrinsics.withoutAlignment(arguments);
    }
    arguments.add(0, callee);
    arguments.addAll(bundled);
    Instruction call = new Instruction(opcode, signature.result(), arguments);
    call.setElementType(signature);
    call.setAttributes(attributes);
    call.setBundles(bundles);
    bundles.clear();
    bundled.clear();
    return call;
  }
}
