// A kernel's arguments are in the constant buffer cb1, and each starts a 16-byte slot.
def CC_AMDIL_Kernel : CallingConv<[
  CCIfByVal<CCPassByVal<16, 16>>,
  CCAssignToStack<0, 16>
]>;
