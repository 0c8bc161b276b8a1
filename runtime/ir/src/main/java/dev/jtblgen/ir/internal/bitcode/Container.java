package dev.jtblgen.ir.internal.bitcode;

import org.jspecify.annotations.Nullable;

/** The top level of a file: the wrapper that Apple's tools add, one module, and its strings. */
final class Container {
  private static final long MAGIC = 0xdec04342L;
  private static final long WRAPPER_MAGIC = 0x0b17c0deL;
  private static final int PRODUCER = 1;
  private static final int EPOCH = 2;

  private String producer = "";
  private @Nullable Block module;
  private @Nullable Bits strings;

  void read(byte[] bytes) {
    Bits file = new Bits(bytes, 0, bytes.length);
    if (file.fixed(32) == WRAPPER_MAGIC) {
      file = unwrap(file, bytes.length);
    }
    while (!file.isAtPadding()) {
      Block block = Block.outermost(file);
      switch (block.id()) {
        case Block.IDENTIFICATION -> identification(block);
        case Block.MODULE -> {
          if (module != null) {
            throw MalformedBitcode.refused(
                "this file holds several modules; take one out with llvm-modextract");
          }
          module = block;
        }
        case Block.STRING_TABLE -> {
          while (block.advance()) {
            strings = block.entry().blob();
          }
        }
        case Block.SYMBOL_TABLE -> {}
        default -> throw MalformedBitcode.unknown("block", block.id());
      }
    }
  }

  /** The header has a version, then the offset and the size of the bitcode. */
  private static Bits unwrap(Bits file, int length) {
    if (file.remaining() >= 3 * Integer.SIZE) {
      file.fixed(32);
      long offset = file.fixed(32);
      long size = file.fixed(32);
      if (size >= 4 && offset + size <= length) {
        Bits inside = file.slice(offset, size);
        if (inside.fixed(32) == MAGIC) {
          return inside;
        }
      }
    }
    throw MalformedBitcode.damaged("its wrapper does not lead to bitcode");
  }

  private void identification(Block block) {
    while (block.advance()) {
      Entry entry = block.entry();
      if (entry.code() == PRODUCER) {
        producer = entry.nextText(Math.min(entry.remaining(), 80));
      } else if (entry.code() == EPOCH && entry.get(0) != 0) {
        throw MalformedBitcode.unknown("epoch", entry.get(0));
      }
    }
  }

  /** The program that wrote the file, such as {@code LLVM22.1.0}; empty if it is not known. */
  String producer() {
    return producer;
  }

  Block module() {
    if (module == null) {
      throw MalformedBitcode.damaged("it ends before its module");
    }
    return module;
  }

  /** Takes an offset and a length from a record, and gives that part of the string table. */
  String nextString(Entry entry, ExpansionBudget budget) {
    if (strings == null) {
      throw MalformedBitcode.damaged("it ends before its string table");
    }
    String text = strings.slice(entry.next(), entry.next()).text();
    budget.spend(text.length());
    return text;
  }
}
