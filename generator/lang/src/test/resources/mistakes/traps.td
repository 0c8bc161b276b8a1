class Predicate;
def P : Predicate; def Q : Predicate;
class Inst { bit isCommutable = 0; list<Predicate> Predicates = []; int Operand0 = 0; int latency = 1; }
def A : Inst { bit isComutable = 1; } //! similar-field: did you mean 'let isCommutable = ...'?
def B : Inst { int Operand1 = 0; }
def C : Inst { int Latency = 2; int twice = !mul(Latency, 2); }
let Predicates = [P] in {
  let Predicates = [Q] in def D : Inst; //! hidden-let: replaces the outer value of 'Predicates'
  let Predicates = [P, Q] in def E : Inst;
  def F : Inst { let Predicates = [Q]; } //! hidden-let: does not add to it
}
class Unused<int n>; //! unused-template-argument: Unused:n
multiclass Self { def a; defm b : Self; } //! recursive-multiclass: instantiates itself
