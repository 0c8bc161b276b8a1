// Other ways to write an instruction. Included by Target.td. docs/assembler.md is the guide.

// Accepted. The assembler reads what the first AsmWriter prints, and every AltName of a register.
class AsmParser {
  string AsmParserClassName = "AsmParser";
  bit AllowDuplicateRegisterNames = false;
  bit HasMnemonicFirst = true;
  bit ReportMultipleNearMisses = false;
  bit ShouldEmitMatchRegisterAltName = false;
  bit ShouldEmitMatchRegisterName = true;
}
def DefaultAsmParser : AsmParser;

// Accepted, except that CommentDelimiter starts a comment if the description has no Machine.
class AsmParserVariant {
  int Variant = 0;
  string Name = "";
  string BreakCharacters = "";
  string CommentDelimiter = "";
  string RegisterPrefix = "";
  string SeparatorCharacters = " \t,";
  string TokenizingCharacters = "[]*!";
}
def DefaultAsmParserVariant : AsmParserVariant;

def all_of;
def any_of;

// Beside a Predicate that has no code, its condition: all_of, any_of or not of features.
class AssemblerPredicate<dag features, string name = ""> {
  bit AssemblerMatcherPredicate = true;
  dag AssemblerCondDag = features;
  string PredicateName = name;
}

// `assembly` stands for `result`, as in InstAlias<"mv $d, $a", (ADDI GPR:$d, GPR:$a, 0)>. The
// disassembler prints the alias of the highest priority that fits, and never one of priority 0.
class InstAlias<string assembly, dag result, int priority = 1, string variant = ""> {
  string AsmString = assembly;
  dag ResultInst = result;
  int EmitPriority = priority;
  string AsmVariantName = variant;
  list<Predicate> Predicates = [];
}

// The assembler takes `from` wherever it takes `to`.
class MnemonicAlias<string from, string to, string variant = ""> {
  string FromMnemonic = from;
  string ToMnemonic = to;
  string AsmVariantName = variant;
  list<Predicate> Predicates = [];
}

// Accepted.
class TokenAlias<string from, string to> {
  string FromToken = from;
  string ToToken = to;
}
