package dev.jtblgen.ir.text;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.ir.Attributes;
import dev.jtblgen.ir.CallAttributes;
import dev.jtblgen.ir.CallingConvention;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.GlobalAlias;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Linkage;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.internal.Syntax;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The globals by name. Each is made when it is first met, from the part of its definition that
 * decides its type: all that precedes the initializer, or a function's attributes.
 */
final class GlobalTable {
  /** A global, the names of its arguments, and the offset at which its header ends. */
  record Header(Global global, List<Name> arguments, int end) {}

  private static final Map<String, Global.Property> PROPERTIES =
      Map.of(
          "dso_local", Global.Property.PREEMPTION,
          "dso_preemptable", Global.Property.PREEMPTION,
          "default", Global.Property.VISIBILITY,
          "hidden", Global.Property.VISIBILITY,
          "protected", Global.Property.VISIBILITY,
          "dllimport", Global.Property.DLL_STORAGE,
          "dllexport", Global.Property.DLL_STORAGE,
          "thread_local", Global.Property.THREAD_LOCAL,
          "unnamed_addr", Global.Property.UNNAMED_ADDRESS,
          "local_unnamed_addr", Global.Property.UNNAMED_ADDRESS);

  private final Lexer lexer;
  private final Outline outline;
  private final IrModule module;
  private final TypeParser types;
  private final AttributeParser attributes;
  private final SharedTables tables;
  private final Map<List<Object>, IrFunction> overloads = new HashMap<>();

  GlobalTable(Lexer lexer, SharedTables tables, TypeParser types, AttributeParser attributes) {
    this.lexer = lexer;
    this.tables = tables;
    this.outline = tables.outline;
    this.module = tables.module;
    this.types = types;
    this.attributes = attributes;
  }

  int programAddressSpace() {
    return tables.programAddressSpace;
  }

  Global find(Name name) {
    Integer definition = outline.globals.get(name.key());
    if (definition == null) {
      throw lexer.error(name.offset(), "use of the undefined global '@" + name.text() + "'");
    }
    Header known = tables.headers.get(definition);
    if (known != null) {
      return known.global();
    }
    int resume = lexer.offset();
    lexer.seek(definition);
    Global global = header().global();
    lexer.seek(resume);
    return global;
  }

  /** Whether a name is that of an intrinsic that the file calls without declaring it. */
  boolean isImplicit(String name) {
    return name.startsWith("llvm.") && !outline.globals.containsKey(name);
  }

  /** Reads the header that begins at the current token. */
  Header header() {
    int start = lexer.offset();
    Header header = tables.headers.get(start);
    if (header != null) {
      lexer.seek(header.end());
      return header;
    }
    boolean variable = lexer.is(Lexer.Kind.GLOBAL);
    Name name = Name.take(lexer);
    if (variable) {
      lexer.expect('=');
    }
    while (!variable && lexer.is(Lexer.Kind.METADATA)) {
      lexer.advance();
      lexer.take(Lexer.Kind.METADATA, "a metadata node");
    }
    Linkage linkage = Keywords.accept(lexer, Keywords.LINKAGES);
    Map<Global.Property, String> properties = new EnumMap<>(Global.Property.class);
    properties(properties);
    List<Name> arguments = new ArrayList<>();
    Global global = variable ? variable(name) : function(arguments, properties);
    global.setLinkage(linkage == null ? Linkage.EXTERNAL : linkage);
    for (var property : properties.entrySet()) {
      global.setProperty(property.getKey(), property.getValue());
    }
    boolean declared = linkage == Linkage.EXTERNAL || linkage == Linkage.EXTERN_WEAK;
    if (global instanceof GlobalVariable data && !declared) {
      // Marks that an initializer follows.
      data.setInitializer(new Constant.Poison(data.valueType()));
    }
    header = new Header(global, arguments, lexer.offset());
    tables.headers.put(start, header);
    return header;
  }

  private void properties(Map<Global.Property, String> properties) {
    while (lexer.is(Lexer.Kind.WORD) && PROPERTIES.containsKey(lexer.text())) {
      Global.Property property = requireNonNull(PROPERTIES.get(lexer.text()));
      String word = lexer.take();
      boolean model = property == Global.Property.THREAD_LOCAL && lexer.is('(');
      properties.put(property, model ? word + "(" + lexer.parenthesized() + ")" : word);
    }
  }

