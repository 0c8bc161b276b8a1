package dev.jtblgen.cli.internal;

import dev.jtblgen.lang.source.SourceFile;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** Reads the folders of a Maven module from its pom.xml, and from its parents in the same tree. */
final class MavenLayout {
  private static final Pattern PROPERTY = Pattern.compile("\\$\\{([^}]*)}");
  private static final Pattern OPTION = Pattern.compile("-Ajtblgen\\.include=(.*?)(?=\\s+-|\\s*$)");
  private static final int DEEPEST = 16;

  private final Path base;
  private final BuildLayout layout;

  /** The module's own project, and then its parents. */
  private final List<Element> lineage = new ArrayList<>();

  private final Map<String, String> properties = new HashMap<>();

  private MavenLayout(Path base, BuildLayout layout) throws IOException {
    this.base = base;
    this.layout = layout;
    Path folder = base;
    Optional<Element> project = parse(folder);
    while (project.isPresent() && lineage.size() < DEEPEST) {
      lineage.add(project.get());
      select(project.get(), "properties/*")
          .forEach(each -> properties.putIfAbsent(each.getTagName(), text(each)));
      Optional<String> parent = text(project.get(), "parent/artifactId");
      String path = text(project.get(), "parent/relativePath").orElse("..");
      folder = folder.resolve(path.replaceFirst("pom\\.xml$", "")).normalize();
      project =
          parent.isEmpty() || path.isEmpty()
              ? Optional.empty()
              : parse(folder).filter(found -> text(found, "artifactId").equals(parent));
    }
    for (String name : List.of("basedir", "project.basedir", "pom.basedir")) {
      properties.put(name, base.toString());
    }
    properties.put("project.parent.basedir", base.resolve("..").toString());
    properties.put("project.build.directory", base.resolve("target").toString());
    properties.put("path.separator", File.pathSeparator);
    properties.put("file.separator", File.separator);
    System.getenv().forEach((name, value) -> properties.put("env." + name, value));
  }

  /** Adds the folders of the module in {@code base}, and says whether there is a module. */
  static boolean read(Path base, boolean isTest, BuildLayout layout) throws IOException {
    if (layout.read(base, "pom.xml").isEmpty()) {
      return false;
    }
    MavenLayout module = new MavenLayout(base, layout);
    module.addIncludes();
    if (isTest) {
      module.addResources("testResources/testResource", "src/test/resources");
    }
    module.addResources("resources/resource", "src/main/resources");
    module.addDependencies(module.reactor());
    module.withFolder(
        module.first("build/" + (isTest ? "testS" : "s") + "ourceDirectory").stream()
            .map(MavenLayout::text)
            .findFirst()
            .orElse(isTest ? "src/test/java" : "src/main/java"),
        folder -> layout.addResources(folder, ""));
    return true;
  }

  private void addIncludes() {
    for (Element project : lineage) {
      for (Element each : elements(project.getElementsByTagName("*")).toList()) {
        Matcher option = OPTION.matcher(select(each, "*").findAny().isEmpty() ? text(each) : "");
        String value =
            each.getTagName().equals("Ajtblgen.include")
                ? text(each)
                : option.find() ? option.group(1) : "";
        for (String folder : expand(value).split(File.pathSeparator, -1)) {
          if (folder.isEmpty()) {
            continue;
          }
          // Whether a profile is active depends on the command line.
          if (isInProfile(each)) {
            layout.unknown.add(base.resolve("pom.xml") + " names '" + folder + "' in a profile");
          } else {
            withFolder(folder, layout.includes::add);
          }
        }
      }
    }
  }

  private static boolean isInProfile(Element element) {
    return element.getParentNode() instanceof Element parent
        && (parent.getTagName().equals("profile") || isInProfile(parent));
  }

