package dev.jtblgen.ir.link;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.GlobalAlias;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.Importer;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Linkage;
import dev.jtblgen.ir.Metadata;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.verify.Verifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Adds to a module the definitions that it needs from libraries, as {@code llvm-link --only-needed
 * --internalize} does.
 *
 * <pre>{@code
 * IrLibrary libdevice = IrLibrary.read(Path.of("libdevice.10.bc"));
 * Linker.link(module, List.of(libdevice));
 * }</pre>
 */
public final class Linker {
  /** The properties that are removed from a definition when it becomes internal. */
  private static final List<Global.Property> ONLY_FOR_EXPORTS =
      List.of(
          Global.Property.PREEMPTION,
          Global.Property.VISIBILITY,
          Global.Property.DLL_STORAGE,
          Global.Property.COMDAT);

  /** One library in one link. */
  private final class Source extends Importer {
    final IrLibrary library;
    final Map<Global, Global> copies = new LinkedHashMap<>();
    final Set<Metadata.Node> takenNodes = new HashSet<>();
    boolean hasGivenLists;

    Source(IrLibrary library) {
      this.library = library;
    }

    @Override
    protected Constant resolve(Global original) {
      return original.linkage().isLocal() || original.linkage() == Linkage.APPENDING
          ? take(original)
          : standIn(original, symbol(original, this));
    }

    Global take(Global original) {
      Global copy = copies.get(original);
      if (copy == null) {
        library.load(original);
        copy = begin(original);
        copies.put(original, copy);
        unfinished.add(new Original(this, original));
      }
      return copy;
    }
  }

  private record Original(Source source, Global global) {}

  private final IrModule module;
  private final List<Source> sources = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();
  private final Deque<Original> unfinished = new ArrayDeque<>();

  /** The symbol table: the global that each external name resolves to. */
  private final Map<String, Global> symbols = new HashMap<>();

  /** What takes the place of each of the module's own globals that is replaced. */
  private final Map<Global, Constant> replacements = new LinkedHashMap<>();

  /** The functions that are called from another module than their own. */
  private final Set<Global> linkedTo = new LinkedHashSet<>();

  private Linker(IrModule module, List<IrLibrary> libraries) {
    this.module = module;
    for (IrLibrary library : new LinkedHashSet<>(libraries)) {
      sources.add(new Source(library));
    }
  }

  /**
   * Gives each declaration of a verified module its definition, if a library has one, and adds what
   * those definitions need in turn. A declaration that no library defines stays as it is.
   *
   * @return the warnings, each a whole diagnostic
   * @throws IrException if the modules conflict, or a needed definition is ill-formed. The module
   *     is then unusable, but the libraries remain usable.
   */
  public static List<String> link(IrModule module, List<IrLibrary> libraries) {
    Linker linker = new Linker(module, libraries);
    linker.link();
    return List.copyOf(linker.warnings);
  }

  private void link() {
    resolveOwnGlobals();
    do {
      while (!unfinished.isEmpty()) {
        Original next = unfinished.remove();
        next.source().finish(next.global());
        if (next.global() instanceof GlobalAlias alias) {
          checkTarget(alias, next.source());
        }
      }
      for (Source source : sources) {
        takeListsAndMetadata(source);
      }
    } while (!unfinished.isEmpty());

    List<Global> added = new ArrayList<>();
    for (Source source : sources) {
      if (!source.copies.isEmpty()) {
        IrModule library = source.library.module();
        TargetCompatibility.adopt(module, library);
        module.assembly().addAll(library.assembly());
        if (!module.position(IrModule.Header.ASSEMBLY).isKnown()) {
          module.setPosition(IrModule.Header.ASSEMBLY, library.position(IrModule.Header.ASSEMBLY));
        }
        added.addAll(source.copies.values());
      }
    }
    if (added.isEmpty()) {
      return;
    }
    NamedMetadata.checkRequirements(module);
    install(added);
    Verifier.verify(module, added);
    for (Source source : sources) {
      TargetCompatibility.check(module, source.library.module(), source.copies.values(), warnings);
    }
    for (Global function : linkedTo) {
      Signatures.reconcileCalls(function);
    }
  }

  private void resolveOwnGlobals() {
    List<Global> unresolved = new ArrayList<>();
    for (Global own : module.globals()) {
      if (own.isDeclaration() || own.linkage() == Linkage.AVAILABLE_EXTERNALLY) {
        unresolved.add(own);
      } else if (!own.linkage().isLocal()) {
        symbols.put(own.name(), own);
      }
    }
    for (Global own : unresolved) {
      Original best = bestDefinition(own.name());
      boolean isBetter =
          best != null
              && (own.isDeclaration() || best.global().linkage() != Linkage.AVAILABLE_EXTERNALLY);
      Global found = best != null && isBetter ? best.source().take(best.global()) : own;
      symbols.put(own.name(), found);
      if (!found.equals(own)) {
        replacements.put(own, standIn(own, found));
      }
    }
  }

  /** Resolves an external name that a library uses. The module's own definitions come first. */
  private Global symbol(Global reference, Source user) {
    Global found = symbols.get(reference.name());
    if (found == null) {
      Original best = bestDefinition(reference.name());
      found = best == null ? user.take(reference) : best.source().take(best.global());
      symbols.put(reference.name(), found);
    } else if (reference instanceof IrFunction function
        && function.isIntrinsic()
        && !function.signature().equals(found.valueType())) {
      // Two versions of LLVM differ on this intrinsic, and a call must match its declaration.
      return user.take(reference);
    }
    if (found.linkage() == Linkage.EXTERN_WEAK && reference.linkage() != Linkage.EXTERN_WEAK) {
      found.setLinkage(Linkage.EXTERNAL);
    }
    return found;
  }

