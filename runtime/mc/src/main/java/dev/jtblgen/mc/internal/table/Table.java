package dev.jtblgen.mc.internal.table;

import dev.jtblgen.mc.instruction.Opcode;
import dev.jtblgen.mc.register.RegisterInfo;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The forms of one subtarget's instructions, and the rules by which they are used. Immutable. */
public final class Table {
  public final RegisterInfo registers;
  public final Dialect dialect;
  public final Rules rules;
  public final List<Form> forms;
  public final Compressor compressor;

  /** The decoder's namespaces in the order that it tries them; empty for all. */
  public final List<String> namespaces;

  /** Whether it is an error for bytes to be instructions of two namespaces. */
  public final boolean needsNamespaceOrder;

  /** The aliases that may be printed, some of which the assembler does not read. */
  public final List<Form> printedAliases;

  private final Map<Opcode, Form> byOpcode = new HashMap<>();

  /** Takes the forms of instructions, aliases and compressions alike. */
  public Table(
      RegisterInfo registers,
      Dialect dialect,
      Rules rules,
      List<String> namespaces,
      boolean needsNamespaceOrder,
      List<Form> all) {
    this.registers = registers;
    this.dialect = dialect;
    this.rules = rules;
    this.namespaces = namespaces;
    this.needsNamespaceOrder = needsNamespaceOrder;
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
