// The codes of PTX. Each becomes a Java enum, and the instructions take their spellings from here.

// Cases that count from 0, each spelled as `before` and its name in lower case.
multiclass Counted<list<string> names, string before> {
  foreach index = !range(names) in {
    defvar name = names[index];
    def _ # name : EnumCase<name, index, before # !tolower(name)>;
  }
}

class Cases<string prefix, list<string> names> {
  list<EnumCase> List = !foreach(name, names, !cast<EnumCase>(prefix # "_" # name));
}

def Driver_NVCL : EnumCase<"NVCL", 0, "OpenCL">;
def Driver_CUDA : EnumCase<"CUDA", 1, "CUDA">;
def DriverInterface : OperandEnum<[Driver_NVCL, Driver_CUDA], "Which driver loads the output.">;

//
// Comparisons.
//

defvar relations = ["EQ", "NE", "LT", "LE", "GT", "GE"];
defm Cond : Counted<relations, "">;
def PTXCondCode : OperandEnum<Cases<"Cond", relations>.List, "How two numbers are related.">;

defvar comparisons = relations # ["LO", "LS", "HI", "HS", "EQU", "NEU", "LTU", "LEU", "GTU", "GEU", "NUM"];
defm Cmp : Counted<comparisons, ".">;
def Cmp_NotANumber : EnumCase<"NotANumber", 17, ".nan">;
def Cmp_BASE_MASK : EnumCase<"BASE_MASK", 0xFF, "">;
def Cmp_FTZ_FLAG : EnumCase<"FTZ_FLAG", 0x100, ".ftz">;
def PTXCmpMode : OperandEnum<Cases<"Cmp", comparisons # ["NotANumber", "BASE_MASK", "FTZ_FLAG"]>.List,
                             "How setp compares: a mode within BASE_MASK, and a flag above it.">;

//
// Conversions.
//

defvar roundings = ["RNI", "RZI", "RMI", "RPI", "RN", "RZ", "RM", "RP"];
def Cvt_NONE : EnumCase<"NONE", 0, "">;
foreach index = !range(roundings) in {
  defvar name = roundings[index];
  def Cvt_ # !strconcat("", name) : EnumCase<name, !add(index, 1), "." # !tolower(name)>;
}
def Cvt_BASE_MASK : EnumCase<"BASE_MASK", 0x0F, "">;
def Cvt_FTZ_FLAG : EnumCase<"FTZ_FLAG", 0x10, ".ftz">;
def Cvt_SAT_FLAG : EnumCase<"SAT_FLAG", 0x20, ".sat">;
def PTXCvtMode
    : OperandEnum<Cases<"Cvt", ["NONE"] # roundings # ["BASE_MASK", "FTZ_FLAG", "SAT_FLAG"]>.List,
                  "How cvt rounds: a mode within BASE_MASK, and flags above it.">;

//
// Loads and stores.
//

def Space_GENERIC : EnumCase<"GENERIC", 0, "">;
def Space_GLOBAL : EnumCase<"GLOBAL", 1, ".global">;
def Space_CONSTANT : EnumCase<"CONSTANT", 2, ".const">;
def Space_SHARED : EnumCase<"SHARED", 3, ".shared">;
def Space_PARAM : EnumCase<"PARAM", 4, ".param">;
def Space_LOCAL : EnumCase<"LOCAL", 5, ".local">;
def Space_CLUSTER : EnumCase<"CLUSTER", 7, ".shared::cluster">;
def PTXStateSpace
    : OperandEnum<Cases<"Space", ["GENERIC", "GLOBAL", "CONSTANT", "SHARED", "PARAM", "LOCAL", "CLUSTER"]>.List,
                  "The memory that a load or store touches.">;

defvar orders = ["RELAXED", "ACQUIRE", "RELEASE", "ACQ_REL", "SC", "VOLATILE"];
defm Order : Counted<orders, ".">;
def Order_NONE : EnumCase<"NONE", 6, "">;
def PTXOrder : OperandEnum<Cases<"Order", orders # ["NONE"]>.List, "How an access or a fence is ordered.">;

defvar scopes = ["CTA", "CLUSTER", "GPU", "SYS"];
defm Scope : Counted<scopes, ".">;
def Scope_NONE : EnumCase<"NONE", 4, "">;
def PTXScope : OperandEnum<Cases<"Scope", scopes # ["NONE"]>.List, "The threads that an ordering holds for.">;

def From_Unsigned : EnumCase<"Unsigned", 0, "u">;
def From_Signed : EnumCase<"Signed", 1, "s">;
def From_Float : EnumCase<"Float", 2, "f">;
def PTXFromType : OperandEnum<[From_Unsigned, From_Signed, From_Float], "The kind of number in memory.">;

def Width_Scalar : EnumCase<"Scalar", 1, "">;
def Width_V2 : EnumCase<"V2", 2, ".v2">;
def Width_V4 : EnumCase<"V4", 4, ".v4">;
def PTXVecType : OperandEnum<[Width_Scalar, Width_V2, Width_V4], "How many elements are moved.">;

defvar vectorRoles = ["VecNOP", "VecLoad", "VecStore", "VecBuild", "VecShuffle", "VecExtract",
                      "VecInsert", "VecDest"];
defm Role : Counted<vectorRoles, "">;
def Role_VecOther : EnumCase<"VecOther", 15, "vecother">;
def PTXVecInstType : OperandEnum<Cases<"Role", vectorRoles # ["VecOther"]>.List,
                                 "What an instruction does with vectors.">;
