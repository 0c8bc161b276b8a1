package dev.jtblgen.codegen.internal.described;

import dev.jtblgen.codegen.internal.graph.Detail;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.internal.legalize.Legalizer;
import dev.jtblgen.codegen.internal.legalize.SpaceAccesses;
import dev.jtblgen.codegen.spi.Place;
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
import dev.jtblgen.ir.Value;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.Relocation;
import dev.jtblgen.mc.machine.MachineDescription;
import dev.jtblgen.mc.machine.MemorySpace;
import dev.jtblgen.mc.select.AddressSpace;
import dev.jtblgen.mc.select.Operation;
import dev.jtblgen.mc.select.Resource;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Knows which of a machine's memories a pointer is into, and how an address there is written. */
final class MemorySpaces {
  private final MachineDescription machine;

  MemorySpaces(MachineDescription machine) {
    this.machine = machine;
  }

  private Optional<MemorySpace> of(Type type) {
    if (type.scalar() instanceof Type.Pointer pointer) {
      for (MemorySpace each : machine.memorySpaces()) {
        if (each.number() == pointer.addressSpace()) {
          return Optional.of(each);
        }
      }
    }
    return Optional.empty();
  }

  /** The integer that the machine has for a global's address. A module's pointer may be wider. */
  ValueType addressType(Global global) {
    return isCode(global)
        ? machine.pointer()
        : of(global.type()).map(MemorySpace::pointer).orElse(machine.pointer());
  }

  private static boolean isCode(Global global) {
    return global.valueType() instanceof Type.Function;
  }

  /** What a pointer to a global holds. {@code symbol} has the global's name. */
  MachineOperand.Symbolic pointerTo(Global global, MachineOperand.Symbol symbol) {
    return isCode(global) ? pointerToCode(symbol) : symbol;
  }

  /** What a pointer to a function or to a label holds. */
  MachineOperand.Symbolic pointerToCode(MachineOperand.Symbol symbol) {
    if (machine.codePointers().isEmpty()) {
      return symbol;
    }
    MachineOperand.Symbolic part =
        new MachineOperand.Relocated(
            machine.codePointers().get(), new MachineOperand.Symbol(symbol.name()));
    long addend = symbol.addend();
    return addend == 0
        ? part
        : new MachineOperand.Relocated(
            new Relocation("", "%+d".formatted(addend), false, value -> value + addend), part);
  }

  /** The same as a node. */
  GraphNode pointerTo(Legalizer graph, Global global, String name) {
    return pointerTo(global, new MachineOperand.Symbol(name))
            instanceof MachineOperand.Relocated part
        ? graph.symbol(addressType(global), part)
        : graph.symbol(addressType(global), name);
  }

  /** A direct call names the function itself, not what a pointer to it holds. */
  static GraphNode asCallee(Legalizer graph, GraphNode pointer) {
    return pointer.detail() instanceof Detail.Relocated
        ? graph.symbol(pointer.type(), pointer.name())
        : pointer;
  }

  /** Where the machine finds what a pointer of the IR points to; null stands for the frame. */
  Place locate(Legalizer graph, Place place, @Nullable Value pointer) {
    Optional<MemorySpace> space = pointer == null ? Optional.empty() : of(pointer.type());
    ValueType type = space.map(MemorySpace::pointer).orElse(machine.pointer());
    return place.reachedAs(
        graph.resize((GraphNode) place.address(), type, Operation.ZERO_EXTEND),
        AddressSpace.GENERIC,
        space.map(it -> SpaceAccesses.resourceOf(it.number())).orElse(Resource.NONE));
  }

  /** Gives each variable its memory's section, and refuses what that memory cannot do. */
  void admit(IrModule module, DataLayout layout) {
    if (machine.memorySpaces().isEmpty()) {
      return;
    }
    for (GlobalVariable variable : module.variables()) {
      Optional<MemorySpace> space = of(variable.type());
      checkWidth(variable.type(), layout, variable.position());
      if (space.isPresent()
          && !variable.isDeclaration()
          && variable.property(Global.Property.SECTION) == null) {
        variable.setProperty(Global.Property.SECTION, space.get().section());
      }
    }
    for (IrFunction function : module.functions()) {
      for (Parameter argument : function.arguments()) {
        if (argument.attributes().has("byval")) {
          refuse(
              argument.type(),
              function.position(),
              "cannot hold an argument that is passed by value");
        }
      }
      function.instructions().forEach(each -> check(each, layout));
    }
  }

  private void check(Instruction instruction, DataLayout layout) {
    Position place = instruction.position();
    if (instruction.is(Opcode.ALLOCA)) {
      refuse(instruction.type(), place, "does not hold the stack");
    } else if (instruction.pointerIndex() >= 0) {
      Type pointer = instruction.pointer().type();
      checkWidth(pointer, layout, place);
      if (!instruction.is(Opcode.LOAD)) {
        checkWritable(pointer, place);
      }
      if (instruction.atomicity().isAtomic() || instruction.is(Opcode.VA_ARG)) {
        refuse(pointer, place, "has only plain loads and stores");
      }
    } else if (instruction.isCall()) {
      if (instruction.intrinsicFamily().startsWith("mem")) {
        checkWritable(instruction.arguments().get(0).type(), place);
      }
      for (int index = 0; index < instruction.arguments().size(); index++) {
        if (instruction.attributes().parameter(index).has("byval")) {
          refuse(
              instruction.arguments().get(index).type(),
              place,
              "cannot hold an argument that is passed by value");
        }
      }
    }
  }

  private void checkWritable(Type pointer, Position place) {
    if (of(pointer).filter(it -> !it.isWritable()).isPresent()) {
      refuse(pointer, place, "is read-only: the target has no StoreTo pattern for it");
    }
  }

  private void checkWidth(Type pointer, DataLayout layout, Position place) {
    int needed = of(pointer).map(it -> it.pointer().bits()).orElse(0);
    if (layout.sizeInBits(pointer.scalar()) < needed) {
      refuse(
          pointer,
          place,
          "has addresses of " + needed + " bits, and the module's pointers into it have fewer");
    }
  }

  private void refuse(Type pointer, Position place, String reason) {
    Optional<MemorySpace> space = of(pointer);
    if (space.isPresent()) {
      throw new IrException(
          place,
          "address space %d, the memory '%s', %s"
              .formatted(space.get().number(), space.get().name(), reason));
    }
  }
}
