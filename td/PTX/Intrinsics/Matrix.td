// mma: products whose fragments have a known layout, and the instructions that load and store those.

//
// The types of a product.
//

// A and B are each signed or unsigned. The name gives one type if the two agree.
class MmaIntegers<MatrixElements factors> : ProductTypes<factors, ElementsS32> {
  defvar s = factors.Types[0];
  defvar u = factors.Types[1];
  defvar pair = Qualifier<"types", [s, u, s # u, u # s], [s # s, u # u, s # u, u # s]>;
  let Name = Saturation<>.Name # pair.Name;
  let Text = Saturation<>.Text # ".s32" # pair.Text # ".s32";
  let Qualifiers = [Saturation<>, pair];
}

class MmaBits<string operation> : BitProduct<operation> {
  let Text = ".s32.b1.b1.s32" # Prefix;
}

// Floats of up to 8 bits. A and B may differ in type.
class MmaSmallFloats<MatrixElements factors, MatrixElements sum, Qualifier kind = Qualifier<"kind", [""]>,
                     string scaleType = ""> : ProductTypes<factors, sum> {
  defvar a = Qualifier<"typeA", factors.Types>;
  defvar b = Qualifier<"typeB", factors.Types>;
  let Name = kind.Name # sum.Text # a.Name # b.Name # sum.Text # scaleType;
  let Text = kind.Text # sum.Text # a.Text # b.Text # sum.Text # scaleType;
  let Qualifiers = [kind, a, b];
}

// Each row of A and each column of B has `count` scale factors. `mayOmit` says that the count is the default.
class MmaScaled<MatrixElements factors, string kind, int count, string scaleType, bit mayOmit>
    : MmaSmallFloats<factors, ElementsF32,
                     Qualifier<"kind",
                               !foreach(tail, [".scale." # count # "x"] # !if(mayOmit, [""], []<string>),
                                        "." # kind # tail),
                               !foreach(tail, [".scale_vec::" # count # "X"] # !if(mayOmit, [""], []<string>),
                                        ".kind::" # kind # ".block_scale" # tail)>,
                     scaleType> {
  let Prefix = ".block.scale";
}

//
// The instructions.
//

// With `selectors`, A is sparse: half of its elements are zero and left out. A register of metadata says
// which, and a constant below `selectors` says which threads of a quad supply that register.
multiclass Mma<MatrixShape shape, ProductTypes types, Since since, Qualifier layouts = RowByColumn,
               int products = 1, int selectors = 0, bit isOrdered = false> {
  defvar isSparse = !gt(selectors, 0);
  defvar a = Fragment<!div(!mul(products, shape.SizeOfA), !if(isSparse, 2, 1)), types.Factors>.Slots;
  defvar b = Fragment<!mul(products, shape.SizeOfB), types.Factors>.Slots;
  defvar c = Fragment<!mul(products, shape.SizeOfC), types.C>.Slots;
  defvar d = Fragment<!mul(products, shape.SizeOfC), types.D>.Slots;

  defvar metadata = !if(isSparse, [Bits32, ConstantFrom<0, !sub(selectors, 1)>], []<Slot>);
  defvar unscaled = a # b # c # metadata;
  defvar metadataText = !foreach(each, NamesOf<"a", metadata, !size(a # b # c)>.Text, ", " # each);

  // For A and for B: a register of scale factors, and the byte and the thread to take them from.
  defvar scales = !listsplat([Bits32, Bits16, Bits16], !if(!isa<MmaScaled>(types), 2, 0));
  defvar scalesText = !foreach(at, !foreach(i, !range(scales), !add(!size(unscaled), !mul(3, i))),
                               ", $a" # at # ", " # Names<"a", 2, !add(at, 1)>.Vector);

  defm "" : Qualified<"mma" # !if(isSparse, ".sp", "") # !if(isOrdered, ".ordered.metadata", "")
                          # types.Prefix # shape.Text # layouts.Name # types.Name,
                      [layouts] # types.Qualifiers, d, unscaled # !listflatten(scales),
                      "mma" # !if(isSparse, ".sp", "") # !if(isOrdered, "::ordered_metadata", "")
                          # ".sync.aligned" # shape.Text # layouts.Text # types.Text # " "
                          # ProductOperands<!size(d), !size(a), !size(b), !size(c)>.Text
                          # !interleave(metadataText # scalesText, "") # ";",
                      since>;
}

// The shape whose rows of A have `width` bits.
class MmaShape<int m, int width, ProductTypes types> : MatrixShape<m, 8, !div(width, types.Factors.Bits)>;

multiclass DenseMma<int m, int width, ProductTypes types, Since since> {
  defm "" : Mma<MmaShape<m, width, types>, types, since>;
}

// `width` counts what is stored of a row. PTX 8.5 added the form whose metadata is in order.
multiclass SparseMma<int width, ProductTypes types, int selectors, Since since> {
  defvar shape = MmaShape<16, !mul(2, width), types>;
  defvar isOlder = !lt(since.Version, 85);
  if isOlder then
    defm "" : Mma<shape, types, since, selectors = selectors>;
  defm "" : Mma<shape, types, !if(isOlder, Since<since.Processor, 85>, since), selectors = selectors,
                isOrdered = true>;
}

// On sm_70, each pair of quads computes a product of its own.
foreach types = [HalfProduct<ElementsF16>, HalfProduct<ElementsF32, ElementsF16>, HalfProduct<ElementsF32>] in
  defm "" : Mma<MatrixShape<8, 8, 4>, types, Since<70, 64>, AnyLayouts, products = 4>;

foreach factors = [ElementsI8, ElementsI4] in
  defm "" : DenseMma<8, 128, MmaIntegers<factors>, Since<75, 65>>;
defm "" : DenseMma<8, 128, MmaBits<".xor">, Since<75, 70>>;
defm "" : DenseMma<8, 128, MmaBits<".and">, Since<80, 71>>;

defm "" : DenseMma<8, 256, ProductTypes<ElementsF64, ElementsF64>, Since<80>>;
foreach width = [256, 512, 1024] in
  defm "" : DenseMma<16, width, ProductTypes<ElementsF64, ElementsF64>, Since<90>>;

foreach width = [128, 256] in {
  defvar isShort = !eq(width, 128);
  foreach types = [HalfProduct<ElementsF16>, HalfProduct<ElementsF32>, ProductTypes<ElementsBF16, ElementsF32>,
                   ProductTypes<ElementsTF32, ElementsF32>] in {
    defm "" : DenseMma<16, width, types,
                       !if(!and(isShort, !eq(types.Factors, ElementsF16)), Since<75, 65>, Since<80>)>;
    defm "" : SparseMma<width, types, !div(512, width), Since<80, 71>>;
  }
  foreach factors = [ElementsI8, ElementsI4] in {
    defm "" : DenseMma<16, width, MmaIntegers<factors>, Since<80>>;
    defm "" : SparseMma<width, MmaIntegers<factors>, !div(256, width), Since<80, 71>>;
  }
  defm "" : DenseMma<16, width, MmaBits<".xor">, Since<80>>;
  defm "" : DenseMma<16, width, MmaBits<".and">, Since<80, 71>>;
  defm "" : DenseMma<16, width, MmaSmallFloats<ElementsF8, ElementsF16>, Since<89, 87>>;
  defm "" : DenseMma<16, width, MmaSmallFloats<ElementsF8, ElementsF32>, Since<89, !if(isShort, 87, 84)>>;
}
defm "" : SparseMma<256, MmaSmallFloats<ElementsF8, ElementsF32>, 1, Since<89, 84>>;

defvar mmaMixedKind = Qualifier<"kind", [".kind.f8f6f4"], [".kind::f8f6f4"]>;

foreach types = [MmaSmallFloats<ElementsF8F6F4, ElementsF16, mmaMixedKind>,
                 MmaSmallFloats<ElementsF8F6F4, ElementsF32, mmaMixedKind>,
                 MmaScaled<ElementsF8F6F4, "mxf8f6f4", 1, ".ue8m0", true>,
                 MmaScaled<ElementsF4, "mxf4", 2, ".ue8m0", true>,
                 MmaScaled<ElementsF4, "mxf4nvf4", 2, ".ue8m0", false>,
                 MmaScaled<ElementsF4, "mxf4nvf4", 4, ".ue4m3", false>] in {
  defvar family = OnlyOn<[], [120], 87>;
  defm "" : DenseMma<16, 256, types, family>;
  defm "" : SparseMma<256, types, 1, !if(!eq(types.Factors, ElementsF4), OnlyOn<[120, 121], [], 87>, family)>;
}

//
// Copies between shared memory and fragments.
//

class MatrixSpace : Qualifier<"space", [".p0", ".p3"], ["", ".shared"]>;

// Each thread gives the address of a row, and has `registers` registers of each matrix.
multiclass MatrixCopies<string operation, string shape, int registers, list<string> transposition,
                        list<string> types, Since since> {
  defvar order = Qualifier<"order", transposition>;
  defvar type = Qualifier<"type", types>;
  defvar isStore = !eq(operation, "stmatrix");
  foreach matrices = !filter(count, [1, 2, 4], !le(!mul(count, registers), 4)) in {
    defvar fragment = !listsplat(Bits32, !mul(matrices, registers));
    defvar stem = operation # ".sync.aligned" # shape # ".x" # matrices;
    defm "" : Qualified<stem # order.Name # type.Name # MatrixSpace<>.Name, [order, type, MatrixSpace<>],
                        !if(isStore, []<Slot>, fragment), [Memory] # !if(isStore, fragment, []<Slot>),
                        stem # order.Text # MatrixSpace<>.Text # type.Text # " "
                            # !if(isStore, "[$a0], " # NamesOf<"a", fragment, 1>.Vector,
                                  NamesOf<"d", fragment>.Vector # ", [$a0]") # ";",
                        since>;
  }
}

// Sixteen elements of 6 or 4 bits, with padding after them, become sixteen bytes.
defvar widenedToBytes = [".b8x16.b6x16_p32", ".b8x16.b4x16_p64"];
defvar withMatricesOfBytes = OnlyOn<[], [100, 110, 120], 86>;

defm "" : MatrixCopies<"ldmatrix", ".m8n8", 1, ["", ".trans"], [".b16"], Since<75, 65>>;
defm "" : MatrixCopies<"ldmatrix", ".m8n16", 1, [""], widenedToBytes, withMatricesOfBytes>;
defm "" : MatrixCopies<"ldmatrix", ".m16n16", 2, [".trans"], [".b8"] # widenedToBytes, withMatricesOfBytes>;
defm "" : MatrixCopies<"stmatrix", ".m8n8", 1, ["", ".trans"], [".b16"], Since<90>>;
defm "" : MatrixCopies<"stmatrix", ".m16n8", 1, [".trans"], [".b8"], withMatricesOfBytes>;

foreach name = ["movmatrix.sync.aligned.m8n8.trans.b16"] in
  defm "" : Qualified<name, [], [Bits32], [Bits32], name # " $d0, $a0;", Since<75, 78>>;

//
// wgmma. LLVM has intrinsics only for its ordering; the products themselves are inline assembly.
//

foreach step = [Qualifier<"step", [".fence", ".commit_group"]>] in
  defm "" : Qualified<"wgmma" # step.Name # ".sync.aligned", [step], [], [],
                      "wgmma" # step.Text # ".sync.aligned;", OnlyOn<[90]>>;
defm "" : Qualified<"wgmma.wait_group.sync.aligned", [], [], [ConstantFrom<0, 0x7FFFFFFF, llvm_i64_ty, i64imm>],
                    "wgmma.wait_group.sync.aligned $a0;", OnlyOn<[90]>>;
