package dev.jtblgen.ir;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A unit of compilation. It is mutable and not thread-safe, but many threads may copy one, and
 * {@link Workers} may change the bodies of different functions at once.
 */
public final class IrModule {
  /** The lines of IR text that apply to the whole module. */
  public enum Header {
    DATA_LAYOUT,
    TRIPLE,
    /** The first line of {@code module asm}. */
    ASSEMBLY
  }

  private final Map<Header, Position> positions = new EnumMap<>(Header.class);
  private final Set<Global> globals = new LinkedHashSet<>();
  private final Map<String, Global> byName = new HashMap<>();
  private final Map<String, List<Metadata.Node>> namedMetadata = new LinkedHashMap<>();
  private final Map<String, String> comdats = new LinkedHashMap<>();
  private final List<String> assembly = new ArrayList<>();
  private String sourceFileName = "";
  private String triple = "";
  private String dataLayout = "";
  private int added;

  /**
   * Set while several threads work on the functions, when adding or removing a global would race.
   */
  boolean isFixed;

  /** An empty module, with no triple and no data layout. */
  public IrModule() {}

  /** The text of {@code source_filename}, or empty. */
  public String sourceFileName() {
    return sourceFileName;
  }

  public void setSourceFileName(String sourceFileName) {
    this.sourceFileName = sourceFileName;
  }

  /** The target triple, or empty. */
  public String triple() {
    return triple;
  }

  public void setTriple(String triple) {
    this.triple = triple;
  }

  /** The text of the data layout, or empty; {@link DataLayout#parse} reads it. */
  public String dataLayout() {
    return dataLayout;
  }

  public void setDataLayout(String dataLayout) {
    this.dataLayout = dataLayout;
  }

  /** Where a header line was read from, for diagnostics. */
  public Position position(Header header) {
    return positions.getOrDefault(header, Position.NONE);
  }

  public void setPosition(Header header, Position position) {
    positions.put(header, position);
  }

  /** The live map of named metadata, such as {@code "nvvm.annotations"}. */
  public Map<String, List<Metadata.Node>> namedMetadata() {
    return namedMetadata;
  }

  /** The live map from each comdat's name to its selection kind. */
  public Map<String, String> comdats() {
    return comdats;
  }

  /** The live list of the lines of {@code module asm}. */
  public List<String> assembly() {
    return assembly;
  }

  /** A snapshot of the variables, aliases and functions, in the order in which they were added. */
  public List<Global> globals() {
    return new ArrayList<>(globals);
  }

  /** A snapshot of the functions, declarations included. */
  public List<IrFunction> functions() {
    return select(IrFunction.class);
  }

  /** A snapshot of the functions that have bodies. */
  public List<IrFunction> definitions() {
    List<IrFunction> defined = new ArrayList<>();
    for (Global global : globals) {
      if (global instanceof IrFunction function && !function.isDeclaration()) {
        defined.add(function);
      }
    }
    return defined;
  }

  /** A snapshot of the variables. */
  public List<GlobalVariable> variables() {
    return select(GlobalVariable.class);
  }

  /** A snapshot of the aliases. */
  public List<GlobalAlias> aliases() {
    return select(GlobalAlias.class);
  }

  private <T> List<T> select(Class<T> kind) {
    List<T> selected = new ArrayList<>();
    for (Global global : globals) {
      if (kind.isInstance(global)) {
        selected.add(kind.cast(global));
      }
    }
    return selected;
  }

  /** The function, variable or alias of this name, without its {@code @}; or null. */
  public @Nullable Global global(String name) {
    return byName.get(name);
  }

  /** The function of this name; null if there is none, or the name is of something else. */
  public @Nullable IrFunction function(String name) {
    return byName.get(name) instanceof IrFunction function ? function : null;
  }

  /** A name that no global has: {@code wanted}, followed by as many underscores as that takes. */
  public String unusedName(String wanted) {
    String name = wanted;
    while (byName.containsKey(name)) {
      name += "_";
    }
    return name;
  }

  /** Adds a global, whose name must be new, and returns it. */
  public <T extends Global> T add(T global) {
    claim(global.name(), global);
    globals.add(global);
    global.module = this;
    global.rank = added++;
    return global;
  }

  /** The function of this name, which is declared first if the module lacks it. */
  public IrFunction declare(String name, Type.Function signature) {
    IrFunction function = function(name);
    if (function == null) {
      return add(new IrFunction(name, signature));
    }
    if (!function.signature().equals(signature)) {
      throw new IrException(
          function.position(),
          "'" + function + "' has type '" + function.signature() + "', not '" + signature + "'");
    }
    return function;
  }

  /** Takes a global out of the module. What refers to it is left as it is. */
  public void remove(Global global) {
    checkNotFixed(global);
    if (globals.remove(global)) {
      byName.remove(global.name());
      global.module = null;
    }
  }

  /** Replaces globals wherever they are used: in instructions, constants and metadata. */
  public void replaceGlobals(Map<? extends Global, ? extends Constant> replacements) {
    new ValueMapper(replacements).remap(this);
  }

  /** A deep copy that shares nothing mutable with this module. */
  public IrModule copy() {
    return ValueMapper.copy(this);
  }

  void rename(Global global, String name) {
    claim(name, global);
    byName.remove(global.name());
  }

  private void checkNotFixed(Global global) {
    if (isFixed) {
      throw new IllegalStateException("a pass over one function adds or removes " + global);
    }
  }

  private void claim(String name, Global global) {
    checkNotFixed(global);
    if (name.isEmpty()) {
      throw new IrException(global.position(), "a global needs a name");
    }
    if (byName.putIfAbsent(name, global) != null) {
      throw new IrException(global.position(), "redefinition of '@" + name + "'");
    }
  }
}
