// What can be said of a node in a pattern.

#ifndef LLVM_CODEGEN_SDNODEPROPERTIES_TD
#define LLVM_CODEGEN_SDNODEPROPERTIES_TD

// One of the defs below.
class SDNodeProperty;

// Anything that may be the operator of a pattern.
class SDPatternOperator {
  list<SDNodeProperty> Properties = [];
}

// Patterns also match with the first two operands swapped.
def SDNPCommutative : SDNodeProperty;

// An instruction that leaves mayLoad, mayStore or hasSideEffects unset takes them from these.
def SDNPMayLoad : SDNodeProperty;
def SDNPMayStore : SDNodeProperty;
def SDNPSideEffect : SDNodeProperty;

// Accepted from descriptions written for LLVM. Nodes with effects always keep their order here, so
// there are no chains or glue to ask for.
def SDNPAssociative : SDNodeProperty;
def SDNPHasChain : SDNodeProperty;
def SDNPInGlue : SDNodeProperty;
def SDNPMemOperand : SDNodeProperty;
def SDNPOptInGlue : SDNodeProperty;
def SDNPOutGlue : SDNodeProperty;

#endif
