package dev.jtblgen.mc.board;

/**
 * A range of addresses that has memory.
 *
 * @param space the memory that the IR calls {@code addrspace(space)}
 * @param origin the first address, as instructions see it
 * @param fileOrigin that address in an ELF file, where all spaces share one range of numbers
 */
public record MemoryRegion(
    String name, int space, long origin, long size, boolean isWritable, long fileOrigin) {}
