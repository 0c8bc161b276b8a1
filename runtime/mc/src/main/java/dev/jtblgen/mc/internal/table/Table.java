package dev.jtblgen.mc.internal.table;

import dev.jtblgen.mc.debug.CallFrames;
import dev.jtblgen.mc.hooks.AssemblyHooks;
import dev.jtblgen.mc.instruction.Opcode;
import dev.jtblgen.mc.register.RegisterInfo;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The forms of one subtarget's instructions, and the hooks that go with them. Immutable. */
public final class Table {
  public final RegisterInfo registers;
  public final Dialect dialect;
  public final AssemblyHooks hooks;

  /** See {@code AssemblyTable.Builder#looseOperands}. */
  public final boolean hasLooseOperands;

  /** See {@code AssemblyTable.Builder#breakTiesAsTblgen}. */
  public final boolean breaksTiesAsTblgen;

  public final List<Form> forms;
  public final Compressor compressor;
  public final ElfDraft elf;

  /** Empty unless the description is a {@code Machine}. */
  public final Optional<CallFrames> frames;

  /** The decoder's namespaces in the order that it tries them; empty for all. */
  public final List<String> namespaces;

  /** Whether it is an error for bytes to be instructions of two namespaces. */
  public final boolean needsNamespaceOrder;

  /** The aliases that may be printed, some of which the assembler does not read. */
  public final List<Form> printedAliases;

  private final Map<Opcode, Form> byOpcode = new HashMap<>();

  /** The values that a builder collects for the table's fields of the same names. */
  public static final class Settings {
    public List<String> namespaces = List.of();
    public boolean needsNamespaceOrder;
    public boolean hasLooseOperands;
    public boolean breaksTiesAsTblgen;
    public final ElfDraft elf = new ElfDraft();
    public Optional<CallFrames> frames = Optional.empty();
  }

  /** Takes the forms of instructions, aliases and compressions alike. */
  public Table(
      RegisterInfo registers,
      Dialect dialect,
      AssemblyHooks hooks,
      Settings settings,
      List<Form> all) {
    this.registers = registers;
    this.dialect = dialect;
    this.hooks = hooks;
    this.elf = settings.elf;
    this.frames = settings.frames;
    this.hasLooseOperands = settings.hasLooseOperands;
    this.breaksTiesAsTblgen = settings.breaksTiesAsTblgen;
    this.namespaces = settings.namespaces;
    this.needsNamespaceOrder = settings.needsNamespaceOrder;
    List<Form> printed = new ArrayList<>();
    List<Form> written = new ArrayList<>();
    List<Form> compressions = new ArrayList<>();
    for (Form form : all) {
      if (form.isRead) {
        (form.compressed == null ? written : compressions).add(form);
      }
      if (form.isAlias && form.compressed == null && form.priority > 0 && form.missing.isEmpty()) {
        printed.add(form);
      }
      if (!form.isAlias) {
        byOpcode.put(form.descriptor.opcode(), form);
      }
    }
    forms = List.copyOf(written);
    printedAliases = List.copyOf(printed);
    compressor = new Compressor(registers, compressions, this::formOf);
  }

  public Form formOf(Opcode opcode) {
    Form form = byOpcode.get(opcode);
    if (form == null) {
      throw new IllegalArgumentException(opcode.name() + " has no encoding in this target");
    }
    return form;
  }
}
