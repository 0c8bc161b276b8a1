// Two targets
def Other : Target; // error [two-targets] only one Target

// Two records with one Java name
def "A.B" : Binary<"a">;
def A_B : Binary<"b">; // error [name-clash] both are A_B in Java

// Two features with one key
def A : SubtargetFeature<"a", "A", "true", "">;
def B : SubtargetFeature<"a", "B", "true", "">; // error [name-clash] both are the feature "a"

// A key that no feature string can name
def A : SubtargetFeature<"a,b", "A", "true", "">; // error [feature-key] could not name "a,b"

// A feature that implies itself
def A : SubtargetFeature<"a", "A", "true", ""> { let Implies = [A]; } // warning [feature-cycle] implies itself

// A misspelt value
def : EnumAttribute<"Level", ["Low", "High"], "Low">;
def A : SubtargetFeature<"a", "Level", "Hihg", "">; // error [attribute-value] did you mean 'High'?

// A boolean and a number in one attribute
def A : SubtargetFeature<"a", "Level", "true", "">; // error [attribute-value] not a boolean elsewhere
def B : SubtargetFeature<"b", "Level", "2", "">;

// An attribute with and without an index
def A : SubtargetFeature<"a", "Caps", "true", "">; // error [attribute-index] has an index elsewhere
def B : SubtargetFeature<"b", "Caps[1]", "true", "">;

// A feature in a register class
def A : SubtargetFeature<"a", "A", "true", "">;
def C : RegisterClass<"Toy", [i32], 32, (add R0, A)>; // error [not-a-register] 'A' is not a register

// An empty class
def C : RegisterClass<"Toy", [i32], 32, (add)>; // warning [register-class] has no registers

// Registers, indices and sets of names that lead back to themselves
def low : SubRegIndex<32>;
def A : Register<"a"> { let SubRegs = [A]; let SubRegIndices = [low]; } // error [sub-registers] its own sub-register
def both : SubRegIndex<64> { let CoveringSubRegIndices = [low, both]; } // error [sub-registers] made of itself
def Loop : RegAltNameIndex { let FallbackRegAltNameIndex = Loop; } // error [register-name] never end

// Faulty tuples
def low : SubRegIndex<32>; def high : SubRegIndex<32, 32>;
def A : RegisterTuples<[low, high], [(add GPR)]>; // error [sub-registers] 1 sets but 2 SubRegIndices
def B : RegisterTuples<[low, high], [(add GPR), (add FPR)], ["b"]>; // error [sub-registers] makes 8 tuples, but has 1 names
def C : RegisterTuples<[low, high], [(add R0), (add R1)]>;
def D : RegisterTuples<[low, high], [(add R0), (add R1)]>; // error [name-clash] both make the register R0_R1
def E1 : RegisterTuples<[low], [(sequence "E%u", 1, 1)]>; // error [invalid-set] contains itself

// Registers that share a name
def R8 : Register<"r0">; // warning [register-name] both print as "r0"
def C : RegisterClass<"Toy", [i32], 32, (add R0, R8)>;

// Parts without indices
def D : RegisterWithSubRegs<"d", [R0, R1]>; // error [sub-registers] 2 sub-registers but 0

// Three misspelt operands are all reported
def A : Inst<(outs GPR:$dst), (ins), "a $dts">; // error [unknown-operand] did you mean 'dst'?
def B : Inst<(outs GPR:$dst), (ins), "b ${dest:x}">; // error [unknown-operand] no operand $dest
def C : Inst<(outs GPR:$d), (ins)> { let Constraints = "$d = $s"; } // error [unknown-operand] no operand $s

// Faulty assembly strings
def A : Inst<(outs), (ins), "a $ b">; // error [asm-string] write $$ for a dollar
def B : Inst<(outs), (ins), "a {b|c">; // error [asm-string] is not closed
def C : Inst<(outs), (ins), "a \\q">; // error [asm-string] \q is not an escape

// Faulty operand lists
def A : Inst<(ins), (ins)>; // error [operand-list] must start with 'outs'
def B : Inst<(outs GPR), (ins)>; // error [operand-list] has no $name
def C : Inst<(outs GPR:$a), (ins GPR:$a)>; // error [operand-list] two operands are called $a
def D : Inst<(outs), (ins R0:$a)>; // error [operand-list] neither a register class nor an Operand
def E : Binary<"e"> { let Constraints = "$a = $b"; } // error [operand-list] must tie an output to an input
def F : Inst<(outs GPR:$a, GPR:$b), (ins GPR:$c)> { let Constraints = "$a = $c, $b = $c"; } // error [operand-list] tied to two

// No operand lists at all
def A : Instruction; // error [unset-field] OutOperandList

// A float operation on integer registers
def A : Binary<"a", fadd>; // error [pattern-type] is i32 (from 'GPR'), but 'fadd' needs a floating-point type

// Faulty sets
def A : Inst<(outs GPR:$dst), (ins), "", [(set GPR:$dts, 1)]>; // error [unknown-operand] did you mean 'dst'?
def B : Inst<(outs GPR:$d), (ins), "", [(set)]>; // error [operand-count] 'set' takes an output
def C : Inst<(outs GPR:$d), (ins GPR:$a), "", [(ctpop GPR:$a)]>; // error [pattern] needs a (set ...)

