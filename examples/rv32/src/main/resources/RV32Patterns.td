// The patterns that do not belong to one instruction. Everything else, such as the other
// comparisons, selects and 64-bit arithmetic, is derived from what is here.

// Constants and addresses.
def upper : ImmLeaf<i32, "return Imm != 0 && (Imm & 0xFFF) == 0;">;
def : Pat<(i32 simm12:$value), (LI_SHORT $value)>;
def : Pat<(i32 upper:$value), (LUI (hi $value))>;
def : Pat<(i32 imm:$value), (LI_LONG $value)>;
def : Pat<(i32 tglobaladdr:$symbol), (LI_LONG $symbol)>;

// Memory. An access to a global takes the low part of the address as its offset.
def address : BaseOffsetAddress<-2048, 2047>;

multiclass Loads<PatFrag operator, Instruction instruction> {
  def : Pat<(i32 (operator address:$place)), (instruction $place)>;
  let AddedComplexity = 4 in
    def : Pat<(i32 (operator (i32 tglobaladdr:$symbol))), (instruction (LUI (hi $symbol)), (lo $symbol))>;
}
defm : Loads<sextloadi8, LB>;
defm : Loads<sextloadi16, LH>;
defm : Loads<load, LW>;
defm : Loads<zextloadi8, LBU>;
defm : Loads<zextloadi16, LHU>;

multiclass Stores<PatFrag operator, Instruction instruction> {
  def : Pat<(operator i32:$value, address:$place), (instruction $value, $place)>;
  let AddedComplexity = 4 in
    def : Pat<(operator i32:$value, (i32 tglobaladdr:$symbol)),
              (instruction $value, (LUI (hi $symbol)), (lo $symbol))>;
}
defm : Stores<truncstorei8, SB>;
defm : Stores<truncstorei16, SH>;
defm : Stores<store, SW>;

// A shift reads only five bits of its amount.
foreach pair = [["shl", "SLL"], ["srl", "SRL"], ["sra", "SRA"]] in
  def : Pat<(!cast<SDNode>(pair[0]) i32:$value, (and i32:$amount, 31)),
            (!cast<Instruction>(pair[1]) $value, $amount)>;

// The high half of a signed number times an unsigned one.
let Predicates = [HasM] in
  def : Pat<(add (mulhu i32:$a, i32:$b), (mul (sra i32:$a, 31), i32:$b)), (MULHSU $a, $b)>;

def : Pat<(and i32:$value, 0xFFFF), (SRLI (SLLI $value, 16), 16)>;
def : Pat<(atomic_fence), (FENCE Accesses3, Accesses3)>;
def : Pat<(trap), (EBREAK)>;
