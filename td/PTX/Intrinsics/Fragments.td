// The matrices that a warp holds in its registers. A thread's share of one is a fragment.

// The product of an m by k matrix A and a k by n matrix B, which is added to C to give D.
class MatrixShape<int m, int n, int k> {
  string Text = ".m" # m # "n" # n # "k" # k;
  int SizeOfA = !mul(m, k);
  int SizeOfB = !mul(k, n);
  int SizeOfC = !mul(m, n);
}

// A fragment is in registers: it has no constants.
def SingleRegister : Slot<llvm_float_ty, Float32Regs, (ops f32)>;
def DoubleRegister : Slot<llvm_double_ty, Float64Regs, (ops f64)>;

// Types of element that take `width` bits each of a register.
class MatrixElements<list<string> types, int width, Slot register = Bits32> {
  list<string> Types = types;
  string Text = types[0];
  int Bits = width;
  Slot Register = register;
}

def ElementsB1 : MatrixElements<[".b1"], 1>;
def ElementsI4 : MatrixElements<[".s4", ".u4"], 4>;
def ElementsI8 : MatrixElements<[".s8", ".u8"], 8>;
def ElementsS32 : MatrixElements<[".s32"], 32>;
def ElementsF4 : MatrixElements<[".e2m1"], 4>;
def ElementsF8 : MatrixElements<[".e4m3", ".e5m2"], 8>;
def ElementsF8F6F4 : MatrixElements<[".e4m3", ".e5m2", ".e3m2", ".e2m3", ".e2m1"], 8>;
def ElementsF16 : MatrixElements<[".f16"], 16>;
def ElementsBF16 : MatrixElements<[".bf16"], 16>;
def ElementsTF32 : MatrixElements<[".tf32"], 32>;
def ElementsF32 : MatrixElements<[".f32"], 32, SingleRegister>;
def ElementsF64 : MatrixElements<[".f64"], 64, DoubleRegister>;

// The registers of a thread, when the 32 of a warp share `size` elements evenly.
class Fragment<int size, MatrixElements elements> {
  list<Slot> Slots = !listsplat(elements.Register,
                                !div(!mul(size, elements.Bits), !mul(32, elements.Register.Type.VT.Size)));
}

// "{d}, {a}, {b}, {c}" for fragments of so many registers, of which a, b and c are the first parameters.
class ProductOperands<int d, int a, int b, int c> {
  string Text = !interleave([Names<"d", d>.Vector, Names<"a", a>.Vector, Names<"a", b, a>.Vector,
                             Names<"a", c, !add(a, b)>.Vector], ", ");
}

// Whether A and B are stored by rows or by columns.
def AnyLayouts : Qualifier<"layouts", [".row.col", ".row.row", ".col.row", ".col.col"]>;
def RowByColumn : Qualifier<"layouts", [".row.col"]>;

class Saturation : Maybe<"saturation", ".satfinite">;

// The types of a product. An intrinsic's name has Prefix before its shape, and ends in Name. The
// mnemonic ends in Text.
class ProductTypes<MatrixElements factors, MatrixElements d, MatrixElements c = d> {
  MatrixElements Factors = factors;
  MatrixElements D = d;
  MatrixElements C = c;
  string Prefix = "";
  string Name = factors.Text;
  string Text = d.Text # factors.Text # factors.Text # c.Text;
  list<Qualifier> Qualifiers = [];
}

// Products of halves are named after their sums.
class HalfProduct<MatrixElements d, MatrixElements c = d> : ProductTypes<ElementsF16, d, c> {
  let Name = d.Text # c.Text;
}

// A product of bits counts the ones that `operation` gives.
class BitProduct<string operation> : ProductTypes<ElementsB1, ElementsS32> {
  let Prefix = operation # ".popc";
}
