package dev.jtblgen.loader.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.mc.registry.Target;
import dev.jtblgen.mc.registry.TargetProvider;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.zip.ZipFile;

/** Finds the targets of jars that were built with the annotation processor. */
public final class JarLoader {
  private static final String SERVICE = "META-INF/services/" + TargetProvider.class.getName();

  private JarLoader() {}

  /**
   * The targets that the jars, or folders of classes, register. They share one class loader.
   *
   * @throws LoadException if one cannot be read, or none has a target
   */
  public static List<Target> load(List<String> jars) {
    Set<String> providers = new LinkedHashSet<>();
    ClassLoader loader = open(jars, providers);
    List<Target> targets = new ArrayList<>();
    for (String provider : providers) {
      targets.addAll(Providers.targetsOf(loader, provider));
    }
    if (targets.isEmpty()) {
      throw new LoadException(
          "load",
          "there is no target in '"
              + String.join("' or '", jars)
              + "'; the annotation processor registers one for @TargetDescription");
    }
    return targets;
  }

  /**
   * The classes of the jars, for a description whose back end is among them.
   *
   * @throws LoadException if one cannot be read
   */
  public static ClassLoader classes(List<String> jars) {
    return jars.isEmpty() ? JarLoader.class.getClassLoader() : open(jars, new LinkedHashSet<>());
  }

  private static ClassLoader open(List<String> jars, Set<String> providers) {
    List<URL> urls = new ArrayList<>();
    for (String jar : jars) {
      try {
        for (String line : serviceFile(new File(jar)).split("\n", -1)) {
          providers.add(line.replaceFirst("#.*", "").strip());
        }
        urls.add(new File(jar).toURI().toURL());
      } catch (IOException failure) {
        String reason =
            new File(jar).exists() ? "it is not a jar, or is unreadable" : "no such file or folder";
        throw new LoadException("load", "cannot load '" + jar + "': " + reason);
      }
    }
    providers.remove("");
    return new OwnClassesFirst(urls.toArray(new URL[0]));
  }

  /** The files that a target from these jars, or folders of classes, may read. */
  public static List<Path> files(List<String> jars) {
    List<Path> files = new ArrayList<>();
    for (String jar : jars) {
      files.add(Path.of(jar));
      files.add(Path.of(jar, SERVICE));
      addClasses(new File(jar), files);
    }
    return files;
  }

  private static void addClasses(File folder, List<Path> files) {
    File[] children = folder.listFiles();
    for (File child : children == null ? new File[0] : children) {
      if (child.getName().endsWith(".class")) {
        files.add(child.toPath());
      } else if (!Files.isSymbolicLink(child.toPath())) {
        addClasses(child, files);
      }
    }
  }

  private static String serviceFile(File jar) throws IOException {
    if (jar.isDirectory()) {
      Path file = jar.toPath().resolve(SERVICE);
      return Files.exists(file) ? Files.readString(file) : "";
    }
    try (ZipFile zip = new ZipFile(jar)) {
      var entry = zip.getEntry(SERVICE);
      return entry == null ? "" : new String(zip.getInputStream(entry).readAllBytes(), UTF_8);
    }
  }

  /**
   * Prefers the jars' own classes, so that a changed copy of a bundled back end replaces the
   * original. The runtime's classes are always shared.
   */
  private static final class OwnClassesFirst extends URLClassLoader {
    OwnClassesFirst(URL[] urls) {
      super(urls, JarLoader.class.getClassLoader());
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve)
        throws ClassNotFoundException {
      Class<?> loaded = findLoadedClass(name);
      if (loaded != null) {
        return loaded;
      }
      boolean isShared =
          name.startsWith("java.")
              || name.startsWith("dev.jtblgen.mc.")
              || name.startsWith("dev.jtblgen.ir.")
              || name.startsWith("dev.jtblgen.codegen.");
      return isShared || findResource(name.replace('.', '/') + ".class") == null
          ? super.loadClass(name, resolve)
          : findClass(name);
    }
  }
}