// Too few operands
def ADD : Binary<"add">;
def : Pat<(add GPR:$a), (ADD $a, $a)>; // error [operand-count] 'add' takes 2 operands, not 1
def : Pat<(add GPR:$a, GPR:$b), (ADD $a)>; // error [operand-count] 'ADD' takes 2 inputs, not 1
def : Pat<(load (iPTR:$p)), (ADD $p, $p)>; // error [operand-count] 'iPTR' takes 1 operand, not 0

// Faulty results
def ADD : Binary<"add">;
def : Pat<(ctpop GPR:$a), (ADD $a, $b)>; // error [unknown-operand] matches no $b
def : Pat<(ctpop GPR:$a), (ADD $a, GPR)>; // error [pattern] needs a $name
def : Pat<(ctpop GPR:$a), (ADD $a, F0)>; // error [operand-kind] 'F0' is not in 'GPR'
def : Pat<(ctpop GPR:$a), (add $a, $a)>; // error [pattern] must be an instruction
def : Pat<(fabs f32:$a), (ADD $a, $a)>; // error [pattern-type] needs i32

// A register and an immediate swapped, and a number that is too wide
def ADDI : Inst<(outs GPR:$d), (ins GPR:$a, i32imm:$i)> { bits<6> i; }
def : Pat<(add GPR:$a, imm:$i), (ADDI $i, $a)>; // error [operand-kind] is an immediate, but $a is in a register
def : Pat<(ctpop GPR:$a), (ADDI $a, 1000)>; // error [operand-range] 1000 does not fit in the 6 bits
def : Pat<(add GPR:$a, 0x100000000), (ADDI $a, 1)>; // error [pattern-type] does not fit in i32

// A second pattern for the same thing
def ADD : Binary<"add", add>;
def SUB : Binary<"sub">;
def : Pat<(add i32:$x, i32:$y), (SUB $x, (SUB R0, $y))>; // warning [unreachable-pattern] never chosen

// A fragment that uses itself
def loop : PatFrag<(ops node:$a, node:$b), (add $a, $b)> { let Fragments = [(loop $a, $b)]; }
def A : Binary<"a", loop>; // error [recursive-fragment] loop -> loop

// A condition that does not exist, and a hook with no name
def SETODD : CondCode; // error [pattern] no comparison has this condition
def nameless : ComplexPattern<i32, 1, "">; // error [pattern] needs the name of its hook
def A : Binary<"a">;
def : Pat<(setcc i32:$a, i32:$b, SETODD), (A $a, $b)>;
def : Pat<(ctpop nameless:$a), (A $a, $a)>;

// Faulty enumerations
def A : OperandEnum<[EnumCase<"X", 1>, EnumCase<"Y", 1>]>; // error [enumeration] X and Y both have the value 1
def B : OperandEnum<[]>; // error [enumeration] from 1 to
def ToyOpcode : OperandEnum<[EnumCase<"X", 1>]>; // error [name-clash] already uses the name

// A case of another enumeration
def X : EnumCase<"X", 0>;
def Y : EnumCase<"Y", 0>;
def Mode : OperandEnum<[X]>;
def A : Inst<(outs GPR:$d), (ins EnumOperand<Mode>:$m)>;
def : Pat<(i32 1), (A Y)>; // error [operand-kind] 'Y' is not a case of Mode
def : Pat<(i32 2), (A 7)>; // error [operand-kind] 7 is not a case of Mode

// Faulty calling conventions
def A : CallingConv<[CCAssignToStack<4, 3>]>; // error [calling-convention] power of two
def B : CallingConv<[CCAssignToRegWithShadow<[R0], []>]>; // error [calling-convention] 0 shadows for 1
def Loop : CCIfType<[i32], CCAssignToReg<[R0]>> { let SubAction = Loop; } // error [calling-convention] holds itself
def C : CallingConv<[Loop]>;

// Faulty standard operators
def low : SubRegIndex<16>;
def : Pat<(ctlz i32:$a), (EXTRACT_SUBREG $a)>; // error [operand-count] 'EXTRACT_SUBREG' takes 2 operands, not 1
def : Pat<(cttz i32:$a), (EXTRACT_SUBREG $a, 1)>; // error [operand-kind] must be a sub-register index
def : Pat<(ctpop i32:$a), (COPY_TO_REGCLASS $a, low)>; // error [operand-kind] must be a register class
def : Pat<(bswap i32:$a), (REG_SEQUENCE GPR, $a, low, $a, low)>; // error [pattern] fills 'low' twice
def : Pat<(abs i32:$a), (INSERT_SUBREG $a, 1, low)>; // error [operand-kind] 1 is a constant

// Alternatives of a name that are not closed
def open : Intrinsic<[llvm_i32_ty], [llvm_i32_ty], [], "llvm.x{.a,.b">;
def A : Inst<(outs GPR:$d), (ins i32imm:$k), "a $d, $k", [(set GPR:$d, (open imm:$k))]>; // error [intrinsic-name] is not closed

// Alternatives of a name with no operand to receive them
def both : Intrinsic<[llvm_i32_ty], [llvm_i32_ty, llvm_i32_ty], [], "llvm.x{.a,.b}">;
def A : Binary<"a", both>; // error [intrinsic-name] with an imm at the end
