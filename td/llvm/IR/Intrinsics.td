// Declares intrinsics, so that patterns can name them. `int_foo_bar` matches calls of llvm.foo.bar.

#ifndef LLVM_IR_INTRINSICS_TD
#define LLVM_IR_INTRINSICS_TD

include "llvm/CodeGen/ValueTypes.td"
include "llvm/CodeGen/SDNodeProperties.td"

// What an intrinsic does to memory, and how calls of it may be moved.
class IntrinsicProperty;

// With none of the first three, an intrinsic may read and write any memory.
def IntrNoMem : IntrinsicProperty;
def IntrReadMem : IntrinsicProperty;
def IntrWriteMem : IntrinsicProperty;
def IntrHasSideEffects : IntrinsicProperty;
def IntrArgMemOnly : IntrinsicProperty;
def IntrConvergent : IntrinsicProperty;
def IntrSpeculatable : IntrinsicProperty;
def Commutative : IntrinsicProperty;

// The type of an intrinsic's result or parameter.
class LLVMType<ValueType type> {
  ValueType VT = type;
}

// The same type as the overloaded result or parameter with this number.
class LLVMMatchType<int number> : LLVMType<OtherVT> {
  int Number = number;
}

foreach type = [i1, i8, i16, i32, i64] in
  def "llvm_" # type # "_ty" : LLVMType<type>;
def llvm_half_ty : LLVMType<f16>;
def llvm_bfloat_ty : LLVMType<bf16>;
def llvm_float_ty : LLVMType<f32>;
def llvm_double_ty : LLVMType<f64>;
def llvm_ptr_ty : LLVMType<iPTR>;

// An intrinsic with one of these is overloaded: calls add type suffixes to its name.
def llvm_any_ty : LLVMType<Any>;
def llvm_anyint_ty : LLVMType<iAny>;
def llvm_anyfloat_ty : LLVMType<fAny>;
def llvm_anyptr_ty : LLVMType<pAny>;

// A function that patterns use as a node.
class Intrinsic<list<LLVMType> results, list<LLVMType> parameters = [],
                list<IntrinsicProperty> properties = [], string name = ""> : SDPatternOperator {
  string LLVMName = name; // If empty, it comes from the record's name.
  string TargetPrefix = "";
  list<LLVMType> RetTypes = results;
  list<LLVMType> ParamTypes = parameters;
  list<IntrinsicProperty> IntrProperties = properties;
}

#endif
