// Flags and the carry: what instructions leave in a status register, and what others read there.
// Include this file after Machine.td; docs/flags.md is the guide.
//
// An instruction lists the flags that it changes in Defs, and those that it reads in Uses. One that
// lists no flag in Defs is taken to change them all, unless it is a KeepsFlags. One with Steps
// changes what its steps do as well.

#ifndef JTBLGEN_FLAGS_TD
#define JTBLGEN_FLAGS_TD

// One bit of a status register. In Defs and Uses, the status register stands for all of its flags.
class Flag<Register status> : Register<status.AsmName # "." # NAME> {
  Register StatusRegister = status;
}

// The instruction changes no flag, except those in its Defs and those that its Steps change.
class KeepsFlags;

// The instruction's Steps save the flags and put them back, so it changes only those in its Defs.
class RestoresFlags : KeepsFlags;

// A test of some flags. In what a pattern matches it is a truth value, in one of three places:
//
//   (brcond EQ, bb:$target)    (select EQ, i32:$x, i32:$y)    (i32 (zext EQ))
//
// In the result of a pattern, and in Steps, it is a case of an OperandEnum.
class ConditionCode<list<Flag> flags, int value = 0, string spelling = NAME>
    : EnumCase<NAME, value, spelling>, SDNode<NAME, SDTypeProfile<1, 0, [SDTCisVT<0, i1>]>> {
  list<Flag> Flags = flags;
}

// After a comparison of a with b, `test` holds exactly when (setcc a, b, relation) does.
class When<CondCode relation, ConditionCode test> {
  CondCode Relation = relation;
  ConditionCode Test = test;
}

// A way in which the flags can describe two values. The record is a node with two operands and no
// result, so the instructions that compare are those that have a pattern such as (cmp i32:$a, imm:$b).
// A relation that is not listed comes from its opposite or from swapped operands.
class Comparison<list<When> meanings> : SDNode<NAME, SDTypeProfile<0, 2, [SDTCisSameAs<0, 1>]>> {
  list<When> Meanings = meanings;
}

// Compares one more word of two wide integers, after `first` has compared their lowest words. The
// meanings are those for the whole integers. Its instructions list what they take over in Uses.
class ChainedComparison<Comparison first, list<When> meanings> : Comparison<meanings> {
  Comparison First = first;
}

// Besides its own work, the instruction leaves the flags as each of these comparisons would. They
// compare its operands and numbers, as in [(cmp $a, $b), (cmp_result $d, 0)].
class SetsFlags<list<dag> comparisons> {
  list<dag> FlagsAsAfter = comparisons;
}

// `twin` has the operands of `plain` and does the same, but is also a SetsFlags.
class FlagTwin<Instruction plain, Instruction twin> {
  Instruction Plain = plain;
  Instruction Twin = twin;
}

// An instruction that has an operand of the type `predicate` runs only if the ConditionCode in that
// operand holds. At most `limit` such instructions take the place of a branch around them.
class Predication<EnumOperand predicate, EnumCase always, int limit = 4> {
  EnumOperand PredicateOperand = predicate;
  EnumCase Always = always;
  int Limit = limit;
}

// The words of a wide operation. A node that ends in c begins it and gives a carry. One that ends in
// e takes the carry of the word before and gives the next; its instructions list that flag in Uses.
// A subtraction may set the flag for a borrow or for none, as long as subc and sube agree.
def addc : SDNode<"addc", SDTIntBinOp, [SDNPCommutative]>;
def adde : SDNode<"adde", SDTIntBinOp, [SDNPCommutative]>;
def subc : SDNode<"subc", SDTIntBinOp>;
def sube : SDNode<"sube", SDTIntBinOp>;

// Shifts by one bit, which goes to the carry. Without shlc and shle, a word is added to itself.
def shlc : SDNode<"shlc", SDTIntUnaryOp>;
def shle : SDNode<"shle", SDTIntUnaryOp>;
def srlc : SDNode<"srlc", SDTIntUnaryOp>;
def srac : SDNode<"srac", SDTIntUnaryOp>;
def srle : SDNode<"srle", SDTIntUnaryOp>;

#endif
