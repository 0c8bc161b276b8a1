//===-- kept.td - Layouts that the formatter must leave alone -------------===//

#ifndef KEPT
#define KEPT

//              number  name
def R0   : Reg< 0,      "r0">;  // zero
def R9   : Reg< 9,      "r9">;  // the last with one digit, whose comment
                                // goes on
def R10  : Reg<10,      "r10">; // ten

let isReserved = 1 in
def SP   : Reg<31,      "sp">;
def FLAGS: Reg<32,      "flags">;

def ALU_A  : Unit;
def ALU_B  : Unit;

class Format<bits<4> op, string asm,
             list<dag> pattern = []>
    : Instruction,
      Sched<[Write]> {
  bits<16> Inst;
  bit      isShort = 1;
  let Inst{15-12} = op;
  let Inst{11...8} = {0, 1, ?, ?};
  let Inst{0}     = 0;
  let Inst{7-1}   = 0;
  let AsmString = asm # " $a" #
                  ", $b";
}

let Predicates = [HasA] in {

def : Pat<(add GPR:$a,
               (mul GPR:$b, GPR:$c)),
          (MAC $a, $b, $c)>;
def : Pat<(sub  GPR:$a, 1), (DEC $a)>;
def : Pat<(rotl GPR:$a, 1), (ROL $a)>;

} // Predicates = [HasA]

def : Rule<[Short],      (names "a")>;
def : Rule<[LongerName], (names "b")>;
def : Rule<[TheLongestNameOfAll],
                         (names "c")>;

def Convention : CallingConv<[
  // Integers first.
  CCIfType<[i32], CCAssignToReg<[R0, R9]>>,
  CCAssignToStack</*size=*/4, align=4>
]>;

def Slow : WriteRes<[Divider]> { let Latency = 30;
                                 let NumMicroOps = 2; }

def AnInstructionWithAVeryLongName : AClassWithAVeryLongName<(outs GPR:$result),
                         (ins GPR:$first, GPR:$second, GPR:$third, GPR:$fourth)>;

foreach a = [1, 2] in
foreach b = 0-3 in
  def X#a#b : Op<!cond(!eq(a, 1) : "x", true : "y"), !switch(b, 0: 1, 2)>;

multiclass M<int n> {
  if !eq(n, 0) then
    def _z : Op;
  else if !eq(n, 1) then {
    def _o : Op {}
  } else
    def _m : Op { let append Uses = [R0]; }
      /* A block comment of several lines
         stays where it is. */
  let isCall = 1 in
  def _c : Op<items[0, 2...3], word{n - 1}, [ {0, 1}, {1, 0} ], []<int>, [{ a  b }]>;
}

let isPseudo = 1 in
include "Pseudos.td"

#ifdef NEVER
   this   is ( not even TableGen
  #else
def Live;
#endif // NEVER
#endif
