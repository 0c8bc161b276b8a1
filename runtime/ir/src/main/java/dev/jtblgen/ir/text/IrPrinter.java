package dev.jtblgen.ir.text;

import dev.jtblgen.ir.Attributes;
import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.CallAttributes;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.GlobalAlias;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Linkage;
import dev.jtblgen.ir.Parameter;
import dev.jtblgen.ir.internal.Syntax;
import java.util.EnumSet;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Prints IR as text that LLVM 22 and {@link IrReader} accept. The text is ASCII. */
public final class IrPrinter {
  private final ValuePrinter values;
  private final StringBuilder out = new StringBuilder();

  private IrPrinter(int programAddressSpace) {
    values = new ValuePrinter(programAddressSpace);
  }

  /** A whole module. */
  public static String print(IrModule module) {
    return new IrPrinter(DataLayout.parse(module.dataLayout()).programAddressSpace())
        .module(module);
  }

  /** One function alone, without the types and metadata that it names. */
  public static String print(IrFunction function) {
    IrPrinter printer = new IrPrinter(0);
    printer.function(function);
    return printer.out.toString();
  }

  private String module(IrModule module) {
    for (GlobalVariable variable : module.variables()) {
      variable(variable);
    }
    for (GlobalAlias alias : module.aliases()) {
      out.append(values.value(alias)).append(" = ");
      prefix(alias);
      out.append("alias ").append(values.type(alias.valueType())).append(", ");
      Constant target = alias.target();
      out.append(
          target instanceof Constant.Expression ? values.value(target) : values.typed(target));
      out.append('\n');
    }
    for (IrFunction function : module.functions()) {
      out.append('\n');
      function(function);
    }
    String metadata = values.metadataDefinitions(module.namedMetadata());
    out.append(metadata.isEmpty() ? "" : "\n").append(metadata);
    // Only now are all the named types known.
    return (preamble(module) + values.typeDefinitions() + out).stripLeading();
  }

  private static String preamble(IrModule module) {
    StringBuilder text = new StringBuilder();
    setting(text, "source_filename = ", module.sourceFileName());
    setting(text, "target datalayout = ", module.dataLayout());
    setting(text, "target triple = ", module.triple());
    for (String line : module.assembly()) {
      setting(text, "module asm ", line);
    }
    for (var comdat : module.comdats().entrySet()) {
      text.append('$').append(Syntax.name(comdat.getKey()));
      text.append(" = comdat ").append(comdat.getValue()).append('\n');
    }
    return text.toString();
  }

  private static void setting(StringBuilder text, String lead, String value) {
    if (!value.isEmpty()) {
      text.append(lead).append(Syntax.quote(value)).append('\n');
    }
  }

  private void prefix(Global global) {
    boolean variable = global instanceof GlobalVariable;
    if (global.linkage() != Linkage.EXTERNAL || (variable && global.isDeclaration())) {
      out.append(Syntax.keyword(global.linkage())).append(' ');
    }
    Global.Property last =
        global instanceof IrFunction
            ? Global.Property.DLL_STORAGE
            : Global.Property.UNNAMED_ADDRESS;
    for (Global.Property property : EnumSet.range(Global.Property.PREEMPTION, last)) {
      String word = global.property(property);
      out.append(word == null ? "" : word + " ");
    }
  }

  private void placement(Global global, String separator) {
    quoted(separator + "section ", global.property(Global.Property.SECTION));
    quoted(separator + "partition ", global.property(Global.Property.PARTITION));
    quoted(separator + "code_model ", global.property(Global.Property.CODE_MODEL));
    String comdat = global.property(Global.Property.COMDAT);
    if (comdat != null) {
      out.append(separator).append("comdat($").append(Syntax.name(comdat)).append(')');
    }
    if (global.alignment() != 0) {
      out.append(separator).append("align ").append(global.alignment());
    }
  }

  private void quoted(String lead, @Nullable String text) {
    if (text != null) {
      out.append(lead).append(Syntax.quote(text));
    }
  }

  private void variable(GlobalVariable variable) {
    out.append(values.value(variable)).append(" = ");
    prefix(variable);
    if (variable.addressSpace() != 0) {
      out.append("addrspace(").append(variable.addressSpace()).append(") ");
    }
    out.append(variable.isExternallyInitialized() ? "externally_initialized " : "");
    out.append(variable.isConstant() ? "constant " : "global ");
    Constant initializer = variable.initializer();
    out.append(initializer == null ? values.type(variable.valueType()) : values.typed(initializer));
    placement(variable, ", ");
    StringBuilder strings = new StringBuilder();
    for (Attributes.Attribute each : variable.attributes().all()) {
      (each.quoted() ? strings.append(' ') : out.append(", ")).append(each);
    }
    out.append(values.attachments(variable, ", ")).append(strings).append('\n');
  }

  private void function(IrFunction function) {
    boolean declared = function.isDeclaration();
    CallAttributes attributes = function.attributes();
    out.append(declared ? "declare" + values.attachments(function, " ") + " " : "define ");
    prefix(function);
    out.append(values.conventionAndResult(attributes));
    out.append(values.type(function.signature().result())).append(' ');
    StringJoiner parameters = new StringJoiner(", ", "(", ")");
    for (Parameter argument : function.arguments()) {
      String text = values.type(argument.type()) + values.attributes(argument.attributes());
      parameters.add(declared ? text : text + " " + values.value(argument));
    }
    if (function.signature().variadic()) {
      parameters.add("...");
    }
    out.append(values.value(function)).append(parameters);
    String unnamed = function.property(Global.Property.UNNAMED_ADDRESS);
    out.append(unnamed == null ? "" : " " + unnamed);
    out.append(values.codeAddressSpace(function.addressSpace()));
    out.append(values.attributes(attributes.function()));
    placement(function, " ");
    String collector = function.property(Global.Property.COLLECTOR);
    out.append(collector == null ? "" : " gc " + Syntax.quote(collector));
    Constant personality = function.personality();
    out.append(personality == null ? "" : " personality " + values.typed(personality));
    if (!declared) {
      body(function);
    }
    out.append('\n');
  }

  private void body(IrFunction function) {
    out.append(values.attachments(function, " ")).append(" {");
    InstructionPrinter instructions = new InstructionPrinter(values, out);
    for (BasicBlock block : function.blocks()) {
      out.append('\n').append(values.value(block).substring(1)).append(":\n");
      for (Instruction instruction : block.instructions()) {
        instructions.print(instruction);
      }
    }
    out.append('}');
  }
}
