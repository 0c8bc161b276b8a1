package dev.jtblgen.ptx.internal;

import dev.jtblgen.codegen.spi.ModuleLayout;
import dev.jtblgen.codegen.spi.RefusalException;
import dev.jtblgen.ir.Attributes;
import dev.jtblgen.ir.CallAttributes;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Position;
import dev.jtblgen.ir.Type;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.call.Argument;
import dev.jtblgen.mc.call.CallState;
import dev.jtblgen.mc.call.CallingConvention;
import dev.jtblgen.mc.call.Location;
import dev.jtblgen.mc.register.RegisterInfo;
import dev.jtblgen.mc.registry.TargetTables;
import dev.jtblgen.mc.subtarget.Subtarget;
import dev.jtblgen.ptx.PtxProcessor;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The {@code .param} variables through which a function is called. */
final class Signatures {
  private static final int MOST_ALIGNMENT = 128;

  /**
   * One parameter or result.
   *
   * @param passed the type that a number is extended to; {@link ValueType#OTHER} for anything else
   * @param isRegister whether it is a {@code .reg}, as in a device function before sm_20
   */
  record Slot(
      ValueType passed,
      long bytes,
      long alignment,
      Type type,
      Attributes attributes,
      boolean isRegister) {
    /** Whether it is declared as bytes, because PTX has no parameters of its type. */
    boolean isArray() {
      return !isScalar(passed);
    }

    /** Its declaration. {@code scalarType} is how a scalar's type is spelled. */
    String declare(String name, String scalarType) {
      return isArray()
          ? ".param .align " + alignment + " .b8 " + name + "[" + bytes + "]"
          : (isRegister ? ".reg " : ".param ") + scalarType + " " + name;
    }

    String declare(String name) {
      return declare(name, ".b" + passed.bits());
    }
  }

  /** A variadic function has one more parameter, which points to the other arguments. */
  record Signature(List<Slot> parameters, Optional<Slot> result) {}

  private final CallingConvention ofKernels;
  private final CallingConvention ofFunctions;
  private final RegisterInfo registers;
  private final boolean passesInRegisters;
  private final ModuleLayout layout;
  private final Subtarget subtarget;

  Signatures(TargetTables tables, ModuleLayout layout) {
    this.ofKernels = tables.convention("CC_PTX_Kernel");
    this.ofFunctions = tables.convention("CC_PTX_Function");
    this.registers = tables.registers();
    this.passesInRegisters = PtxProcessor.of(tables.subtarget()).architectureNumber() < 20;
    this.layout = layout;
    this.subtarget = tables.subtarget();
  }

  /**
   * Whether device functions take their arguments in {@code .reg} variables, as they do before
   * sm_20.
   */
  boolean passesInRegisters() {
    return passesInRegisters;
  }

  Signature of(IrFunction function) {
    return of(function.signature(), function.attributes(), function.position());
  }

  Signature of(Type.Function type, CallAttributes attributes, Position place) {
    boolean isKernel = attributes.convention().isKernel();
    List<Slot> parameters = new ArrayList<>();
    for (Type parameter : type.parameters()) {
      // A kernel's image or sampler is opaque, and takes the room of a handle.
      Type passed = isKernel && isOpaque(parameter) ? Type.I64 : parameter;
      parameters.add(slot(isKernel, passed, attributes.parameter(parameters.size()), place));
    }
    if (type.variadic()) {
      parameters.add(slot(isKernel, Type.PTR, Attributes.NONE, place));
    }
    return new Signature(
        parameters,
        type.result() == Type.VOID
            ? Optional.empty()
            : Optional.of(slot(isKernel, type.result(), attributes.result(), place)));
  }

  private Slot slot(boolean isKernel, Type type, Attributes attributes, Position place) {
    Argument argument = layout.describe(type, attributes, place);
    CallingConvention convention = isKernel ? ofKernels : ofFunctions;
    if (!(new CallState(registers).place(argument, convention).orElse(null)
        instanceof Location.OnStack passed)) {
      throw new IrException(place, "no .param variable can hold " + type);
    }
    boolean isRegister = !isKernel && passesInRegisters;
    if (isRegister && !isScalar(passed.type())) {
      throw RefusalException.limit(
          place,
          "on the processor '%s', a function that is not inlined can take and return only scalars"
              .formatted(subtarget.processor()));
    }
    return new Slot(
        passed.type(),
        Math.max(1, passed.bytes()),
        isScalar(passed.type()) ? passed.bytes() : alignmentOfArray(isKernel, type, attributes),
        type,
        attributes,
        isRegister);
  }

  private static boolean isOpaque(Type type) {
    return type instanceof Type.Target target
        && (target.name().equals("spirv.Image") || target.name().equals("spirv.Sampler"));
  }

  private static boolean isScalar(ValueType type) {
    int bits = type.bits();
    int narrowest = type.isFloat() ? Integer.SIZE : Byte.SIZE;
    return Integer.bitCount(bits) == 1 && bits >= narrowest && bits <= Long.SIZE;
  }

  /**
   * The same alignment as llc chooses, so that the host and other modules agree with this module on
   * each parameter's offset.
   */
  private long alignmentOfArray(boolean isKernel, Type type, Attributes attributes) {
    Type pointee = attributes.type("byval");
    long alignment =
        Math.min(layout.data().alignment(pointee == null ? type : pointee), MOST_ALIGNMENT);
    String stated = attributes.value("alignstack");
    if (stated != null && (isKernel || pointee == null)) {
      alignment = Long.parseLong(stated);
    } else if (pointee != null) {
      alignment = Math.max(alignment, attributes.alignment());
    }
    // ptxas allows more only in a kernel.
    return isKernel ? alignment : Math.min(alignment, MOST_ALIGNMENT);
  }
}
