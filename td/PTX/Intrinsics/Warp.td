// What the threads of a warp do together.

def LacksSM70 : Predicate<"!subtarget.ptxTarget().isAtLeast(PTXTarget.PTX_SM_7_0)">;

// `operation`.sync, whose intrinsic takes the mask of members first, and the older form that acts on
// whichever threads are active. PTX has dropped that for sm_70 and later, so there it asks for them.
multiclass AmongLanes<string syncName, string oldName, list<Slot> results, list<Slot> parameters,
                      string operation, string qualifiers, int processor> {
  defvar outputs = " " # !interleave(NamesOf<"d", results>.Text, "|") # ", ";
  defvar sync = operation # ".sync" # qualifiers # outputs;
  defvar inputs = !interleave(NamesOf<"a", parameters>.Text, ", ");

  defm "" : Spelled<syncName, results, [Word] # parameters,
                    sync # !interleave(NamesOf<"a", parameters, 1>.Text, ", ") # ", $a0;",
                    Since<30, 60>, convergent>;
  defm "" : Spelled<oldName, results, parameters, operation # qualifiers # outputs # inputs # ";",
                    Since<processor, 0, [LacksSM70]>, convergent>;
  defm "" : Spelled<oldName, results, parameters,
                    "\\{ .reg .b32 %active; activemask.b32 %active; " # sync # inputs # ", %active; \\}",
                    Since<70, 62>, convergent, ".active">;
}

// With `p`, a shuffle also says whether its source lane was in range.
foreach mode = [".up", ".down", ".bfly", ".idx"] in
  foreach type = [Word, Single] in
    foreach p = ["", "p"] in {
      defvar suffix = mode # "." # !cast<string>(type.Type.VT) # p;
      defm "" : AmongLanes<"shfl.sync" # suffix, "shfl" # suffix, !if(!empty(p), [type], [type, Flag]),
                           [type, Word, Word], "shfl", mode # ".b32", 30>;
    }

foreach mode = [".all", ".any", ".uni"] in
  defm "" : AmongLanes<"vote" # mode # ".sync", "vote" # mode, [Flag], [Flag], "vote", mode # ".pred", 12>;
defm "" : AmongLanes<"vote.ballot.sync", "vote.ballot", [Word], [Flag], "vote", ".ballot.b32", 20>;

foreach type = [Word, Long] in {
  defvar width = type.Type.VT.Size;
  defm "" : Spelled<"match.any.sync.i" # width, [Word], [Word, type],
                    "match.any.sync.b" # width # " $d0, $a1, $a0;", Since<70>, convergent>;
  defm "" : Spelled<"match.all.sync.i" # width # "p", [Word, Flag], [Word, type],
                    "match.all.sync.b" # width # " $d0|$d1, $a1, $a0;", Since<70>, convergent>;
}

foreach pair = [["add", "add.s32"], ["min", "min.s32"], ["max", "max.s32"], ["umin", "min.u32"],
                ["umax", "max.u32"], ["and", "and.b32"], ["or", "or.b32"], ["xor", "xor.b32"]] in
  defm "" : Plain<"redux.sync." # pair[0], [Word], [Word, Word], "redux.sync." # pair[1], Since<80>,
                  convergent>;

// With .abs, magnitudes are compared. With .NaN, a NaN wins.
foreach operation = ["min", "max"] in
  foreach magnitude = ["", ".abs"] in
    foreach nan = ["", ".NaN"] in
      defm "" : Plain<"redux.sync.f" # operation # magnitude # nan, [Single], [Single, Word],
                      "redux.sync." # operation # magnitude # nan # ".f32", OnlyOn<f = [100]>, convergent>;

defm "" : Plain<"activemask", [Word], [], "activemask.b32", Since<30, 62>, convergent>;
defm "" : Plain<"bar.warp.sync", [], [Word], "bar.warp.sync", Since<30, 60>, convergent>;
defm "" : Spelled<"elect.sync", [Word, Flag], [Word], "elect.sync $d0|$d1, $a0;", Since<90, 80>, convergent>;
