// The types of machine values. A type's name is its meaning: the runtime reads `v4f32` from it.

#ifndef LLVM_CODEGEN_VALUETYPES_TD
#define LLVM_CODEGEN_VALUETYPES_TD

// A type of `size` bits.
class ValueType<int size> {
  int Size = size; // In bits.
  bit isInteger = false;
  bit isFP = false;
  bit isVector = false;
  int nElem = 1;
  ValueType ElementType = ?;
}

// An integer and a float. Name a new one as those below are named.
class VTInt<int size> : ValueType<size> { let isInteger = true; }
class VTFP<int size> : ValueType<size> { let isFP = true; }

// `count` lanes of one type.
class VTVec<int count, ValueType element> : ValueType<!mul(count, element.Size)> {
  let isInteger = element.isInteger;
  let isFP = element.isFP;
  let isVector = true;
  let nElem = count;
  let ElementType = element;
}

foreach size = [1, 8, 16, 32, 64, 128] in
  def "i" # size : VTInt<size>;

foreach size = [16, 32, 64, 128] in
  def "f" # size : VTFP<size>;
def bf16 : VTFP<16>;

foreach count = [2, 3, 4, 8, 16] in
  foreach element = [i1, i8, i16, i32, i64, f16, bf16, f32, f64] in
    def "v" # count # element : VTVec<count, element>;

// Labels, condition codes and other operands that are not numbers.
def OtherVT : ValueType<0>;

// What a register holds when no value type describes it.
def untyped : ValueType<8>;

// An address. In a pattern it stands for any scalar integer, so one pattern serves every width.
def iPTR : ValueType<0>;

// Only for the signatures of overloaded intrinsics.
def Any : ValueType<0>;
def iAny : ValueType<0>;
def fAny : ValueType<0>;
def pAny : ValueType<0>;

#endif
