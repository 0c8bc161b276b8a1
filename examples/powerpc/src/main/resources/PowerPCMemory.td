// Loads, stores and atomics. An address is a base with either an offset or an index.

def address : BaseOffsetAddress<-32768, 32767>;
def indexed : PatFrag<(ops node:$base, node:$index), (add node:$base, node:$index),
                      "return !N.operand(1).is(Operation.CONSTANT);">;

// The processor takes an integer at any address, and a float at a multiple of four.
def : UnalignedAccess<[i16, i32]>;
def : UnalignedAccess<[f64], 4>;

// The update form of an access, such as lwzu, also leaves the address in its base. In the other forms,
// a base of 0 stands for no base. The opcode of the plain form gives those of all.
class IndexedOpcode<int opcode> { int Value = !add(!mul(!sub(opcode, 32), 32), 23); }

// A float changes its format on the way to and from a register. A NaN keeps its sign and its payload.
def load_single : BehaviourFrag<(ops node:$at), [
  (set $bits, (i32 (load $at))), (set $x, (f32 (bitconvert $bits))),
  (select (setuo $x, $x), (bitconvert (or (shl (i64 (sext $bits)), 29), 0x7FF0000000000000)), (f64 (fpextend $x)))]>;
def store_single : BehaviourFrag<(ops node:$x, node:$at), [
  (set $bits, (i64 (bitconvert $x))),
  (store (select (setuo $x, $x), (concat (slice $bits, 63, 62), (slice $bits, 58, 29)), (bitconvert (f32 (fpround $x)))), $at)]>;

