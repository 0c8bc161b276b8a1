/** 32-bit PowerPC, a big-endian target that is all in its description. Depends on mc. */
package example.powerpc;
