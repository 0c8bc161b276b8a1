// The shifter and the adder, on which the behaviours of the integer instructions build.

// $m shifted by any amount, and the last bit that falls out. A shift by 0 keeps the carry.
def shifted : BehaviourFrag<(ops node:$m, node:$kind, node:$by), [
  (choose $kind, LSL, (shl $m, $by), LSR, (srl $m, $by), ASR, (sra $m, $by), ROR, (rotr $m, $by))]>;
def shifted_out : BehaviourFrag<(ops node:$m, node:$kind, node:$by), [
  (choose $kind, LSL, (sign_of (shl (concat CF, $m), $by)),
                 LSR, (bit_at (srl (concat $m, CF), $by), 0),
                 ASR, (bit_at (sra (concat $m, CF), $by), 0),
                 ROR, (select (seteq $by, 0), CF, (sign_of (rotr $m, $by))))]>;

// a + b + c and a - b - c, each with the flags that it gives. After a subtraction, C means "no borrow".
defvar terms = (ops node:$a, node:$b, node:$c);
def sum : BehaviourFrag<terms, [(add (add $a, $b), (zext i1:$c))]>;
def sum_flags : BehaviourFrag<terms, [(set CF, (add_carry $a, $b, $c)), (set VF, (add_overflow $a, $b, $c))]>;
def difference : BehaviourFrag<terms, [(sub (sub $a, $b), (zext i1:$c))]>;
def difference_flags : BehaviourFrag<terms, [(set CF, (not (sub_borrow $a, $b, $c))), (set VF, (sub_overflow $a, $b, $c))]>;

def result_flags : BehaviourFrag<(ops node:$r), [(set NF, (sign_of $r)), (set ZF, (seteq $r, 0))]>;

def long_product_u : BehaviourFrag<(ops node:$a, node:$b), [(i64 (mul (zext $a), (zext $b)))]>;
def long_product_s : BehaviourFrag<(ops node:$a, node:$b), [(i64 (mul (sext $a), (sext $b)))]>;

// Addresses: a register that is added or subtracted, and the room that a list of registers takes.
def directed : BehaviourFrag<(ops node:$u, node:$m), [(choose $u, ADDED, $m, SUBTRACTED, (ineg $m))]>;
def bytes_of : BehaviourFrag<(ops node:$list, node:$each), [(mul (i32 (trunc (ctpop $list))), $each)]>;

// Loads or stores the registers of the list $t, from the address $at up.
class Words<bit isLoad, int each = 4> {
  defvar place = (add $at, (i32 (mul $index, each)));
  dag Steps = (for_each $t, $register, $index, !if(isLoad, (set $register, (load place)), (store $register, place)));
}
