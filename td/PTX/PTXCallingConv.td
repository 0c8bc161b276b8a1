// Each argument and result is a .param variable of its own, so only its type and size matter.

// The driver copies a kernel's arguments byte for byte.
def CC_PTX_Kernel : CallingConv<[
  CCIfByVal<CCPassByVal<1, 1>>,
  CCIfType<[i1], CCPromoteToType<i8>>,
  CCAssignToStack<0, 0>
]>;

// The arguments and results of device functions take at least 32 bits.
def CC_PTX_Function : CallingConv<[
  CCIfByVal<CCPassByVal<1, 1>>,
  CCIfType<[i1, i8, i16], CCPromoteToType<i32>>,
  CCAssignToStack<0, 0>
]>;
