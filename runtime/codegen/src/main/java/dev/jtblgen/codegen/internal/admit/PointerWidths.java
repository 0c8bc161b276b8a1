package dev.jtblgen.codegen.internal.admit;

import dev.jtblgen.codegen.spi.ModuleLayout;
import dev.jtblgen.codegen.spi.RefusalException;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.Definition;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Parameter;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Types;
import dev.jtblgen.ir.Value;
import dev.jtblgen.mc.select.AddressSpace;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Checks that a module can be compiled with pointers of another width. Its sizes and offsets were
 * computed for the width that it states, so a pointer may be stored only in a variable that holds
 * nothing else.
 */
public final class PointerWidths {
  private final DataLayout stated;
  private final ModuleLayout layout;
  private final String cause;
  private final Map<Type, Optional<Type.Pointer>> found = new HashMap<>();

  private PointerWidths(DataLayout stated, ModuleLayout layout, String cause) {
    this.stated = stated;
    this.layout = layout;
    this.cause = cause;
  }

  /**
   * Checks a module that has no dead globals.
   *
   * @param cause ends an error message with the reason why this processor has this pointer width;
   *     empty if every processor has it
   */
  public static void check(IrModule module, ModuleLayout layout, String cause) {
    if (module.dataLayout().isEmpty()) {
      return;
    }
    PointerWidths check = new PointerWidths(DataLayout.parse(module.dataLayout()), layout, cause);
    boolean differs = false;
    Set<Integer> spaces = new TreeSet<>(layout.spaces().byNumber().keySet());
    Collections.addAll(spaces, 0, check.stated.programAddressSpace());
    for (int space : spaces) {
      if (!check.stated.isPlainPointer(space)) {
        throw new IrException(
            module.position(IrModule.Header.DATA_LAYOUT),
            "a pointer into address space "
                + space
                + " has more than an address in this layout, which is not supported");
      }
      differs |= check.differs(new Type.Pointer(space));
    }
    if (differs) {
      check.search(module);
    }
  }

  private boolean differs(Type.Pointer pointer) {
    return stated.sizeInBits(pointer) != layout.data().sizeInBits(pointer);
  }

  private void search(IrModule module) {
    for (GlobalVariable variable : module.variables()) {
      if (!variable.name().startsWith("llvm.")) {
        refuse(hiddenIn(variable.valueType()), variable);
      }
    }
    for (IrFunction function : module.functions()) {
      for (Parameter argument : function.arguments()) {
        Type pointee = argument.attributes().type("byval");
        refuse(pointee == null ? null : changedIn(pointee), function);
      }
      for (Instruction each : function.instructions()) {
        refuse(dependencyOf(each), each);
      }
    }
  }

  private void refuse(Type.@Nullable Pointer pointer, Definition place) {
    if (pointer != null) {
      String need = "this depends on pointers having " + stated.sizeInBits(pointer) + " bits, and ";
      throw cause.isEmpty()
          ? new IrException(
              place.position(), need + "the target gives them " + layout.pointer().bits())
          : RefusalException.limit(place.position(), need + cause);
    }
  }

  private Type.@Nullable Pointer dependencyOf(Instruction instruction) {
    if (instruction.is(Opcode.INTTOPTR)) {
      return losesBits((Type.Pointer) instruction.type().scalar());
    }
    if (instruction.is(Opcode.GETELEMENTPTR)) {
      return changedIn(instruction.elementType());
    }
    if (instruction.intrinsicFamily().startsWith("mem")) {
      // A copy of a pointer has the length that the pointer had.
      for (Value argument : instruction.arguments()) {
        if (typeAt(argument) instanceof Type.Pointer held && differs(held)) {
          return held;
        }
      }
    }
    if (instruction.pointerIndex() < 0) {
      return hiddenIn(instruction.elementType());
    }
    Type held = typeAt(instruction.pointer());
    Type moved = instruction.accessType();
    if (moved instanceof Type.Pointer && held instanceof Type.Pointer) {
      return null;
    }
    return held instanceof Type.Pointer ? changedIn(held) : changedIn(moved);
  }

  /** The type of the variable or alloca that an address is, or null. */
  private static @Nullable Type typeAt(Value address) {
    if (address instanceof Instruction source && source.is(Opcode.ALLOCA)) {
      return source.elementType();
    }
    return address instanceof GlobalVariable variable ? variable.valueType() : null;
  }

  /**
   * Returns the pointer type if the module's integers for it are too narrow for the target's
   * pointers, or else null. Addresses in a GPU's small memories always fit.
   */
  private Type.@Nullable Pointer losesBits(Type.Pointer pointer) {
    int space = pointer.addressSpace();
    boolean isSmall =
        space == layout.spaces().numberOf(AddressSpace.SHARED)
            || space == layout.spaces().numberOf(AddressSpace.CLUSTER)
            || space == layout.spaces().numberOf(AddressSpace.PRIVATE);
    return stated.sizeInBits(pointer) < layout.pointer().bits() && !isSmall ? pointer : null;
  }

  /** The same as {@link #changedIn}, but only for an array, a struct or a vector. */
  private Type.@Nullable Pointer hiddenIn(Type type) {
    return type instanceof Type.Pointer ? null : changedIn(type);
  }

  /** A pointer within a type whose width changes, or null. */
  private Type.@Nullable Pointer changedIn(Type type) {
    if (type instanceof Type.Pointer pointer) {
      return differs(pointer) ? pointer : null;
    }
    if (type instanceof Type.Array || type instanceof Type.Vector) {
      return changedIn(Types.member(type, 0));
    }
    if (!(type instanceof Type.Struct struct && stated.isSized(type))) {
      return null;
    }
    Optional<Type.Pointer> known = found.get(struct);
    if (known == null) {
      known = struct.fields().stream().map(this::changedIn).filter(Objects::nonNull).findFirst();
      found.put(struct, known);
    }
    return known.orElse(null);
  }
}
