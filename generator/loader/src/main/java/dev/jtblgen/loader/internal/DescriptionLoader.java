package dev.jtblgen.loader.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.mc.registry.Target;
import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;

/**
 * Turns a description into a target, through a cache. A cache hit must load no class of the
 * generator or of javac, so only {@link DescriptionCompiler} may refer to those classes.
 */
public final class DescriptionLoader {
  /** The targets of a description, the files that it includes, and its warnings as text. */
  public record Loaded(
      List<Target> targets,
      List<Path> included,
      String plainWarnings,
      String coloredWarnings,
      boolean wasCached) {}

  private final TargetCache cache;

  public DescriptionLoader(File cacheFolder) {
    this.cache = new TargetCache(cacheFolder);
  }

  /** Where the cache is, for these environment variables. */
  public static File cacheFolder(Map<String, String> environment) {
    String own = environment.getOrDefault("JTBLGEN_CACHE", "");
    if (!own.isEmpty()) {
      return new File(own);
    }
    File shared = new File(environment.getOrDefault("XDG_CACHE_HOME", ""));
    String home = environment.getOrDefault("HOME", "");
    return shared.isAbsolute()
        ? new File(shared, "jtblgen")
        : new File(home.isEmpty() ? System.getProperty("user.home") : home, ".cache/jtblgen");
  }

  /**
   * Loads a description.
   *
   * @throws LoadException if it has an error or needs hooks, or this JVM has no compiler
   */
  public Loaded load(Request request) {
    return load(request, DescriptionLoader.class.getClassLoader());
  }

  /** Loads a description whose {@code BackEnd} is among {@code classes}. */
  public Loaded load(Request request, ClassLoader classes) {
    CacheKey key = key(request);
    Optional<CompiledTarget> cached = cache.find(key);
    CompiledTarget target =
        cached.isPresent()
            ? cached.get()
            : DescriptionCompiler.compile(request, cache.newestBuild(key));
    if (cached.isEmpty()) {
      cache.store(key, target);
    }
    return new Loaded(
        Providers.targetsOf(
            new MemoryClassLoader(target.build().classes(), classes), target.provider()),
        target.included(),
        target.plainWarnings(),
        target.coloredWarnings(),
        cached.isPresent());
  }

  /**
   * The key leaves out the included files. It has the root's name, because the stored warnings
   * quote that name.
   */
  private static CacheKey key(Request request) {
    StringBuilder text = describeInstallation(System.getProperties());
    for (String folder : request.includeFolders()) {
      text.append("\0I").append(folder);
    }
    for (String macro : request.macros()) {
      text.append("\0D").append(macro);
    }
    text.append("\0R").append(request.root().name());
    return new CacheKey(text.toString().getBytes(UTF_8), request.root().bytes());
  }

  /** The JVM's version, and the name, size and date of each file that jtblgen runs from. */
  static StringBuilder describeInstallation(Properties jvm) {
    StringBuilder text = new StringBuilder(jvm.getProperty("java.version"));
    for (String entry : jvm.getProperty("java.class.path", "").split(File.pathSeparator, -1)) {
      describeJarOrFolder(new File(entry), text);
    }
    String modulePath = jvm.getProperty("jdk.module.path");
    if (modulePath != null) {
      for (String entry : modulePath.split(File.pathSeparator, -1)) {
        describeModules(new File(entry), text);
      }
    }
    return text;
  }

  /** An entry of the module path is a module, or a folder of modules. */
  private static void describeModules(File entry, StringBuilder text) {
    describeJarOrFolder(entry, text);
    File[] members = entry.listFiles();
    if (members != null) {
      Arrays.sort(members);
      for (File member : members) {
        if (member.isDirectory() || member.getName().endsWith(".jar")) {
          describeJarOrFolder(member, text);
        }
      }
    }
  }

  private static void describeJarOrFolder(File file, StringBuilder text) {
    describeBuild(file.isFile() ? file : new File(file, "dev/jtblgen"), text);
  }

  /** Appends the name, size and date of a file, or of every file below a folder. */
  private static void describeBuild(File file, StringBuilder text) {
    File[] children = file.listFiles();
    if (children == null) {
      text.append('\0')
          .append(file.getName())
          .append(' ')
          .append(file.length())
          .append(' ')
          .append(file.lastModified());
      return;
    }
    Arrays.sort(children);
    for (File child : children) {
      describeBuild(child, text);
    }
  }
}
