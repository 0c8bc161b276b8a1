// PTX registers. The driver allocates the real ones, so values stay in virtual registers.

class PTXRegister<string name> : Register<name> {
  let Namespace = "PTX";
}

// A class needs a member, but code never names it: virtual registers are numbered from 1.
multiclass VirtualRegisters<ValueType type, string prefix, list<ValueType> others = []> {
  def "0" : PTXRegister<prefix # "0">;
  def "" : RegisterClass<"PTX", [type] # others, !if(!eq(type, i1), 8, type.Size),
                         (add !cast<Register>(NAME # "0"))> {
    let VirtualPrefix = prefix;
  }
}

defm PredRegs : VirtualRegisters<i1, "%p">;
defm Int16Regs : VirtualRegisters<i16, "%rs", [f16, bf16]>;
defm Int32Regs : VirtualRegisters<i32, "%r">;
defm Int64Regs : VirtualRegisters<i64, "%rd">;
defm Float32Regs : VirtualRegisters<f32, "%f">;
defm Float64Regs : VirtualRegisters<f64, "%fd">;

defvar axes = ["x", "y", "z"];

defset list<Register> specialRegisters = {
  foreach name = ["tid", "ntid", "ctaid", "nctaid"] in
    foreach axis = axes in
      def !toupper(name # "_" # axis) : PTXRegister<"%" # name # "." # axis>;
  def LANEID : PTXRegister<"%laneid">;
  def WARPSIZE : PTXRegister<"WARP_SZ">;
}

let isAllocatable = false in
  def SpecialRegs : RegisterClass<"PTX", [i32], 32, (add specialRegisters)>;
