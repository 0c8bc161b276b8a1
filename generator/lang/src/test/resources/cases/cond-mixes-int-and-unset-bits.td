// expect: records
// A !cond may mix a number with bits of an unset field. llvm-tblgen 22 crashes; the expectation is the right behaviour.
class Store<bit wide> {
  bits<3> base;
  bits<2> mode = !cond(wide : {base{2}, 0}, true : 1);
  bits<4> whole = !cond(wide : base, true : 9);
  bits<2> Inst;
  let Inst{1} = !cond(wide : !cond(wide : base{1}, true : 0), true : 1);
}
def Known : Store<1> { let base = 6; }
def Narrow : Store<0>;
def Wide : Store<1>;
