class Format<bits<4> op> { bits<16> Inst; let Inst{3...0} = op; int Wide = op; }
def A : Format<18>; //! does-not-fit: 18 does not fit in 4 bits
def B : Format<19>; //! does-not-fit: 19 does not fit in 4 bits
def C : Format<1> { let Inst{16-13} = 0; } //! out-of-range: bit 16 is out of range: 'Inst' has 16 bits
def D : Format<1> { let Inst{7-4} = 0b101; } //! type-mismatch: this sets 4 bits of 'Inst', but { 1, 0, 1 } is a bits<3>
def E : Format<"x">; //! type-mismatch: 'op' of 'Format' is a bits<4>, but "x" is a string
def F : Format; //! template-arguments: needs a value for its template argument 'op'
def G : Format<1, 2, 3>; //! template-arguments: takes 1 template argument, but got 3
def H { int a = !div(1, 0); int b = a; string c = 1; } //! division-by-zero: division of 1 by zero //! type-mismatch: 1 is an int
def I { int a; int b = a; int c = b; } //! unresolved: the field 'a' is read, but it is unset
def J { int a = 0; int b = a; let a = b; } //! field-cycle: depends on itself
def K { list<bit> l = [0, 2]; } //! does-not-fit: 2 does not fit in 1 bit
def L { int a = !sub(1, 2, 3); } //! operand-count: !sub takes 2 operands, but got 3
def M { int a = !cond(0 : 1); } //! no-true-condition: no test
def N { bit a = !match("a", "("); } //! invalid-regex: never closed
foreach i = 0...99 in def O#i : Format<i>; //! does-not-fit: 16 does not fit in 4 bits
class Narrow { bits<3> r = 9; }
def P : Narrow; //! does-not-fit: 9 does not fit in 3 bits
def Q : Narrow;
class Half<int n> { int v = !div(8, n); }
def R { int v = Half<0>.v; } //! division-by-zero: division of 8 by zero
class Same<int n> { int v = Same<n>.v; } //! endless-recursion: needs its own value
def S : Same<1>;
assert !exists<Narrow>("Absent"), "no such def"; //! assertion: assertion failed: no such def
if "yes" then def T; else def U; //! unresolved: cannot decide this 'if'
def V { bits<5> b; int i = !cond(true : b{1-0}, true : 1); } //! unresolved: some of its bits are unset
