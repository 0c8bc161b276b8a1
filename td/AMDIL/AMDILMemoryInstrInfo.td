// Loads, stores and atomics. Only words of type i32 are here, and bytes and shorts where the
// hardware has them: the code generator builds every other access from those.

// The id of a UAV is an operand; that of local memory is always 1.
class Load<string mnemonic, dag id = (ins i32imm:$id)>
    : ILInstruction<(outs FirstWordOut:$d), !con(id, (ins WordIn:$address)),
                    mnemonic # " $d, $address"> {
  let mayLoad = true;
  let hasSideEffects = false;
}

class Store<string start, dag id = (ins i32imm:$id)>
    : ILInstruction<(outs), !con(id, (ins WordIn:$address, WordIn:$a)), start # " $address, $a"> {
  let mayStore = true;
  let hasSideEffects = false;
}

// `id` holds the id operand, if the instruction has one.
class LoadPat<PatFrag operator, AddressSpace space, Instruction instruction, dag id = (ins)>
    : Pat<(i32 (UnaryIn<operator, space> i32:$address)),
          !con(!setdagop(id, instruction), (instruction $address))>;

class StorePat<PatFrag operator, AddressSpace space, Instruction instruction, dag id = (ins)>
    : Pat<(BinaryIn<operator, space> i32:$a, i32:$address),
          !con(!setdagop(id, instruction), (instruction $address, $a))>;

class Narrow<string name, int mask, PatFrag loads, PatFrag stores> {
  string Name = name;
  int Mask = mask;
  PatFrag Load = loads;
  PatFrag Store = stores;
}
def BYTE : Narrow<"byte", 0xFF, zextloadi8, truncstorei8>;
def SHORT : Narrow<"short", 0xFFFF, zextloadi16, truncstorei16>;

//
// Global and constant memory.
//

def UAV_RAW_LOAD : Load<"uav_raw_load_id($id)">;
def UAV_RAW_STORE : Store<"uav_raw_store_id($id) mem0.x___,">;

def : LoadPat<load, ConstantSpace, UAV_RAW_LOAD, (ins constant_uav)>;
let Predicates = [HasNoArena] in {
  def : LoadPat<load, GlobalSpace, UAV_RAW_LOAD, (ins global_uav)>;
  def : StorePat<store, GlobalSpace, UAV_RAW_STORE, (ins global_uav)>;
}

let Predicates = [HasArena] in {
  def UAV_ARENA_LOAD : Load<"uav_arena_load_id($id)_size(dword)">;
  def UAV_ARENA_STORE : Store<"uav_arena_store_id($id)_size(dword)">;
  def : LoadPat<load, GlobalSpace, UAV_ARENA_LOAD, (ins global_uav)>;
  def : StorePat<store, GlobalSpace, UAV_ARENA_STORE, (ins global_uav)>;
}

