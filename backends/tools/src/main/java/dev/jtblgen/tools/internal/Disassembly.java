package dev.jtblgen.tools.internal;

import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.mc.MissingHookException;
import dev.jtblgen.mc.assembler.Decoder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decodes bytes in order, and hands them on to be printed. Bytes in brackets stand alone, and if
 * they are not valid the run fails.
 */
final class Disassembly {
  /** What is at one place: an instruction, the want of a hook to tell, or else nothing. */
  private record Found(int at, Decoder.@Nullable Decoded decoded, @Nullable String missingHook) {}

  private final Decoder decoder;
  private final Listing listing;
  private final WrittenBytes input;
  private final RecentLines recent = new RecentLines();

  Disassembly(Decoder decoder, Listing listing, WrittenBytes input) {
    this.decoder = decoder;
    this.listing = listing;
    this.input = input;
  }

  void printTo(Pages pages) {
    pages.addAll(input.errors(), (error, page) -> page.report(error));
    List<Found> batch = new ArrayList<>(Pages.LENGTH);
    for (WrittenBytes.Group group : input.groups()) {
      int at = group.start();
      while (at < group.end()) {
        Found found = decode(at, group.end());
        batch.add(found);
        if (batch.size() == Pages.LENGTH) {
          pages.addAll(batch, this::print);
          batch = new ArrayList<>(Pages.LENGTH);
        }
        Decoder.Decoded decoded = found.decoded();
        if (decoded != null) {
          at += decoded.size();
        } else if (group.isBracketed() && found.missingHook() == null) {
          pages.fail();
          at = group.end();
        } else {
          at += Math.max(1, decoder.skip(input.bytes(), at, group.end()));
        }
      }
    }
    pages.addAll(batch, this::print);
  }

  private Found decode(int at, int end) {
    try {
      return new Found(at, decoder.decode(input.bytes(), at, end).orElse(null), null);
    } catch (MissingHookException missing) {
      return new Found(at, null, String.valueOf(missing.getMessage()));
    }
  }

  private void print(Found found, Page page) {
    Decoder.Decoded decoded = found.decoded();
    if (found.missingHook() != null) {
      page.report(error(found, "cannot decode this instruction: " + found.missingHook()));
    } else if (decoded == null) {
      page.report(warning(found, "invalid instruction encoding"));
    } else {
      if (decoded.isUnpredictable()) {
        page.report(warning(found, "potentially undefined instruction encoding"));
      }
      try {
        addLine(decoded, found.at(), page);
      } catch (MissingHookException missing) {
        page.report(error(found, Listing.cannotPrint(decoded.instruction(), missing)));
      }
    }
  }

  private void addLine(Decoder.Decoded decoded, int at, Page page) {
    long key = RecentLines.keyOf(input.bytes(), at, decoded.size());
    String line = recent.find(key);
    if (line != null) {
      page.text().append(line);
      return;
    }
    int start = page.text().length();
    listing.add(decoded.instruction(), input.bytes(), at, decoded.size(), page);
    recent.keep(key, page.text().substring(start));
  }

  private Diagnostic warning(Found found, String message) {
    return Diagnostic.warning(WrittenBytes.TAG, input.placeOf(found.at()), message);
  }

  private Diagnostic error(Found found, String message) {
    return Diagnostic.error(Listing.MISSING_HOOK, input.placeOf(found.at()), message);
  }
}
