package dev.jtblgen.codegen.spi;

import dev.jtblgen.ir.CallingConvention;
import java.util.HashSet;
import java.util.Set;
import java.util.StringTokenizer;
import org.jspecify.annotations.Nullable;

/**
 * A feature of IR other than an instruction, such as an attribute or a linkage, by its name in IR.
 */
public record Construct(Kind kind, String name) {
  /** Assembly outside any function. The keyword {@code asm} alone is inline assembly. */
  public static final Construct MODULE_ASSEMBLY = new Construct(Kind.KEYWORD, "module asm");

  /**
   * An alias of a function that other modules link to. A back end that honours this finds such
   * aliases in the module that it prints, each with a function as its target.
   */
  public static final Construct FUNCTION_ALIAS = new Construct(Kind.KEYWORD, "alias");

  /**
   * An alias of any address. A back end that honours this finds aliases whose target is a global,
   * perhaps with a constant offset, or a number.
   */
  public static final Construct ANY_ALIAS = new Construct(Kind.KEYWORD, "any alias");

  /** Where in a module a name stands. */
  public enum Kind {
    ADDRESS_SPACE("address space %s"),
    ANNOTATION("the annotation '%s'"),
    ASSEMBLY_OPTION("inline assembly with '%s'"),
    /** Of a function, a call, a parameter or a result; or a string attribute of a variable. */
    ATTRIBUTE("the attribute '%s'"),
    BUNDLE("the operand bundle '%s'"),
    COMDAT("a comdat of the kind '%s'"),
    CONVENTION("the calling convention '%s'"),
    /** Any other keyword of a module, a global or an instruction. */
    KEYWORD("'%s'"),
    LINKAGE("the linkage '%s'"),
    /** A kind of attachment, or the name of a list. */
    METADATA("the metadata '!%s'"),
    MODULE_FLAG("the module flag '%s'"),
    SCOPE("the synchronization scope '%s'");

    private final String phrase;

    Kind(String phrase) {
      this.phrase = phrase;
    }

    /** The constructs of this kind with the given names, which spaces separate. */
    public Set<Construct> named(String names) {
      Set<Construct> constructs = new HashSet<>();
      for (StringTokenizer words = new StringTokenizer(names); words.hasMoreTokens(); ) {
        constructs.add(new Construct(this, words.nextToken()));
      }
      return constructs;
    }
  }

  /** A calling convention may be named by its keyword or as {@code cc N}. */
  public Construct {
    if (kind == Kind.CONVENTION) {
      name = new CallingConvention(name).keyword();
    }
  }

  // A record's own methods would cost milliseconds at start-up.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Construct that && kind == that.kind && name.equals(that.name);
  }

  @Override
  public int hashCode() {
    return 31 * kind.phrase.hashCode() + name.hashCode();
  }

  /** What a message calls the construct. */
  @Override
  public String toString() {
    return kind.phrase.formatted(name);
  }
}
