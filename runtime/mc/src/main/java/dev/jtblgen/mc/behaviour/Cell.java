package dev.jtblgen.mc.behaviour;

import dev.jtblgen.mc.ValueType;

/**
 * A piece of the processor's state that overlaps no other, such as a register or one flag.
 *
 * @param number its place in {@link Behaviours#cells}
 * @param type an integer of at most 64 bits, even if floats are kept there
 */
public record Cell(int number, String name, ValueType type) {}
