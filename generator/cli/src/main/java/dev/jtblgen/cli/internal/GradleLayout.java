package dev.jtblgen.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.lang.source.SourceFile;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the folders of a Gradle project, as far as its script names them in plain strings. */
final class GradleLayout {
  private static final Pattern OPTION = Pattern.compile("-Ajtblgen\\.include=(.*)");
  private static final Pattern STRING = Pattern.compile("['\"]([^'\"]*)['\"]");
  private static final String STRINGS = "((?:\\s*['\"][^'\"]*['\"]\\s*,?)++)";

  /** The option's value as one variable: {@code $name.asPath"} or {@code ${name.asPath}"}. */
  private static final Pattern VARIABLE =
      Pattern.compile("(?:\\$\\{?|['\"]\\s*\\+\\s*)(\\w+)\\.asPath}?['\"]?[\\s\\])}]*");

  private static final Pattern LITERAL = Pattern.compile("([^'\"]*)['\"][\\s\\])}]*(?:,.*)?");
  private static final Pattern RESOURCES =
      Pattern.compile("resources\\s*[.{]\\s*(?:setS|s)rcDirs?[\\s(+=\\[]*(?:listOf\\()?" + STRINGS);
  private static final Pattern PROJECT = Pattern.compile("project\\(\\s*['\"]:([\\w:.-]+)['\"]");

  private GradleLayout() {}

  /** Adds the folders of the project in {@code base}, and says whether there is a project. */
  static boolean read(Path base, boolean isTest, BuildLayout layout) throws IOException {
    Optional<String> script = script(base, "build", layout);
    if (script.isEmpty()) {
      return false;
    }
    for (MatchResult option : OPTION.matcher(script.get()).results().toList()) {
      List<String> folders = folders(option.group(1), script.get());
      if (folders.isEmpty() || folders.stream().anyMatch(folder -> folder.contains("$"))) {
        layout.unknown.add("the Gradle script in " + base + " computes -Ajtblgen.include");
      }
      folders.forEach(folder -> layout.includes.add(base.resolve(folder).normalize()));
    }
    if (isTest) {
      layout.addResources(base.resolve("src/test/resources"), "");
    }
    addResources(base, layout, new HashSet<>());
    return true;
  }

  private static List<String> folders(String value, String script) {
    Matcher variable = VARIABLE.matcher(value);
    Matcher literal = LITERAL.matcher(value);
    if (variable.matches()) {
      Matcher definition =
          Pattern.compile(
                  "(?m)\\b" + variable.group(1) + "\\s*=\\s*files\\(" + STRINGS + "\\s*\\)[ ;\r]*$")
              .matcher(script);
      return definition.find() ? strings(definition.group(1)) : List.of();
    }
    return literal.matches()
        ? List.of(inProject(literal.group(1)).split(File.pathSeparator, -1))
        : List.of();
  }

  private static void addResources(Path base, BuildLayout layout, Set<Path> seen)
      throws IOException {
    if (!seen.add(base)) {
      return;
    }
    String script = script(base, "build", layout).orElse("");
    List<String> folders = new ArrayList<>(List.of("src/main/resources"));
    RESOURCES.matcher(script).results().forEach(each -> folders.addAll(strings(each.group(1))));
    folders.forEach(folder -> layout.addResources(base.resolve(folder), ""));
    Path root = base;
    while (root != null && script(root, "settings", layout).isEmpty()) {
      root = root.getParent();
    }
    if (root != null) {
      for (MatchResult project : PROJECT.matcher(script).results().toList()) {
        addResources(root.resolve(project.group(1).replace(':', '/')).normalize(), layout, seen);
      }
    }
  }

  private static List<String> strings(String text) {
    return STRING.matcher(text).results().map(each -> inProject(each.group(1))).toList();
  }

  private static String inProject(String folder) {
    return folder.replaceAll("\\$\\{?(project\\.)?projectDir}?", ".");
  }

  /** A script without its comments. */
  private static Optional<String> script(Path folder, String name, BuildLayout layout)
      throws IOException {
    Optional<SourceFile> file = layout.read(folder, name + ".gradle");
    if (file.isEmpty()) {
      file = layout.read(folder, name + ".gradle.kts");
    }
    return file.map(found -> new String(found.bytes(), UTF_8).replaceAll("(?m)(^|\\s)//.*", ""));
  }
}
