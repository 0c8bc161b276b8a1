package dev.jtblgen.amdil.internal;

import static java.util.stream.Collectors.joining;

import dev.jtblgen.amdil.internal.AMDILSubtarget.Generation;
import dev.jtblgen.codegen.internal.layout.InitialData;
import dev.jtblgen.codegen.internal.layout.ModuleLayout;
import dev.jtblgen.codegen.internal.layout.Region;
import dev.jtblgen.codegen.internal.machine.MachineFunction;
import dev.jtblgen.ir.Argument;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.Position;
import dev.jtblgen.ir.Type;
import dev.jtblgen.mc.asm.AsmWriter;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.select.AddressSpace;
import java.util.List;

/**
 * Prints a program's declarations and data. Its instructions are printed by the generated writer.
 */
final class ProgramPrinter {
  /** What the runtime replaces by the call of the kernel that it launches. */
  private static final String MAIN_MARKER = ";$$$$$$$$$$";

  private static final int LAUNCH_DATA_ENTRIES = 15;
  private static final int LARGEST_GROUP = 256;
  private static final List<Long> DEFAULT_GROUP = List.of(64L, 1L, 1L);

  private final AMDILSubtarget subtarget;
  private final AsmWriter writer;
  private final ModuleLayout layout;
  private final Region constants;
  private final StringBuilder out = new StringBuilder();

  ProgramPrinter(AMDILTables tables, ModuleLayout layout, Region constants) {
    this.subtarget = tables.subtarget();
    this.writer = tables.asmWriter();
    this.layout = layout;
    this.constants = constants;
  }

  void printStart(LiteralPool literals, List<MachineInstruction> main) {
    line("il_cs_2_0");
    line("dcl_cb cb0[" + LAUNCH_DATA_ENTRIES + "]");
    literals.declarations().forEach(this::line);
    if (main.isEmpty()) {
      line(MAIN_MARKER);
    }
    main.forEach(instruction -> line(writer.print(instruction)));
    line("endmain");
  }

  void printKernel(Kernel kernel, MachineFunction function) {
    long privateEntries = privateEntries(kernel, function.frame());
    long localBytes = DataLayout.alignUp(kernel.localMemory().size(), Integer.BYTES);
    if (localBytes > subtarget.localMemoryBytes()) {
      throw kernel.refuse(
          "the kernel needs %s bytes of local memory, and %s has %s"
              .formatted(localBytes, subtarget.processor(), subtarget.localMemoryBytes()));
    }
    String name = KernelMetadata.nameOf(kernel);
    line("func " + kernel.id() + " ; " + name);
    declareResources(kernel, privateEntries, localBytes);
    int depth = 1;
    for (MachineInstruction instruction : function.instructions()) {
      depth -= AMDILInstructionInfo.closesScope(instruction.opcode()) ? 1 : 0;
      line("  ".repeat(depth) + writer.print(instruction));
      depth += AMDILInstructionInfo.opensScope(instruction.opcode()) ? 1 : 0;
    }
    line("endfunc ; " + name);
    new KernelMetadata(kernel, subtarget, layout)
        .lines(privateEntries * Kernel.ENTRY_BYTES, localBytes, !constants.isEmpty())
        .forEach(this::line);
  }

  /** Each word of the frame takes a whole entry: see SCRATCH_LOAD. */
  private static long privateEntries(Kernel kernel, Region frame) {
    long entries = DataLayout.alignUp(frame.size(), Integer.BYTES) / Integer.BYTES;
    if (entries > Kernel.MOST_ENTRIES) {
      throw kernel.refuse(
          "the kernel needs " + frame.size() + " bytes of private memory, and the most is 16384");
    }
    return entries;
  }

  private void declareResources(Kernel kernel, long privateEntries, long localBytes) {
    List<Long> group = kernel.requiredGroupSize();
    if (group.isEmpty() && subtarget.generation() != Generation.HD4XXX) {
      line("dcl_max_thread_per_group " + LARGEST_GROUP);
    } else {
      line(
          (group.isEmpty() ? DEFAULT_GROUP : group)
              .stream()
                  .map(String::valueOf)
                  .collect(joining(", ", "dcl_num_thread_per_group ", "")));
    }
    if (subtarget.generation() == Generation.HD7XXX) {
      line(
          "dcl_typeless_uav_id("
              + subtarget.globalUav()
              + ")_stride(4)_length(4)_access(read_write)");
    } else {
      line("dcl_raw_uav_id(" + subtarget.constantUav() + ")");
    }
    if (subtarget.hasArena()) {
      line("dcl_arena_uav_id(" + subtarget.globalUav() + ")");
    }
    if (kernel.argumentEntries() > 0) {
      line("dcl_cb cb1[" + kernel.argumentEntries() + "]");
    }
    // The runtime puts what local pointers point to after the kernel's own arrays.
    long declared = takesLocalPointer(kernel) ? subtarget.localMemoryBytes() : localBytes;
    if (declared > 0) {
      line("dcl_lds_id(1) " + declared);
    }
    if (privateEntries > 0) {
      line("dcl_indexed_temp_array x1[" + privateEntries + "]");
    }
  }

  private boolean takesLocalPointer(Kernel kernel) {
    Position place = kernel.function().position();
    return kernel.function().arguments().stream()
        .map(Argument::type)
        .anyMatch(
            type ->
                type instanceof Type.Pointer
                    && layout.spaces().of(type, place) == AddressSpace.SHARED);
  }

  /** Prints the constant data and the end, and returns the whole text. */
  String finish() {
    if (!constants.isEmpty()) {
      line(";#DATASTART:" + DataLayout.alignUp(constants.size(), Kernel.ENTRY_BYTES));
      constants.variables().forEach(this::printData);
      line(";#DATAEND");
    }
    line("end");
    return out.toString();
  }

  private void printData(GlobalVariable variable, long offset) {
    InitialData data = InitialData.of(variable, layout);
    if (!data.addresses().isEmpty()) {
      throw new IrException(variable.position(), "constant data cannot hold an address");
    }
    out.append(";#i8:").append(offset).append(':').append(data.size());
    for (int index = 0; index < data.size(); index++) {
      out.append(':').append(Long.toHexString(data.read(index, 1)));
    }
    out.append('\n');
  }

  private void line(String text) {
    out.append(text).append('\n');
  }
}
