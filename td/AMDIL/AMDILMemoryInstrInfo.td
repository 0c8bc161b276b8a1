// Loads, stores and atomics. Only words of type i32 are here, and bytes and shorts where the
// hardware has them: the code generator builds every other access from those.

// The back end has chosen a resource for each access: see MemoryMap.java.
class Via<string kind> {
  string Test = "N.access().resource().is(\"" # kind # "\")";
}
def resource_id : ComputedImmediate<"N.access().resource().id()">;

// A 64-bit address is in a pair of lanes, so these nodes do not ask that it be an integer.
def any_load : GenericNode<"LOAD", SDTypeProfile<1, 1, []>, [SDNPMayLoad]>;
def any_store : GenericNode<"STORE", SDTypeProfile<0, 2, []>, [SDNPMayStore]>;

class OfSize<int width, string test> {
  code Code = "return N.access().type().bits() == " # width # " && " # test # ";";
}
class Reads<int width, string test>
    : PatFrag<(ops node:$address), (any_load node:$address), OfSize<width, test>.Code>;
class Writes<int width, string test>
    : PatFrag<(ops node:$a, node:$address), (any_store node:$a, node:$address), OfSize<width, test>.Code>;

// `Option` goes before the id of a UAV.
class Addressing<string suffix, ValueType type, DAGOperand source, string option, list<Predicate> needs> {
  string Suffix = suffix;
  ValueType VT = type;
  DAGOperand Source = source;
  string Option = option;
  list<Predicate> Needs = needs;
}
def ByWord : Addressing<"", i32, WordIn, "", []>;
def ByPair : Addressing<"_ADDR64", f64, PairIn, "_addr(64)", [HasWideAddresses]>;

let hasSideEffects = false in {
  let mayLoad = true in
    class Load<string mnemonic, Addressing mode = ByWord>
        : ILInstruction<(outs FirstWordOut:$d), (ins i32imm:$id, mode.Source:$address),
                        mnemonic # " $d, $address">;
  let mayStore = true in
    class Store<string start, Addressing mode = ByWord>
        : ILInstruction<(outs), (ins i32imm:$id, mode.Source:$address, WordIn:$a), start # " $address, $a">;
}

multiclass Loads<string mnemonic, int width, string test, list<Predicate> needs, Addressing mode = ByWord> {
  let Predicates = needs # mode.Needs in {
    def NAME : Load<mnemonic, mode>;
    def : Pat<(i32 (Reads<width, test> mode.VT:$address)), (!cast<Instruction>(NAME) resource_id, $address)>;
  }
}

multiclass Stores<string start, int width, string test, list<Predicate> needs, Addressing mode = ByWord> {
  let Predicates = needs # mode.Needs in {
    def NAME : Store<start, mode>;
    def : Pat<(Writes<width, test> i32:$a, mode.VT:$address),
              (!cast<Instruction>(NAME) resource_id, $address, $a)>;
  }
}

class Narrow<string name, int width> {
  string Name = name;
  int Bits = width;
  int Mask = !sub(!shl(1, width), 1);
}
def BYTE : Narrow<"byte", 8>;
def SHORT : Narrow<"short", 16>;

//
// UAVs. A byte is loaded from a raw one through its word, as AMD's compiler is known to do.
//

foreach mode = [ByWord, ByPair] in {
  defvar id = mode.Option # "_id($id)";
  defm UAV_RAW_LOAD # mode.Suffix : Loads<"uav_raw_load" # id, 32, Via<"raw">.Test, [], mode>;
  defm UAV_CACHED_LOAD # mode.Suffix
      : Loads<"uav_raw_load" # id # "_cached", 32, Via<"cached">.Test, [HasHD5XXX], mode>;
  defm UAV_RAW_STORE # mode.Suffix : Stores<"uav_raw_store" # id # " mem0.x___,", 32, Via<"raw">.Test, [], mode>;
  foreach size = [BYTE, SHORT] in
    defm UAV_STORE_ # size # mode.Suffix
        : Stores<"uav_" # size.Name # "_store" # id # " mem0.x___,", size.Bits, GlobalSpace.Test,
                 [HasTypelessUavs, HasByteStores], mode>;
}

defvar inArena = Via<"arena">.Test;
defm UAV_ARENA_LOAD : Loads<"uav_arena_load_id($id)_size(dword)", 32, inArena, [HasArena]>;
defm UAV_ARENA_STORE : Stores<"uav_arena_store_id($id)_size(dword)", 32, inArena, [HasArena]>;

