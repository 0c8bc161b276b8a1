// Barriers, fences, and the control of a thread.

//
// The sixteen barriers of a block.
//

def barrier_number : ImmLeaf<i32, "return Imm >= 0 && Imm < 16;">;
def FixedBarrier : Slot<llvm_i32_ty, i32imm, (ops barrier_number)>;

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
defm "" : Plain<"barrier.cta.sync.aligned.all", [], [FixedBarrier], "bar.sync", Since<10>, convergent,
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

// An instruction that is named as its intrinsic is, and gives nothing.
multiclass Action<string name, Since since, list<Slot> parameters = [], string mnemonic = name> {
  defm "" : Plain<name, [], parameters, mnemonic, since, convergent>;
}

//
// Clusters of blocks.
//

foreach aligned = ["", ".aligned"] in {
  defm "" : Action<"barrier.cluster.arrive" # aligned, Since<90>>;
  defm "" : Action<"barrier.cluster.arrive.relaxed" # aligned, Since<90, 80>>;
  defm "" : Action<"barrier.cluster.wait" # aligned, Since<90>>;
}
defm "" : Action<"fence.sc.cluster", Since<90>>;

//
// Barriers in shared memory, and the asynchronous copies that they wait for.
//

foreach space = ["", ".shared"] in {
  defvar suffix = space # ".b64";
  defm "" : Action<"mbarrier.init" # space, Since<80>, [Memory, Word], "mbarrier.init" # suffix>;
  defm "" : Action<"mbarrier.inval" # space, Since<80>, [Memory], "mbarrier.inval" # suffix>;
  foreach drop = ["", "drop"] in {
    defvar name = "mbarrier.arrive" # !if(!empty(drop), "", ".drop");
    defvar mnemonic = "mbarrier.arrive" # !if(!empty(drop), "", "_drop");
    defm "" : Plain<name # space, [Long], [Memory], mnemonic # suffix, Since<80>, convergent>;
    defm "" : Plain<name # ".noComplete" # space, [Long], [Memory, Word],
                    mnemonic # ".noComplete" # suffix, Since<80>, convergent>;
  }
  defm "" : Plain<"mbarrier.test.wait" # space, [Flag], [Memory, Bits64], "mbarrier.test_wait" # suffix,
                  Since<80>, convergent>;
  foreach noinc = ["", ".noinc"] in {
    defvar name = "cp.async.mbarrier.arrive" # noinc;
    defm "" : Action<name # space, Since<80>, [Memory], name # suffix>;
  }
}
defm "" : Plain<"mbarrier.pending.count", [Word], [Bits64], "mbarrier.pending_count.b64", Since<80>>;

// With .s, fewer bytes may be read, and zeros make up the rest.
foreach copy = [["ca", "4"], ["ca", "8"], ["ca", "16"], ["cg", "16"]] in {
  defvar name = "cp.async." # copy[0] # ".shared.global";
  defvar text = name # " [$a0], [$a1], " # copy[1];
  defm "" : Spelled<name # "." # copy[1], [], [Memory, Memory], text # ";", Since<80>>;
  defm "" : Spelled<name # "." # copy[1] # ".s", [], [Memory, Memory, Word], text # ", $a2;", Since<80>>;
}

defm "" : Action<"cp.async.commit.group", Since<80>, [], "cp.async.commit_group">;
defm "" : Action<"cp.async.wait.group", Since<80>, [Literal], "cp.async.wait_group">;
defm "" : Action<"cp.async.wait.all", Since<80>, [], "cp.async.wait_all">;
defm "" : Action<"cp.async.bulk.commit.group", Since<90, 80>, [], "cp.async.bulk.commit_group">;
foreach read = ["", ".read"] in
  defm "" : Action<"cp.async.bulk.wait.group" # read, Since<90, 80>, [Literal],
                   "cp.async.bulk.wait_group" # read>;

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
