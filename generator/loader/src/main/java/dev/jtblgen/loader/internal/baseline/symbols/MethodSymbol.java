package dev.jtblgen.loader.internal.baseline.symbols;

import java.lang.reflect.Executable;
import java.lang.reflect.Modifier;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A method or a constructor. */
public final class MethodSymbol {
  /** The types of the parameters and of the result. */
  public record Signature(List<Type> parameters, Type result) {
    /** The JVM's name for the erasure. */
    public String descriptor() {
      StringBuilder text = new StringBuilder("(");
      for (Type parameter : parameters) {
        text.append(parameter.descriptor());
      }
      return text.append(')').append(result.descriptor()).toString();
    }
  }

  private final ClassSymbol owner;
  private final int modifiers;
  private final String name;
  private final Signature erasure;
  private final String descriptor;
  private final @Nullable Executable reflected;
  private @Nullable Signature generic;

  MethodSymbol(
      ClassSymbol owner,
      int modifiers,
      String name,
      Signature erasure,
      @Nullable Executable reflected) {
    this.owner = owner;
    this.modifiers = modifiers;
    this.name = name;
    this.erasure = erasure;
    this.descriptor = erasure.descriptor();
    this.reflected = reflected;
  }

  public ClassSymbol owner() {
    return owner;
  }

  public int modifiers() {
    return modifiers;
  }

  public String name() {
    return name;
  }

  /** The signature without type variables. A source's keeps its type arguments. */
  public Signature erasure() {
    return erasure;
  }

  public String descriptor() {
    return descriptor;
  }

  public boolean isStatic() {
    return Modifier.isStatic(modifiers);
  }

  public boolean isAbstract() {
    return Modifier.isAbstract(modifiers);
  }

  boolean isVarArgs() {
    return reflected != null && reflected.isVarArgs();
  }

  boolean isSynthetic() {
    return reflected != null && reflected.isSynthetic();
  }

  public boolean hasParametersOf(MethodSymbol other) {
    return descriptor.regionMatches(0, other.descriptor, 0, descriptor.indexOf(')') + 1);
  }

  /** Read only for a method that is called, since reflection is slow to give it. */
  Signature generic() {
    if (generic == null) {
      generic = reflected == null ? erasure : owner.symbols.signatureOf(reflected);
    }
    return generic;
  }
}