  private Global variable(Name name) {
    int space = types.addressSpace(0);
    boolean externallyInitialized = lexer.accept("externally_initialized");
    if (lexer.is("ifunc")) {
      throw lexer.error("'ifunc' is not supported");
    }
    if (lexer.accept("alias")) {
      Type valueType = types.type();
      lexer.expect(',');
      int end = lexer.offset();
      space = aliasAddressSpace();
      lexer.seek(end);
      return placed(new GlobalAlias(spell(name), valueType, space), name);
    }
    boolean constant = lexer.accept("constant");
    if (!constant && !lexer.accept("global")) {
      throw lexer.expected("'global' or 'constant'");
    }
    GlobalVariable variable = new GlobalVariable(spell(name), types.valueType(), space);
    variable.setConstant(constant);
    variable.setExternallyInitialized(externallyInitialized);
    return placed(variable, name);
  }

  /**
   * Finds the address space of an alias from the text of its target. An expression is written here
   * with no type in front. No global is resolved, since the target may lead back to this alias.
   */
  private int aliasAddressSpace() {
    Opcode opcode = Keywords.accept(lexer, Keywords.OPCODES);
    if (opcode != null) {
      Keywords.flags(lexer);
      if (lexer.accept("inrange")) {
        lexer.parenthesized();
      }
      lexer.expect('(');
      if (opcode == Opcode.GETELEMENTPTR) {
        types.type();
        lexer.expect(',');
      }
      while (opcode != Opcode.GETELEMENTPTR && !lexer.accept("to")) {
        if (lexer.is('(')) {
          lexer.parenthesized();
        } else if (lexer.is(Lexer.Kind.END)) {
          throw lexer.expected("'to'");
        } else {
          lexer.advance();
        }
      }
    }
    int offset = lexer.offset();
    if (types.type() instanceof Type.Pointer pointer) {
      return pointer.addressSpace();
    }
    throw lexer.error(offset, "the target of an alias must be a pointer");
  }

  private Global function(List<Name> arguments, Map<Global.Property, String> properties) {
    CallingConvention convention = attributes.convention();
    Attributes onResult = attributes.onValue();
    int offset = lexer.offset();
    Type result = types.result(types.type(), offset);
    Name name = Name.at(lexer);
    lexer.take(Lexer.Kind.GLOBAL, "the name of the function");
    lexer.expect('(');
    List<Type> parameters = new ArrayList<>();
    List<Attributes> onParameters = new ArrayList<>();
    boolean variadic = false;
    while (!variadic && (parameters.isEmpty() ? !lexer.is(')') : lexer.accept(','))) {
      variadic = lexer.accept("...");
      if (!variadic) {
        Name unnamed = Name.implicit(lexer.offset());
        parameters.add(types.valueType());
        onParameters.add(attributes.onValue());
        arguments.add(lexer.is(Lexer.Kind.LOCAL) ? Name.take(lexer) : unnamed);
      }
    }
    lexer.expect(')');
    properties(properties);
    Type.Function signature = new Type.Function(result, parameters, variadic);
    var function =
        new IrFunction(spell(name), signature, types.addressSpace(programAddressSpace()));
    function.setAttributes(
        new CallAttributes(convention, attributes.onFunction(), onResult, onParameters));
    return placed(function, name);
  }

  private Global placed(Global global, Name name) {
    global.setPosition(lexer.position(name.offset()));
    return global;
  }

  private String spell(Name name) {
    return name.numbered()
        ? Syntax.numberedGlobal(name.text(), outline.globals.keySet())
        : name.text();
  }

  /**
   * Declares an intrinsic with the signature of its first call. A name that has no types at its end
   * may be called with several signatures, and is declared again for each.
   */
  IrFunction implicit(Name name, Type.Function signature) {
    tables.requireOrder();
    IrFunction first = module.function(name.text());
    if (first == null) {
      return declare(name.text(), signature, name);
    }
    if (first.signature().equals(signature) || !name.text().endsWith(first.intrinsicFamily())) {
      return first;
    }
    List<Object> key = List.of(name.text(), signature);
    IrFunction overload = overloads.get(key);
    if (overload == null) {
      // The suffix reads as a type, so the family stays the same.
      String spelling = name.text() + ".i0_" + overloads.size();
      overload = declare(spelling, signature, name);
      overloads.put(key, overload);
    }
    return overload;
  }

  private IrFunction declare(String spelling, Type.Function signature, Name call) {
    IrFunction function = new IrFunction(spelling, signature, programAddressSpace());
    function.setPosition(lexer.position(call.offset()));
    return module.add(function);
  }
}
