// A messy file
include "llvm/Target/Target.td"
class Inst<bits<4> op, string asm = "x", list<dag> pat = []> : Instruction {
  bits<16> Inst;
  let Inst{15-12} = op; // opcode

  let AsmString = asm#" $a";
  code c = [{ keep   this
     as is   }];
}

def ADD : Inst<0b0001, "add", [(set GPR:$rd, (add GPR:$a, GPR:$b))]>;
def SUB : Inst<0b0010, "sub"> { let isCommutable = 0; }
multiclass M<int n> {
  def _a : Inst<n, "a">;
  if !eq(n, 1) then {
    def _b : Inst<n,
                  "b">;
  } else {
    def _c : Inst<n,
                  "c", [
                    (set a,
                         b)]>;
  }
  foreach i = [1, 2, 3] in
    def _#i : Inst<i, "x">;
}
let isBranch = 1, isTerminator = 1 in {
  def B : Inst<1, "b">;
  // comment
  def BB : Inst<1, "b">;
}
#ifdef FOO
   def   X:Y ;
#else
def Z : Y;
#endif
defvar x = !cond(!lt(a, 1): "a", true: "b");
defvar yy = [ {0, 1}, {1, 0} ];
def R0  : Reg<0,  "r0">;
def R1  : Reg<1,  "r1">;
def R10 : Reg<10, "r10">;
class A { int x = 1; int y = 2; }
def B : A;
defset list<A> S = {
  def Q : A;
  def W : A;
}
assert !eq(1, 1), "x";
class Reg<int n, string s> { int N = n; string S = s; }
def A : Reg<1, "a">;
def B : Reg<2, "b">;
def C : Reg<3, "c">;
def D : Reg<4, "d">;
def E : Reg<5, "e"> {
  let N = 1;
  let S = "x";
}
class F {
  int a = 1;
  string b = "x";
  bit c = 0;
}
