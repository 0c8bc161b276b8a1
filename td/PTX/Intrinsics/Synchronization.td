// Barriers, fences, and the control of a thread.

//
// The sixteen barriers of a block.
//

// A constant that is out of range is refused here, where its place is known, and not by ptxas.
class ValueThat<string test>
    : Slot<llvm_i32_ty, Int32Source,
           (ops PatLeaf<(i32 node), "return !N.is(Operation.CONSTANT) || " # test # ";">)>;
def BarrierId : ValueThat<"(N.value() >= 0 && N.value() < 16)">;
def ThreadCount : ValueThat<"(N.value() > 0 && N.value() % 32 == 0)">;

// All the threads of a warp must reach an aligned barrier together.
foreach aligned = [".aligned", ""] in {
  defvar mnemonic = !if(!empty(aligned), "barrier", "bar");
  defvar since = !if(!empty(aligned), Since<30, 60>, Since<20>);

  foreach extent = [".all", ".count"] in {
    defvar operands = !if(!eq(extent, ".all"), [BarrierId], [BarrierId, ThreadCount]);
    defvar suffix = aligned # extent;
    defm "" : Plain<"barrier.cta.sync" # suffix, [], operands, mnemonic # ".sync", since, convergent>;
    defm "" : Plain<"barrier.cta.red.popc" # suffix, [Word], operands # [Flag],
                    mnemonic # ".red.popc.u32", since, convergent>;
    foreach operation = [".and", ".or"] in
      defm "" : Plain<"barrier.cta.red" # operation # suffix, [Flag], operands # [Flag],
                      mnemonic # ".red" # operation # ".pred", since, convergent>;
  }
  defm "" : Plain<"barrier.cta.arrive" # aligned # ".count", [], [BarrierId, ThreadCount],
                  mnemonic # ".arrive", since, convergent>;
}

// This is all that there is before sm_20.
defm "" : Plain<"barrier.cta.sync.aligned.all", [], [ConstantFrom<0, 15>], "bar.sync", Since<10>, convergent,
                ".fixed">;

// Their names up to LLVM 20.
defm : Renamed<"bar.sync", "barrier.cta.sync.aligned.all">;
defm : Renamed<"barrier.n", "barrier.cta.sync.aligned.all">;
defm : Renamed<"barrier", "barrier.cta.sync.aligned.count">;
defm : Renamed<"barrier.sync", "barrier.cta.sync.all">;
defm : Renamed<"barrier.sync.cnt", "barrier.cta.sync.count">;
def : Means<"barrier0", [], [], (Declared<"barrier.cta.sync.aligned.all">.Callee 0), convergent>;

def : Means<"barrier0.popc", [Word], [Word],
            (Declared<"barrier.cta.red.popc.aligned.all">.Callee 0, (setne $a0, 0)), convergent>;
foreach operation = [".and", ".or"] in
  def : Means<"barrier0" # operation, [Word], [Word],
              (zext (Declared<"barrier.cta.red" # operation # ".aligned.all">.Callee 0, (setne $a0, 0))),
              convergent>;

//
// Clusters of blocks.
//

foreach aligned = ["", ".aligned"] in {
  defm "" : Action<"barrier.cluster.arrive" # aligned, Since<90>>;
  defm "" : Action<"barrier.cluster.arrive.relaxed" # aligned, Since<90, 80>>;
  defm "" : Action<"barrier.cluster.wait" # aligned, Since<90>>;
}

// A cluster may cancel one that has not started, and do its work. The answer has 128 bits.
defvar _tryCancel = "clusterlaunchcontrol.try_cancel.async";
defvar _answered = _tryCancel # ".shared::cta.mbarrier::complete_tx::bytes";
defm "" : Action<_tryCancel # ".shared", Since<100>, [Memory, Memory], _answered # ".b128">;
defm "" : Action<_tryCancel # ".multicast.shared", OnlyOn<f = [100, 110, 120]>, [Memory, Memory],
                 _answered # ".multicast::cluster::all.b128">;

// No register holds the answer, so the instruction takes its halves.
foreach query = ["is_canceled"] # !foreach(axis, axes, "get_first_ctaid::" # axis) in {
  defvar name = "clusterlaunchcontrol.query_cancel." # !subst("::", ".", query);
  defvar result = !if(!eq(query, "is_canceled"), Flag, Word);
  defm "" : Spelled<name # ".halves", [result], [Bits64, Bits64],
                    "\\{ .reg .b128 %answer; mov.b128 %answer, \\{$a0, $a1\\}; clusterlaunchcontrol.query_cancel."
                        # query # !if(!eq(result, Flag), ".pred", ".b32") # ".b128 $d0, %answer; \\}",
                    Since<100>, pure>;
  def : Expansion<(Intrinsic<[result.Type], [LLVMType<i128>], pure, "llvm.nvvm." # name> $a),
                  (Declared<name # ".halves">.Callee (i64 (trunc $a)), (i64 (trunc (srl $a, 64))))>;
}

//
// Fences, besides those that the IR's own fence becomes.
//

defm "" : Action<"fence.sc.cluster", Since<90>>;
defm "" : Action<"fence.mbarrier_init.release.cluster", Since<90, 80>>;

// These order only shared memory: the cluster's when they acquire, the block's when they release.
foreach proxy = ["", ".proxy.async_generic"] in
  foreach pair = [[".acquire", "cluster"], [".release", "cta"]] in
    defm "" : Action<"fence" # proxy # pair[0] # ".sync_restrict.space." # pair[1] # ".scope.cluster",
                     Since<90, 86>, [],
                     "fence" # !subst("_", "::", proxy) # pair[0] # ".sync_restrict::shared::" # pair[1] # ".cluster">;

foreach scope = [".cta", ".cluster", ".gpu", ".sys"] in
  foreach ordering = [".acquire", ".release"] in
    defm "" : Action<"fence.proxy.tensormap_generic" # ordering # scope, Since<90, 83>,
                     !if(!eq(ordering, ".acquire"), [Memory, ConstantFrom<128, 128>], []<Slot>),
                     "fence.proxy.tensormap::generic" # ordering # scope>;

defm "" : Action<"fence.proxy.alias", Since<70, 75>>;
foreach space = ["", ".global", ".shared_cta", ".shared_cluster"] in
  defm "" : Action<"fence.proxy.async" # space, Since<90, 80>, [],
                   "fence.proxy.async" # !subst("_", "::", space)>;

//
// The thread itself.
//

defm "" : Action<"exit", Since<10>>;
defm "" : Action<"nanosleep", Since<70, 63>, [Word], "nanosleep.u32">;
defm "" : Action<"griddepcontrol.wait", Since<90>>;
defm "" : Action<"griddepcontrol.launch.dependents", Since<90>, [], "griddepcontrol.launch_dependents">;

// Sets the number of registers of each thread of a warpgroup.
foreach change = ["inc", "dec"] in
  defm "" : Action<"setmaxnreg." # change # ".sync.aligned.u32", OnlyOn<[90], [100, 110, 120]>,
                   [ConstantFrom<24, 256, step = 8>]>;

// Triggers the events of the performance monitor that the mask names. PTX takes no negative mask.
defm "" : Action<"pm.event.mask.wide", Since<20, 30>, [ConstantFrom<0, 65535>], "pmevent.mask">;
def : Means<"pm.event.mask", [], [Short], (Declared<"pm.event.mask.wide">.Callee (i32 (zext $a0))), convergent>;
