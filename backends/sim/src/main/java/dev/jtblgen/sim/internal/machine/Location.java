package dev.jtblgen.sim.internal.machine;

/** A place in a text. Lines are counted only when something is reported. */
public record Location(Source source, int offset) {
  /** Launch files have lines of many thousand characters. */
  private static final int CONTEXT = 100;

  public int line() {
    int line = 1;
    for (int i = 0; i < offset; i++) {
      if (isBreak(i) && !source.text().startsWith("\r\n", i)) {
        line++;
      }
    }
    return line;
  }

  public int column() {
    return offset - lineStart() + 1;
  }

  public Location plus(int characters) {
    return source.at(offset + characters);
  }

  public Fault error(String message) {
    return new Fault(this, message);
  }

  /** The message under its place, followed by the source line and a caret. */
  public String render(String severity, String message) {
    String text = source.text();
    int start = Math.max(lineStart(), offset - CONTEXT);
    int end = offset;
    while (end < text.length() && end < offset + CONTEXT && !isBreak(end)) {
      end++;
    }
    String quoted = text.substring(start, end).replaceAll("[\\p{Cntrl}&&[^\t]]", "?");
    String indent = text.substring(start, offset).replaceAll("[^\t]", " ");
    String place = source.name() + ":" + line() + ":" + column();
    return place + ": " + severity + ": " + message + "\n" + quoted + "\n" + indent + "^";
  }

  private int lineStart() {
    int start = offset;
    while (start > source.start() && !isBreak(start - 1)) {
      start--;
    }
    return start;
  }

  private boolean isBreak(int index) {
    char character = source.text().charAt(index);
    return character == '\n' || character == '\r';
  }
}
