// What the instructions do beyond their patterns, and how long they take. A load, a store, ldi, swap
// and rjmp are all in their patterns.

def : RegisterWidth<[SREG], 8>;
def : RegistersInMemory<0, !foreach(number, !range(32), !cast<Register>("R" # number))>;
def : RegistersInMemory<!add(ioBase, ioSPL), [SP, SREG]>;

def : CaseMeaning<EQ, (i1 ZF)>;
def : CaseMeaning<NE, (not ZF)>;
def : CaseMeaning<LO, (i1 CF)>;
def : CaseMeaning<SH, (not CF)>;
def : CaseMeaning<LT, (i1 SF)>;
def : CaseMeaning<GE, (not SF)>;

//
// Arithmetic.
//

def note : BehaviourFrag<(ops node:$result, node:$overflows), [
  (set VF, $overflows), (set NF, (sign_of $result)), (set SF, (xor NF, VF)), (set ZF, (seteq $result, 0))]>;

def sum : BehaviourFrag<(ops node:$a, node:$b, node:$carry), [
  (set $result, (add (add $a, $b), (i8 (zext $carry)))),
  (set CF, (add_carry $a, $b, $carry)),
  (set HF, (add_carry (slice $a, 3, 0), (slice $b, 3, 0), $carry)),
  (note $result, (add_overflow $a, $b, $carry)),
  (i8 $result)]>;

// The zero flag is set only if `mayBeZero` is.
def difference : BehaviourFrag<(ops node:$a, node:$b, node:$borrow, node:$mayBeZero), [
  (set $result, (sub (sub $a, $b), (i8 (zext $borrow)))),
  (set CF, (sub_borrow $a, $b, $borrow)),
  (set HF, (sub_borrow (slice $a, 3, 0), (slice $b, 3, 0), $borrow)),
  (note $result, (sub_overflow $a, $b, $borrow)),
  (set ZF, (and ZF, $mayBeZero)),
  (i8 $result)]>;
def first_difference : BehaviourFrag<(ops node:$a, node:$b), [(difference $a, $b, (i1 0), (i1 1))]>;
def next_difference : BehaviourFrag<(ops node:$a, node:$b), [(difference $a, $b, CF, ZF)]>;

def : BehaviourOf<ADD, [(set $d, (sum $old, $r, (i1 0)))]>;
def : BehaviourOf<ADC, [(set $d, (sum $old, $r, CF))]>;
def : BehaviourOf<SUB, [(set $d, (first_difference $old, $r))]>;
def : BehaviourOf<SUBI, [(set $d, (first_difference $old, $k))]>;
def : BehaviourOf<NEG, [(set $d, (first_difference (i8 0), $old))]>;
def : BehaviourOf<SBC, [(set $d, (next_difference $old, $r))]>;
def : BehaviourOf<SBCI, [(set $d, (next_difference $old, $k))]>;
def : BehaviourOf<CP, [(set $unused, (first_difference $d, $r))]>;
def : BehaviourOf<CPI, [(set $unused, (first_difference $d, $k))]>;
def : BehaviourOf<CPC, [(set $unused, (next_difference $d, $r))]>;

def : BehaviourOf<INC, [(as_pattern), (note $d, (add_overflow $old, 1))]>;
def : BehaviourOf<DEC, [(as_pattern), (note $d, (sub_overflow $old, 1))]>;
def : BehaviourOf<ADIW, [(as_pattern), (set CF, (add_carry $old, $k)), (note $d, (add_overflow $old, $k))]>;
def : BehaviourOf<SBIW, [(as_pattern), (set CF, (sub_borrow $old, $k)), (note $d, (sub_overflow $old, $k))]>;

foreach instruction = [AND, ANDI, EOR, OR, ORI] in
  def : BehaviourOf<instruction, [(as_pattern), (note $d, (i1 0))]>;
def : BehaviourOf<COM, [(as_pattern), (set CF, 1), (note $d, (i1 0))]>;

class ShiftIn<Instruction instruction, dag top> : BehaviourOf<instruction, [
  (set $d, (concat top, (slice $old, 7, 1))), (set CF, (bit_at $old, 0)), (note $d, (xor (sign_of $d), CF))]>;
def : ShiftIn<LSR, (i1 0)>;
def : ShiftIn<ASR, (sign_of $old)>;
def : ShiftIn<ROR, (i1 CF)>;

// A product of fractions is doubled.
class Multiplies<Instruction instruction, SDNode first, SDNode second, int doublings> : BehaviourOf<instruction, [
  (set $product, (i16 (mul (first $d), (second $r)))),
  (set W0, (shl $product, doublings)), (set CF, (sign_of $product)), (set ZF, (seteq W0, 0))]>;
def : Multiplies<MUL, zext, zext, 0>;
def : Multiplies<MULS, sext, sext, 0>;
def : Multiplies<MULSU, sext, zext, 0>;
def : Multiplies<FMUL, zext, zext, 1>;
def : Multiplies<FMULS, sext, sext, 1>;
def : Multiplies<FMULSU, sext, zext, 1>;

//
// Copies, the stack, ports and the program memory.
//

foreach instruction = [MOV, MOVW] in
  def : BehaviourOf<instruction, [(set $d, $r)]>;

// The stack pointer is the address of the first free byte.
def push_byte : BehaviourFrag<(ops node:$byte), [(store i8:$byte, SP), (set SP, (sub SP, 1))]>;
def pop_byte : BehaviourFrag<(ops), [(set SP, (add SP, 1)), (i8 (load SP))]>;
def : BehaviourOf<PUSH, [(push_byte $d)]>;
def : BehaviourOf<POP, [(set $d, (pop_byte))]>;

def read_port : BehaviourFrag<(ops node:$port), [(i8 (load (add i16:$port, ioBase)))]>;
def write_port : BehaviourFrag<(ops node:$port, node:$byte), [(store i8:$byte, (add i16:$port, ioBase))]>;
def : BehaviourOf<IN, [(set $d, (read_port $a))]>;
def : BehaviourOf<OUT, [(write_port $a, $d)]>;

defvar farAddress = (concat (read_port (i16 ioRAMPZ)), Z);
def : BehaviourOf<LPM, [(set $d, (LoadFrom<Flash, i8> $p))]>;
def : BehaviourOf<LPM_INC, [(set $d, (LoadFrom<Flash, i8> $p)), (set $new, (add $p, 1))]>;
def : BehaviourOf<LPM_R0, [(LPM R0, Z)]>;
def : BehaviourOf<ELPM, [(set $d, (LoadFrom<Flash, i8> farAddress))]>;
def : BehaviourOf<ELPM_INC, [(set $next, (add farAddress, 1)), (ELPM $d, $p),
                             (set $new, (slice $next, 15, 0)), (write_port (i16 ioRAMPZ), (slice $next, 23, 16))]>;
def : BehaviourOf<ELPM_R0, [(ELPM R0, Z)]>;

//
// Single bits.
//

defvar mask = (shl (i8 1), $b);
def : BehaviourOf<SBI, [(write_port $a, (or (read_port $a), mask))]>;
def : BehaviourOf<CBI, [(write_port $a, (and (read_port $a), (not mask)))]>;
def : BehaviourOf<SBIS, [(when (bit_at (read_port $a), $b), (skip_next))]>;
def : BehaviourOf<SBIC, [(unless (bit_at (read_port $a), $b), (skip_next))]>;
def : BehaviourOf<SBRS, [(when (bit_at $d, $b), (skip_next))]>;
def : BehaviourOf<SBRC, [(unless (bit_at $d, $b), (skip_next))]>;
def : BehaviourOf<CPSE, [(when (seteq $d, $r), (skip_next))]>;
def : BehaviourOf<BST, [(set TF, (bit_at $d, $b))]>;
def : BehaviourOf<BLD, [(set $d, (select TF, (or $old, mask), (and $old, (not mask))))]>;

//
// Jumps and calls. The stack and Z hold the number of a word, not the address of a byte.
//

def jump_to_word : BehaviourFrag<(ops node:$word), [(br (shl (i32 (zext $word)), 1))]>;
def push_return_address : BehaviourFrag<(ops), [
  (push_byte (slice (next_pc), 8, 1)), (push_byte (slice (next_pc), 16, 9)), (push_byte (slice (next_pc), 24, 17))]>;

def : BehaviourOf<JMP, [(br $t)]>;
def : BehaviourOf<IJMP, [(jump_to_word $t)]>;
def : BehaviourOf<EIJMP, [(jump_to_word (concat (read_port (i16 ioEIND)), $t))]>;
def : BehaviourOf<RCALL, [(push_return_address), (br $t)]>;
def : BehaviourOf<CALL, [(push_return_address), (br $t)]>;
def : BehaviourOf<ICALL, [(push_return_address), (IJMP $t)]>;
def : BehaviourOf<EICALL, [(push_return_address), (EIJMP $t)]>;
def : BehaviourOf<RET, [(set $top, (pop_byte)), (set $middle, (pop_byte)), (set $bottom, (pop_byte)),
                        (jump_to_word (concat $top, $middle, $bottom))]>;
def : BehaviourOf<RETI, [(RET), (set IF, 1)]>;

// The simulator has no interrupts, so nothing would end a sleep. It does not model spm.
def : BehaviourOf<SLEEP, [(halt)]>;
def : BehaviourOf<BREAK, [(trap)]>;
foreach instruction = [NOP, WDR] in
  def : BehaviourOf<instruction, []>;

//
// Cycles, for data in the internal RAM. A skip is counted as if it passed over one word.
//

def : CyclesOf<[ADIW, SBIW, MUL, MULS, MULSU, FMUL, FMULS, FMULSU, RJMP, IJMP, EIJMP, SBI, CBI, PUSH, POP,
                LD, LD_INC, LD_DEC, LDD, LDS, ST, ST_INC, ST_DEC, STD, STS], 2>;
def : CyclesOf<[JMP, LPM, LPM_INC, LPM_R0, ELPM, ELPM_INC, ELPM_R0], 3>;
def : CyclesOf<[RCALL, ICALL, EICALL], 4>;
def : CyclesOf<[CALL, RET, RETI], 5>;
def : CyclesOf<[CPSE, SBIC, SBIS, SBRC, SBRS], 1, taken = 2>;
