package dev.jtblgen.amdil.internal;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.spi.FunctionBuilder;
import dev.jtblgen.codegen.spi.Graph;
import dev.jtblgen.codegen.spi.ModuleLayout;
import dev.jtblgen.codegen.spi.Place;
import dev.jtblgen.ir.Alignments;
import dev.jtblgen.ir.Attributes;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Position;
import dev.jtblgen.ir.Type;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.call.CallState;
import dev.jtblgen.mc.call.CallingConvention;
import dev.jtblgen.mc.call.Location;
import dev.jtblgen.mc.registry.TargetTables;
import dev.jtblgen.mc.select.AddressSpace;
import dev.jtblgen.mc.select.Node;
import dev.jtblgen.mc.select.Operation;
import dev.jtblgen.mc.select.Resource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Lowers calls of functions and macros. IL's {@code call} has no operands, so arguments and results
 * are passed in the registers after the allocatable ones. Those registers are accessed as if they
 * were memory, so that ordinary loads and stores handle every type.
 */
final class Calls {
  /** The registers in which values are passed. */
  enum RegisterFile {
    REGISTERS("r"),
    MACRO_INPUT("in"),
    MACRO_OUTPUT("out");

    private final String prefix;

    RegisterFile(String prefix) {
      this.prefix = prefix;
    }
  }

  /** The first register after the allocatable ones. */
  private final int firstRegister;

  private final CallingConvention convention;
  private final TargetTables tables;
  private final ModuleLayout layout;
  private final Map<IrFunction, Integer> ids;
  private final Macros macros;

  Calls(TargetTables tables, ModuleLayout layout, Map<IrFunction, Integer> ids, Macros macros) {
    this.tables = tables;
    this.convention = tables.convention("CC_AMDIL_Function");
    this.firstRegister =
        tables.registers().classes().stream()
            .filter(each -> each.registerClass().name().equals("Quad"))
            .mapToInt(each -> each.members().size())
            .sum();
    this.layout = layout;
    this.ids = ids;
    this.macros = macros;
  }

  /** The first register that no call of these functions, or of a macro, passes a value in. */
  int firstFreeRegister(List<IrFunction> functions) {
    long bytes = Macros.INPUTS * Kernel.ENTRY_BYTES;
    for (IrFunction function : functions) {
      for (List<Type> types : List.of(function.signature().parameters(), resultOf(function))) {
        for (Location.OnStack slot : place(types, function.position())) {
          bytes = Math.max(bytes, slot.offset() + slot.bytes());
        }
      }
    }
    return firstRegister + (int) Kernel.entries(bytes);
  }

  /** The arguments of the function that is being lowered. */
  List<List<Node>> receive(FunctionBuilder context, RegisterFile file) {
    IrFunction function = context.function();
    if (function.signature().variadic()) {
      throw context.graph().refuse("IL has no calls with a variable number of arguments");
    }
    return read(context, function.signature().parameters(), file);
  }

  void storeResult(FunctionBuilder context, List<Node> result, RegisterFile file) {
    write(context, resultOf(context.function()), List.of(result), file);
  }

  List<Node> call(FunctionBuilder context, Instruction call, List<List<Node>> arguments) {
    IrFunction callee = call.calledFunction();
    if (callee == null) {
      throw context.graph().refuse("IL has no indirect calls");
    }
    if (callee.isDeclaration()) {
      throw context
          .graph()
          .refuse("'" + callee.name() + "' is neither defined nor a built-in that is supported");
    }
    if (!callee.signature().equals(call.signature())) {
      throw context.graph().refuse("'" + callee + "' has the type '" + callee.signature() + "'");
    }
    write(context, callee.signature().parameters(), arguments, RegisterFile.REGISTERS);
    perform(context.graph(), callee);
    List<List<Node>> results = read(context, resultOf(callee), RegisterFile.REGISTERS);
    return results.isEmpty() ? List.of() : results.get(0);
  }

  /** Builds the instruction that calls. */
  void perform(Graph graph, IrFunction callee) {
    if (macros.functions().contains(callee)) {
      graph.perform("AMDILISD::Macro", graph.constant(ValueType.I32, macros.idOf(callee)));
    } else {
      graph.perform(
          "AMDILISD::Call", graph.constant(ValueType.I32, requireNonNull(ids.get(callee))));
    }
  }

  private static List<Type> resultOf(IrFunction function) {
    Type result = function.signature().result();
    return result == Type.VOID ? List.of() : List.of(result);
  }

  private List<Location.OnStack> place(List<Type> types, Position position) {
    CallState state = new CallState(tables.registers());
    return types.stream()
        .map(type -> layout.describe(type, Attributes.NONE, position))
        .map(each -> state.place(each, convention))
        .map(location -> (Location.OnStack) location.orElseThrow())
        .toList();
  }

  private void write(
      FunctionBuilder context, List<Type> types, List<List<Node>> values, RegisterFile file) {
    List<Location.OnStack> slots = place(types, context.position());
    for (int index = 0; index < types.size(); index++) {
      Location.OnStack slot = slots.get(index);
      Place place = placeOf(context, slot, file);
      if (types.get(index) instanceof Type.Int) {
        Node value = values.get(index).get(0);
        context.store(context.graph().resize(value, slot.type(), Operation.ANY_EXTEND), 0, place);
      } else {
        context.store(types.get(index), values.get(index), place);
      }
    }
  }

  private List<List<Node>> read(FunctionBuilder context, List<Type> types, RegisterFile file) {
    List<List<Node>> values = new ArrayList<>();
    for (Location.OnStack slot : place(types, context.position())) {
      Type type = types.get(values.size());
      Place place = placeOf(context, slot, file);
      if (type instanceof Type.Int integer) {
        Node value = context.load(new ModuleLayout.Part(slot.type(), 0), place);
        ValueType own = ValueType.integer(integer.bits());
        values.add(List.of(context.graph().resize(value, own, Operation.ANY_EXTEND)));
      } else {
        values.add(context.load(type, place));
      }
    }
    return values;
  }

  private Place placeOf(FunctionBuilder context, Location.OnStack slot, RegisterFile file) {
    long first = file == RegisterFile.REGISTERS ? firstRegister : 0;
    long address = first * Kernel.ENTRY_BYTES + slot.offset();
    return new Place(
        context.graph().constant(ValueType.I32, address),
        AddressSpace.PRIVATE,
        Alignments.atOffset(Kernel.ENTRY_BYTES, address),
        false,
        new Resource(file.prefix, 0));
  }
}
