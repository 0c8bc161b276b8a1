package dev.jtblgen.processor.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.emit.TemplateRenderer;
import dev.jtblgen.emit.internal.generator.GeneratedClasses;
import dev.jtblgen.emit.internal.generator.Generator;
import dev.jtblgen.lang.LoadResult;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.outputs.internal.GeneratedFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.annotation.processing.FilerException;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.TypeElement;
import javax.tools.StandardLocation;

/** The work for one annotation. */
final class Generation {
  private final ProcessingEnvironment environment;
  private final TypeElement type;
  private final AnnotationMirror annotation;
  private final String packageName;
  private final Reporter reporter;
  private final Descriptions descriptions;

  Generation(ProcessingEnvironment environment, TypeElement type, AnnotationMirror annotation) {
    this.environment = environment;
    this.type = type;
    this.annotation = annotation;
    this.packageName =
        environment.getElementUtils().getPackageOf(type).getQualifiedName().toString();
    this.reporter = new Reporter(environment, type, annotation);
    this.descriptions = new Descriptions(environment);
  }

  /** Returns the name of the generated provider, if there is one. */
  Optional<String> run(String root, List<String> templates) {
    LoadResult loaded = descriptions.loader().loadByName(root);
    if (reporter.reportOrCount(loaded.diagnostics(), loaded.records())) {
      return Optional.empty();
    }
    GeneratedClasses java = Generator.generate(loaded.records(), packageName, Set.of());
    if (reporter.reportOrCount(java.diagnostics(), loaded.records())
        || reporter.sumUp()
        || reporter.report(new CodeCheck(environment, java).errors(annotation))) {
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
      descriptions.recordInputs(type, loaded.sources());
    } catch (IOException failure) {
      String cause =
          failure instanceof FilerException ? "a generated name is taken: " : "cannot generate: ";
      reporter.report(List.of(Diagnostic.error("output", cause + failure.getMessage())));
    }
    return java.provider().map(this::qualified);
  }

  private void render(TemplateRenderer renderer, String template) throws IOException {
    String folder = template.substring(0, template.lastIndexOf('/') + 1);
    String fileName = template.substring(folder.length());
    String output = fileName.replaceFirst("\\.ftl$", "");
    String className = output.replaceFirst("\\.java$", "");
    boolean isJava = !className.equals(output);
    if (output.equals(fileName)
        || !output.matches("[\\w$.+-]*[\\w$+-]")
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
    TemplateRenderer.Result result =
        renderer.render(source.get(), name -> descriptions.find(folder + name));
    if (reporter.report(result.diagnostics())) {
      return;
    }
    if (isJava) {
      writeSource(
          className, GeneratedFiles.MARK + "from " + fileName + ". Do not edit.\n" + result.text());
      return;
    }
    try (OutputStream out =
        environment
            .getFiler()
            .createResource(StandardLocation.CLASS_OUTPUT, packageName, output, type)
            .openOutputStream()) {
      out.write(result.text().getBytes(UTF_8));
    }
  }

  private void fail(String message) {
    reporter.report(List.of(Diagnostic.error("template", message)));
  }

  private String qualified(String name) {
    return packageName.isEmpty() ? name : packageName + "." + name;
  }

  private void writeSource(String name, String text) throws IOException {
    try (Writer out = environment.getFiler().createSourceFile(qualified(name), type).openWriter()) {
      out.write(text);
    }
  }
}
