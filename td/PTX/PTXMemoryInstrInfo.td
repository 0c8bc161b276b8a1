// Addresses, loads, stores and atomics.

class StateSpace<AddressSpace space, EnumCase spelled, list<Predicate> needs = []> {
  AddressSpace Space = space;
  string Suffix = spelled.Spelling;
  list<Predicate> Needs = needs;
}

def GENERIC : StateSpace<GenericSpace, Space_GENERIC, [HasSM20]>;
def GLOBAL : StateSpace<GlobalSpace, Space_GLOBAL>;
def CONST : StateSpace<ConstantSpace, Space_CONSTANT>;
def SHARED : StateSpace<SharedSpace, Space_SHARED>;
def CLUSTER : StateSpace<AddressSpace<"CLUSTER">, Space_CLUSTER, [HasSM<90>]>;
def LOCAL : StateSpace<PrivateSpace, Space_LOCAL>;
def PARAM : StateSpace<ParameterSpace, Space_PARAM>;

// The spaces that other threads can write.
defvar sharedSpaces = [GENERIC, GLOBAL, SHARED, CLUSTER];

//
// Addresses.
//

foreach type = [I32, I64] in {
  let isMoveImm = true in
    def MOV_ADDRESS_ # type : PTXInstruction<(outs type.Registers:$d), (ins Symbol:$symbol),
                                             "mov.u" # type.Bits # " $d, $symbol;",
                                             [(set type.VT:$d, globaladdr:$symbol)]>;

  foreach space = [GLOBAL, CONST, SHARED, CLUSTER, LOCAL] in {
    defvar suffix = space.Suffix # ".u" # type.Bits;
    let Predicates = [HasSM20] # space.Needs, MinVersion = !if(!eq(space, CONST), 31, 0) in {
      def CVTA_ # space # _ # type : Unary<"cvta" # suffix, UnaryIn<to_generic, space.Space>, type>;
      def CVTA_TO_ # space # _ # type
          : Unary<"cvta.to" # suffix, UnaryIn<from_generic, space.Space>, type>;
    }
  }
}

// The address of a kernel's parameter that is a constant of the whole grid.
let Predicates = [HasSM70], MinVersion = 77 in
  foreach type = [I32, I64] in
    def CVTA_PARAM_ # type : Unary<"cvta.param.u" # type.Bits, UnaryIn<to_generic, ParameterSpace>, type>;

// Before sm_20 there are no generic addresses. A kernel's pointers are global ones already, and
// nothing else can be made generic, so an access whose space is not inferred is refused.
def : Expansion<(UnaryIn<from_generic, GlobalSpace> $address), (or $address, 0)>;

//
// Orderings. MemoryModel.java asks only for those that the processor has.
//

def Order : EnumOperand<PTXOrder>;
def Scope : EnumOperand<PTXScope>;

class Case<string constants, EnumCase result> {
  string Text = "case " # constants # " -> " # result.Value # ";";
}
class CaseOf<string property, list<Case> cases>
    : ComputedImmediate<"switch (N.synchronization()." # property # "()) { "
                        # !interleave(!foreach(each, cases, each.Text), " ") # " }">;

// `unordered` is for a node that asks for no ordering.
class OrderOf<EnumCase unordered>
    : CaseOf<"ordering", [Case<"NONE", unordered>, Case<"RELAXED", Order_RELAXED>,
                          Case<"ACQUIRE", Order_ACQUIRE>, Case<"RELEASE", Order_RELEASE>,
                          Case<"ACQ_REL", Order_ACQ_REL>, Case<"SEQ_CST", Order_SC>]>;
def order_of_access : OrderOf<Order_VOLATILE>;
def order_of_update : OrderOf<Order_NONE>;
def scope_of : CaseOf<"scope", [Case<"DEFAULT", Scope_NONE>, Case<"THREAD, GROUP", Scope_CTA>,
                                Case<"CLUSTER", Scope_CLUSTER>, Case<"DEVICE", Scope_GPU>,
                                Case<"SYSTEM", Scope_SYS>]>;

//
// Loads and stores.
//

// A type in memory, the register that holds it, and the fragments that move it.
class Stored<int width, PTXType type, PatFrag loads = load, PatFrag stores = store> {
  defvar kind = !if(type.VT.isFP, From_Float, From_Unsigned);
  string Suffix = kind.Spelling # width;
  PTXType Type = type;
  PatFrag Load = loads;
  PatFrag Store = stores;
}

defvar storedTypes = [Stored<8, I16, zextloadi8, truncstorei8>, Stored<16, I16>,
                      Stored<32, I32>, Stored<64, I64>, Stored<32, F32>, Stored<64, F64>];