  private void addResources(String path, String usual) {
    List<Element> declared = first("build/" + path);
    if (declared.isEmpty()) {
      layout.addResources(base.resolve(usual), "");
    }
    // Maven copies each folder over the earlier ones, so the last is searched first.
    for (int i = declared.size() - 1; i >= 0; i--) {
      String target = expand(text(declared.get(i), "targetPath").orElse(""));
      String prefix = target.matches("\\.?/?") ? "" : target.replaceFirst("/?$", "/");
      withFolder(
          text(declared.get(i), "directory").orElse(usual),
          folder -> layout.addResources(folder, prefix));
    }
  }

  /** Adds the resources of those dependencies that are modules of the same build. */
  private void addDependencies(Map<String, MavenLayout> modules) {
    for (Element project : lineage) {
      for (Element name : select(project, "dependencies/dependency/artifactId").toList()) {
        MavenLayout module = modules.remove(text(name));
        if (module != null) {
          module.addResources("resources/resource", "src/main/resources");
          module.addDependencies(modules);
        }
      }
    }
  }

  /** The modules that the projects in the folders above list, by their artifacts. */
  private Map<String, MavenLayout> reactor() throws IOException {
    Map<String, MavenLayout> modules = new HashMap<>();
    Set<Path> seen = new HashSet<>();
    for (Path above = base; above != null; above = above.getParent()) {
      addModules(above, seen, modules);
    }
    return modules;
  }

  private void addModules(Path folder, Set<Path> seen, Map<String, MavenLayout> modules)
      throws IOException {
    Optional<Element> project = seen.add(folder) ? parse(folder) : Optional.empty();
    if (project.isPresent()) {
      modules.put(text(project.get(), "artifactId").orElse(""), new MavenLayout(folder, layout));
      for (Element module : select(project.get(), "modules/module").toList()) {
        addModules(folder.resolve(text(module)).normalize(), seen, modules);
      }
    }
  }

  private void withFolder(String written, Consumer<Path> action) {
    String folder = expand(written);
    if (folder.contains("${")) {
      layout.unknown.add(base.resolve("pom.xml") + " names '" + folder + "'");
    } else {
      action.accept(base.resolve(folder).normalize());
    }
  }

  private String expand(String written) {
    String text = written;
    for (int depth = 0; depth < DEEPEST && text.length() < 1 << 16; depth++) {
      text =
          PROPERTY
              .matcher(text)
              .replaceAll(
                  use ->
                      Matcher.quoteReplacement(properties.getOrDefault(use.group(1), use.group())));
    }
    return text;
  }

  /** The elements at a path in the nearest project that has any. */
  private List<Element> first(String path) {
    return lineage.stream()
        .map(project -> select(project, path).toList())
        .filter(found -> !found.isEmpty())
        .findFirst()
        .orElse(List.of());
  }

  private Optional<Element> parse(Path folder) throws IOException {
    Optional<SourceFile> file = layout.read(folder, "pom.xml");
    if (file.isEmpty()) {
      return Optional.empty();
    }
    try {
      DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
      factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
      DocumentBuilder builder = factory.newDocumentBuilder();
      builder.setErrorHandler(new DefaultHandler());
      return Optional.of(
          builder.parse(new ByteArrayInputStream(file.get().bytes())).getDocumentElement());
    } catch (SAXException | ParserConfigurationException failure) {
      layout.unknown.add(file.get().name() + " cannot be read (" + failure.getMessage() + ")");
      return Optional.empty();
    }
  }

  private static Stream<Element> select(Element from, String path) {
    Stream<Element> found = Stream.of(from);
    for (String step : path.split("/", -1)) {
      found =
          found
              .flatMap(each -> elements(each.getChildNodes()))
              .filter(child -> step.equals("*") || child.getTagName().equals(step));
    }
    return found;
  }

  private static Stream<Element> elements(NodeList nodes) {
    return IntStream.range(0, nodes.getLength())
        .mapToObj(nodes::item)
        .filter(Element.class::isInstance)
        .map(Element.class::cast);
  }

  private static Optional<String> text(Element from, String path) {
    return select(from, path).findFirst().map(MavenLayout::text);
  }

  private static String text(Element element) {
    return element.getTextContent().strip();
  }
}
