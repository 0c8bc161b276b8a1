package dev.jtblgen.emit.internal.template;

import dev.jtblgen.lang.source.Span;
import freemarker.core.Environment;
import freemarker.core.TemplateElement;
import java.util.ArrayList;
import java.util.List;

/**
 * The directives that a template is executing. FreeMarker tells this only in its own exceptions, so
 * for an endless loop or an overflow its stack is read directly.
 */
@SuppressWarnings("deprecation") // FreeMarker so marks what is not in its published API.
final class Frames {
  /** A directive; {@code kind} is FreeMarker's name for it. */
  record Frame(String kind, Span span) {
    boolean isLoop() {
      return kind.equals("IteratorBlock");
    }

    boolean isCall() {
      return List.of("UnifiedCall", "Include", "LibraryLoad").contains(kind);
    }
  }

  private static final int MOST = 64;

  private Frames() {}

  /** The innermost first. */
  static List<Frame> running(Environment environment, Library library) {
    return innermost(environment, (Integer) field(environment, "instructionStackSize"), library);
  }

  /** The stack at its deepest, which FreeMarker leaves behind. The innermost first. */
  static List<Frame> deepest(Environment environment, Library library) {
    return innermost(environment, Integer.MAX_VALUE, library);
  }

  private static List<Frame> innermost(Environment environment, int depth, Library library) {
    TemplateElement[] stack = (TemplateElement[]) field(environment, "instructionStack");
    List<Frame> frames = new ArrayList<>();
    for (int index = Math.min(depth, stack.length) - 1;
        index >= 0 && frames.size() < MOST;
        index--) {
      TemplateElement element = stack[index];
      if (element != null
          && element.getTemplate() != null
          && !element.getNodeName().equals("MixedContent")) {
        frames.add(
            new Frame(
                element.getNodeName(),
                library.span(
                    element.getTemplate().getName(),
                    element.getBeginLine(),
                    element.getBeginColumn(),
                    element.getEndLine(),
                    element.getEndColumn())));
      }
    }
    return frames;
  }

  private static Object field(Environment environment, String name) {
    try {
      var field = Environment.class.getDeclaredField(name);
      field.setAccessible(true);
      return field.get(environment);
    } catch (ReflectiveOperationException failure) {
      throw new LinkageError("this version of FreeMarker has no " + name, failure);
    }
  }
}
