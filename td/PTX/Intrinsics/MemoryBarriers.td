// Barriers in shared memory, and the small asynchronous copies that they wait for.
//
// Counts and parities are passed in registers: ptxas rejects a constant that is out of range, even in
// code that never runs.

//
// The forms of sm_80, which have the scope of a block.
//

foreach space = ["", ".shared"] in {
  defvar suffix = space # ".b64";
  defm "" : Action<"mbarrier.init" # space, Since<80>, [Memory, Word], "mbarrier.init" # suffix>;
  defm "" : Action<"mbarrier.inval" # space, Since<80>, [Memory], "mbarrier.inval" # suffix>;
  foreach drop = ["", "drop"] in {
    defvar name = "mbarrier.arrive" # !if(!empty(drop), "", ".drop");
    defvar mnemonic = "mbarrier.arrive" # !if(!empty(drop), "", "_drop");
    defm "" : Plain<name # space, [Long], [Memory], mnemonic # suffix, Since<80>, convergent>;
    defm "" : Plain<name # ".noComplete" # space, [Long], [Memory, Bits32],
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

//
// The forms with a scope. A barrier in the space `cluster` may be another block's.
//

// An arrival releases and a wait acquires, unless it is relaxed. In the scope of a block that is the
// default, and leaving it unsaid suits older versions of PTX.
class _BarrierOrder<string relaxed, string scope, string ordering, Since unsaid> {
  defvar isDefault = !and(!empty(relaxed), !eq(scope, ".cta"));
  string Name = relaxed # ".scope" # scope;
  string Suffix = !cond(isDefault: "", !empty(relaxed): ordering # scope, true: relaxed # scope);
  Since Availability = !if(isDefault, unsaid, Since<90, !if(!empty(relaxed), 80, 86)>);
}

foreach scope = [".cta", ".cluster"] in {
  foreach space = [[".space.cta", ".shared.b64"], [".space.cluster", ".shared::cluster.b64"]] in {
    defvar isOwn = !eq(space[0], ".space.cta");

    foreach operation = ["expect", "complete"] in
      defm "" : Action<"mbarrier." # operation # ".tx.scope" # scope # space[0], Since<90, 80>,
                       [Memory, Bits32], "mbarrier." # operation # "_tx.relaxed" # scope # space[1]>;

    // Only a block's own barrier gives its state back.
    foreach arrive = ["arrive", "arrive_drop"] in
      foreach expect = ["", ".expect_tx"] in
        foreach relaxed = ["", ".relaxed"] in {
          defvar order = _BarrierOrder<relaxed, scope, ".release",
                                       Since<90, !if(!and(isOwn, !empty(expect)), 0, 80)>>;
          defvar operation = "mbarrier." # arrive # expect;
          defm "" : Spelled<!subst("_", ".", operation) # order.Name # space[0],
                            !if(isOwn, [Long], []<Slot>), [Memory, Bits32],
                            operation # order.Suffix # space[1] # !if(isOwn, " $d0", " _") # ", [$a0], $a1;",
                            order.Availability, convergent>;
        }
  }

  // A wait names a phase by a state or by its parity. With .tl, try_wait has a limit in nanoseconds.
  foreach wait = [["test_wait", ""], ["try_wait", ""], ["try_wait", ".tl"]] in
    foreach parity = ["", ".parity"] in
      foreach relaxed = ["", ".relaxed"] in {
        defvar order = _BarrierOrder<relaxed, scope, ".acquire",
                                     !if(!eq(wait[0], "try_wait"), Since<90>,
                                         Since<80, !if(!empty(parity), 0, 71)>)>;
        defvar operation = "mbarrier." # wait[0] # parity;
        defm "" : Plain<!subst("_", ".", operation) # wait[1] # order.Name # ".space.cta", [Flag],
                        [Memory, !if(!empty(parity), Bits64, Bits32)] # !if(!empty(wait[1]), []<Slot>, [Word]),
                        operation # order.Suffix # ".shared.b64", order.Availability, convergent>;
      }
}

//
// Copies of up to 16 bytes from global memory.
//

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
