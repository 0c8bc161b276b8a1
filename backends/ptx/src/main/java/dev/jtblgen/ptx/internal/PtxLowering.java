package dev.jtblgen.ptx.internal;

import dev.jtblgen.codegen.spi.AtomicSequence;
import dev.jtblgen.codegen.spi.FunctionBuilder;
import dev.jtblgen.codegen.spi.Place;
import dev.jtblgen.codegen.spi.TargetLowering;
import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.AddressSpace;
import dev.jtblgen.mc.select.Node;
import dev.jtblgen.mc.select.Operation;
import dev.jtblgen.mc.select.Synchronization;
import dev.jtblgen.ptx.internal.Signatures.Slot;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Where a PTX function finds its arguments, its frame and its globals. */
final class PtxLowering implements TargetLowering {
  private static final int FIRST_WITH_WIDE_REGISTERS = 70;

  /** What {@code llvm.get.rounding} gives for rounding to the nearest. */
  private static final int TO_NEAREST = 1;

  private final int processor;
  private final Signatures signatures;
  private final Driver driver;
  private final MemoryModel memoryModel;
  private final boolean hasParameterAddresses;
  private final Set<Node> functionAddresses = new HashSet<>();
  private final ByvalArguments byvalArguments = new ByvalArguments();

  PtxLowering(
      Signatures signatures,
      Driver driver,
      MemoryModel memoryModel,
      int processor,
      boolean hasParameterAddresses) {
    this.processor = processor;
    this.hasParameterAddresses = hasParameterAddresses;
    this.memoryModel = memoryModel;
    this.signatures = signatures;
    this.driver = driver;
  }

  @Override
  public String labelPrefix() {
    return Symbols.LABEL_PREFIX;
  }

  @Override
  public List<List<Node>> enter(FunctionBuilder context) {
    IrFunction function = context.function();
    List<Slot> parameters = signatures.of(function).parameters();
    if (function.convention().isKernel()) {
      checkKernel(context);
    }
    List<List<Node>> arguments = new ArrayList<>();
    for (Slot slot : parameters) {
      int index = arguments.size();
      Optional<Node> inPlace =
          index < function.arguments().size()
              ? byvalArguments.addressInPlace(
                  context, function.arguments().get(index), slot.bytes(), hasParameterAddresses)
              : Optional.empty();
      arguments.add(
          inPlace.isPresent()
              ? List.of(inPlace.get())
              : new Calls(context).load(Symbols.parameter(function, index), slot));
    }
    return arguments;
  }

  @Override
  public Place locate(FunctionBuilder context, Place place, @Nullable Value pointer) {
    Node base = place.address().is(Operation.ADD) ? place.address().operand(0) : place.address();
    if (functionAddresses.contains(base)) {
      throw context.graph().refuse("the code of a function cannot be read or written");
    }
    return pointer == null ? place : byvalArguments.locate(context, place, pointer);
  }

  private void checkKernel(FunctionBuilder context) {
    Type.Function signature = context.function().signature();
    if (signature.result() != Type.VOID || signature.variadic()) {
      throw context.graph().refuse("a kernel cannot return a value, or be variadic");
    }
  }

  @Override
  public Node address(FunctionBuilder context, Global global) {
    ValueType pointer = context.layout().scalar(global.type(), global.position());
    Node address = context.graph().symbol(pointer, global.name());
    if (global instanceof IrFunction) {
      functionAddresses.add(address);
    }
    return address;
  }

  @Override
  public AtomicSequence order(FunctionBuilder context, Instruction atomic, Synchronization asked) {
    AddressSpace space = atomic.is(Opcode.FENCE) ? null : context.spaceOf(atomic.pointer().type());
    return memoryModel.order(atomic, space, asked);
  }

  /**
   * Emits {@code exit}. Otherwise ptxas assumes that control falls through to the next block, and
   * computes wrongly where the threads of a warp reconverge.
   */
  @Override
  public void unreachable(FunctionBuilder context) {
    context.graph().perform("PTXISD::Exit");
  }

  @Override
  public boolean hasGlobalOffset() {
    return driver == Driver.NVCL;
  }

  @Override
  public Node frameBase(FunctionBuilder context) {
    return new Calls(context).symbol(Symbols.FRAME);
  }

  @Override
  public void storeResult(FunctionBuilder context, List<Node> result) {
    Slot slot = signatures.of(context.function()).result().orElseThrow();
    new Calls(context).store(Symbols.RESULT, slot, result);
  }

  @Override
  public List<Node> call(FunctionBuilder context, Instruction call, List<List<Node>> arguments) {
    return new Calls(context).call(call, arguments, signatures);
  }

  /** PTX has one rounding mode, no visible call stack, and no code that can be written. */
  @Override
  public Optional<List<Node>> intrinsic(
      FunctionBuilder context, Instruction call, List<List<Node>> arguments) {
    return switch (call.intrinsicFamily()) {
      case "get.rounding", "flt.rounds" -> constant(context, call, TO_NEAREST);
      case "returnaddress", "frameaddress", "get.dynamic.area.offset" -> constant(context, call, 0);
      case "clear_cache" -> call.type() == Type.VOID ? Optional.of(List.of()) : Optional.empty();
      default -> Optional.empty();
    };
  }

  private static Optional<List<Node>> constant(
      FunctionBuilder context, Instruction call, long value) {
    ValueType type = context.layout().scalar(call.type(), context.position());
    return Optional.of(List.of(context.graph().constant(type, value)));
  }

  @Override
  public Optional<ValueType> registerTypeFor(String constraint) {
    return Optional.ofNullable(
        switch (constraint) {
          case "b" -> ValueType.I1;
          case "c", "h" -> ValueType.I16;
          case "r" -> ValueType.I32;
          case "l", "N" -> ValueType.I64;
          case "q" -> processor >= FIRST_WITH_WIDE_REGISTERS ? ValueType.integer(128) : null;
          case "f" -> ValueType.F32;
          case "d" -> ValueType.F64;
          default -> null;
        });
  }
}
