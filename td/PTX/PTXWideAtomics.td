// Atomic accesses of 128 bits. Each instruction joins and splits its halves in a scope of its own.

include "jtblgen/PairedAtomics.td"

def _Space : EnumOperand<PTXStateSpace>;
def _space_of : ComputedImmediate<"switch (N.access().space()) { "
                                  # Case<"GLOBAL", Space_GLOBAL>.Text # " "
                                  # Case<"CONSTANT", Space_CONSTANT>.Text # " "
                                  # Case<"SHARED", Space_SHARED>.Text # " "
                                  # "default -> " # !cast<string>(Space_GENERIC.Value) # "; }">;

// `inputs` names the values that are passed. PTX 8.3 has these too, but not with the scope sys.
class _WideAtomic<string mnemonic, string operands, list<string> inputs, bit hasResult = true>
    : PTXInstruction<
        !if(hasResult, (outs Int64Regs:$low, Int64Regs:$high), (outs)),
        !foldl((ins Order:$order, Scope:$scope, _Space:$space, Address:$address), inputs, all, name,
               !con(all, !dag(ins, [Int64Regs, Int64Regs], [name # "0", name # "1"]))),
        "\\{ .reg .b128 %" # !interleave(inputs # !if(hasResult, ["d"], []<string>), ", %") # "; "
            # !interleave(!foreach(name, inputs, "mov.b128 %" # name # ", \\{$" # name # "0, $" # name # "1\\}; "), "")
            # mnemonic # "${order}${scope}${space}" # operands # "; "
            # !if(hasResult, "mov.b128 \\{$low, $high\\}, %d; ", "") # "\\}"> {
  let hasSideEffects = true;
  let mayLoad = hasResult;
  let mayStore = !not(!empty(inputs));
  let MinVersion = 84;
}

let Predicates = [HasSM70] in {
  def LD_ATOMIC_B128 : _WideAtomic<"ld", ".b128 %d, [$address]", []>;
  def ST_ATOMIC_B128 : _WideAtomic<"st", ".b128 [$address], %a", ["a"], false>;

  def : Pat<(atomic_load_pair address:$address),
            (LD_ATOMIC_B128 order_of_access, scope_of, _space_of, $address)>;
  def : Pat<(atomic_store_pair address:$address, i64:$a0, i64:$a1),
            (ST_ATOMIC_B128 order_of_access, scope_of, _space_of, $address, $a0, $a1)>;
}

let Predicates = [HasSM<90>] in {
  def ATOM_EXCH_B128 : _WideAtomic<"atom", ".exch.b128 %d, [$address], %a", ["a"]>;
  def ATOM_CAS_B128 : _WideAtomic<"atom", ".cas.b128 %d, [$address], %a, %b", ["a", "b"]>;

  def : Pat<(atomic_swap_pair address:$address, i64:$a0, i64:$a1),
            (ATOM_EXCH_B128 order_of_update, scope_of, _space_of, $address, $a0, $a1)>;
  def : Pat<(atomic_cmp_swap_pair address:$address, i64:$a0, i64:$a1, i64:$b0, i64:$b1),
            (ATOM_CAS_B128 order_of_update, scope_of, _space_of, $address, $a0, $a1, $b0, $b1)>;
}
