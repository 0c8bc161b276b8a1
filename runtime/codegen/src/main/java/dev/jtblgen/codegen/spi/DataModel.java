package dev.jtblgen.codegen.spi;

/**
 * A target's pointer width, data layout, address spaces and support for doubles.
 *
 * @param pointerBits the width of a pointer
 * @param keepsWiderPointers whether a module whose pointers have more bits keeps them
 * @param layout the data layout of a module that states none
 * @param spaces the address spaces of a module whose triple does not decide them
 * @param doubles what becomes of the module's doubles
 */
public record DataModel(
    int pointerBits,
    boolean keepsWiderPointers,
    String layout,
    AddressSpaces spaces,
    Doubles doubles) {
  /** One memory with pointers of one width, and nothing special about doubles. */
  public static DataModel flat(int pointerBits, String layout) {
    return new DataModel(pointerBits, false, layout, AddressSpaces.FLAT, Doubles.AS_DESCRIBED);
  }
}
