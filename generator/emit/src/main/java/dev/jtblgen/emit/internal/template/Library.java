package dev.jtblgen.emit.internal.template;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.diagnostic.DiagnosticException;
import dev.jtblgen.lang.source.IncludeResolver;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lang.source.Span;
import freemarker.core.TemplateClassResolver;
import freemarker.core._CoreAPI;
import freemarker.template.Configuration;
import freemarker.template.Template;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/** FreeMarker's settings, and the templates of one rendering, which come only from a resolver. */
final class Library extends Configuration {
  private final IncludeResolver resolver;
  private final Map<String, SourceFile> files = new LinkedHashMap<>();
  private final Map<String, Template> parsed = new HashMap<>();

  Library(IncludeResolver resolver, Wrapper wrapper) {
    super(VERSION_2_3_34);
    this.resolver = resolver;
    setObjectWrapper(wrapper);
    setNewBuiltinClassResolver(TemplateClassResolver.ALLOWS_NOTHING_RESOLVER);
    setAPIBuiltinEnabled(false);
    setLocale(Locale.US);
    setTimeZone(TimeZone.getTimeZone("UTC"));
    setDefaultEncoding("UTF-8");
    setOutputEncoding("UTF-8");
    setNumberFormat("c");
    setBooleanFormat("c");
    // This leaves #{ as text.
    setInterpolationSyntax(DOLLAR_INTERPOLATION_SYNTAX);
    setTabSize(1);
    setFallbackOnNullLoopVariable(false);
    setWrapUncheckedExceptions(true);
    setLogTemplateExceptions(false);
    setAttemptExceptionReporter((failure, environment) -> {});
  }

  /** Every file that was read, the first one first. */
  synchronized List<SourceFile> files() {
    return List.copyOf(files.values());
  }

  /** The place that FreeMarker means; the start of the first file if it means none of them. */
  synchronized Span span(
      @Nullable String template, int line, int column, int endLine, int endColumn) {
    SourceFile file = template == null ? null : files.get(template);
    if (file == null) {
      return span(files.keySet().iterator().next(), 1, 1, 1, 0);
    }
    Span whole = file.line(Math.max(1, Math.min(line, file.lineOf(file.length()))));
    int start = offset(whole, column - 1);
    return new Span(
        file, start, endLine > line ? whole.end() : Math.max(start, offset(whole, endColumn)));
  }

  private static int offset(Span line, int characters) {
    String text = line.text();
    String before = text.substring(0, Math.max(0, Math.min(characters, text.length())));
    return Math.min(line.end(), line.start() + before.getBytes(UTF_8).length);
  }

  synchronized Template parse(String name, SourceFile file) throws IOException {
    files.putIfAbsent(name, file);
    Template template = new Template(name, text(file), this);
    _CoreAPI.addThreadInterruptedChecks(template);
    parsed.put(name, template);
    return template;
  }

  private static String text(SourceFile file) {
    ByteBuffer bytes = ByteBuffer.wrap(file.bytes()).position(file.textStart());
    CharBuffer characters = CharBuffer.allocate(bytes.remaining());
    if (UTF_8.newDecoder().decode(bytes, characters, true).isError()) {
      throw notUtf8(file, bytes.position(), "this byte is not valid UTF-8");
    }
    String text = characters.flip().toString();
    int nul = text.indexOf('\0');
    if (nul >= 0) {
      int before = text.substring(0, nul).getBytes(UTF_8).length;
      throw notUtf8(file, file.textStart() + before, "this is a NUL byte");
    }
    return text;
  }

  private static DiagnosticException notUtf8(SourceFile file, int offset, String finding) {
    return new DiagnosticException(
        Diagnostic.error(
            "encoding",
            new Span(file, offset, offset + 1),
            finding + "; save the template as UTF-8, not as UTF-16 or in a code page"));
  }

  @Override
  public synchronized @Nullable Template getTemplate(
      String written,
      @Nullable Locale locale,
      @Nullable Object condition,
      @Nullable String encoding,
      boolean isParsed,
      boolean mayBeMissing)
      throws IOException {
    String name = confined(written);
    if (isParsed && parsed.containsKey(name)) {
      return parsed.get(name);
    }
    SourceFile file = files.containsKey(name) ? files.get(name) : resolver.find(name).orElse(null);
    if (file == null) {
      if (mayBeMissing) {
        return null;
      }
      throw refusal("cannot find the template '" + name + "'");
    }
    files.putIfAbsent(name, file);
    return isParsed ? parse(name, file) : Template.getPlainTextTemplate(name, text(file), this);
  }

  /** FreeMarker gives a place only to an IOException from here. */
  private static IOException refusal(String message) {
    return new IOException(new Helper.Mistake(message));
  }

  private static String confined(String name) throws IOException {
    Deque<String> parts = new ArrayDeque<>();
    for (String part : name.split("/", -1)) {
      if (part.contains("\\")
          || part.contains(":")
          || part.contains("\0")
          || (part.equals("..") && parts.pollLast() == null)) {
        throw refusal("'" + name + "' is outside the template's folder and the include folders");
      } else if (!List.of("", ".", "..").contains(part)) {
        parts.addLast(part);
      }
    }
    return String.join("/", parts);
  }
}
