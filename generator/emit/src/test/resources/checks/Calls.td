include "Base.td"

def Soft : SubtargetFeature<"soft", "IsSoft", "true", "">;
def low : SubRegIndex<32>;
def D0 : RegisterWithSubRegs<"d0", [F0]> { let SubRegIndices = [low]; }

def CC_Stack : CallingConv<[CCIfType<[f64], CCAssignToStack<0, 0>>, CCAssignToStack<4, 4>]>;
def CC_Toy : CallingConv<[
  CCIfByVal<CCPassByVal<4, 4>>,
  CCIfSRet<CCAssignToReg<[R7]>>,
  CCIfType<[i64], CCCustom<"placePair">>,
  CCIfType<[i8, i16], CCPromoteToType<i32>>,
  CCIf<"subtarget.isSoft()", CCIfType<[f32], CCBitConvertToType<i32>>>,
  CCIfNotVarArg<CCIfType<[i32], CCAssignToReg<[R0, R1]>>>,
  CCIfType<[f32], CCAssignToRegWithShadow<[F0, F1], [R0, R1]>>,
  CCIfType<[f64], CCAssignToReg<[D0]>>,
  CCDelegateTo<CC_Stack>
]>;
def RetCC_Toy : CallingConv<[CCIfType<[i32], CCAssignToReg<[R0]>>]>;

def Low : CalleeSavedRegs<(sequence "R%u", 4, 5)>;
def All : CalleeSavedRegs<(add Low, F7)>;
