// Each argument and result is a .param variable of its own, so only its type and size matter.

// The driver copies a kernel's arguments byte for byte.
def CC_PTX_Kernel : CallingConv<[
  CCIfByVal<CCPassByVal<1, 1>>,
  CCIfType<[i1], CCPromoteToType<i8>>,
  CCAssignToStack<0, 0>
]>;

class IfIntegerBelow<int width, CCAction action>
    : CCIf<"call.argument().type().isInteger() && call.argument().type().bits() < " # width, action>;

// An integer that a device function takes or returns is extended to 32, 64 or 128 bits.
def CC_PTX_Function : CallingConv<[
  CCIfByVal<CCPassByVal<1, 1>>,
  IfIntegerBelow<32, CCPromoteToType<i32>>,
  CCIfType<[i32], CCAssignToStack<0, 0>>,
  IfIntegerBelow<64, CCPromoteToType<i64>>,
  CCIfType<[i64], CCAssignToStack<0, 0>>,
  IfIntegerBelow<128, CCPromoteToType<i128>>,
  CCAssignToStack<0, 0>
]>;
