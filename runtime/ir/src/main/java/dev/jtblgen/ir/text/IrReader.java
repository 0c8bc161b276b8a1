package dev.jtblgen.ir.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Position;
import dev.jtblgen.ir.Workers;
import dev.jtblgen.ir.internal.bitcode.BitcodeModule;
import dev.jtblgen.ir.verify.Verifier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Reads textual IR or bitcode into a verified module. Every method throws {@link IrException}, with
 * the place, for what is not well-formed IR.
 */
public final class IrReader {
  private IrReader() {}

  /** Reads a file. */
  public static IrModule read(Path file) throws IOException {
    return read(file.toString(), Files.readAllBytes(file));
  }

  /** Reads a string; {@code name} stands for the file in diagnostics. */
  public static IrModule read(String name, String text) {
    return read(name, text.getBytes(UTF_8));
  }

  /** Reads the bytes of a file. The module keeps them for diagnostics, so do not change them. */
  public static IrModule read(String name, byte[] text) {
    return read(name, text, Workers.NONE);
  }

  /**
   * Reads the bytes of a file, parsing functions in parallel. The module or the error is the same
   * as on one thread.
   */
  public static IrModule read(String name, byte[] text, Workers workers) {
    IrModule module =
        isBitcode(text) ? BitcodeModule.open(name, text).loadAll() : parse(name, text, workers);
    Verifier.verify(module, workers);
    return module;
  }

  /** Whether the bytes of a file start as bitcode does, with or without a wrapper. */
  public static boolean isBitcode(byte[] bytes) {
    return startsWith(bytes, 'B', 'C', 0xc0, 0xde) || startsWith(bytes, 0xde, 0xc0, 0x17, 0x0b);
  }

  private static IrModule parse(String name, byte[] text, Workers workers) {
    // Without a byte order mark, UTF-16 shows in the zero beside the first character.
    if (hasEarlyZero(text) || startsWith(text, 0xff, 0xfe) || startsWith(text, 0xfe, 0xff)) {
      throw unreadable(name, "this file is UTF-16; save it as UTF-8");
    }
    int start = startsWith(text, 0xef, 0xbb, 0xbf) ? 3 : 0;
    try {
      return new ModuleParser(new Lexer(name, text), start).parseWith(workers);
    } catch (IrException perhapsNotTheFirst) {
      return new ModuleParser(new Lexer(name, text), start).parseInOrder();
    }
  }

  private static boolean hasEarlyZero(byte[] text) {
    return text.length > 1 && (text[0] == 0 || text[1] == 0);
  }

  private static IrException unreadable(String name, String reason) {
    return new IrException(Position.startOf(name, new byte[0]), reason);
  }

  private static boolean startsWith(byte[] text, int... prefix) {
    for (int i = 0; i < prefix.length; i++) {
      if (i >= text.length || text[i] != (byte) prefix[i]) {
        return false;
      }
    }
    return true;
  }
}
