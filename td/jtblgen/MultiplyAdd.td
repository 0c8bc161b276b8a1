// Fragments for instructions that multiply and add. Include this file after Target.td.
//
// A product is taken only if nothing else uses it, since it would otherwise be computed twice.

#ifndef JTBLGEN_MULTIPLY_ADD_TD
#define JTBLGEN_MULTIPLY_ADD_TD

def only_mul : PatFrag<(ops node:$a, node:$b), (mul node:$a, node:$b), "return N.hasOneUse();">;

// a * b + c, of integers.
def mad : PatFrag<(ops node:$a, node:$b, node:$c), (add (only_mul node:$a, node:$b), node:$c)>;

def fusable_mul : PatFrag<(ops node:$a, node:$b), (fmul node:$a, node:$b),
                          "return N.allowsContraction() && N.hasOneUse();">;

// a * b + c, of floats that may be rounded once or twice.
def fusable_mul_add : PatFrag<(ops node:$a, node:$b, node:$c),
                              (fadd (fusable_mul node:$a, node:$b), node:$c),
                              "return N.allowsContraction();">;

#endif
