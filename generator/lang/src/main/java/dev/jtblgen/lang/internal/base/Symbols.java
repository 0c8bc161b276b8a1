package dev.jtblgen.lang.internal.base;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import org.jspecify.annotations.Nullable;

/** Interns names straight from source bytes, for the parser's thread and the evaluator's. */
public final class Symbols {
  private @Nullable Symbol[] table = new Symbol[1 << 12];
  private int count;

  public Symbol intern(String text) {
    byte[] bytes = text.getBytes(ISO_8859_1);
    return intern(bytes, 0, bytes.length);
  }

  public synchronized Symbol intern(byte[] bytes, int start, int end) {
    int hash = 0;
    for (int i = start; i < end; i++) {
      hash = 31 * hash + (bytes[i] & 0xFF);
    }
    int slot = home(hash);
    for (Symbol known = table[slot]; known != null; known = table[slot]) {
      if (known.hashCode() == hash && spells(known.text, bytes, start, end)) {
        return known;
      }
      slot = (slot + 1) & (table.length - 1);
    }
    Symbol symbol = new Symbol(new String(bytes, start, end - start, ISO_8859_1), count++, hash);
    table[slot] = symbol;
    if (count * 2 > table.length) {
      grow();
    }
    return symbol;
  }

  /** Looks a name up without adding it, so any thread may call this once the load is over. */
  public @Nullable Symbol find(String text) {
    int slot = home(text.hashCode());
    Symbol known = table[slot];
    while (known != null && !known.text.equals(text)) {
      slot = (slot + 1) & (table.length - 1);
      known = table[slot];
    }
    return known;
  }

  private int home(int hash) {
    return (hash * 0x9E3779B9) >>> Integer.numberOfLeadingZeros(table.length - 1);
  }

  private static boolean spells(String text, byte[] bytes, int start, int end) {
    if (text.length() != end - start) {
      return false;
    }
    for (int i = start; i < end; i++) {
      if (text.charAt(i - start) != (bytes[i] & 0xFF)) {
        return false;
      }
    }
    return true;
  }

  private void grow() {
    @Nullable Symbol[] old = table;
    table = new Symbol[old.length * 2];
    for (Symbol symbol : old) {
      if (symbol != null) {
        int slot = home(symbol.hashCode());
        while (table[slot] != null) {
          slot = (slot + 1) & (table.length - 1);
        }
        table[slot] = symbol;
      }
    }
  }
}
