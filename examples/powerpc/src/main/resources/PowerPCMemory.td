// Loads, stores and atomics. An address is a base with either an offset or an index.

def address : BaseOffsetAddress<-32768, 32767>;
def indexed : PatFrag<(ops node:$base, node:$index), (add node:$base, node:$index),
                      "return !N.operand(1).is(Operation.CONSTANT);">;

// The processor takes an integer at any address, and a float at a multiple of four.
def : UnalignedAccess<[i16, i32]>;
def : UnalignedAccess<[f64], 4>;

// Each access has three forms. The update form, such as lwzu, also leaves the address in its base.
// The opcode of the plain form gives those of the other two.
class IndexedOpcode<int opcode> { int Value = !add(!mul(!sub(opcode, 32), 32), 23); }

multiclass Load<int opcode, string mnemonic, PatFrag operator, ValueType type = i32, RegisterClass registers = GPR> {
  let mayLoad = true in {
    def "" : DForm<opcode, (outs registers:$t), (ins Base:$a, simm16:$imm), mnemonic # "\t$t, ${imm}(${a})">;
    let Constraints = "$new = $a, @earlyclobber $t" in
      def U : DForm<!add(opcode, 1), (outs registers:$t, Base:$new), (ins Base:$a, simm16:$imm),
                    mnemonic # "u\t$t, ${imm}(${a})", [(set type:$t, (operator (pre_inc i32:$a, simm16:$imm)))]>;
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
    let Constraints = "$new = $a" in
      def U : DForm<!add(opcode, 1), (outs Base:$new), (ins registers:$t, Base:$a, simm16:$imm),
                    mnemonic # "u\t$t, ${imm}(${a})", [(operator type:$t, (pre_inc i32:$a, simm16:$imm))]>;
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

// One instruction moves the stack pointer and stores its old value, so the chain of frames is never broken.
let mayStore = true, Constraints = "$new = $a" in
  def STWUX : XForm<31, 183, (outs Base:$new), (ins GPR:$t, Base:$a, GPR:$b), "stwux\t$t, $a, $b">;
def PUSH_FRAME : Pseudo<(outs), (ins simm16:$bytes), [(STWU R1, R1, R1, $bytes)]>;
def PUSH_LARGE_FRAME : Pseudo<(outs), (ins GPR:$bytes), [(STWUX R1, R1, R1, $bytes)]>;

// These take the bytes in the other order. A field a of 0 means that b is the whole address.
let a = 0 in {
  def LWBRX : XForm<31, 534, (outs GPR:$t), (ins GPR:$b), "lwbrx\t$t, 0, $b", [(set i32:$t, (bswap (load i32:$b)))]>;
  def STWBRX : XForm<31, 662, (outs), (ins GPR:$t, GPR:$b), "stwbrx\t$t, 0, $b", [(store (bswap i32:$t), i32:$b)]>;
}

// stwcx. stores only if nothing else has written the word since lwarx read it. The compiler makes all
// other atomics from this loop, also those on bytes.
let a = 0, hasSideEffects = true in {
  def LWARX : XForm<31, 20, (outs GPR:$t), (ins GPR:$b), "lwarx\t$t, 0, $b">;
  let Records = true, Defs = [CR0] in
    def STWCX : XForm<31, 150, (outs), (ins GPR:$t, GPR:$b), "stwcx.\t$t, 0, $b">;
}
let Constraints = "@earlyclobber $old" in
  def COMPARE_AND_SWAP : Pseudo<(outs GPR:$old), (ins GPR:$address, GPR:$expected, GPR:$new),
      [(LWARX $old, $address), (CMPW $old, $expected), (BC NE, 12), (STWCX $new, $address), (BC NE, -16)],
      [(set i32:$old, (atomic_cmp_swap i32:$address, i32:$expected, i32:$new))]>;
def SYNC : Fixed<0x7C0004AC, "sync", [(atomic_fence)]>;
