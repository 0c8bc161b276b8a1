package dev.jtblgen.codegen.spi;

import static dev.jtblgen.mc.select.AddressSpace.CLUSTER;
import static dev.jtblgen.mc.select.AddressSpace.CONSTANT;
import static dev.jtblgen.mc.select.AddressSpace.GENERIC;
import static dev.jtblgen.mc.select.AddressSpace.GLOBAL;
import static dev.jtblgen.mc.select.AddressSpace.PRIVATE;
import static dev.jtblgen.mc.select.AddressSpace.REGION;
import static dev.jtblgen.mc.select.AddressSpace.SHARED;
import static dev.jtblgen.mc.select.AddressSpace.TENSOR;

import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.Position;
import dev.jtblgen.ir.Type;
import dev.jtblgen.mc.select.AddressSpace;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Maps the address space numbers of a module to address spaces. The module's triple decides the
 * mapping.
 */
public final class AddressSpaces {
  /** The numbers of {@code nvptx}. A pointer into 101, the parameters, is kept as a generic one. */
  public static final AddressSpaces CUDA =
      new AddressSpaces(
          Map.of(
              0, GENERIC, 1, GLOBAL, 3, SHARED, 4, CONSTANT, 5, PRIVATE, 6, TENSOR, 7, CLUSTER, 101,
              GENERIC));

  /** The numbers of {@code spir}. */
  public static final AddressSpaces SPIR =
      new AddressSpaces(Map.of(0, PRIVATE, 1, GLOBAL, 2, CONSTANT, 3, SHARED, 4, GENERIC));

  /** The numbers of AMD's OpenCL compiler. */
  public static final AddressSpaces AMD_OPENCL =
      new AddressSpaces(Map.of(0, PRIVATE, 1, GLOBAL, 2, CONSTANT, 3, SHARED, 4, REGION));

  /** One memory. Which numbers may stand for it is checked before anything is compiled. */
  public static final AddressSpaces FLAT = new AddressSpaces(Map.of());

  private final SortedMap<Integer, AddressSpace> byNumber;

  /** The same entries in a hash map, since every access looks its space up. */
  private final Map<Integer, AddressSpace> hashed;

  private AddressSpaces(Map<Integer, AddressSpace> byNumber) {
    this.hashed = byNumber;
    this.byNumber = Collections.unmodifiableSortedMap(new TreeMap<>(byNumber));
  }

  /** The numbering of a GPU language's triple, or {@code otherwise} for any other triple. */
  public static AddressSpaces of(String triple, AddressSpaces otherwise) {
    return otherwise.isFlat() ? otherwise : ofLanguage(triple).orElse(otherwise);
  }

  /** The numbers of a triple, if it is that of a GPU language. */
  public static Optional<AddressSpaces> ofLanguage(String triple) {
    if (triple.startsWith("nvptx") || triple.startsWith("ptx")) {
      return Optional.of(CUDA);
    }
    if (triple.startsWith("spir")) {
      return Optional.of(SPIR);
    }
    return triple.startsWith("amdil") ? Optional.of(AMD_OPENCL) : Optional.empty();
  }

  public boolean isFlat() {
    return this == FLAT;
  }

  /** Every space that has a number. */
  public SortedMap<Integer, AddressSpace> byNumber() {
    return byNumber;
  }

  /** The number of a space that every numbering has. */
  public int numberOf(AddressSpace space) {
    for (Map.Entry<Integer, AddressSpace> entry : byNumber.entrySet()) {
      if (entry.getValue() == space) {
        return entry.getKey();
      }
    }
    return -1;
  }

  /** The space that a pointer, or a vector of them, points into. */
  public AddressSpace of(Type pointer, Position place) {
    int number = ((Type.Pointer) pointer.scalar()).addressSpace();
    AddressSpace space = isFlat() ? GENERIC : hashed.get(number);
    if (space == null) {
      throw new IrException(place, "address space " + number + " is not supported");
    }
    return space;
  }
}
