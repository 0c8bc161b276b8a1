package dev.jtblgen.ptx.internal;

import static java.util.stream.Collectors.joining;

import dev.jtblgen.codegen.spi.FunctionBuilder;
import dev.jtblgen.codegen.spi.Graph;
import dev.jtblgen.codegen.spi.ModuleLayout;
import dev.jtblgen.codegen.spi.Place;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.AddressSpace;
import dev.jtblgen.mc.select.Node;
import dev.jtblgen.mc.select.Operation;
import dev.jtblgen.ptx.internal.Signatures.Signature;
import dev.jtblgen.ptx.internal.Signatures.Slot;
import dev.jtblgen.ptx.internal.nvvm.Annotations;
import java.util.ArrayList;
import java.util.List;

/** Builds calls, and moves values to and from {@code .param} variables. */
final class Calls {
  private final FunctionBuilder context;
  private final Graph graph;

  Calls(FunctionBuilder context) {
    this.context = context;
    this.graph = context.graph();
  }

  List<Node> call(Instruction call, List<List<Node>> arguments, Signatures signatures) {
    IrFunction callee = call.calledFunction();
    if (callee != null && callee.convention().isKernel()) {
      throw graph.refuse("the kernel '" + callee.name() + "' cannot be called");
    }
    // A call whose type differs from its callee's must be an indirect call, with its own prototype.
    IrFunction direct =
        callee != null && callee.signature().equals(call.signature()) ? callee : null;
    Signature signature =
        direct == null
            ? signatures.of(call.signature(), Annotations.attributesOf(call), context.position())
            : signatures.of(direct);
    List<List<Node>> values =
        new ArrayList<>(arguments.subList(0, call.signature().parameters().size()));
    if (call.signature().variadic()) {
      values.add(List.of(context.packVariadics(call, arguments)));
    }
    graph.perform("PTXISD::BeginCall");
    for (int index = 0; index < values.size(); index++) {
      Slot slot = signature.parameters().get(index);
      declare(Symbols.argument(index), slot);
      store(Symbols.argument(index), slot, values.get(index));
    }
    signature.result().ifPresent(slot -> declare(Symbols.CALL_RESULT, slot));
    if (direct == null) {
      graph.perform("PTXISD::DeclarePrototype", symbol(prototype(signature)));
    }
    graph.perform(
        "PTXISD::Call"
            + (direct == null ? "Indirect" : "")
            + (signature.result().isPresent() ? "WithResult" : "Void"),
        context.scalar(call.callee()),
        graph.constant(ValueType.I32, values.size()));
    List<Node> result =
        signature.result().map(slot -> load(Symbols.CALL_RESULT, slot)).orElse(List.of());
    graph.perform("PTXISD::EndCall");
    return result;
  }

  private static String prototype(Signature signature) {
    return signature.result().map(slot -> "(" + slot.declare("_") + ") ").orElse("")
        + signature.parameters().stream()
            .map(slot -> slot.declare("_"))
            .collect(joining(", ", "_ (", ")"));
  }

  private void declare(String name, Slot slot) {
    if (slot.isArray()) {
      graph.perform(
          "PTXISD::DeclareArray", symbol(name), word(slot.alignment()), word(slot.bytes()));
    } else {
      graph.perform("PTXISD::DeclareScalar", symbol(name), word(slot.passed().bits()));
    }
  }

  /** Reads a {@code .param} variable, and returns the scalars of its value. */
  List<Node> load(String name, Slot slot) {
    if (slot.passed().equals(ValueType.OTHER)) {
      return context.receive(slot.type(), slot.attributes(), place(name, slot));
    }
    Node passed =
        slot.isRegister()
            ? readRegister(name, slot.passed())
            : context.load(new ModuleLayout.Part(slot.passed(), 0), place(name, slot));
    ValueType wanted = context.layout().scalar(slot.type(), context.position());
    return List.of(graph.resize(passed, wanted, Operation.ANY_EXTEND));
  }

  private Node readRegister(String name, ValueType type) {

    return graph.bitcast(
        graph.compute("PTXISD::ReadParameter", ValueType.integer(type.bits()), symbol(name)), type);
  }

  void store(String name, Slot slot, List<Node> value) {
    if (slot.passed().equals(ValueType.OTHER)) {
      context.pass(slot.type(), slot.attributes(), value, place(name, slot));
      return;
    }
    Operation extension =
        slot.attributes().has("signext") ? Operation.SIGN_EXTEND : Operation.ZERO_EXTEND;
    Node passed = graph.resize(value.get(0), slot.passed(), extension);
    if (slot.isRegister()) {
      graph.perform("PTXISD::WriteResult", symbol(name), graph.bitsOf(passed));
    } else {
      context.store(passed, 0, place(name, slot));
    }
  }

  private Place place(String name, Slot slot) {
    return new Place(symbol(name), AddressSpace.PARAMETER, slot.alignment(), false);
  }

  Node symbol(String name) {
    return graph.symbol(context.layout().pointer(), name);
  }

  private Node word(long value) {
    return graph.constant(ValueType.I32, value);
  }
}
