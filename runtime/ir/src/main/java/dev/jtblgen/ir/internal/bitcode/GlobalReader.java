package dev.jtblgen.ir.internal.bitcode;

import dev.jtblgen.ir.Attributes;
import dev.jtblgen.ir.CallAttributes;
import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.GlobalAlias;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Linkage;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.internal.Limits;
import dev.jtblgen.ir.internal.Syntax;
import java.util.ArrayList;
import java.util.List;

/** Reads the records of variables, functions and aliases, without what they contain. */
final class GlobalReader {
  static final int VARIABLE = 7;
  static final int FUNCTION = 8;
  static final int ALIAS = 14;

  /**
   * A global, its number, and what is still to be read of it.
   *
   * @param content the number of the initializer, target or personality, or -1
   */
  record Header(Global global, int id, boolean isDefined, long content) {}

  private static final List<String> VISIBILITIES = List.of("", "hidden", "protected");
  private static final List<String> STORAGES = List.of("", "dllimport", "dllexport");
  private static final List<String> UNNAMED = List.of("", "unnamed_addr", "local_unnamed_addr");
  private static final List<String> CODE_MODELS =
      List.of("", "tiny", "small", "kernel", "medium", "large");
  private static final List<String> THREAD_MODELS =
      List.of(
          "",
          "thread_local",
          "thread_local(localdynamic)",
          "thread_local(initialexec)",
          "thread_local(localexec)");

  // Records count these from 1, and 0 is for none.
  final List<String> sections = new ArrayList<>(List.of(""));
  final List<String> collectors = new ArrayList<>(List.of(""));
  final List<String> comdats = new ArrayList<>(List.of(""));

  private final Tables tables;
  private final Container container;

  GlobalReader(Tables tables, Container container) {
    this.tables = tables;
    this.container = container;
  }

  /** Reads a record from just after its name. */
  Header read(Entry entry, String name, int id) {
    return switch (entry.code()) {
      case VARIABLE -> variable(entry, name, id);
      case FUNCTION -> function(entry, name, id);
      default -> alias(entry, name, id);
    };
  }

  private Header variable(Entry entry, String name, int id) {
    Type type = tables.types.ofValue(entry.next());
    long flags = entry.next(4L * Limits.ADDRESS_SPACE + 3, "an address space");
    if ((flags & 2) == 0) {
      throw MalformedBitcode.damaged("a variable does not state its type");
    }
    GlobalVariable variable = new GlobalVariable(name, type, (int) (flags >>> 2));
    variable.setConstant((flags & 1) != 0);
    long initializer = entry.nextInt() - 1L;
    variable.setLinkage(Codes.linkage(entry.nextInt()));
    variable.setAlignment(entry.nextAlignment());
    named(variable, Global.Property.SECTION, sections, entry);
    keyword(variable, Global.Property.VISIBILITY, VISIBILITIES, entry);
    keyword(variable, Global.Property.THREAD_LOCAL, THREAD_MODELS, entry);
    keyword(variable, Global.Property.UNNAMED_ADDRESS, UNNAMED, entry);
    variable.setExternallyInitialized(entry.nextOrZero() != 0);
    keyword(variable, Global.Property.DLL_STORAGE, STORAGES, entry);
    named(variable, Global.Property.COMDAT, comdats, entry);
    Attributes strings = tables.attributes.ofVariable(entry.nextOrZero());
    preemption(variable, entry);
    partition(variable, entry);
    List<Attributes.Attribute> attributes = new ArrayList<>();
    for (long marks = entry.nextOrZero(); marks != 0; marks &= marks - 1) {
      String word =
          Entry.choice(Syntax.SANITIZER_WORDS, Long.numberOfTrailingZeros(marks), "sanitizer");
      attributes.add(new Attributes.Attribute(word, "", null, false));
    }
    attributes.addAll(strings.all());
    variable.setAttributes(new Attributes(attributes));
    keyword(variable, Global.Property.CODE_MODEL, CODE_MODELS, entry);
    return new Header(variable, id, initializer >= 0, initializer);
  }

