// A kernel's arguments are in the constant buffer cb1, and each starts a 16-byte slot.
def CC_AMDIL_Kernel : CallingConv<[
  CCIfByVal<CCPassByVal<16, 16>>,
  CCAssignToStack<0, 16>
]>;

// The arguments and the result of a function or macro are packed into the lanes of registers that
// are never allocated. These count as memory, with 16 bytes in each.
def CC_AMDIL_Function : CallingConv<[
  CCIfType<[i1, i8, i16], CCPromoteToType<i32>>,
  CCAssignToStack<0, 0>
]>;
