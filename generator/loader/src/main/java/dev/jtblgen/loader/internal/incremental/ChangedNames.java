package dev.jtblgen.loader.internal.incremental;

import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * The names whose meaning an edit may have changed. Code that uses none of them, and whose text is
 * unchanged, compiles to the same bytecode as before.
 */
final class ChangedNames {
  /**
   * Beyond this many names everything is recompiled. Each name costs a search, and so large an edit
   * leaves little to reuse.
   */
  private static final int MOST = 200;

  private final Set<String> names = new HashSet<>();

  /** Adds the differences between two versions of a source. */
  void add(Outline before, Outline after) {
    names.addAll(differing(before.declarations(), after.declarations()));
    for (String imported : differing(before.imports(), after.imports())) {
      names.add(imported);
      // A signature with unchanged text may now refer to another class.
      before
          .declarations()
          .forEach(
              (name, declaration) -> {
                if (hasWord(declaration, imported)) {
                  names.add(name);
                }
              });
    }
  }

  private static Set<String> differing(Map<String, String> before, Map<String, String> after) {
    Set<String> keys = new HashSet<>(before.keySet());
    keys.addAll(after.keySet());
    keys.removeIf(key -> before.getOrDefault(key, "").equals(after.get(key)));
    return keys;
  }

  boolean coverEverything() {
    return names.size() > MOST || names.contains(Outline.EVERYTHING);
  }

  /** Words in comments and strings count too, which costs only time. */
  boolean occurIn(String code) {
    for (String name : names) {
      if (hasWord(code, name)) {
        return true;
      }
    }
    return false;
  }

  private static boolean hasWord(String code, String word) {
    for (int at = code.indexOf(word); at >= 0; at = code.indexOf(word, at + 1)) {
      if (!isInWord(code, at - 1) && !isInWord(code, at + word.length())) {
        return true;
      }
    }
    return false;
  }

  private static boolean isInWord(String code, int at) {
    return at >= 0 && at < code.length() && Character.isJavaIdentifierPart(code.charAt(at));
  }
}
