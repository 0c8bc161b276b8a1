// Loads, stores and atomics. An address is a base with either an offset or an index.

def address : BaseOffsetAddress<-32768, 32767>;
def indexed : PatFrag<(ops node:$base, node:$index), (add node:$base, node:$index),
                      "return !N.operand(1).is(Operation.CONSTANT);">;

// The manual numbers the indexed form of an access after its plain form.
class IndexedOpcode<int opcode> { int Value = !add(!mul(!sub(opcode, 32), 32), 23); }

multiclass Load<int opcode, string mnemonic, PatFrag operator, ValueType type = i32, RegisterClass registers = GPR> {
  let mayLoad = true in {
    def "" : DForm<opcode, (outs registers:$t), (ins Base:$a, simm16:$imm), mnemonic # "\t$t, ${imm}(${a})">;
    let AddedComplexity = 4 in
      def X : XForm<31, IndexedOpcode<opcode>.Value, (outs registers:$t), (ins Base:$a, GPR:$b),
                    mnemonic # "x\t$t, $a, $b", [(set type:$t, (operator (indexed i32:$a, i32:$b)))]>;
  }
  defvar plain = !cast<Instruction>(NAME);
  def : Pat<(type (operator address:$place)), (plain $place)>;
  let AddedComplexity = 4 in
    def : Pat<(type (operator (i32 tglobaladdr:$symbol))), (plain (LIS (ha $symbol)), (lo $symbol))>;
}
defm LWZ : Load<32, "lwz", load>;
defm LBZ : Load<34, "lbz", zextloadi8>;
defm LHZ : Load<40, "lhz", zextloadi16>;
defm LHA : Load<42, "lha", sextloadi16>;
defm LFS : Load<48, "lfs", load, f32, FPR>;
defm LFD : Load<50, "lfd", load, f64, FPR>;

multiclass Store<int opcode, string mnemonic, PatFrag operator, ValueType type = i32, RegisterClass registers = GPR> {
  let mayStore = true in {
    def "" : DForm<opcode, (outs), (ins registers:$t, Base:$a, simm16:$imm), mnemonic # "\t$t, ${imm}(${a})">;
    let AddedComplexity = 4 in
      def X : XForm<31, IndexedOpcode<opcode>.Value, (outs), (ins registers:$t, Base:$a, GPR:$b),
                    mnemonic # "x\t$t, $a, $b", [(operator type:$t, (indexed i32:$a, i32:$b))]>;
  }
  defvar plain = !cast<Instruction>(NAME);
  def : Pat<(operator type:$value, address:$place), (plain $value, $place)>;
  let AddedComplexity = 4 in
    def : Pat<(operator type:$value, (i32 tglobaladdr:$symbol)), (plain $value, (LIS (ha $symbol)), (lo $symbol))>;
}
defm STW : Store<36, "stw", store>;
defm STB : Store<38, "stb", truncstorei8>;
defm STH : Store<44, "sth", truncstorei16>;
defm STFS : Store<52, "stfs", store, f32, FPR>;
defm STFD : Store<54, "stfd", store, f64, FPR>;

def SYNC : Fixed<0x7C0004AC, "sync", [(atomic_fence)]>;
