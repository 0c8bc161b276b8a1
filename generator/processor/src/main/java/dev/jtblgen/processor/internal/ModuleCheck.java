package dev.jtblgen.processor.internal;

import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.diagnostic.Severity;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.ModuleElement.ProvidesDirective;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/**
 * Checks that a named module declares its providers. The module path ignores service files, and a
 * processor cannot edit module-info.java.
 */
final class ModuleCheck {
  private ModuleCheck() {}

  /**
   * Gives the directive that a named module lacks. It is a warning, because a module that uses its
   * generated classes directly works without the directive.
   */
  static List<Diagnostic> warnings(@Nullable ModuleElement module, Set<String> providers) {
    if (module == null) {
      return List.of();
    }
    List<ProvidesDirective> directives;
    try {
      directives = ElementFilter.providesIn(module.getDirectives());
    } catch (NullPointerException javacFault) {
      // After the first round, javac cannot resolve the services of a module-info.java that it only
      // found on the source path. The compilation that is given that file will make this check.
      return List.of();
    }
    SortedSet<String> declared = new TreeSet<>();
    for (ProvidesDirective directive : directives) {
      if (directive.getService().getQualifiedName().contentEquals(ServiceFile.SERVICE)) {
        for (TypeElement provider : directive.getImplementations()) {
          declared.add(provider.getQualifiedName().toString());
        }
      }
    }
    SortedSet<String> wanted = new TreeSet<>(declared);
    for (String provider : providers) {
      if (!declared.contains(provider)) {
        wanted.add(provider.replace('$', '.'));
      }
    }
    if (wanted.equals(declared)) {
      return List.of();
    }
    return List.of(
        Diagnostic.of(
            Severity.WARNING,
            "module-provides",
            "on the module path, TargetRegistry will not find every target of the module %s. %s module-info.java: provides %s with %s;"
                .formatted(
                    module.getQualifiedName(),
                    declared.isEmpty() ? "Add this to" : "Make this the directive in",
                    ServiceFile.SERVICE,
                    String.join(", ", wanted))));
  }
}
