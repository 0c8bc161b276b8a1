package dev.jtblgen.tools.internal;

import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.mc.MissingHookException;
import dev.jtblgen.mc.assembler.Decoder;

/**
 * Decodes and prints bytes that were given as text. Bytes in brackets are decoded apart from their
 * neighbours, and the run fails if they are not valid.
 */
final class Disassembly {
  /** What {@link #print} returns in place of a size where the bytes are no instruction. */
  private static final int INVALID = 0;

  private static final int UNKNOWN = -1;

  private final Decoder decoder;
  private final Listing listing;
  private final WrittenBytes input;
  private final RecentLines recent = new RecentLines();
  private Page page = new Page();
  private int lines;

  Disassembly(Decoder decoder, Listing listing, WrittenBytes input) {
    this.decoder = decoder;
    this.listing = listing;
    this.input = input;
  }

  void printTo(Pages pages) {
    pages.addAll(input.errors(), (error, own) -> own.report(error));
    for (WrittenBytes.Group group : input.groups()) {
      for (int at = group.start(); at < group.end(); ) {
        at = printSome(at, group, pages);
      }
    }
    pages.add(page, false);
  }

  /**
   * Prints to the end of the page or the group. The method returns often, so that the JIT compiles
   * it early.
   */
  private int printSome(int start, WrittenBytes.Group group, Pages pages) {
    int at = start;
    int end = group.end();
    for (; at < end && lines < Pages.LENGTH; lines++) {
      int size = print(at, end);
      if (size == INVALID && group.isBracketed()) {
        pages.fail();
        at = end;
      } else {
        at += size > 0 ? size : Math.max(1, decoder.skip(input.bytes(), at, end));
      }
    }
    if (lines == Pages.LENGTH) {
      pages.add(page, true);
      page = new Page();
      lines = 0;
    }
    return at;
  }

  /** Returns the instruction's size, {@link #INVALID}, or {@link #UNKNOWN} if a hook is missing. */
  private int print(int at, int end) {
    byte[] bytes = input.bytes();
    int reach = decoder.reach(bytes, at, end);
    long key = reach == 0 ? 0 : RecentLines.keyOf(bytes, at, reach);
    int size = recent.copy(key, page);
    if (size != RecentLines.ABSENT) {
      return size;
    }
    Decoder.Decoded decoded;
    try {
      decoded = reach == 0 ? null : decoder.decode(bytes, at, end).orElse(null);
    } catch (MissingHookException missing) {
      fail(at, "cannot decode this instruction: " + missing.getMessage());
      return UNKNOWN;
    }
    if (decoded == null) {
      warn(at, "invalid instruction encoding");
      return INVALID;
    }
    if (decoded.isUnpredictable()) {
      warn(at, "potentially undefined instruction encoding");
    }
    try {
      byte[] line = listing.line(decoded.instruction(), bytes, at, decoded.size());
      page.add(line, 0, line.length);
      recent.keep(decoded.isUnpredictable() ? 0 : key, line, decoded.size());
    } catch (MissingHookException missing) {
      fail(at, Listing.cannotPrint(decoded.instruction(), missing));
    }
    return decoded.size();
  }

  private void warn(int at, String message) {
    page.report(Diagnostic.warning(WrittenBytes.TAG, input.placeOf(at), message));
  }

  private void fail(int at, String message) {
    page.report(Diagnostic.error(Listing.MISSING_HOOK, input.placeOf(at), message));
  }
}
