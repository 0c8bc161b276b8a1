package dev.jtblgen.codegen.internal.described;

import dev.jtblgen.codegen.spi.Construct;
import dev.jtblgen.ir.CallingConvention;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.machine.InterruptHandler;
import dev.jtblgen.mc.machine.MachineDescription;
import dev.jtblgen.mc.stream.Section;
import dev.jtblgen.mc.stream.Streamer;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds the interrupt handlers among a module's functions. */
final class Handlers {
  private Handlers() {}

  /** What the IR may say because the description has handlers. */
  static Set<Construct> honoured(MachineDescription machine) {
    Set<Construct> honoured = new HashSet<>();
    for (InterruptHandler each : machine.handlers()) {
      honoured.add(new Construct(Construct.Kind.ATTRIBUTE, each.attribute()));
      each.conventions().forEach(it -> honoured.add(new Construct(Construct.Kind.CONVENTION, it)));
    }
    return honoured;
  }

  static Optional<InterruptHandler> of(IrFunction function, MachineDescription machine) {
    List<InterruptHandler> marked =
        machine.handlers().stream().filter(it -> function.hasAttribute(it.attribute())).toList();
    if (marked.isEmpty()) {
      return withConvention(function.convention(), machine);
    }
    for (InterruptHandler each : marked) {
      if (each.kinds().isEmpty() || each.kinds().contains(valueOf(function, each))) {
        return Optional.of(each);
      }
    }
    throw new IrException(
        function.position(),
        "the target has no handler of the kind \"%s\"=\"%s\"; it has %s"
            .formatted(
                marked.get(0).attribute(),
                valueOf(function, marked.get(0)),
                marked.stream()
                    .flatMap(each -> each.kinds().stream())
                    .collect(Collectors.joining("\", \"", "\"", "\""))));
  }

  private static Optional<InterruptHandler> withConvention(
      CallingConvention convention, MachineDescription machine) {
    return machine.handlers().stream()
        .filter(it -> convention.isAmong(it.conventions()))
        .findFirst();
  }

  private static String valueOf(IrFunction function, InterruptHandler handler) {
    return Objects.requireNonNullElse(
        function.attributes().function().value(handler.attribute()), "");
  }

  /** Refuses handlers that pass values, and calls of those that do not return as functions do. */
  static void check(IrModule module, MachineDescription machine) {
    if (machine.handlers().isEmpty()) {
      return;
    }
    for (IrFunction function : module.functions()) {
      Type.Function signature = function.signature();
      if (!function.isDeclaration()
          && of(function, machine).isPresent()
          && (!signature.parameters().isEmpty()
              || signature.variadic()
              || !signature.result().equals(Type.VOID))) {
        throw new IrException(
            function.position(), "an interrupt handler can have no parameters and no result");
      }
      for (Instruction call : function.instructions(Opcode.CALL)) {
        IrFunction callee = call.calledFunction();
        Optional<InterruptHandler> kind =
            callee == null
                ? withConvention(call.attributes().convention(), machine)
                : of(callee, machine);
        if (kind.filter(each -> !isEnteredAsFunction(each)).isPresent()) {
          throw new IrException(
              call.position(), "an interrupt handler cannot be called, as its return is another");
        }
      }
    }
  }

  /** Whether the handler ends with the usual return, so that code may also call it. */
  private static boolean isEnteredAsFunction(InterruptHandler handler) {
    return handler.returnInstruction().isEmpty();
  }

  /** Puts the address of a handler in its vector's section, if it has one. */
  static void emitVector(
      IrFunction function, String symbol, MachineDescription machine, Streamer out) {
    Optional<InterruptHandler> handler = of(function, machine);
    String template = handler.map(InterruptHandler::vectorSection).orElse("");
    if (template.isEmpty()) {
      return;
    }
    String vector = valueOf(function, handler.orElseThrow());
    if (!vector.isEmpty() || !template.contains("$x")) {
      String name = Symbols.checked(template.replace("$x", vector), function.position());
      out.section(new Section(Section.Kind.CODE, name));
      out.address(new MachineOperand.Symbol(symbol), machine.pointer().bytes());
    }
  }
}