multiclass LoadsAndStores<StateSpace space, string test = ""> {
  foreach stored = storedTypes in {
    defvar type = stored.Type;
    defvar suffix = space.Suffix # "." # stored.Suffix;
    let Predicates = space.Needs # type.Needs in {
      let IsLoad = true in def LD_ # NAME # _ # !toupper(stored.Suffix)
          : PTXInstruction<(outs type.Registers:$d), (ins Address:$address),
                           "ld" # suffix # " $d, [$address];",
                           [(set type.VT:$d, (UnaryIn<stored.Load, space.Space, test> address:$address))]>;
      if !ne(space, CONST) then
        let IsStore = true in def ST_ # NAME # _ # !toupper(stored.Suffix)
            : PTXInstruction<(outs), (ins Address:$address, type.Registers:$a),
                             "st" # suffix # " [$address], $a;",
                             [(BinaryIn<stored.Store, space.Space, test> type.VT:$a, address:$address)]>;
    }
  }
}

// Volatile and atomic ones.
multiclass OrderedAccesses<StateSpace space> {
  defvar test = "N.access().isVolatile()";
  foreach stored = storedTypes in {
    defvar type = stored.Type;
    defvar suffix = "${order}${scope}" # space.Suffix # "." # stored.Suffix;
    defvar name = NAME # "_" # !toupper(stored.Suffix);
    let Predicates = space.Needs # type.Needs, hasSideEffects = true in {
      let IsLoad = true, mayLoad = true in def LD_ # NAME # _ # !toupper(stored.Suffix)
          : PTXInstruction<(outs type.Registers:$d), (ins Order:$order, Scope:$scope, Address:$address),
                           "ld" # suffix # " $d, [$address];">;
      let IsStore = true, mayStore = true in def ST_ # NAME # _ # !toupper(stored.Suffix)
          : PTXInstruction<(outs), (ins Order:$order, Scope:$scope, Address:$address, type.Registers:$a),
                           "st" # suffix # " [$address], $a;">;
    }
    let Predicates = space.Needs # type.Needs in {
      def : Pat<(type.VT (UnaryIn<stored.Load, space.Space, test> address:$address)),
                (!cast<Instruction>("LD_" # name) order_of_access, scope_of, $address)>;
      def : Pat<(BinaryIn<stored.Store, space.Space, test> type.VT:$a, address:$address),
                (!cast<Instruction>("ST_" # name) order_of_access, scope_of, $address, $a)>;
    }
  }
}

foreach space = [CONST, LOCAL, PARAM] in
  defm !cast<string>(space) : LoadsAndStores<space>;

foreach space = sharedSpaces in {
  defm !cast<string>(space) : LoadsAndStores<space, "!N.access().isVolatile()">;
  defm VOLATILE_ # space : OrderedAccesses<space>;
}

// Two or four elements at once, up to 16 bytes.
multiclass VectorAccesses<StateSpace space, PTXType type, int count> {
  defvar names = !foreach(i, !range(count), "e" # i);
  defvar elements = "\\{$" # !interleave(names, ", $") # "\\}";
  defvar registers = !listsplat(type.Registers, count);
  defvar values = !listsplat(type.VT, count);
  defvar suffix = space.Suffix # !cast<EnumCase>("Width_V" # count).Spelling # "." # Untyped<type>.Suffix;
  defvar load = UnaryIn<!cast<SDNode>("load_v" # count), space.Space>;
  defvar operands = !dag(ops, !listsplat(node, !add(count, 1)), names # ["address"]);
  defvar store = PatFrag<operands, !setdagop(operands, !cast<SDNode>("store_v" # count)),
                         AccessTest<space.Space, "">.Code>;

  let Predicates = space.Needs # type.Needs in {
    let IsLoad = true, VecInstType = Role_VecLoad in
    def LD_ # NAME : PTXInstruction<!dag(outs, registers, names), (ins Address:$address),
                                    "ld" # suffix # " " # elements # ", [$address];",
                                    [!con(!dag(set, values, names), (set (load address:$address)))]>;
    if !ne(space, CONST) then
      let IsStore = true, VecInstType = Role_VecStore in
      def ST_ # NAME : PTXInstruction<(outs), !con((ins Address:$address), !dag(ins, registers, names)),
                                      "st" # suffix # " [$address], " # elements # ";",
                                      [!con(!dag(store, values, names), (store address:$address))]>;
  }
}

foreach space = [GENERIC, GLOBAL, CONST, SHARED, CLUSTER, LOCAL, PARAM] in
  foreach type = integerTypes # [F16, BF16] # floatTypes in
    foreach count = !if(!eq(type.Bits, 64), [2], [2, 4]) in
      defm !cast<string>(space) # "_V" # count # "_" # type : VectorAccesses<space, type, count>;

//
// Atomics and fences.
//

multiclass Atomic<string mnemonic, SDNode operator, PTXType type, list<Predicate> needs = [],
                  int version = 0> {
  defvar compares = !eq(operator, atomic_cmp_swap);
  foreach space = sharedSpaces in {
    defvar instruction = NAME # "_" # space;
    let Predicates = [!if(!eq(space, SHARED), HasSM12, HasSM11)] # space.Needs # needs in {
      let mayLoad = true, mayStore = true, hasSideEffects = true, MinVersion = version in
      def _ # space : PTXInstruction<
        (outs type.Registers:$d),
        !con((ins Order:$order, Scope:$scope, Address:$address, type.Source:$a),
             !if(compares, (ins type.Source:$b), (ins))),
        "atom${order}${scope}" # space.Suffix # "." # mnemonic # type.Bits # " $d, [$address], $a"
            # !if(compares, ", $b;", ";")>;
      if compares then
        def : Pat<(type.VT (TernaryIn<operator, space.Space> address:$address, type.VT:$a, type.VT:$b)),
                  (!cast<Instruction>(instruction) order_of_update, scope_of, $address, $a, $b)>;
      else
        def : Pat<(type.VT (BinaryIn<operator, space.Space> address:$address, type.VT:$a)),
                  (!cast<Instruction>(instruction) order_of_update, scope_of, $address, $a)>;
    }
  }
}

foreach type = [I32, I64] in {
  defvar early = !if(!eq(type, I64), [HasSM20], []<Predicate>);
  defvar late = !if(!eq(type, I64), [HasSM32], []<Predicate>);
  defm ATOM_ADD_U # type.Bits : Atomic<"add.u", atomic_load_add, type, early>;
  defm ATOM_EXCH_B # type.Bits : Atomic<"exch.b", atomic_swap, type, early>;
  defm ATOM_CAS_B # type.Bits : Atomic<"cas.b", atomic_cmp_swap, type, early>;
  defm ATOM_AND_B # type.Bits : Atomic<"and.b", atomic_load_and, type, late>;
  defm ATOM_OR_B # type.Bits : Atomic<"or.b", atomic_load_or, type, late>;
  defm ATOM_XOR_B # type.Bits : Atomic<"xor.b", atomic_load_xor, type, late>;
  defm ATOM_MIN_S # type.Bits : Atomic<"min.s", atomic_load_min, type, late>;
  defm ATOM_MAX_S # type.Bits : Atomic<"max.s", atomic_load_max, type, late>;
  defm ATOM_MIN_U # type.Bits : Atomic<"min.u", atomic_load_umin, type, late>;
  defm ATOM_MAX_U # type.Bits : Atomic<"max.u", atomic_load_umax, type, late>;
}
defm ATOM_INC_U32 : Atomic<"inc.u", atomic_load_uinc_wrap, I32>;
defm ATOM_DEC_U32 : Atomic<"dec.u", atomic_load_udec_wrap, I32>;
defm ATOM_ADD_F16 : Atomic<"add.noftz.f", atomic_load_fadd, F16, [HasSM70], 63>;
defm ATOM_ADD_BF16 : Atomic<"add.noftz.bf", atomic_load_fadd, BF16, [HasSM<90>]>;
defm ATOM_ADD_F32 : Atomic<"add.f", atomic_load_fadd, F32, [HasSM20]>;
defm ATOM_ADD_F64 : Atomic<"add.f", atomic_load_fadd, F64, [HasSM60]>;

class FenceWithin<string scopes>
    : PatFrag<(ops), (atomic_fence),
              "return switch (N.synchronization().scope()) { case " # scopes # " -> true; default -> false; };">;

def MEMBAR_CTA : PTXInstruction<(outs), (ins), "membar.cta;", [(FenceWithin<"THREAD, GROUP">)]>;
def MEMBAR_GL : PTXInstruction<(outs), (ins), "membar.gl;", [(atomic_fence)]>;
let Predicates = [HasSM20] in
  def MEMBAR_SYS : PTXInstruction<(outs), (ins), "membar.sys;", [(FenceWithin<"SYSTEM">)]>;

let Predicates = [HasSM70] in {
  let hasSideEffects = true in
    def FENCE : PTXInstruction<(outs), (ins Order:$order, Scope:$scope), "fence${order}${scope};">;
  let AddedComplexity = 10 in
    def : Pat<(atomic_fence), (FENCE order_of_update, scope_of)>;
}
