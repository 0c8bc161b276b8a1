// Each line is a whole program, on which llvm-tblgen does something that its manual does not state.
class A { int x = 1; } class B : A { let x = 2; } class C : A; def d : B, C;
class F; def d : F; class G; class F : G { int x = 1; } def e { G g = d; }
class C { int i = 5; int j = i; } foreach i = [1] in def A : C;
class V<int a> { int x = a; } multiclass M<int a> { foreach i = [5] in def x : V<a>; } foreach i = [1, 2] in defm m#i : M<i>;
class A { string n = NAME # "x"; } foreach i = [1, 2] in def : A; def q { A a = A<>; }
multiclass M { def _x { string n = NAME; } } foreach i = [1, 2] in defm : M;
def o; multiclass A<bits<4> x> { def a { dag d = (o x); } } multiclass B : A<3>; defm q : B; defm r : A<3>;
class A<int a, int b> { int x = !and(a, b); int z = !and(0, b); } class B<int c, int e = !or(-1, c)> : A<0, c>;
class I<int n>; class A<int p> { I i = I<!and(0, p)>; }
class A<bit a, list<bit> l> { bits<2> x = { !foldl(a, l, p, q, q), !cond(a : a, 1 : a) }; } class B<bit a> : A<a, [a]>;
class I<int n> { int v = n; } class A<int a> { int x = !cond(I<a>.v : I<!add(a, 1)>.v, I<!add(a, 2)>.v : 0); } def d : A<10>;
class I<int n> { int v = n; } class A<list<int> l> { int x = I<!size(l)>.v; } class B<int b> : A<[b]>;
class A<list<int> a>; def e { A a = A<[1]>; A b = A<[0b1]>; A c = A<[]>; A f = A<[]<bit>>; A g = A<a = [1]>; }
class A<list<int> l, int i> { int a = l[i]; list<int> b = l[1...i, 3, l]; list<int> c = l[i,]; list<int> d = l[1-3]; }
class B; def a : B; defvar now = !instances<B>(); defvar late = !foreach(x, [1], !instances<B>()); def b10 : B; def b9 : B; def c { dag d = (c now, late); }
def o; class A<string s> { dag d = !setdagname((o 1:$a), 0, s); }
def a { code c = [{ }}] }]; string s = !interleave([[{a}], "b"], ","); }
def d { bits<4> I; let I{0} = I{1}; let I{1} = I{2}; let I{3} = 1; bits<4> J = I; }
def d { bit a = !match("a b", "[[:<:]]b"); bit b = !match("]", "[][.a.]]"); bit c = !match("d", "\\d"); bit e = !match("a\nb", "a$"); }
class A<int n>; class B<int n>; multiclass M<int n> { def x { dag d = (A<n> (B<n> A<!add(n, 1)>), B<!add(n, 2)>); } } defm m : M<1>;
class A<int n>; def d { int n = 1; dag d = (A<n> A<!add(n, 1)>, [A<!add(n, 2)>]); }