  /**
   * An alias refers to the definition in its own module. Another module's definition may replace
   * that one only if the linkage, being ODR, promises that the two are equivalent.
   */
  private void checkTarget(GlobalAlias alias, Source source) {
    if (Addresses.base(alias.target()) instanceof Global target
        && !source.copies.containsKey(target)
        && target.linkage() != Linkage.LINKONCE_ODR
        && target.linkage() != Linkage.WEAK_ODR) {
      throw Conflicts.between(
          alias.position(),
          "'" + alias + "' is an alias of the '" + target + "' that is defined",
          requireNonNull(symbols.get(target.name())).position(),
          "that is replaced by the definition");
    }
  }

  /** The definition with the strongest linkage. If several are equal, the first library wins. */
  private @Nullable Original bestDefinition(String name) {
    Original best = null;
    for (Source source : sources) {
      Global global = source.library.module().global(name);
      if (global != null
          && source.library.isDefined(global)
          && strength(global) > (best == null ? 0 : strength(best.global()))) {
        best = new Original(source, global);
      }
    }
    return best;
  }

  private static int strength(Global definition) {
    return switch (definition.linkage()) {
      case PRIVATE, INTERNAL, APPENDING, EXTERN_WEAK -> 0;
      case AVAILABLE_EXTERNALLY -> 1;
      case LINKONCE, LINKONCE_ODR -> 2;
      case WEAK, WEAK_ODR -> 3;
      case COMMON -> 4;
      case EXTERNAL -> 5;
    };
  }

  /** The constant that the users of {@code reference} get when it is linked to {@code found}. */
  private Constant standIn(Global reference, Global found) {
    boolean isFunction = reference.valueType() instanceof Type.Function;
    if (isFunction != found.valueType() instanceof Type.Function) {
      throw conflict(
          reference,
          isFunction ? "a function" : "a variable",
          found,
          isFunction ? "a variable" : "a function");
    }
    if (isFunction) {
      linkedTo.add(found);
    } else if (found.isDeclaration()) {
      // The memory of an 'extern __shared__' array must suit all who declare it.
      found.setAlignment(Math.max(found.alignment(), reference.alignment()));
    }
    if (reference.addressSpace() == found.addressSpace()) {
      return found;
    }
    if (reference.addressSpace() != 0) {
      throw conflict(
          reference,
          "in address space " + reference.addressSpace(),
          found,
          "in address space " + found.addressSpace());
    }
    return Constant.Expression.cast(Opcode.ADDRSPACECAST, found, reference.type());
  }

  private static IrException conflict(Global here, String what, Global there, String other) {
    return Conflicts.between(here.position(), "'" + here + "' is " + what, there.position(), other);
  }

  /**
   * Takes the appending lists and the named metadata of a library that supplied any definition.
   * That can bring in more globals, whose metadata the next round takes.
   */
  private void takeListsAndMetadata(Source source) {
    if (source.copies.isEmpty()) {
      return;
    }
    IrModule library = source.library.module();
    if (!source.hasGivenLists) {
      source.hasGivenLists = true;
      for (GlobalVariable variable : library.variables()) {
        if (variable.linkage() == Linkage.APPENDING) {
          source.take(variable);
        }
      }
    }
    for (var named : library.namedMetadata().entrySet()) {
      for (Metadata.Node node : named.getValue()) {
        if (!source.takenNodes.contains(node) && isAbout(node, source.copies.keySet())) {
          source.takenNodes.add(node);
          NamedMetadata.add(module, named.getKey(), source.copy(node), warnings);
        }
      }
    }
  }

  /**
   * Whether a node of named metadata, such as {@code !nvvm.annotations}, names only these globals.
   */
  private static boolean isAbout(Metadata.Node node, Set<Global> globals) {
    for (int i = 0; i < node.elements().size(); i++) {
      if (Addresses.base(node.constant(i)) instanceof Global global && !globals.contains(global)) {
        return false;
      }
    }
    return true;
  }

  /** Puts the copies in the module, and leaves in {@code added} those that it then has. */
  private void install(List<Global> added) {
    Set<Global> exported = AppendingLists.usedBy(added);
    AppendingLists.join(module, added, replacements);
    for (Global replaced : replacements.keySet()) {
      if (replaced instanceof IrFunction function) {
        function.deleteBody();
      }
      module.remove(replaced);
    }
    for (Global copy : added) {
      boolean keepsLinkage =
          copy.isDeclaration()
              || copy.linkage() == Linkage.APPENDING
              || copy.linkage() == Linkage.AVAILABLE_EXTERNALLY
              || (exported.contains(copy) && !copy.linkage().isLocal());
      if (keepsLinkage) {
        copy.removeProperty(Global.Property.COMDAT);
      } else {
        copy.setLinkage(copy.linkage() == Linkage.PRIVATE ? Linkage.PRIVATE : Linkage.INTERNAL);
        for (Global.Property property : ONLY_FOR_EXPORTS) {
          copy.removeProperty(property);
        }
      }
      add(copy);
    }
    module.replaceGlobals(replacements);
  }

  /** Adds a copy to the module. If two globals have the same name, the local one is renamed. */
  private void add(Global copy) {
    Global holder = module.global(copy.name());
    if (holder != null) {
      Global loser = holder.linkage().isLocal() && !copy.linkage().isLocal() ? holder : copy;
      // An intrinsic keeps its family, since this suffix reads as a type.
      String stem = copy.name() + (copy.name().startsWith("llvm.") ? ".i" : ".");
      int suffix = 1;
      while (module.global(stem + suffix) != null) {
        suffix++;
      }
      loser.setName(stem + suffix);
    }
    module.add(copy);
  }
}
