package dev.jtblgen.loader.internal.incremental;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Plans what javac must compile after an edit. An unchanged source keeps its classes. In any other
 * source, the body of each unchanged method is replaced by a stub, and its earlier bytecode is put
 * back after compilation. Code counts as unchanged if it has the same text and uses none of the
 * {@link ChangedNames}.
 */
public final class Recompilation {
  private static final String STUB = "{throw null;";

  private final String prefix;
  private final Build earlier;
  private final Map<String, String> sources;
  private final Map<String, String> work = new TreeMap<>();
  private final Map<String, byte[]> kept = new HashMap<>();

  /** By class and by name, how many lines each emptied method has moved. */
  private final Map<String, Map<String, Integer>> emptied = new HashMap<>();

  private final ChangedNames changed = new ChangedNames();

  /** {@code earlier} must come from the same JDK and class path. */
  public Recompilation(Build earlier, String packageName, Map<String, String> sources) {
    this.prefix = packageName + ".";
    this.earlier = earlier;
    this.sources = sources;
    if (!sources.keySet().equals(earlier.sources().keySet()) || !plan()) {
      work.putAll(sources);
    }
  }

  /** The two versions of a source. */
  private record Versions(Outline before, Outline after) {}

  /** Returns false if nothing can be kept. */
  private boolean plan() {
    Map<String, Versions> edited = new HashMap<>();
    earlier
        .sources()
        .forEach(
            (name, before) -> {
              String after = sources.getOrDefault(name, "");
              if (!after.equals(before)) {
                Versions versions = new Versions(new Outline(before), new Outline(after));
                changed.add(versions.before(), versions.after());
                edited.put(name, versions);
              }
            });
    if (changed.coverEverything()) {
      return false;
    }
    sources.forEach(
        (name, text) -> {
          Versions versions = edited.get(name);
          if (versions != null) {
            work.put(name, withStubs(text, versions));
          } else if (changed.occurIn(text)) {
            Outline outline = new Outline(text);
            work.put(name, withStubs(text, new Versions(outline, outline)));
          }
        });
    earlier
        .classes()
        .forEach(
            (name, bytes) -> {
              if (!work.containsKey(name.substring(prefix.length()).split("\\$", -1)[0])) {
                kept.put(name, bytes);
              }
            });
    return true;
  }

  /**
   * Keeps every offset and line, so that javac's errors and line numbers are those of the full
   * source.
   */
  private String withStubs(String source, Versions versions) {
    char[] text = source.toCharArray();
    for (Map.Entry<String, List<Outline.Method>> entry : versions.after().methods().entrySet()) {
      List<Outline.Method> before =
          versions.before().methods().getOrDefault(entry.getKey(), List.of());
      Outline.Method method = entry.getValue().get(0);
      if (entry.getValue().size() == 1
          && before.size() == 1
          && canKeep(before.get(0), method)
          && empty(method, text)) {
        emptied
            .computeIfAbsent(prefix + method.owner(), owner -> new HashMap<>())
            .put(method.name(), method.line() - before.get(0).line());
      }
    }
    return new String(text);
  }

  private boolean canKeep(Outline.Method before, Outline.Method after) {
    boolean isConstructor = ("$" + after.owner()).endsWith("$" + after.name());
    // An enum has two methods that its source does not show.
    boolean mayBeOverloaded = Set.of("values", "valueOf").contains(after.name());
    byte[] earlierClass = earlier.classes().get(prefix + after.owner());
    return after.body().equals(before.body())
        && !isConstructor
        && !mayBeOverloaded
        && !changed.occurIn(after.name())
        && !changed.occurIn(after.body())
        && addsNoMembers(after.body())
        && earlierClass != null
        && Splicer.canRead(earlierClass);
  }

  /** For a lambda, a switch, a local class or an assertion, javac adds members to the class. */
  private static boolean addsNoMembers(String body) {
    JavaCursor cursor = new JavaCursor(body);
    for (cursor.step(); cursor.find("{-:") != 0; cursor.step()) {
      if (cursor.startsWith("{") || cursor.startsWith("->") || cursor.startsWith("::")) {
        return false;
      }
    }
    return !body.contains("assert");
  }

  /** Returns false if no line of the body has room for the stub. */
  private static boolean empty(Outline.Method method, char[] text) {
    String body = method.body();
    int first = body.indexOf('\n') + 1;
    if (first == 0 || body.indexOf('\n', first) - first < STUB.length()) {
      return false;
    }
    for (int at = method.start(); at < method.start() + body.length() - 1; at++) {
      text[at] = text[at] == '\n' ? '\n' : ' ';
    }
    STUB.getChars(0, STUB.length(), text, method.start() + first);
    return true;
  }

  /** The sources that javac must compile, by simple name. There may be none. */
  public Map<String, String> work() {
    return work;
  }

  /** The classes of the other sources, which javac needs on its class path. */
  public Map<String, byte[]> kept() {
    return kept;
  }

  /** The whole build, given the classes that javac made of {@link #work}. */
  public Build finish(Map<String, byte[]> compiled) {
    Map<String, byte[]> classes = new TreeMap<>(kept);
    compiled.forEach(
        (name, bytes) -> {
          Map<String, Integer> methods = emptied.get(name);
          byte[] before = earlier.classes().get(name);
          classes.put(
              name,
              methods == null || before == null ? bytes : Splicer.splice(bytes, before, methods));
        });
    return new Build(sources, classes);
  }
}
