package dev.jtblgen.amdil.internal;

import dev.jtblgen.codegen.spi.InitialData;
import dev.jtblgen.codegen.spi.ModuleLayout;
import dev.jtblgen.codegen.spi.Region;
import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.mc.select.AddressSpace;
import dev.jtblgen.mc.select.Resource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The module's variables in constant memory. A pointer to one is its offset in this data. */
final class ConstantData {
  /** The buffer that holds the data for each kernel that does not need it in global memory. */
  static final Resource BUFFER = new Resource(Resources.CONSTANT_BUFFER, 2);

  private final ModuleLayout layout;
  private final Region region = new Region();

  ConstantData(ModuleLayout layout) {
    this.layout = layout;
    // No variable is at the null pointer.
    region.skip(Integer.BYTES);
  }

  void layOut(IrModule module) {
    module.variables().stream()
        .filter(each -> !each.isDeclaration() && isConstant(each))
        .forEach(this::offsetOf);
  }

  private boolean isConstant(Global global) {
    return global instanceof GlobalVariable
        && global.addressSpace() == layout.spaces().numberOf(AddressSpace.CONSTANT);
  }

  long offsetOf(GlobalVariable variable) {
    return region.offsetOf(variable, layout);
  }

  /** The size in bytes, which is a number of whole entries. */
  long size() {
    return Kernel.entries(region.size()) * Kernel.ENTRY_BYTES;
  }

  /**
   * The IL comments that give the data to the runtime, which loads it into {@link #BUFFER} or into
   * global memory.
   */
  List<String> lines(boolean isInBuffer) {
    String buffer = isInBuffer ? ":" + BUFFER.id() : "";
    List<String> lines = new ArrayList<>(List.of(";#DATASTART" + buffer + ":" + size()));
    region.variables().forEach((variable, offset) -> lines.add(line(variable, offset)));
    lines.add(";#DATAEND" + buffer);
    return lines;
  }

  private String line(GlobalVariable variable, long offset) {
    InitialData data = InitialData.of(variable, layout);
    long[] bytes = new long[data.size()];
    Arrays.setAll(bytes, index -> data.read(index, 1));
    data.addresses()
        .forEach(
            (at, address) -> {
              Global target = address.target();
              if (!isConstant(target)
                  || target.isDeclaration()
                  || !address.type().equals(target.type())) {
                throw new IrException(
                    variable.position(),
                    "constant data can hold only the addresses of constant data");
              }
              long value = offsetOf((GlobalVariable) target) + address.addend();
              for (int index = 0; index < layout.pointer().bytes(); index++) {
                bytes[at + index] = value >> (Byte.SIZE * index) & 0xFF;
              }
            });
    StringBuilder line = new StringBuilder(";#i8:" + offset + ":" + bytes.length);
    for (long each : bytes) {
      line.append(':').append(Long.toHexString(each));
    }
    return line.toString();
  }
}
