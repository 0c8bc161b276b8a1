package dev.jtblgen.ptx.internal.opencl;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.spi.ModuleContext;
import dev.jtblgen.codegen.spi.RefusalException;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import dev.jtblgen.ir.opencl.Origins;
import dev.jtblgen.ir.transform.DeadGlobals;
import dev.jtblgen.mc.subtarget.Subtarget;
import dev.jtblgen.ptx.PtxProcessor;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Replaces OpenCL's {@code printf} by the driver's {@code vprintf}, which takes C's formats and a
 * block of arguments.
 */
final class PrintfLowering {
  private static final int FIRST_PROCESSOR = 20;

  private final IrFunction printf;
  private final VprintfCalls output;

  private PrintfLowering(ModuleContext context, IrFunction printf) {
    this.printf = printf;
    this.output = new VprintfCalls(context);
  }

  static void run(ModuleContext context, Subtarget subtarget) {
    IrFunction printf = context.module().function("printf");
    if (printf == null || !isPrintf(printf.signature())) {
      return;
    }
    PrintfLowering pass = new PrintfLowering(context, printf);
    for (IrFunction function : context.module().functions()) {
      List<Instruction> calls = pass.callsIn(function);
      if (!calls.isEmpty() && PtxProcessor.of(subtarget).architectureNumber() < FIRST_PROCESSOR) {
        throw RefusalException.limit(
            calls.get(0).position(),
            "the processor '%s' has no printf, which needs sm_20".formatted(subtarget.processor()));
      }
      if (calls.stream().anyMatch(call -> pass.literal(call.arguments().get(0)) == null)) {
        // At -O0 the address of the format may still be in a variable.
        context.optimize(function);
        calls = pass.callsIn(function);
      }
      Origins origins = new Origins();
      calls.forEach(call -> pass.lower(call, origins));
    }
    // The format strings were copied to global memory. The originals are deleted, because constant
    // memory is scarce.
    DeadGlobals.remove(context.module());
  }

  private static boolean isPrintf(Type.Function signature) {
    return signature.variadic()
        && signature.result().equals(Type.I32)
        && signature.parameters().size() == 1
        && signature.parameters().get(0) instanceof Type.Pointer;
  }

  private List<Instruction> callsIn(IrFunction function) {
    return function.instructions(Opcode.CALL).stream()
        .filter(it -> printf.equals(it.calledFunction()) && isPrintf(it.signature()))
        .toList();
  }

  private void lower(Instruction call, Origins origins) {
    Value format = call.arguments().get(0);
    List<Value> candidates = Origins.of(format);
    if (candidates.isEmpty() || candidates.stream().anyMatch(it -> literal(it) == null)) {
      passThrough(call);
      return;
    }
    for (Origins.Case each : origins.separate(call, format)) {
      new PrintfCall(each.call(), output, this::literal)
          .replace(requireNonNull(literal(each.origin())));
    }
  }

  /** A format that is known only at run time cannot be rewritten, so it must be one of C's. */
  private void passThrough(Instruction call) {
    IrBuilder builder = IrBuilder.before(call);
    List<Value> values = new ArrayList<>();
    for (Value value : call.arguments().subList(1, call.arguments().size())) {
      Type type = value.type();
      if (type instanceof Type.Pointer) {
        values.add(output.generic(builder, value));
      } else if (type == Type.FLOAT || type == Type.HALF) {
        values.add(builder.cast(Opcode.FPEXT, value, Type.DOUBLE));
      } else if (type == Type.DOUBLE || type.equals(Type.I32) || type.equals(Type.I64)) {
        values.add(value);
      } else {
        throw new IrException(
            call.position(), "printf needs a literal format to print a value of the type " + type);
      }
    }
    if (values.size() > VprintfCalls.MOST_ARGUMENTS) {
      throw new IrException(
          call.position(), "printf needs a literal format to print " + values.size() + " values");
    }
    call.replaceWith(output.print(builder, call.arguments().get(0), values));
  }

  /** The string at a constant address, one byte to a character; null if it is not known. */
  private @Nullable String literal(Value address) {
    Value base = address;
    long offset = 0;
    while (base instanceof Instruction step) {
      if (step.is(Opcode.GETELEMENTPTR) && isIntoBytes(step)) {
        offset += ((Constant.Int) step.operand(step.operandCount() - 1)).signedLong();
      } else if (!step.is(Opcode.ADDRSPACECAST) && !step.is(Opcode.BITCAST)) {
        return null;
      }
      base = step.operand(0);
    }
    if (!(base instanceof GlobalVariable variable)
        || !variable.isConstant()
        || variable.isExternallyInitialized()
        || variable.linkage().isInterposable()) {
      return null;
    }
    if (variable.initializer() instanceof Constant.Bytes bytes
        && offset >= 0
        && offset < bytes.text().length()) {
      int end = bytes.text().indexOf('\0', (int) offset);
      return end < 0 ? null : bytes.text().substring((int) offset, end);
    }
    return variable.initializer() instanceof Constant.Zero ? "" : null;
  }

  /**
   * Whether a {@code getelementptr} adds a constant number of bytes, which its last index gives.
   */
  private static boolean isIntoBytes(Instruction step) {
    if (!(step.operand(step.operandCount() - 1) instanceof Constant.Int)) {
      return false;
    }
    return step.operandCount() == 2
        ? step.elementType().equals(Type.I8)
        : step.elementType() instanceof Type.Array array
            && array.element().equals(Type.I8)
            && step.operand(1) instanceof Constant.Int first
            && first.isZero();
  }
}