multiclass NarrowAccesses<Narrow size> {
  // The upper bits of a narrow arena access are not known to be cleared or ignored.
  let Predicates = [HasArena] in {
    def UAV_ARENA_LOAD_ # NAME : Load<"uav_arena_load_id($id)_size(" # size.Name # ")">;
    def : Pat<(i32 (UnaryIn<size.Load, GlobalSpace> i32:$address)),
              (IAND (!cast<Instruction>("UAV_ARENA_LOAD_" # NAME) global_uav, $address), size.Mask)>;
  }
  let Predicates = [HasArena, HasByteStores] in {
    def UAV_ARENA_STORE_ # NAME : Store<"uav_arena_store_id($id)_size(" # size.Name # ")">;
    def : Pat<(BinaryIn<size.Store, GlobalSpace> i32:$a, i32:$address),
              (!cast<Instruction>("UAV_ARENA_STORE_" # NAME) global_uav, $address, (IAND $a, size.Mask))>;
  }

  let Predicates = [HasHD7XXX] in {
    def UAV_LOAD_ # NAME : Load<"uav_u" # size.Name # "_load_id($id)">;
    def UAV_STORE_ # NAME : Store<"uav_" # size.Name # "_store_id($id) mem0.x___,">;
    def : LoadPat<size.Load, GlobalSpace, !cast<Instruction>("UAV_LOAD_" # NAME), (ins global_uav)>;
    def : StorePat<size.Store, GlobalSpace, !cast<Instruction>("UAV_STORE_" # NAME), (ins global_uav)>;
  }

  let Predicates = [HasLocalMemory] in {
    def LDS_LOAD_ # NAME : Load<"lds_load_u" # size.Name # "_id(1)", (ins)>;
    def LDS_STORE_ # NAME : Store<"lds_store_" # size.Name # "_id(1)", (ins)>;
    def : LoadPat<size.Load, SharedSpace, !cast<Instruction>("LDS_LOAD_" # NAME)>;
    def : StorePat<size.Store, SharedSpace, !cast<Instruction>("LDS_STORE_" # NAME)>;
  }
}

foreach size = [BYTE, SHORT] in
  defm !cast<string>(size) : NarrowAccesses<size>;

// Where the runtime put the module's constant data.
def constant_base : SDNode<"AMDILISD::ConstantBase", SDTypeProfile<1, 0, [SDTCisVT<0, i32>]>>;

//
// Local memory.
//

let Predicates = [HasLocalMemory] in {
  def LDS_LOAD : Load<"lds_load_id(1)", (ins)>;
  def LDS_STORE : Store<"lds_store_id(1)", (ins)>;
  def : LoadPat<load, SharedSpace, LDS_LOAD>;
  def : StorePat<store, SharedSpace, LDS_STORE>;
}

//
// Private memory. A lane cannot be chosen at run time, so each word has an entry of x1 to itself.
//

let hasSideEffects = false in {
  let mayLoad = true in
    def SCRATCH_LOAD : ILInstruction<(outs WordOut:$d), (ins IndexIn:$index),
                                     "mov $d, x1[${index:a}].xxxx">;
  let mayStore = true in
    def SCRATCH_STORE : ILInstruction<(outs), (ins IndexIn:$index, WordIn:$a),
                                      "mov x1[${index:a}].x___, $a">;
}
def : Pat<(i32 (UnaryIn<load, PrivateSpace> i32:$address)), (SCRATCH_LOAD (USHR $address, 2))>;
def : Pat<(BinaryIn<store, PrivateSpace> i32:$a, i32:$address), (SCRATCH_STORE (USHR $address, 2), $a)>;

//
// Kernel arguments.
//

def slot_of : SDNodeXForm<imm, "return Imm / 16;">;

foreach lane = !range(lanes) in {
  defvar letter = !tolower(lanes[lane]);
  defvar offset = ImmLeaf<i32, "return Imm % 16 == " # !mul(lane, 4) # ";", slot_of>;
  def ARGUMENT_ # !toupper(letter)
      : ILInstruction<(outs WordOut:$d), (ins i32imm:$slot),
                      "mov $d, cb1[$slot]." # !interleave(!listsplat(letter, 4), ""),
                      [(set i32:$d, (UnaryIn<load, ParameterSpace> offset:$slot))]>;
}

//
// Atomics and fences.
//

class Atomic<string mnemonic, dag inputs, string sources>
    : ILInstruction<(outs FirstWordOut:$d), inputs, mnemonic # " $d, $address, " # sources> {
  let mayLoad = true;
  let mayStore = true;
  let hasSideEffects = false;
}

// The two memories take the operands of a compare-and-exchange in opposite orders.
multiclass Atomics<string name, SDNode operator> {
  defvar compares = !eq(operator, atomic_cmp_swap);
  defvar inputs = !if(compares, (ins WordIn:$address, WordIn:$a, WordIn:$b), (ins WordIn:$address, WordIn:$a));
  defvar source = !if(compares, (ins i32:$address, i32:$a, i32:$b), (ins i32:$address, i32:$a));
  defvar inGlobal = !if(compares, TernaryIn<operator, GlobalSpace>, BinaryIn<operator, GlobalSpace>);
  defvar inShared = !if(compares, TernaryIn<operator, SharedSpace>, BinaryIn<operator, SharedSpace>);

  foreach kind = ["", "_arena"] in
    let Predicates = [!if(!empty(kind), HasHD7XXX, HasArena)] in {
      def UAV_READ_ # NAME # !toupper(kind)
          : Atomic<"uav_read_" # name # "_id($id)" # kind, !con((ins i32imm:$id), inputs),
                   !if(compares, "$b, $a", "$a")>;
      def : Pat<!setdagop(source, inGlobal),
                !setdagop(!con((ins global_uav), source),
                          !cast<Instruction>("UAV_READ_" # NAME # !toupper(kind)))>;
    }

  let Predicates = [HasLocalMemory] in {
    def LDS_READ_ # NAME : Atomic<"lds_read_" # name # "_resource(1)", inputs, !if(compares, "$a, $b", "$a")>;
    def : Pat<!setdagop(source, inShared), !setdagop(source, !cast<Instruction>("LDS_READ_" # NAME))>;
  }
}

foreach name = ["add", "sub", "and", "or", "xor", "min", "max", "umin", "umax"] in
  defm !toupper(name) : Atomics<name, !cast<SDNode>("atomic_load_" # name)>;
defm XCHG : Atomics<"xchg", atomic_swap>;
defm CMP_XCHG : Atomics<"cmp_xchg", atomic_cmp_swap>;

def FENCE : ILInstruction<(outs), (ins), "fence_lds_memory", [(atomic_fence)]>;

let isConvergent = true, isNotDuplicable = true, Predicates = [HasHD5XXX] in {
  def BARRIER_LOCAL : ILInstruction<(outs), (ins), "fence_threads_lds", [(barrier 1)]>;
  def BARRIER_GLOBAL : ILInstruction<(outs), (ins), "fence_threads_memory", [(barrier 2)]>;
  def BARRIER : ILInstruction<(outs), (ins), "fence_threads_memory_lds", [(barrier imm)]>;
}
