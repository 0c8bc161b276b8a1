// Memories with addresses of their own, such as the program memory of a Harvard machine.
// Include this file after Machine.td; docs/small-machines.md is the guide.

#ifndef JTBLGEN_MEMORY_SPACES_TD
#define JTBLGEN_MEMORY_SPACES_TD

// The memory that the IR calls addrspace(number). Its variables go to `section`, unless they name
// another. Only patterns with LoadFrom and StoreTo reach it; `load` and `store` never do.
class MemorySpace<int number, string section> {
  int Number = number;
  string Section = section;
  // The integer that holds an address in this memory. If unset, that of the stack pointer.
  ValueType PointerType = ?;
}

// Reads an integer of the type `type`, as in (i8 (LoadFrom<Flash, i8> i16:$address)). A wider result
// is extended with zeros. Other accesses are made of those that have patterns.
class LoadFrom<MemorySpace space, ValueType type>
    : SDNode<"MemorySpace::Load::" # space.Number # "::i" # type.Size,
             SDTypeProfile<1, 1, [SDTCisInt<0>, SDTCisInt<1>]>, [SDNPMayLoad]> {
  MemorySpace Space = space;
  ValueType MemoryType = type;
}

// Writes the low bits of an integer, as in (StoreTo<External, i8> i8:$value, i16:$address). A memory
// that has no such pattern is read-only, and a program that writes it is refused.
class StoreTo<MemorySpace space, ValueType type>
    : SDNode<"MemorySpace::Store::" # space.Number # "::i" # type.Size,
             SDTypeProfile<0, 2, [SDTCisInt<0>, SDTCisInt<1>]>, [SDNPMayStore]> {
  MemorySpace Space = space;
  ValueType MemoryType = type;
}

// A pointer to a function holds this part of the function's address, such as the number of its word.
// `tglobaladdr` then stands for the part, except as the callee of a direct call.
class CodePointers<Relocation part> {
  Relocation Part = part;
}

#endif
