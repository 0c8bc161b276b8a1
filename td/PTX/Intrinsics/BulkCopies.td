// Asynchronous copies of whole arrays and of tiles of tensors, and the maps that describe tensors.
//
// A size is passed in a register, since ptxas rejects a constant that is no multiple of 16.

// An operand that counts only if a constant flag is set. Its intrinsic always takes it.
class _Option<string qualifier, bit isSet, int position> {
  Slot Flag = !if(isSet, Set, Clear);
  string Qualifier = !if(isSet, qualifier, "");
  string Operand = !if(isSet, ", $a" # position, "");
  string Variant = "." # !cast<string>(!if(isSet, 1, 0));
}
class _CacheHint<bit isSet, int position> : _Option<".L2::cache_hint", isSet, position>;
class _Multicast<bit isSet, int position> : _Option<".multicast::cluster", isSet, position>;

multiclass _Bulk<string name, list<Slot> parameters, string assembly, Since since, string variant = ""> {
  defm "" : Spelled<"cp.async.bulk." # name, [], parameters, assembly # ";", since, convergent, variant>;
}

//
// Arrays of bytes.
//

defm "" : _Bulk<"shared.cta.to.cluster", [Memory, Memory, Memory, Bits32],
                "cp.async.bulk.shared::cluster.shared::cta.mbarrier::complete_tx::bytes"
                    # " [$a0], [$a2], $a3, [$a1]",
                Since<90, 80>>;

foreach hinted = [false, true] in {
  foreach cast = [_Multicast<false, 4>, _Multicast<true, 4>] in {
    defvar hint = _CacheHint<hinted, 5>;
    defm "" : _Bulk<"global.to.shared.cluster",
                    [Memory, Memory, Memory, Bits32, Short, Long, cast.Flag, hint.Flag],
                    "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes" # cast.Qualifier
                        # hint.Qualifier # " [$a0], [$a2], $a3, [$a1]" # cast.Operand # hint.Operand,
                    Since<90, 80>, cast.Variant # hint.Variant>;
  }

  defvar inward = _CacheHint<hinted, 4>;
  defm "" : _Bulk<"global.to.shared.cta", [Memory, Memory, Memory, Bits32, Long, inward.Flag],
                  "cp.async.bulk.shared::cta.global.mbarrier::complete_tx::bytes" # inward.Qualifier
                      # " [$a0], [$a2], $a3, [$a1]" # inward.Operand,
                  Since<90, 86>, inward.Variant>;

  // The mask says which bytes of every sixteen are written.
  defvar outward = _CacheHint<hinted, 3>;
  defvar store = "cp.async.bulk.global.shared::cta.bulk_group" # outward.Qualifier;
  defvar operands = " [$a0], [$a1], $a2" # outward.Operand;
  defvar parameters = [Memory, Memory, Bits32, Long, outward.Flag];
  defm "" : _Bulk<"shared.cta.to.global", parameters, store # operands, Since<90, 80>, outward.Variant>;
  defm "" : _Bulk<"shared.cta.to.global.bytemask", parameters # [Short],
                  store # ".cp_mask" # operands # ", $a5", Since<100>, outward.Variant>;

  defvar ahead = _CacheHint<hinted, 2>;
  defm "" : _Bulk<"prefetch.L2", [Memory, Bits32, Long, ahead.Flag],
                  "cp.async.bulk.prefetch.L2.global" # ahead.Qualifier # " [$a0], $a1" # ahead.Operand,
                  Since<90, 80>, ahead.Variant>;
}

defm "" : Action<"cp.async.bulk.commit.group", Since<90, 80>, [], "cp.async.bulk.commit_group">;
foreach read = ["", ".read"] in
  defm "" : Action<"cp.async.bulk.wait.group" # read, Since<90, 80>, [Literal],
                   "cp.async.bulk.wait_group" # read>;

// Fills shared memory with zeros.
foreach space = ["", ".shared.cta"] in
  defm "" : Action<"st.bulk" # space, Since<100>, [Memory, Bits64, ConstantFrom<0, 0, llvm_i64_ty>],
                   "st.bulk" # !subst(".cta", "::cta", space)>;

//
// Tiles of tensors.
//

defvar _onDataCenters = OnlyOn<f = [100, 110]>;

// A way to cut a tile out of a tensor of `rank` dimensions. `offsets` counts the operands of 16 bits
// that follow the coordinates. A load into the block's own memory may need less than other uses do.
class _TensorMode<string mode, int rank, int coordinates = rank, int offsets = 0,
                  Since since = Since<90, 80>, Since intoOwn = Since<90, 86>, string spelling = mode> {
  string Name = "." # !subst("::", ".", mode) # "." # rank # "d";
  string Rank = "." # rank # "d";
  string Suffix = "." # spelling;
  int Coordinates = coordinates;
  int Offsets = offsets;
  Since Availability = since;
  Since IntoOwn = intoOwn;
}

// The map of a tensor, which is parameter `first`, and the place in the tensor, which follows it.
class _TensorPlace<_TensorMode mode, int first> {
  defvar firstOffset = !add(first, 1, mode.Coordinates);
  list<Slot> Parameters = [Pointer] # !listsplat(Word, mode.Coordinates) # !listsplat(Short, mode.Offsets);
  string Tile = "[$a" # first # ", " # Names<"a", mode.Coordinates, !add(first, 1)>.Vector # "]";
  string Offsets = !if(mode.Offsets, ", " # Names<"a", mode.Offsets, firstOffset>.Vector, "");
  int Next = !add(firstOffset, mode.Offsets);
}

defvar _tiles = !foreach(rank, !range(1, 6), _TensorMode<"tile", rank>);
defvar _loadModes = _tiles # [_TensorMode<"tile::gather4", 2, 5, 0, _onDataCenters, Since<100>>]
    # !listflatten(!foreach(rank, [3, 4, 5],
                            [_TensorMode<"im2col", rank, rank, !sub(rank, 2)>,
                             _TensorMode<"im2col::w", rank, rank, 2, _onDataCenters, Since<100>>,
                             _TensorMode<"im2col::w::128", rank, rank, 2, _onDataCenters, _onDataCenters>]));
