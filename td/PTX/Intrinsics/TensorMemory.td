// tcgen05: tensor memory, and the products that accumulate in it.

// A pointer into address space 6, which the back end passes as its 32 bits.
defvar tensorAddress = Bits32;

defvar tensorFamilies = [100, 110];
defvar withTensorMemory = OnlyOn<[], tensorFamilies, 86>;

// What the families as a whole are not promised to keep.
defvar tensorArchitectures = [100, 103, 110];

// Whether one block acts, or a pair of blocks.
class CtaGroup : Qualifier<"group", [".cg1", ".cg2"], [".cta_group::1", ".cta_group::2"]>;

multiclass Tcgen05<string name, list<Qualifier> qualifiers, list<Slot> parameters, string assembly,
                   Since since = withTensorMemory, list<Slot> results = []> {
  defm "" : Qualified<"tcgen05" # name, qualifiers, results, parameters, "tcgen05" # assembly # ";", since>;
}

//
// Allocation and ordering.
//

foreach space = [Qualifier<"space", ["", ".shared"], ["", ".shared::cta"]>] in
  defm "" : Tcgen05<".alloc" # space.Name # CtaGroup<>.Name, [space, CtaGroup<>], [Memory, Bits32],
                    ".alloc" # CtaGroup<>.Text # ".sync.aligned" # space.Text # ".b32 [$a0], $a1">;
defm "" : Tcgen05<".dealloc" # CtaGroup<>.Name, [CtaGroup<>], [tensorAddress, Bits32],
                  ".dealloc" # CtaGroup<>.Text # ".sync.aligned.b32 $a0, $a1">;
defm "" : Tcgen05<".relinq.alloc.permit" # CtaGroup<>.Name, [CtaGroup<>], [],
                  ".relinquish_alloc_permit" # CtaGroup<>.Text # ".sync.aligned">;

// With .mc, a mask names the blocks whose barriers are signalled.
foreach isMulticast = [false, true] in {
  defvar space = Qualifier<"space", ["", ".shared"], [".shared::cluster", ".shared::cluster"]>;
  defm "" : Tcgen05<".commit" # !if(isMulticast, ".mc", "") # space.Name # CtaGroup<>.Name, [space, CtaGroup<>],
                    [Memory] # !if(isMulticast, [Bits16], []<Slot>),
                    ".commit" # CtaGroup<>.Text # ".mbarrier::arrive::one" # space.Text
                        # !if(isMulticast, ".multicast::cluster.b64 [$a0], $a1", ".b64 [$a0]")>;
}

foreach side = [Qualifier<"side", ["before", "after"]>] in
  defm "" : Tcgen05<".fence." # side.Name # ".thread.sync", [side], [], ".fence::" # side.Text # "_thread_sync">;
foreach access = [Qualifier<"access", ["ld", "st"]>] in
  defm "" : Tcgen05<".wait." # access.Name, [access], [], ".wait::" # access.Text # ".sync.aligned">;

//
// Copies.
//

// `lanes` lanes of `width` bits each, repeated from 1 to 128 times.
class TensorTile<int lanes, int width, int halves = 1> {
  string Text = "." # lanes # "x" # width # "b" # !if(!eq(halves, 2), "x2", "");
  int Registers = !div(!mul(lanes, width, halves), 1024);
}

