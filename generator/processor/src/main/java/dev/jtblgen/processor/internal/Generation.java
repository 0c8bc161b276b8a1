package dev.jtblgen.processor.internal;

import static java.util.stream.Collectors.joining;

import dev.jtblgen.emit.TemplateRenderer;
import dev.jtblgen.emit.internal.generator.GeneratedClasses;
import dev.jtblgen.emit.internal.generator.Generator;
import dev.jtblgen.lang.LoadResult;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.outputs.internal.GeneratedFiles;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import javax.annotation.processing.FilerException;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import javax.tools.JavaFileObject;

/** The work for one annotation. */
final class Generation {
  private static final Pattern NOT_ASCII = Pattern.compile("\\P{ASCII}");

  private final ProcessingEnvironment environment;
  private final TypeElement type;

  private final ClassOutput output;
  private final String packageName;
  private final Reporter reporter;
  private final Descriptions descriptions;

  Generation(
      ProcessingEnvironment environment, TypeElement type, ClassOutput output, Reporter reporter)
      throws IOException {
    this.environment = environment;
    this.type = type;

    this.output = output;
    this.packageName =
        environment.getElementUtils().getPackageOf(type).getQualifiedName().toString();
    this.reporter = reporter;
    this.descriptions = new Descriptions(environment, output);
  }

  /** Returns the name of the generated provider, if there is one. */
  Optional<String> run(String root, List<String> templates) throws IOException {
    LoadResult loaded = descriptions.loader().loadByName(root);
    Optional<String> provider = generate(loaded, templates);
    descriptions.recordInputs(type, loaded.sources(), !reporter.hasFailed());
    return provider;
  }

  private Optional<String> generate(LoadResult loaded, List<String> templates) throws IOException {
    if (reporter.reportOrCount(loaded.diagnostics(), loaded.records())) {
      return Optional.empty();
    }
    GeneratedClasses java = Generator.generate(loaded.records(), packageName, Set.of());
    boolean isRegistered = !isUnchangedCopy(java, loaded);
    if (reporter.reportOrCount(java.diagnostics(), loaded.records())
        || reporter.sumUp()
        || reporter.report(isRegistered ? missingBackEnd(java) : List.of())
        || reporter.report(new CodeCheck(environment, java).errors())) {
      return Optional.empty();
    }
    try {
      for (Map.Entry<String, String> file : java.classes().entrySet()) {
        writeSource(file.getKey(), file.getValue());
      }
      TemplateRenderer renderer = new TemplateRenderer(loaded.records());
      for (String template : templates) {
        render(renderer, template);
      }
    } catch (IOException failure) {
      String cause =
          failure instanceof FilerException ? "a generated name is taken: " : "cannot generate: ";
      reporter.report(List.of(Diagnostic.error("output", cause + failure.getMessage())));
    }
    return java.provider().filter(name -> isRegistered).map(this::qualified);
  }

  /** A user may generate a stock description as it is, for its tables. That is no new target. */
  private boolean isUnchangedCopy(GeneratedClasses java, LoadResult loaded) throws IOException {
    boolean isCopy = java.backEnd().filter(GeneratedClasses.BackEnd::isSecondCopy).isPresent();
    for (SourceFile source : isCopy ? loaded.sources() : List.<SourceFile>of()) {
      if (source.path().isPresent() || descriptions.find(source.name()).isPresent()) {
        return false;
      }
    }
    return isCopy;
  }

  private List<Diagnostic> missingBackEnd(GeneratedClasses java) {
    return java.backEnd().stream()
        .filter(
            it ->
                environment.getElementUtils().getTypeElement(it.factory().replace('$', '.'))
                    == null)
        .map(
            it ->
                Diagnostic.error(
                    "back-end",
                    it.place(),
                    "the back end " + it.factory() + " is not on the class path; add its jar"))
        .toList();
  }

  private void render(TemplateRenderer renderer, String template) throws IOException {
    String folder = template.substring(0, template.lastIndexOf('/') + 1);
    String fileName = template.substring(folder.length());
    String result = fileName.replaceFirst("\\.ftl$", "");
    String className = result.replaceFirst("\\.java$", "");
    boolean isJava = !className.equals(result);
    if (result.equals(fileName)
        || !result.matches("[\\w$.+-]*[\\w$+-]")
        || (isJava && (!SourceVersion.isName(className) || className.contains(".")))) {
      fail(
          "'"
              + template
              + "' must be named after its output, as opcodes.h.ftl and Names.java.ftl are");
      return;
    }
    Optional<SourceFile> source = descriptions.find(template);
    if (source.isEmpty()) {
      fail("cannot find the template '" + template + "'");
      return;
    }
    TemplateRenderer.Result rendered =
        renderer.render(source.get(), name -> descriptions.find(folder + name));
    if (reporter.report(rendered.diagnostics())) {
      return;
    }
    if (isJava) {
      writeSource(
          className,
          GeneratedFiles.MARK + "from " + fileName + ". Do not edit.\n" + rendered.text());
      return;
    }
    output.write(packageName, result, rendered.text(), type);
  }

  private void fail(String message) {
    reporter.report(List.of(Diagnostic.error("template", message)));
  }

  private String qualified(String name) {
    return packageName.isEmpty() ? name : packageName + "." + name;
  }

  private void writeSource(String name, String text) throws IOException {
    try (Writer out = createSource(qualified(name)).openWriter()) {
      // ECJ may write a source in one encoding and read it in another.
      out.write(output.isInBatchEcj() ? inAscii(text) : text);
    }
  }

  private static String inAscii(String source) {
    return NOT_ASCII
        .matcher(source)
        .replaceAll(
            found -> found.group().chars().mapToObj("\\\\u%04x"::formatted).collect(joining()));
  }

  private JavaFileObject createSource(String name) throws IOException {
    try {
      return output.filer().createSourceFile(output.module() + name, type);
    } catch (FilerException taken) {
      // ECJ refuses the name of a class that it can load, even the last build's copy of this one.
      // With backslashes the name leads to the same file, whose class then replaces the copy.
      if (output.isInBatchEcj() && output.hasClass(name)) {
        return output.filer().createSourceFile(("." + name).replace('.', '\\'), type);
      }
      throw taken;
    }
  }
}
