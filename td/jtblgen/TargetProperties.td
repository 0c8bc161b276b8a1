// Facts about a target that its patterns do not show. Include this file after Target.td.
// docs/descriptions.md is the guide.

#ifndef JTBLGEN_TARGET_PROPERTIES_TD
#define JTBLGEN_TARGET_PROPERTIES_TD

// A description may have several such records, and the last that sets a field decides it. Each
// comment ends in the value of a field that no record sets: first with a Machine, then without one.
class TargetProperties {
  // No other thread writes memory, so a narrow store that has no pattern may read its word and write
  // it back. Otherwise such a store needs atomics, except in private memory. True; false.
  bit IsSingleThreaded = ?;

  // A constant that is added to a symbol becomes part of it, as in `table+8`. True, unless some
  // Steps build an address from more than two Relocations; false.
  bit AssemblerAddsOffsets = ?;

  // A function that is available_externally is left out, since the linker finds another definition.
  // True; false.
  bit OmitsAvailableExternally = ?;

  // In a module that was written in OpenCL, the compiler supplies functions such as `max` and
  // `get_global_id`. Otherwise they are called like any other. False; true.
  bit HasOpenCLBuiltins = ?;

  // A float constant that has no pattern is made from its bits, and an integer from a wider one.
  // True; false.
  bit ComputesConstants = ?;

  // The next two matter only if no register class holds i1.

  // A comparison of floats that has no pattern is the shortest combination of those that have one.
  // Otherwise the Expansion records rewrite it. True; false.
  bit CombinesFloatComparisons = ?;

  // The integer that holds a truth value. A pattern may then give a condition any integer type.
  // With a Machine, that of pointers, or i32 if they are wider and a class holds it. Without one,
  // truth values and conditions are in the narrowest integer that a class holds.
  ValueType TruthType = ?;
}

#endif
