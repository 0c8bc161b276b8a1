package dev.jtblgen.iss.internal.value;

/** One operation for given types. The operands and the result are zero-extended to 64 bits. */
public interface Kernel {
  /** The result. Operands that the operation does not have are ignored. */
  long apply(long a, long b, long c);
}
