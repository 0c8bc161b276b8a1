// Intrinsics that access memory, or ask about an address.

//
// Loads of global memory that the kernel does not write. ReadOnlyLoads.java picks one by the size.
//

class Loaded<string suffix, Slot slot, int count = 1> {
  string Suffix = suffix;
  list<Slot> Results = !listsplat(slot, count);
  string Operands = " " # !if(!eq(count, 1), "$d0", Names<"d", count>.Vector) # ", [$a0];";
}

foreach loaded = [Loaded<".u8", Short>, Loaded<".u16", Short>, Loaded<".u32", Word>, Loaded<".u64", Long>,
                  Loaded<".v2.u32", Word, 2>, Loaded<".v4.u32", Word, 4>, Loaded<".v2.u64", Long, 2>] in {
  defm "" : Spelled<"ld.global.nc" # loaded.Suffix, loaded.Results, [Memory],
                    "ld.global.nc" # loaded.Suffix # loaded.Operands, Since<32>, [IntrReadMem]>;
  defm "" : Spelled<"ldu.global" # loaded.Suffix, loaded.Results, [Memory],
                    "ldu.global" # loaded.Suffix # loaded.Operands, Since<20>, [IntrReadMem]>;
}

//
// Atomics with a scope, on generic addresses.
//

multiclass Scoped<string name, string mnemonic, Slot type, int operands = 1> {
  defvar vt = type.Type.VT;
  foreach scope = [".cta", ".sys"] in
    defm "" : Plain<"atomic." # name # !if(vt.isFP, ".gen.f", ".gen.i") # scope # "." # !cast<string>(vt) # ".p0",
                    [type], [Memory] # !listsplat(type, operands), "atom" # scope # "." # mnemonic # vt.Size,
                    Since<60>, ordered>;
}

foreach type = [Word, Long] in {
  foreach operation = ["and", "or", "xor", "exch"] in
    defm "" : Scoped<operation, operation # ".b", type>;
  defm "" : Scoped<"add", !if(!eq(type, Word), "add.s", "add.u"), type>;
  defm "" : Scoped<"min", "min.s", type>;
  defm "" : Scoped<"max", "max.s", type>;
  defm "" : Scoped<"cas", "cas.b", type, 2>;
}
defm "" : Scoped<"inc", "inc.u", Word>;
defm "" : Scoped<"dec", "dec.u", Word>;
defm "" : Scoped<"add", "add.f", Single>;
defm "" : Scoped<"add", "add.f", Double>;

foreach scope = [".cta", ".sys"] in {
  defm "" : Plain<"atomic.cas.gen.i" # scope # ".i16.p0", [Short], [Memory, Short, Short],
                  "atom" # scope # ".cas.b16", Since<70, 63>, ordered>;
  foreach type = [".f16", ".bf16"] in
    defm "" : Plain<"atomic.add.gen.f" # scope # type # ".p0", [Bits16], [Memory, Bits16],
                    "atom" # scope # ".add.noftz" # type, !if(!eq(type, ".f16"), Since<70, 63>, Since<90>), ordered>;
}

//
// Addresses.
//

foreach pointer = [Bits32, Bits64] in {
  defvar width = ".u" # pointer.Type.VT.Size;
  foreach space = [".global", ".shared", ".local", ".const"] in
    defm "" : Plain<"isspacep" # space, [Flag], [pointer], "isspacep" # space,
                    Since<20, !if(!eq(space, ".const"), 31, 0)>, pure, width>;
  defm "" : Plain<"isspacep.shared.cluster", [Flag], [pointer], "isspacep.shared::cluster", Since<90>,
                  pure, width>;

  foreach space = ["", ".shared.cluster"] in {
    defvar suffix = !subst(".cluster", "::cluster", space) # width;
    defm "" : Plain<"mapa" # space, [pointer], [pointer, Word], "mapa" # suffix, Since<90>, pure, width>;
    defm "" : Plain<"getctarank" # space, [Word], [pointer], "getctarank" # suffix, Since<90>, pure, width>;
  }
}

//
// Caches.
//

foreach level = [".L1", ".L2"] in
  foreach space = ["", ".global", ".local"] in
    defm "" : Action<"prefetch" # space # level, Since<20>, [Memory]>;
defm "" : Action<"prefetchu.L1", Since<20>, [Memory]>;
foreach priority = ["last", "normal"] in
  defm "" : Action<"prefetch.global.L2.evict." # priority, Since<80, 74>, [Memory],
                   "prefetch.global.L2::evict_" # priority>;

// Both act on one line of the cache. After discard, its bytes have no defined value.
foreach space = ["", ".global"] in {
  defvar line = [Memory, ConstantFrom<128, 128, llvm_i64_ty>];
  defm "" : Action<"discard" # space # ".L2", Since<80, 74>, line>;
  defm "" : Action<"applypriority" # space # ".L2.evict.normal", Since<80, 74>, line,
                   "applypriority" # space # ".L2::evict_normal">;
}
