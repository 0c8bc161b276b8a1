package dev.jtblgen.lsp.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a stream into messages, and frames the answers. After malformed input, it resumes at the
 * next header.
 */
public final class Transport {
  /** How the input is cut. */
  public enum Style {
    /** By {@code Content-Length} headers. */
    STANDARD,
    /** By {@code // -----} lines, for messages that are written by hand. */
    DELIMITED
  }

  /** Enough for the largest file that can be loaded. */
  private static final int LONGEST = 256 << 20;

  private static final int LONGEST_HEADER = 1 << 10;
  private static final Pattern LENGTH = Pattern.compile("(?i)Content-Length: *+(\\d{1,18}) *+$");

  private final InputStream in;
  private final OutputStream out;
  private final Style style;

  public Transport(InputStream in, OutputStream out, Style style) {
    this.in = new BufferedInputStream(in);
    this.out = out;
    this.style = style;
  }

  Style style() {
    return style;
  }

  /** The next message, which is "" if it is too long to hold. Empty at the end of the input. */
  Optional<String> read() throws IOException {
    try {
      return style == Style.STANDARD ? readFramed() : readDelimited();
    } catch (OutOfMemoryError exhausted) {
      return Optional.of("");
    }
  }

  private Optional<String> readFramed() throws IOException {
    long length = -1;
    for (String line = line(LONGEST_HEADER); line != null; line = line(LONGEST_HEADER)) {
      // The header may follow the rest of a message whose length was understated.
      Matcher header = LENGTH.matcher(line);
      if (header.find()) {
        length = Long.parseLong(header.group(1));
      } else if (line.isEmpty() && length >= 0) {
        return body(length);
      }
    }
    return Optional.empty();
  }

  private Optional<String> body(long length) throws IOException {
    if (length > Math.min(LONGEST, Runtime.getRuntime().maxMemory() / 8)) {
      // The stated length may be wrong, so the next read searches the body for a header.
      return Optional.of("");
    }
    byte[] body = in.readNBytes((int) length);
    return body.length < length ? Optional.empty() : Optional.of(new String(body, UTF_8));
  }

  private Optional<String> readDelimited() throws IOException {
    StringBuilder message = new StringBuilder();
    for (String line = line(LONGEST); line != null; line = line(LONGEST)) {
      if (!line.strip().startsWith("//")) {
        message.append(line.strip());
      } else if (line.strip().equals("// -----") && !message.isEmpty()) {
        break;
      }
    }
    return Optional.of(message.toString()).filter(text -> !text.isEmpty());
  }

  /** A line without its end, or null after the last. Of a long line, only the end is kept. */
  private @Nullable String line(int kept) throws IOException {
    StringBuilder line = new StringBuilder();
    int next = in.read();
    if (next < 0) {
      return null;
    }
    for (; next >= 0 && next != '\n'; next = in.read()) {
      if (line.length() == 2 * kept) {
        line.delete(0, kept);
      }
      if (next != '\r') {
        line.append((char) next);
      }
    }
    return new String(line.toString().getBytes(ISO_8859_1), UTF_8);
  }

  synchronized void write(String message) throws IOException {
    byte[] body = message.getBytes(UTF_8);
    out.write(("Content-Length: " + body.length + "\r\n\r\n").getBytes(US_ASCII));
    out.write(body);
    out.flush();
  }
}