// A tile in two halves has the offset of the second half. The last parameter packs 16-bit elements.
foreach count = [1, 2, 4, 8, 16, 32, 64, 128] in
  foreach hasOffset = [false, true] in {
    defvar tiles = !if(hasOffset, [TensorTile<16, 32, 2>],
                       [TensorTile<32, 32>, TensorTile<16, 64>, TensorTile<16, 128>, TensorTile<16, 256>]);
    defvar tile = Qualifier<"tile", !foreach(each, !filter(each, tiles, !le(each.Registers, count)),
                                             each.Text # ".x" # !div(count, each.Registers))>;
    defvar place = [tensorAddress] # !if(hasOffset, [ConstantFrom<0, 0x7FFFFFFF, llvm_i64_ty, i64imm>], []<Slot>);
    defvar placeText = !if(hasOffset, "[$a0], $a1", "[$a0]");
    defvar data = !listsplat(Bits32, count);
    defm "" : Tcgen05<".ld" # tile.Name, [tile], place # [BinaryChoice],
                      ".ld.sync.aligned" # tile.Text # "${a" # !size(place) # ":,.pack::16b}.b32 "
                          # Names<"d", count>.Vector # ", " # placeText,
                      results = data>;
    defm "" : Tcgen05<".st" # tile.Name, [tile], place # data # [BinaryChoice],
                      ".st.sync.aligned" # tile.Text # "${a" # !size(place # data) # ":,.unpack::16b}.b32 "
                          # placeText # ", " # Names<"a", count, !size(place)>.Vector>;
  }

// From shared memory, which a descriptor gives. The narrower shapes are copied to several warps.
class TensorCopyShape : Qualifier<"shape",
    [".4x256b", ".128x128b", ".128x256b", ".32x128b_warpx4", ".64x128b_warpx2_01_23", ".64x128b_warpx2_02_13"],
    [".4x256b", ".128x128b", ".128x256b", ".32x128b.warpx4", ".64x128b.warpx2::01_23", ".64x128b.warpx2::02_13"]>;
class TensorCopyFormat : Qualifier<"format", [""] # !foreach(each, widenedToBytes, !subst(".b8x16", "", each)),
                                    [""] # widenedToBytes>;
defm "" : Tcgen05<".cp" # TensorCopyShape<>.Name # TensorCopyFormat<>.Name # CtaGroup<>.Name,
                  [TensorCopyShape<>, TensorCopyFormat<>, CtaGroup<>], [tensorAddress, Bits64],
                  ".cp" # CtaGroup<>.Text # TensorCopyShape<>.Text # TensorCopyFormat<>.Text # " [$a0], $a1">;

defm "" : Tcgen05<".shift.down" # CtaGroup<>.Name, [CtaGroup<>], [tensorAddress],
                  ".shift" # CtaGroup<>.Text # ".down [$a0]", OnlyOn<tensorArchitectures, [], 86>>;

//
// Products.
//

// Every product starts with D, A, B, a descriptor of the types, and whether to add to D. A is in tensor
// memory, or has a descriptor as B does. If A is sparse, the address of its metadata follows.
class TensorFactors<bit isSparse, bit isInTensorMemory> {
  bit IsSparse = isSparse;
  bit IsInTensorMemory = isInTensorMemory;
  string Sparsity = !if(isSparse, ".sp", "");
  string Name = Sparsity # !if(isInTensorMemory, ".tensor", ".shared");
  list<Slot> Slots = [tensorAddress, !if(isInTensorMemory, tensorAddress, Bits64), Bits64, Bits32, Flag]
                     # !if(isSparse, [tensorAddress], []<Slot>);
  int Count = !size(Slots);
  string Text = " [$a0], " # !if(isInTensorMemory, "[$a1]", "$a1") # ", $a2, " # !if(isSparse, "[$a5], ", "")
                # "$a3, ";
}

// The spellings of the constant parameter `at`.
class TensorKind<int at> {
  string Text = ".kind::${a" # at # ":f16,tf32,f8f6f4,i8}";
}
class TensorCollector<int at, string buffer = "a"> {
  string Text = ".collector::" # buffer # "::${a" # at # ":discard,lastuse,fill,use}";
}

// Only some of the architectures multiply integers.
def AnyTensorKind : Slot<llvm_i32_ty, ChoiceIndex,
    (ops ImmLeaf<i32, "return Imm >= 0 && Imm <= (" # HasSpecificSM<[100, 110]>.CondString # " ? 3 : 2);">)>;

// `scales` multiplies D by a power of a half first, for f16 and tf32. `shifts` moves the rows of A down,
// and so cannot keep A in the collector. `maskedGroup` is 0, or else the number of blocks, each of which
// has four words that turn lanes of D off.
multiclass TensorProduct<TensorFactors factors, bit scales, bit shifts, int maskedGroup> {
  defvar isMasked = !gt(maskedGroup, 0);
  defvar scale = !if(scales, [ConstantFrom<0, 15, llvm_i64_ty, i64imm>], []<Slot>);
  defvar mask = !listsplat(Bits32, !mul(4, maskedGroup));
  defvar kindAt = !size(factors.Slots # scale # mask);
  defvar parameters = factors.Slots # scale # mask # [!if(scales, Choice<2>, AnyTensorKind)]
                      # !if(!not(isMasked), [ConstantFrom<1, 2>], []<Slot>) # [Choice<!if(shifts, 2, 4)>];
  defvar shift = !if(shifts, ".ashift", "");
  defvar collector = TensorCollector<!sub(!size(parameters), 1)>.Text;
  defm "" : Tcgen05<".mma" # factors.Name # !if(scales, ".scale_d", "")
                        # !if(isMasked, ".disable_output_lane.cg" # maskedGroup, "") # shift,
                    [], parameters,
                    ".mma" # factors.Sparsity # ".cta_group::"
                        # !if(isMasked, !cast<string>(maskedGroup), "$a" # !add(kindAt, 1))
                        # TensorKind<kindAt>.Text # !if(isMasked, shift # collector, collector # shift)
                        # factors.Text
                        # !if(isMasked, NamesOf<"a", mask, !add(factors.Count, scales)>.Vector # ", ", "")
                        # "$a4" # !if(scales, ", $a" # factors.Count, ""),
                    !if(scales, OnlyOn<[], [100], 86>, withTensorMemory)>;
}

// A and B have scale factors in tensor memory. A form is a kind, and the elements that share a factor.
multiclass ScaledTensorProduct<TensorFactors factors, list<string> forms, Since since> {
  defvar form = Qualifier<"form", forms>;
  defvar at = factors.Count;
  defm "" : Tcgen05<".mma" # factors.Name # "." # form.Name, [form],
                    factors.Slots # [tensorAddress, tensorAddress, ConstantFrom<1, 2>, Choice<4>],
                    ".mma" # factors.Sparsity # ".cta_group::$a" # !add(at, 2) # ".kind::" # form.Text
                        # TensorCollector<!add(at, 3)>.Text # factors.Text
                        # "[$a" # at # "], [$a" # !add(at, 1) # "], $a4",
                    since>;
}

// B stays in one of four buffers. `zeroes` adds a descriptor of the columns of B that count as zero.
multiclass StationaryTensorProduct<TensorFactors factors, bit zeroes> {
  defvar kindAt = !add(factors.Count, zeroes);
  defm "" : Tcgen05<".mma.ws" # factors.Name # !if(zeroes, ".zero_col_mask", ""), [],
                    factors.Slots # !if(zeroes, [Bits64], []<Slot>) # [AnyTensorKind, ConstantFrom<0, 3>, Choice<4>],
                    ".mma.ws" # factors.Sparsity # ".cta_group::1" # TensorKind<kindAt>.Text
                        # TensorCollector<!add(kindAt, 2), "b$a" # !add(kindAt, 1)>.Text # factors.Text
                        # "$a4" # !if(zeroes, ", $a" # factors.Count, "")>;
}

foreach factors = [TensorFactors<false, false>, TensorFactors<false, true>, TensorFactors<true, false>,
                   TensorFactors<true, true>] in {
  foreach scales = [false, true] in
    foreach shifts = !if(factors.IsInTensorMemory, [false, true], [false]) in
      foreach maskedGroup = [0, 1, 2] in
        defm "" : TensorProduct<factors, scales, shifts, maskedGroup>;

  defvar family = OnlyOn<[], tensorFamilies, 88>;
  defm "" : ScaledTensorProduct<factors, ["mxf8f6f4.block_scale", "mxf8f6f4.block_scale.block32"], family>;
  defm "" : ScaledTensorProduct<factors, ["mxf4.block_scale", "mxf4.block_scale.block32",
                                          "mxf4nvf4.block_scale.block16", "mxf4nvf4.block_scale.block32"],
                                !if(factors.IsSparse, OnlyOn<tensorArchitectures, [], 88>, family)>;

  foreach zeroes = [false, true] in
    defm "" : StationaryTensorProduct<factors, zeroes>;
}