multiclass Load<int opcode, string mnemonic, PatFrag operator, ValueType type = i32, RegisterClass registers = GPR> {
  defvar held = !if(!eq(type, f32), f64, type);
  defvar read = !if(!eq(type, f32), load_single, operator);
  let mayLoad = true in {
    def "" : DForm<opcode, (outs registers:$t), (ins Base:$a, simm16:$imm), mnemonic # "\t$t, ${imm}(${a})">,
             Behaviour<[(set held:$t, (read (add $a, $imm)))]>;
    let Constraints = "$new = $a, @earlyclobber $t" in {
      def U : DForm<!add(opcode, 1), (outs registers:$t, Base:$new), (ins Base:$a, simm16:$imm),
                    mnemonic # "u\t$t, ${imm}(${a})", [(set type:$t, (operator (pre_inc i32:$a, simm16:$imm)))]>,
              Behaviour<[(set $new, (add $a, $imm)), (set held:$t, (read $new))]>;
      def UX : XForm<31, IndexedOpcode<!add(opcode, 1)>.Value, (outs registers:$t, Base:$new), (ins Base:$a, GPR:$b),
                     mnemonic # "ux\t$t, $a, $b">, Behaviour<[(set $new, (add $a, $b)), (set held:$t, (read $new))]>;
    }
    let AddedComplexity = 4 in
      def X : XForm<31, IndexedOpcode<opcode>.Value, (outs registers:$t), (ins Base:$a, GPR:$b),
                    mnemonic # "x\t$t, $a, $b", [(set type:$t, (operator (indexed i32:$a, i32:$b)))]>,
              Behaviour<[(set held:$t, (read (add $a, $b)))]>;
    let a = 0 in {
      def _0 : DForm<opcode, (outs registers:$t), (ins simm16:$imm), mnemonic # "\t$t, ${imm}(0)">,
               Behaviour<[(set held:$t, (read $imm))]>;
      def X_0 : XForm<31, IndexedOpcode<opcode>.Value, (outs registers:$t), (ins GPR:$b), mnemonic # "x\t$t, 0, $b">,
                Behaviour<[(set held:$t, (read $b))]>;
    }
  }
  def : CyclesOf<!foreach(form, ["", "U", "UX", "X", "_0", "X_0"], !cast<Instruction>(NAME # form)), 2>;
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
  defvar held = !if(!eq(type, f32), f64, type);
  defvar write = !if(!eq(type, f32), store_single, operator);
  let mayStore = true in {
    def "" : DForm<opcode, (outs), (ins registers:$t, Base:$a, simm16:$imm), mnemonic # "\t$t, ${imm}(${a})">,
             Behaviour<[(write held:$t, (add $a, $imm))]>;
    let Constraints = "$new = $a" in {
      def U : DForm<!add(opcode, 1), (outs Base:$new), (ins registers:$t, Base:$a, simm16:$imm),
                    mnemonic # "u\t$t, ${imm}(${a})", [(operator type:$t, (pre_inc i32:$a, simm16:$imm))]>,
              Behaviour<[(set $new, (add $a, $imm)), (write held:$t, $new)]>;
      def UX : XForm<31, IndexedOpcode<!add(opcode, 1)>.Value, (outs Base:$new), (ins registers:$t, Base:$a, GPR:$b),
                     mnemonic # "ux\t$t, $a, $b">, Behaviour<[(set $new, (add $a, $b)), (write held:$t, $new)]>;
    }
    let AddedComplexity = 4 in
      def X : XForm<31, IndexedOpcode<opcode>.Value, (outs), (ins registers:$t, Base:$a, GPR:$b),
                    mnemonic # "x\t$t, $a, $b", [(operator type:$t, (indexed i32:$a, i32:$b))]>,
              Behaviour<[(write held:$t, (add $a, $b))]>;
    let a = 0 in {
      def _0 : DForm<opcode, (outs), (ins registers:$t, simm16:$imm), mnemonic # "\t$t, ${imm}(0)">,
               Behaviour<[(write held:$t, $imm)]>;
      def X_0 : XForm<31, IndexedOpcode<opcode>.Value, (outs), (ins registers:$t, GPR:$b), mnemonic # "x\t$t, 0, $b">,
                Behaviour<[(write held:$t, $b)]>;
    }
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
def PUSH_FRAME : Pseudo<(outs), (ins simm16:$bytes), [(STWU R1, R1, R1, $bytes)]>;
def PUSH_LARGE_FRAME : Pseudo<(outs), (ins GPR:$bytes), [(STWUX R1, R1, R1, $bytes)]>;

// These take the bytes in the other order. A field a of 0 means that b is the whole address.
let a = 0 in {
  def LWBRX : XForm<31, 534, (outs GPR:$t), (ins GPR:$b), "lwbrx\t$t, 0, $b", [(set i32:$t, (bswap (load i32:$b)))]>,
              Cycles<2>;
  def STWBRX : XForm<31, 662, (outs), (ins GPR:$t, GPR:$b), "stwbrx\t$t, 0, $b", [(store (bswap i32:$t), i32:$b)]>;
}

// stwcx. stores only if nothing else has written the word since lwarx read it. The compiler makes all
// other atomics from this loop, also those on bytes.
def RESERVED : Register<"reserved">;
def : RegisterWidth<[RESERVED], 1>;
def load_reserved : BehaviourFrag<(ops node:$t, node:$at), [(set $t, (load $at)), (set RESERVED, 1)]>;
def store_if_reserved : BehaviourFrag<(ops node:$t, node:$at), [
  (when RESERVED, (store $t, $at)), (set CR0, (concat (i1 0), (i1 0), RESERVED, (sign_of XER))), (set RESERVED, 0)]>;
let a = 0, hasSideEffects = true in {
  def LWARX : XForm<31, 20, (outs GPR:$t), (ins GPR:$b), "lwarx\t$t, 0, $b">, Behaviour<[(load_reserved $t, $b)]>, Cycles<2>;
  let Records = true, Defs = [CR0] in
    def STWCX : XForm<31, 150, (outs), (ins GPR:$t, GPR:$b), "stwcx.\t$t, 0, $b">, Behaviour<[(store_if_reserved $t, $b)]>;
}
let Constraints = "@earlyclobber $old" in
  def COMPARE_AND_SWAP : Pseudo<(outs GPR:$old), (ins GPR:$address, GPR:$expected, GPR:$new),
      [(LWARX $old, $address), (CMPW $old, $expected), (BC NE, 12), (STWCX $new, $address), (BC NE, -16)],
      [(set i32:$old, (atomic_cmp_swap i32:$address, i32:$expected, i32:$new))]>;
def SYNC : Fixed<0x7C0004AC, "sync", [(atomic_fence)]>;
