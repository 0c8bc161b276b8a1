class Base<int n> { int x = n; }
def A : Base<1> //! missing-semicolon: expected ';'
def B : Base<2> {
  int y = 1 //! missing-semicolon: expected ';'
  int z = y;
}
def C {
  string s = "open; //! unterminated-string: no closing
  string t = s;
  int u = !ad(1, 2); //! unknown-operator: did you mean '!add'?
  string v = “curly”; //! encoding: curly (typographic) quote
  list<int> w = [1, 2; //! syntax: expected ',' or ']', but found ';'
  bits<2> b = { 1, @ }; //! invalid-character: '@' is not allowed
  x = 3; //! syntax: write 'let x = ...'
  string e = "\q"; //! invalid-escape: unknown escape
}
def D Base<3>; //! syntax: but found 'Base'
def UsesD { Base b = D; }
class E<int n : Base<n> { int y = n; } //! syntax: expected ',' or '>'
def UsesE : E<1>;
def F {}; //! syntax: remove it
def G : Base<4> {
  int y = 1;
def H : Base<5>; //! syntax: expected '}'
def Independent { int i = "text"; } //! type-mismatch: "text" is a string
} //! syntax: expected a statement, but found '}'
clas I { int x = 1; } //! syntax: did you mean 'class'?
def UsesI : I;
#endif //! preprocessor: has no #ifdef
multiclass J { def _a Base<6>; def _b; } //! syntax: but found 'Base'
defm K : J;
def UsesK { Base b = K_a; }
def StillChecked { Base b = Dee; } //! unknown-name: unknown name 'Dee'
