// The special registers, besides those of PTXRegisterInfo.td.

multiclass Special<string name, Since since = Since<10>, Slot type = Word, string register = name,
                   list<IntrinsicProperty> properties = pure> {
  defm "" : Spelled<"read.ptx.sreg." # name, [type], [],
                    "mov.u" # type.Type.VT.Size # " $d0, %" # register # ";", since, properties>;
}

// The intrinsic has a dot where the register has an underscore.
multiclass Underscored<string name, Since since, string axis = ""> {
  defm "" : Special<name # axis, since, Word, !subst(".", "_", name) # axis>;
}

// One that may change while a thread runs.
multiclass Changing<string name, Since since = Since<10>, Slot type = Word> {
  defm "" : Special<name, since, type, !subst(".", "_", name), ordered>;
}

foreach name = ["tid", "ntid", "ctaid", "nctaid"] in
  defm "" : Special<name # ".w">;

defm "" : Special<"gridid">;
defm "" : Special<"nwarpid", Since<20>>;
defm "" : Special<"nsmid", Since<20>>;

foreach relation = ["eq", "le", "lt", "ge", "gt"] in
  defm "" : Underscored<"lanemask." # relation, Since<20>>;

foreach number = !range(32) in
  defm "" : Special<"envreg" # number, Since<10, 21>>;

defm "" : Special<"total_smem_size", Since<20, 41>>;
defm "" : Special<"dynamic_smem_size", Since<20, 41>>;
defm "" : Special<"aggr_smem_size", Since<90, 81>>;

foreach name = ["warpid", "smid", "clock", "pm0", "pm1", "pm2", "pm3"] in
  defm "" : Changing<name>;
defm "" : Changing<"clock64", Since<20>, Long>;
defm "" : Changing<"globaltimer", Since<30, 31>, Long>;
defm "" : Changing<"globaltimer.lo", Since<30, 31>>;

foreach pair = [["llvm.readcyclecounter", "clock64"], ["llvm.readsteadycounter", "globaltimer"]] in
  def : Expansion<(Intrinsic<[llvm_i64_ty], [], ordered, pair[0]>),
                  (Declared<"read.ptx.sreg." # pair[1]>.Callee)>;

foreach name = ["clusterid", "nclusterid", "cluster.ctaid", "cluster.nctaid"] in
  foreach axis = axes # ["w"] in
    defm "" : Underscored<name, Since<90>, "." # axis>;
defm "" : Underscored<"cluster.ctarank", Since<90>>;
defm "" : Underscored<"cluster.nctarank", Since<90>>;
defm "" : Spelled<"is_explicit_cluster", [Flag], [], "mov.pred $d0, %is_explicit_cluster;", Since<90>, pure>;
