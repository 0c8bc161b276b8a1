class Register<int number> { int Number = number; int Latency = 1; }
multiclass Pair { def _lo : Register<0>; }
def Zero : Register<0>;
def Carry : Register<1>;

def A : Regster<1> { let Number = 2; int Twice = Number; } //! unknown-class: did you mean 'Register'?
def UsesA { Register r = A; int n = A.Number; list<Register> l = [A]; }
def B : Regster<2>;
defm Wide : Piar; //! unknown-multiclass: did you mean 'Pair'?
def UsesC { Register r = Wide_lo; Register s = !cast<Register>("Wide_lo"); }
def D { list<Register> l = [Zreo, Zero, Cary]; } //! unknown-name: 'Zero'? //! unknown-name: 'Carry'?
def E : Register<3> { let Latncy = 2; } //! unknown-field: did you mean 'Latency'?
def F { int n = Zero.Nmber; int m = !add(n, 1); } //! unknown-field: did you mean 'Number'?
def G { strng s = "x"; string t = s; } //! unknown-type: did you mean 'string'?
def H : Register<nmber = 1>; //! template-arguments: did you mean 'number'?
def I : Pair; //! unknown-class: use 'defm' with a multiclass
def J { Register r = Register; } //! unknown-name: write 'Register<>'
def K { Register r = !cast<Register>("Zerro"); } //! unknown-def: did you mean 'Zero'?
let Latenzy = 3 in { //! unknown-field: 'L1' has no field 'Latenzy'
  def L1 : Register<4>;
  def L2 : Register<5>;
}
defvar broken = Nothing; //! unknown-name: unknown name 'Nothing'
foreach i = broken in def M#i : Register<i>;
def Zero; //! duplicate-def: 'Zero' exists already
class Register; //! duplicate-name: the class 'Register' is already defined
class Again<strng s>;
