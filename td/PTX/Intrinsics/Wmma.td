// wmma: products whose fragments have a layout that only the hardware knows, with their loads and stores.

// PTX 6.3 added .aligned, and requires it.
class WmmaSince<int processor> : Since<processor, 63>;

// Shapes that share an instruction have fragments of the same size.
class WmmaShapes<list<MatrixShape> shapes> : Qualifier<"shape", !foreach(each, shapes, each.Text)> {
  MatrixShape Any = shapes[0];
}

// Each thread has 16 halves of A and of B, whatever the shape, so several threads hold each element.
class WmmaFactor<int size, MatrixElements elements>
    : Fragment<!if(!eq(elements, ElementsF16), 512, size), elements>;

class WmmaSpace : Qualifier<"space", [".p0", ".p1", ".p3"], ["", ".global", ".shared"]>;

// `operation` is .load.a, .load.b, .load.c or .store.d. Without a stride, the rows have no gaps.
multiclass WmmaAccess<string operation, WmmaShapes shape, MatrixElements elements, list<Slot> fragment,
                      Since since, list<string> layouts = [".row", ".col"]> {
  defvar layout = Qualifier<"layout", layouts>;
  defvar type = Qualifier<"type", elements.Types>;
  defvar isStore = !eq(operation, ".store.d");
  defvar stored = !if(isStore, fragment, []<Slot>);
  defvar operands = !if(isStore, "[$a0], " # Names<"a", !size(fragment), 1>.Vector,
                        Names<"d", !size(fragment)>.Vector # ", [$a0]");
  foreach hasStride = [false, true] in
    defm "" : Qualified<"wmma" # shape.Name # operation # layout.Name # !if(hasStride, ".stride", "")
                            # type.Name # WmmaSpace<>.Name,
                        [shape, layout, type, WmmaSpace<>], !if(isStore, []<Slot>, fragment),
                        [Memory] # stored # !if(hasStride, [Word], []<Slot>),
                        "wmma" # operation # ".sync.aligned" # layout.Text # shape.Text # WmmaSpace<>.Text
                            # type.Text # " " # operands
                            # !if(hasStride, ", $a" # !add(1, !size(stored)), "") # ";",
                        since>;
}

// Elements of less than a byte have A in rows, and B in columns.
multiclass WmmaFactors<WmmaShapes shape, MatrixElements elements, Since since> {
  defvar isFree = !ge(elements.Bits, 8);
  defm "" : WmmaAccess<".load.a", shape, elements, WmmaFactor<shape.Any.SizeOfA, elements>.Slots, since,
                       !if(isFree, [".row", ".col"], [".row"])>;
  defm "" : WmmaAccess<".load.b", shape, elements, WmmaFactor<shape.Any.SizeOfB, elements>.Slots, since,
                       !if(isFree, [".row", ".col"], [".col"])>;
}

multiclass WmmaSums<WmmaShapes shape, MatrixElements elements, Since since> {
  foreach operation = [".load.c", ".store.d"] in
    defm "" : WmmaAccess<operation, shape, elements, Fragment<shape.Any.SizeOfC, elements>.Slots, since>;
}

multiclass WmmaProduct<WmmaShapes shape, ProductTypes types, Since since> {
  defvar a = WmmaFactor<shape.Any.SizeOfA, types.Factors>.Slots;
  defvar b = WmmaFactor<shape.Any.SizeOfB, types.Factors>.Slots;
  defvar c = Fragment<shape.Any.SizeOfC, types.C>.Slots;
  defvar d = Fragment<shape.Any.SizeOfC, types.D>.Slots;
  defvar layouts = !if(!ge(types.Factors.Bits, 8), AnyLayouts, RowByColumn);
  defm "" : Qualified<"wmma" # shape.Name # ".mma" # types.Prefix # layouts.Name # types.Name,
                      [shape, layouts] # types.Qualifiers, d, a # b # c,
                      "wmma.mma" # types.Prefix # ".sync.aligned" # layouts.Text # shape.Text # types.Text
                          # " " # ProductOperands<!size(d), !size(a), !size(b), !size(c)>.Text # ";",
                      since>;
}

class WmmaHalves<MatrixElements d, MatrixElements c, string saturation> : ProductTypes<ElementsF16, d, c> {
  let Name = d.Text # c.Text # saturation;
  let Text = Name;
}

// A and B are both signed, or both unsigned.
class WmmaIntegers<MatrixElements factors> : ProductTypes<factors, ElementsS32> {
  defvar both = Qualifier<"types", factors.Types, !foreach(type, factors.Types, type # type)>;
  let Name = both.Name # Saturation<>.Name;
  let Text = ".s32" # both.Text # ".s32" # Saturation<>.Text;
  let Qualifiers = [both, Saturation<>];
}

def WmmaDoubles : ProductTypes<ElementsF64, ElementsF64> {
  defvar rounding = Qualifier<"rounding", ["", ".rn", ".rz", ".rm", ".rp"]>;
  let Name = rounding.Name # ".f64";
  let Text = rounding.Text # ".f64.f64.f64.f64";
  let Qualifiers = [rounding];
}

defvar wmmaShapesOf16 = [MatrixShape<16, 16, 16>, MatrixShape<32, 8, 16>, MatrixShape<8, 32, 16>];

foreach shape = [WmmaShapes<wmmaShapesOf16>] in {
  defm "" : WmmaFactors<shape, ElementsF16, WmmaSince<70>>;
  defm "" : WmmaSums<shape, ElementsS32, WmmaSince<72>>;
  foreach d = [ElementsF16, ElementsF32] in {
    defm "" : WmmaSums<shape, d, WmmaSince<70>>;
    foreach c = [ElementsF16, ElementsF32] in {
      defm "" : WmmaProduct<shape, WmmaHalves<d, c, "">, WmmaSince<70>>;
      let MaxVersion = 64 in
        defm "" : WmmaProduct<shape, WmmaHalves<d, c, ".satfinite">, WmmaSince<70>>;
    }
  }
}

foreach shape = !foreach(each, wmmaShapesOf16, WmmaShapes<[each]>) in {
  defm "" : WmmaFactors<shape, ElementsI8, WmmaSince<72>>;
  defm "" : WmmaProduct<shape, WmmaIntegers<ElementsI8>, WmmaSince<72>>;
  defm "" : WmmaFactors<shape, ElementsBF16, Since<80>>;
  defm "" : WmmaProduct<shape, ProductTypes<ElementsBF16, ElementsF32>, Since<80>>;
}

// A type that has one shape to itself.
multiclass WmmaFamily<MatrixShape shape, ProductTypes types, Since since> {
  defm "" : WmmaFactors<WmmaShapes<[shape]>, types.Factors, since>;
  defm "" : WmmaSums<WmmaShapes<[shape]>, types.D, since>;
  defm "" : WmmaProduct<WmmaShapes<[shape]>, types, since>;
}

defm "" : WmmaFamily<MatrixShape<16, 16, 8>, ProductTypes<ElementsTF32, ElementsF32>, Since<80>>;
defm "" : WmmaFamily<MatrixShape<8, 8, 4>, WmmaDoubles, Since<80>>;
defm "" : WmmaFamily<MatrixShape<8, 8, 32>, WmmaIntegers<ElementsI4>, WmmaSince<75>>;
defm "" : WmmaFamily<MatrixShape<8, 8, 128>, BitProduct<".xor">, WmmaSince<75>>;
defm "" : WmmaProduct<WmmaShapes<[MatrixShape<8, 8, 128>]>, BitProduct<".and">, Since<80, 71>>;