// The upper bits of a narrow arena access are not known to be cleared or ignored.
foreach size = [BYTE, SHORT] in {
  defvar options = "_id($id)_size(" # size.Name # ")";
  let Predicates = [HasArena] in {
    def UAV_ARENA_LOAD_ # size : Load<"uav_arena_load" # options>;
    def : Pat<(i32 (Reads<size.Bits, inArena> i32:$address)),
              (IAND (!cast<Instruction>("UAV_ARENA_LOAD_" # size) resource_id, $address), size.Mask)>;
  }
  let Predicates = [HasArena, HasByteStores] in {
    def UAV_ARENA_STORE_ # size : Store<"uav_arena_store" # options>;
    def : Pat<(Writes<size.Bits, inArena> i32:$a, i32:$address),
              (!cast<Instruction>("UAV_ARENA_STORE_" # size) resource_id, $address, (IAND $a, size.Mask))>;
  }
}

//
// Local and region memory.
//

defm LDS_LOAD : Loads<"lds_load_id($id)", 32, SharedSpace.Test, [HasLocalMemory]>;
defm LDS_STORE : Stores<"lds_store_id($id)", 32, SharedSpace.Test, [HasLocalMemory]>;
foreach size = [BYTE, SHORT] in {
  defm LDS_LOAD_ # size : Loads<"lds_load_u" # size.Name # "_id($id)", size.Bits, SharedSpace.Test, [HasLocalBytes]>;
  defm LDS_STORE_ # size : Stores<"lds_store_" # size.Name # "_id($id)", size.Bits, SharedSpace.Test, [HasLocalBytes]>;
}
defm GDS_LOAD : Loads<"gds_load_id($id)", 32, RegionSpace.Test, [HasRegionMemory]>;
defm GDS_STORE : Stores<"gds_store_id($id)", 32, RegionSpace.Test, [HasRegionMemory]>;

include "AMDILEntryInstrInfo.td"

//
// Atomics.
//

class Atomic<string name, string operation, int values>
    : GenericNode<operation, SDTypeProfile<1, !add(values, 1), []>,
                  [SDNPMayLoad, SDNPMayStore]> {
  string Name = name;
  bit Compares = !eq(values, 2);
}

defset list<Atomic> atomics = {
  foreach name = ["add", "sub", "and", "or", "xor", "min", "max", "umin", "umax"] in
    def read_ # name : Atomic<name, "ATOMIC_LOAD_" # !toupper(name), 1>;
  def read_xchg : Atomic<"xchg", "ATOMIC_SWAP", 1>;
  def read_cmp_xchg : Atomic<"cmp_xchg", "ATOMIC_CMP_SWAP", 2>;
}

// `order` is that of the expected value $a and the new one $b, in which the memories differ.
multiclass Atomics<string memory, string options, string order, string test, list<Predicate> needs,
                   Addressing mode = ByWord> {
  foreach atomic = atomics in {
    defvar record = NAME # "_" # !toupper(atomic.Name) # mode.Suffix;
    defvar second = !if(atomic.Compares, (ins WordIn:$b), (ins));
    defvar operands = !con((ins mode.VT:$address, i32:$a), !if(atomic.Compares, (ins i32:$b), (ins)));
    defvar names = !con((ops node:$address, node:$a), !if(atomic.Compares, (ops node:$b), (ops)));
    defvar fragment = PatFrag<names, !setdagop(names, atomic), "return " # test # ";">;
    let Predicates = needs # mode.Needs in {
      let mayLoad = true, mayStore = true, hasSideEffects = false in
        def NAME # "_" # !toupper(atomic.Name) # mode.Suffix
            : ILInstruction<(outs FirstWordOut:$d),
                            !con((ins i32imm:$id, mode.Source:$address, WordIn:$a), second),
                            memory # "_read_" # atomic.Name # mode.Option # options # " $d, $address, " #
                                !if(atomic.Compares, order, "$a")>;
      def : Pat<(i32 !setdagop(operands, fragment)),
                !setdagop(!con((ins resource_id), operands), !cast<Instruction>(record))>;
    }
  }
}

foreach mode = [ByWord, ByPair] in
  defm UAV_READ : Atomics<"uav", "_id($id)", "$b, $a", GlobalSpace.Test # " && !" # Via<"arena">.Test, [HasHD5XXX], mode>;
defm UAV_ARENA_READ : Atomics<"uav", "_id($id)_arena", "$b, $a", inArena, [HasArena]>;
defm LDS_READ : Atomics<"lds", "_resource($id)", "$a, $b", SharedSpace.Test, [HasLocalMemory]>;
defm GDS_READ : Atomics<"gds", "_resource($id)", "$b, $a", RegionSpace.Test, [HasRegionMemory]>;

//
// Fences. Where local memory is emulated it is ordered with global memory.
//

def int_amdil_fence_region : Intrinsic<[], []>;

def FENCE_MEMORY : ILInstruction<(outs), (ins), "fence_memory", [(atomic_fence)]>;
let Predicates = [HasLocalMemory] in
  def FENCE : ILInstruction<(outs), (ins), "fence_lds_memory", [(atomic_fence)]>;
let Predicates = [HasRegionMemory] in
  def FENCE_REGION : ILInstruction<(outs), (ins), "fence_gds", [(int_amdil_fence_region)]>;

let isConvergent = true, isNotDuplicable = true in {
  def BARRIER_GLOBAL : ILInstruction<(outs), (ins), "fence_threads_memory", [(barrier imm)]>;
  let Predicates = [HasLocalMemory] in {
    def BARRIER_LOCAL : ILInstruction<(outs), (ins), "fence_threads_lds", [(barrier 1)]>;
    def BARRIER : ILInstruction<(outs), (ins), "fence_threads_memory_lds", [(barrier 3)]>;
  }
}