defvar _storeModes = _tiles # !foreach(rank, [3, 4, 5], _TensorMode<"im2col", rank, spelling = "im2col_no_offs">);

foreach mode = _loadModes in
  foreach hinted = [false, true] in {
    defvar place = _TensorPlace<mode, 2>;
    defvar source = ".global" # mode.Suffix # ".mbarrier::complete_tx::bytes";
    defvar operands = " [$a0], " # place.Tile # ", [$a1]" # place.Offsets;

    defvar own = _CacheHint<hinted, place.Next>;
    defm "" : _Bulk<"tensor.g2s.cta" # mode.Name, [Memory, Memory] # place.Parameters # [Long, own.Flag],
                    "cp.async.bulk.tensor" # mode.Rank # ".shared::cta" # source # own.Qualifier
                        # operands # own.Operand,
                    mode.IntoOwn, own.Variant>;

    // The last parameter is the size of the group of blocks whose barrier is signalled, or 0.
    defvar hint = _CacheHint<hinted, !add(place.Next, 1)>;
    foreach cast = [_Multicast<false, place.Next>, _Multicast<true, place.Next>] in
      foreach group = ["", ".cta_group::$a" # !add(place.Next, 4)] in
        defm "" : _Bulk<"tensor.g2s" # mode.Name,
                        [Memory, Memory] # place.Parameters
                            # [Short, Long, cast.Flag, hint.Flag, !if(!empty(group), ConstantFrom<0, 0>, ConstantFrom<1, 2>)],
                        "cp.async.bulk.tensor" # mode.Rank # ".shared::cluster" # source # cast.Qualifier
                            # hint.Qualifier # group # operands # cast.Operand # hint.Operand,
                        !if(!empty(group), mode.Availability, _onDataCenters),
                        cast.Variant # hint.Variant # !if(!empty(group), "", ".group")>;

    defvar early = _TensorPlace<mode, 0>;
    defvar ahead = _CacheHint<hinted, early.Next>;
    defm "" : _Bulk<"tensor.prefetch" # mode.Name, early.Parameters # [Long, ahead.Flag],
                    "cp.async.bulk.prefetch.tensor" # mode.Rank # ".L2.global" # mode.Suffix # ahead.Qualifier
                        # " " # early.Tile # early.Offsets # ahead.Operand,
                    mode.Availability, ahead.Variant>;
  }

// Writes a tile from shared memory, or combines it with what the tensor holds.
multiclass _TensorStore<string name, string mnemonic, _TensorMode mode, list<string> operations = [""]> {
  defvar place = _TensorPlace<mode, 1>;
  defvar operation = Qualifier<"operation", operations>;
  foreach hint = [_CacheHint<false, place.Next>, _CacheHint<true, place.Next>] in
    defm "" : Qualified<"cp.async.bulk.tensor." # name # operation.Name # mode.Name, [operation], [],
                        [Memory] # place.Parameters # [Long, hint.Flag],
                        mnemonic # mode.Rank # ".global.shared::cta" # operation.Text # mode.Suffix
                            # ".bulk_group" # hint.Qualifier # " " # place.Tile # ", [$a0]" # hint.Operand # ";",
                        mode.Availability, variant = hint.Variant>;
}

foreach mode = _storeModes in {
  defm "" : _TensorStore<"s2g", "cp.async.bulk.tensor", mode>;
  defm "" : _TensorStore<"reduce", "cp.reduce.async.bulk.tensor", mode,
                         [".add", ".min", ".max", ".inc", ".dec", ".and", ".or", ".xor"]>;
}
defm "" : _TensorStore<"s2g", "cp.async.bulk.tensor", _TensorMode<"tile::scatter4", 2, 5, 0, _onDataCenters>>;

//
// The maps of tensors. The names of their intrinsics end with the address space.
//

foreach space = [[".p0", ""], [".p4", ".const"], [".p101", ".param"]] in
  defm "" : Action<"prefetch.tensormap" # space[0], Since<90, 80>, [Memory], "prefetch" # space[1] # ".tensormap">;

// A field that has a value for each dimension takes the dimension first.
multiclass _MapField<string member, list<Slot> values, Since since = OnlyOn<[90], [100, 110, 120], 83>,
                     string variant = ""> {
  defvar width = values[!sub(!size(values), 1)].Type.VT.Size;
  foreach space = [[".p1", ".global"], [".p3", ".shared::cta"]] in
    defm "" : Plain<"tensormap.replace." # !subst("_", ".", member) # space[0], [], [Memory] # values,
                    "tensormap.replace.tile." # member # space[1] # ".b1024.b" # width, since, ordered, variant>;
}

defm "" : _MapField<"global_address", [Long]>;
defm "" : _MapField<"rank", [Word]>;
defm "" : _MapField<"global_stride", [ConstantFrom<0, 4>, Long]>;
foreach member = ["box_dim", "global_dim", "element_stride"] in
  defm "" : _MapField<member, [ConstantFrom<0, 4>, Word]>;
defm "" : _MapField<"fill_mode", [ConstantFrom<0, 1>]>;
defm "" : _MapField<"interleave_layout", [ConstantFrom<0, 2>]>;
defm "" : _MapField<"elemtype", [ConstantFrom<0, 12>]>;
defm "" : _MapField<"elemtype", [ConstantFrom<13, 15>], OnlyOn<f = [100, 110, 120], version = 87>, ".narrow">;
defm "" : _MapField<"swizzle_mode", [ConstantFrom<0, 3>]>;
defm "" : _MapField<"swizzle_mode", [ConstantFrom<4, 4>], OnlyOn<a = [103]>, ".96">;
defm "" : _MapField<"swizzle_atomicity", [ConstantFrom<0, 3>], OnlyOn<f = [100, 110, 120]>>;
