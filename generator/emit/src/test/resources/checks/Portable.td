// A target in the usual style of LLVM's, which llvm-tblgen accepts over LLVM's own Target.td too.

include "llvm/Target/Target.td"

def FeatureMul : SubtargetFeature<"mul", "HasMul", "true", "Multiplication">;
def HasMul : Predicate<"true">, AssemblerPredicate<(all_of FeatureMul), "mul">;

let Namespace = "Toy" in {
  def ABIName : RegAltNameIndex;
  let RegAltNameIndices = [ABIName] in
    foreach n = 0...3 in
      def X#n : Register<"x"#n, ["a"#n]>, DwarfRegNum<[n]> { let HWEncoding{1-0} = n; }
}
def GPR : RegisterClass<"Toy", [i32], 32, (sequence "X%u", 0, 3)> { let AllocationPriority = 1; }
defm : RemapAllTargetPseudoPointerOperands<GPR>;

def ALU : FuncUnit;
def IIAlu : InstrItinClass;
def Itineraries : ProcessorItineraries<[ALU], [], [InstrItinData<IIAlu, [InstrStage<1, [ALU]>]>]>;
def WriteALU : SchedWrite;
def ReadALU : SchedRead;
def Model : SchedMachineModel { let IssueWidth = 2; let CompleteModel = 0; }
let SchedModel = Model in {
  def Unit : ProcResource<1> { let BufferSize = 0; }
  def : WriteRes<WriteALU, [Unit]> { let Latency = 2; }
  def : ReadAdvance<ReadALU, 0>;
}
def : Processor<"old", Itineraries, []>;
def : ProcessorModel<"new", Model, [FeatureMul]>;

def ImmClass : AsmOperandClass { let Name = "SImm6"; let RenderMethod = "addImmOperands"; }
def simm6 : Operand<i32>, ImmLeaf<i32, [{ return Imm >= -32 && Imm < 32; }]> {
  let ParserMatchClass = ImmClass;
  let DecoderMethod = "decodeSImm6";
  let OperandType = "OPERAND_IMMEDIATE";
}
def target : Operand<OtherVT> { let OperandType = "OPERAND_PCREL"; }

class Format<bits<4> opcode, dag outputs, dag inputs, string assembly, list<dag> pattern>
    : Instruction, Sched<[WriteALU, ReadALU]> {
  field bits<16> Inst = 0;
  let Namespace = "Toy";
  let DecoderNamespace = "Toy";
  let OutOperandList = outputs;
  let InOperandList = inputs;
  let AsmString = assembly;
  let Pattern = pattern;
  let Itinerary = IIAlu;
  let Size = 2;
  let Inst{15-12} = opcode;
}

def ADDI : Format<1, (outs GPR:$d), (ins GPR:$a, simm6:$i), "addi\t$d, $a, $i",
                  [(set i32:$d, (add i32:$a, simm6:$i))]> {
  bits<3> d;
  bits<3> a;
  bits<6> i;
  let Inst{11-0} = {d, a, i};
}
def MUL : Format<2, (outs GPR:$d), (ins GPR:$a, GPR:$b), "mul\t$d, $a, $b",
                 [(set GPR:$d, (mul GPR:$a, GPR:$b))]>, Requires<[HasMul]> {
  bits<3> d;
  bits<3> a;
  bits<3> b;
  let Inst{8-0} = {d, a, b};
}
let isBranch = 1, isTerminator = 1, isBarrier = 1 in
  def JMP : Format<3, (outs), (ins target:$to), "jmp\t$to", [(br bb:$to)]> {
    bits<12> to;
    let Inst{11-0} = to;
  }

def retglue : SDNode<"ToyISD::RET", SDTNone, [SDNPHasChain, SDNPOptInGlue, SDNPVariadic]>;
let isReturn = 1, isTerminator = 1, usesCustomInserter = 0 in
  def RET : Format<4, (outs), (ins), "ret", [(retglue)]>;

def callseq_start : SDNode<"ISD::CALLSEQ_START", SDCallSeqStart<[SDTCisVT<0, i32>, SDTCisVT<1, i32>]>,
                           [SDNPHasChain, SDNPOutGlue]>;
let isPseudo = 1, isCodeGenOnly = 1 in
  def ADJUST : Format<0, (outs), (ins i32imm:$a, i32imm:$b), "", [(callseq_start timm:$a, timm:$b)]>;

def call : SDNode<"ToyISD::CALL", SDTypeProfile<0, -1, [SDTCisVT<0, i32>]>, [SDNPHasChain]>;
let isCall = 1 in
  def CALL : Format<5, (outs), (ins i32imm:$f), "call\t$f", [(call tglobaladdr:$f)]> {
    bits<12> f;
    let Inst{11-0} = f;
  }
def : Pat<(call texternalsym:$f), (CALL texternalsym:$f)>;

def address : ComplexPattern<i32, 2, "SelectAddress", [add, frameindex], []>;
def memory : Operand<i32> { let MIOperandInfo = (ops GPR, i32imm); let PrintMethod = "printMemory";
                            let EncoderMethod = "getMemory"; let DecoderMethod = "decodeMemory"; }
def LOAD : Format<6, (outs GPR:$d), (ins memory:$p), "ld\t$d, $p", [(set GPR:$d, (load address:$p))]> {
  bits<3> d;
  bits<9> p;
  let Inst{11-0} = {d, p};
}

def : InstAlias<"mv $d, $a", (ADDI GPR:$d, GPR:$a, 0)>;
def : MnemonicAlias<"b", "jmp">;

def CC_Toy : CallingConv<[CCIfNest<CCAssignToReg<[X3]>>, CCAssignToReg<[X0, X1]>]> { let Entry = 1; }

def ToyInstrInfo : InstrInfo { let guessInstructionProperties = 1; }
def ToyParser : AsmParser { let ShouldEmitMatchRegisterAltName = 1; }
def ToyVariant : AsmParserVariant { let CommentDelimiter = "#"; }
def ToyWriter : AsmWriter { let PassSubtarget = 1; }
def Toy : Target {
  let InstructionSet = ToyInstrInfo;
  let AssemblyParsers = [ToyParser];
  let AssemblyParserVariants = [ToyVariant];
  let AssemblyWriters = [ToyWriter];
  let AllowRegisterRenaming = 1;
}
