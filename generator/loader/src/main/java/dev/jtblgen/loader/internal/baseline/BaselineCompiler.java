package dev.jtblgen.loader.internal.baseline;

import dev.jtblgen.loader.internal.baseline.symbols.SourceClass;
import dev.jtblgen.loader.internal.baseline.symbols.Symbols;
import dev.jtblgen.loader.internal.baseline.syntax.CompilationUnit;
import dev.jtblgen.loader.internal.baseline.syntax.Declined;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.objectweb.asm.ClassTooLargeException;
import org.objectweb.asm.MethodTooLargeException;

/**
 * Compiles generated Java in a small part of javac's time. It knows the Java that the generator
 * prints, and the plain Java that descriptions hold. Its classes do what javac's would. It has no
 * messages: whatever is wrong, or is beyond it, it leaves to javac.
 *
 * <p>The bodies of methods are checked, because they hold the code of descriptions. The
 * declarations are the generator's, and are checked only for clashes of names.
 */
public final class BaselineCompiler {
  private BaselineCompiler() {}

  /**
   * The class files of sources that are all in one package, by binary name.
   *
   * @param isOnClassPath which of {@code loader}'s classes the sources may name, beside the JDK's
   * @throws Declined if javac is needed
   */
  public static Map<String, byte[]> compile(
      Collection<String> sources, ClassLoader loader, Predicate<Class<?>> isOnClassPath) {
    try {
      List<CompilationUnit> units = new ArrayList<>();
      for (String source : sources) {
        units.add(CompilationUnit.parse(source));
      }
      Symbols symbols = new Symbols(loader, isOnClassPath);
      Map<String, byte[]> classes = new TreeMap<>();
      for (SourceClass topLevel : symbols.enter(units)) {
        for (SourceClass each : topLevel.withNested()) {
          ClassCompiler.compile(new ClassFile(each, symbols, classes));
        }
      }
      return classes;
    } catch (MethodTooLargeException
        | ClassTooLargeException
        | IllegalArgumentException
        | StackOverflowError tooLarge) {
      throw new Declined("code past a limit: " + tooLarge);
    }
  }
}
