package dev.jtblgen.ir.internal.bitcode;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A cursor over the records and inner blocks of one block. An inner block is stepped over by its
 * length, so it costs nothing until it is read, and may be read later.
 */
final class Block {
  static final int BLOCK_INFO = 0;
  static final int MODULE = 8;
  static final int ATTRIBUTE_LISTS = 9;
  static final int ATTRIBUTE_GROUPS = 10;
  static final int CONSTANTS = 11;
  static final int FUNCTION = 12;
  static final int IDENTIFICATION = 13;
  static final int VALUE_NAMES = 14;
  static final int METADATA = 15;
  static final int ATTACHMENTS = 16;
  static final int TYPES = 17;
  static final int USE_LIST_ORDERS = 18;
  static final int THIN_SUMMARY = 20;
  static final int BUNDLE_TAGS = 21;
  static final int METADATA_KINDS = 22;
  static final int STRING_TABLE = 23;
  static final int FULL_SUMMARY = 24;
  static final int SYMBOL_TABLE = 25;
  static final int SYNC_SCOPES = 26;

  private static final int END = 0;
  private static final int ENTER = 1;
  private static final int DEFINE_ABBREVIATION = 2;
  private static final int PLAIN_RECORD = 3;
  private static final int FIRST_ABBREVIATION = 4;
  private static final int SET_BLOCK = 1;

  private final int id;
  private final Bits bits;
  private final int width;

  /** The abbreviations that every block of a kind starts with. */
  private final Map<Integer, List<Abbreviation>> shared;

  private final List<Abbreviation> inherited;
  private List<Abbreviation> own = new ArrayList<>();
  private @Nullable Entry entry;
  private @Nullable Block inner;

  /** Reads a block's header from {@code outer}, which is left after the block. */
  private Block(Bits outer, Map<Integer, List<Abbreviation>> shared) {
    this.shared = shared;
    long number = outer.variable(8);
    long stated = outer.variable(4);
    outer.alignToWord();
    long words = outer.fixed(32);
    if (number < 0 || number > Integer.MAX_VALUE || stated < 2 || stated > Integer.SIZE) {
      throw MalformedBitcode.damaged("the header of a block is malformed");
    }
    if (32 * words > outer.remaining()) {
      throw MalformedBitcode.damaged("it ends in the middle of a block");
    }
    id = (int) number;
    width = (int) stated;
    bits = outer.take(4 * words);
    inherited = shared.getOrDefault(id, List.of());
  }

  /** The next block at the top level of a file. */
  static Block outermost(Bits file) {
    if (file.fixed(2) != ENTER) {
      throw MalformedBitcode.damaged("there are stray bytes outside its blocks");
    }
    return new Block(file, new HashMap<>());
  }

  int id() {
    return id;
  }

  long remainingBits() {
    return bits.remaining();
  }

  /** Moves to the next record or inner block; false at the end. */
  boolean advance() {
    entry = null;
    inner = null;
    while (entry == null && inner == null) {
      long kind = bits.fixed(width);
      if (kind == END) {
        if (bits.remaining() >= Integer.SIZE) {
          throw MalformedBitcode.damaged("a block ends before its length says");
        }
        return false;
      } else if (kind == ENTER) {
        inner = new Block(bits, shared);
      } else if (kind == DEFINE_ABBREVIATION) {
        own.add(new Abbreviation(bits));
      } else if (kind == PLAIN_RECORD) {
        entry = Abbreviation.readPlain(bits);
      } else {
        long index = kind - FIRST_ABBREVIATION;
        entry =
            index < inherited.size()
                ? inherited.get((int) index).read(bits)
                : Entry.element(own, index - inherited.size(), "abbreviation").read(bits);
      }
    }
    return true;
  }

  /** The inner block that the cursor is at, or null if it is at a record. */
  @Nullable Block inner() {
    return inner;
  }

  /** The record that the cursor is at. */
  Entry entry() {
    if (entry == null) {
      throw MalformedBitcode.damaged("a block stands where a record must");
    }
    return entry;
  }

  /** Reads a block whose records are each one string. */
  List<String> strings() {
    List<String> strings = new ArrayList<>();
    while (advance()) {
      strings.add(entry().restAsText());
    }
    return strings;
  }

  /** Reads a {@link #BLOCK_INFO}, whose abbreviations are for other blocks. */
  void shareAbbreviations() {
    while (advance()) {
      if (entry().code() == SET_BLOCK) {
        own = new ArrayList<>();
        shared.put(entry().nextInt(), own);
      }
    }
  }
}
