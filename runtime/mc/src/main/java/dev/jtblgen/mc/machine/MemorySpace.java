package dev.jtblgen.mc.machine;

import dev.jtblgen.mc.ValueType;

/**
 * A memory with addresses of its own, such as a program memory.
 *
 * @param number its address space in the IR
 * @param name the name of its record
 * @param section where its variables go, unless they name a section
 * @param pointer the integer that holds one of its addresses
 * @param isWritable whether some pattern stores to it
 */
public record MemorySpace(
    int number, String name, String section, ValueType pointer, boolean isWritable) {}