  private Header function(Entry entry, String name, int id) {
    long type = entry.next();
    Type.Function signature = tables.types.signature(type);
    int parameters = signature.parameters().size();
    // Each argument takes about as much memory as 16 elements of a constant.
    tables.budget.spend(16L * Math.max(0, parameters - Limits.ATTRIBUTES));
    long convention = entry.nextInt();
    boolean isDefined = entry.next() == 0;
    Linkage linkage = Codes.linkage(entry.nextInt());
    CallAttributes attributes =
        tables.attributes.ofCall(entry.next(), convention, type, parameters);

    // The address space is needed first, and comes after eleven more operands.
    long space = entry.remaining() > 11 ? entry.peek(11) : tables.layout.programAddressSpace();
    if (space < 0 || space > Limits.ADDRESS_SPACE) {
      throw MalformedBitcode.damaged("an address space is above " + Limits.ADDRESS_SPACE);
    }
    boolean isOld = OldIntrinsics.takesAlignment(name, signature);
    var function =
        new IrFunction(name, isOld ? OldIntrinsics.upgrade(signature) : signature, (int) space);
    function.setAttributes(isOld ? OldIntrinsics.upgrade(attributes) : attributes);
    function.setLinkage(linkage);
    function.setAlignment(entry.nextAlignment());
    named(function, Global.Property.SECTION, sections, entry);
    keyword(function, Global.Property.VISIBILITY, VISIBILITIES, entry);
    named(function, Global.Property.COLLECTOR, collectors, entry);
    keyword(function, Global.Property.UNNAMED_ADDRESS, UNNAMED, entry);
    refuseData("prologue", entry);
    keyword(function, Global.Property.DLL_STORAGE, STORAGES, entry);
    named(function, Global.Property.COMDAT, comdats, entry);
    refuseData("prefix", entry);
    long personality = entry.hasNext() ? entry.nextInt() - 1L : -1;
    preemption(function, entry);
    entry.nextOrZero();
    partition(function, entry);
    return new Header(function, id, isDefined, personality);
  }

  private static void refuseData(String kind, Entry entry) {
    if (entry.nextOrZero() != 0) {
      throw MalformedBitcode.refused("'" + kind + "' data is not supported");
    }
  }

  private Header alias(Entry entry, String name, int id) {
    Type type = tables.types.get(entry.next());
    GlobalAlias alias = new GlobalAlias(name, type, TypeTable.nextAddressSpace(entry));
    long target = entry.nextInt();
    alias.setLinkage(Codes.linkage(entry.nextInt()));
    keyword(alias, Global.Property.VISIBILITY, VISIBILITIES, entry);
    keyword(alias, Global.Property.DLL_STORAGE, STORAGES, entry);
    keyword(alias, Global.Property.THREAD_LOCAL, THREAD_MODELS, entry);
    keyword(alias, Global.Property.UNNAMED_ADDRESS, UNNAMED, entry);
    preemption(alias, entry);
    partition(alias, entry);
    return new Header(alias, id, true, target);
  }

  private static void keyword(
      Global global, Global.Property property, List<String> words, Entry entry) {
    long index = entry.nextOrZero();
    if (index != 0) {
      global.setProperty(property, Entry.choice(words, index, describe(property)));
    }
  }

  private static void named(
      Global global, Global.Property property, List<String> names, Entry entry) {
    long index = entry.nextOrZero();
    if (index != 0) {
      global.setProperty(property, Entry.element(names, index, describe(property)));
    }
  }

  private static String describe(Global.Property property) {
    return Syntax.keyword(property).replace('_', ' ');
  }

  /** The text leaves out {@code dso_local} where the linkage or the visibility implies it. */
  private static void preemption(Global global, Entry entry) {
    boolean isImplied =
        global.linkage().isLocal()
            || (global.property(Global.Property.VISIBILITY) != null
                && global.linkage() != Linkage.EXTERN_WEAK);
    if (entry.nextOrZero() != 0 && !isImplied) {
      global.setProperty(Global.Property.PREEMPTION, "dso_local");
    }
  }

  private void partition(Global global, Entry entry) {
    String name = entry.remaining() < 2 ? "" : container.nextString(entry, tables.budget);
    if (!name.isEmpty()) {
      global.setProperty(Global.Property.PARTITION, name);
    }
  }
}
