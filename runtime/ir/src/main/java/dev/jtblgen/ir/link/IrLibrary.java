package dev.jtblgen.ir.link;

import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.internal.bitcode.BitcodeModule;
import dev.jtblgen.ir.text.IrReader;
import dev.jtblgen.ir.verify.Verifier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A module that {@link Linker} takes definitions from. A library may serve any number of modules,
 * in any number of threads. Of bitcode, only the definitions that are needed are ever read.
 */
public final class IrLibrary {
  private final IrModule module;
  private final @Nullable BitcodeModule bitcode;

  private IrLibrary(IrModule module, @Nullable BitcodeModule bitcode) {
    this.module = module;
    this.bitcode = bitcode;
  }

  /**
   * Reads a file of text or bitcode.
   *
   * @throws dev.jtblgen.ir.IrException if the file is not well-formed IR. A fault in a body of
   *     bitcode is found only when that body is linked.
   */
  public static IrLibrary read(Path file) throws IOException {
    return read(file.toString(), Files.readAllBytes(file));
  }

  /** Reads the bytes of a file. The library keeps them, so do not change them. */
  public static IrLibrary read(String name, byte[] bytes) {
    if (!IrReader.isBitcode(bytes)) {
      return new IrLibrary(IrReader.read(name, bytes), null);
    }
    BitcodeModule bitcode = BitcodeModule.open(name, bytes);
    return new IrLibrary(bitcode.module(), bitcode);
  }

  /** A library with what a module holds now. */
  public static IrLibrary of(IrModule module) {
    Verifier.verify(module);
    return new IrLibrary(module.copy(), null);
  }

  /**
   * The library's module, which must not be changed. Call {@link #load} before reading a global's
   * body or initializer.
   */
  IrModule module() {
    return module;
  }

  boolean isDefined(Global global) {
    return bitcode == null ? !global.isDeclaration() : bitcode.isDefined(global);
  }

  /**
   * Reads a global's body or initializer. The global never changes afterwards, so copying it needs
   * no lock.
   */
  void load(Global global) {
    if (bitcode != null) {
      synchronized (bitcode) {
        bitcode.load(global);
      }
    }
  }
}
