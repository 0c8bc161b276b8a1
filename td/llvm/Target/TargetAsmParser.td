// What an assembler would need. Included by Target.td. All of it is accepted: no assembler is
// generated, and the writer prints no alias.

class AsmParser {
  string AsmParserClassName = "AsmParser";
  bit AllowDuplicateRegisterNames = false;
  bit HasMnemonicFirst = true;
  bit ReportMultipleNearMisses = false;
  bit ShouldEmitMatchRegisterAltName = false;
  bit ShouldEmitMatchRegisterName = true;
}
def DefaultAsmParser : AsmParser;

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

class AssemblerPredicate<dag features, string name = ""> {
  bit AssemblerMatcherPredicate = true;
  dag AssemblerCondDag = features;
  string PredicateName = name;
}

class InstAlias<string assembly, dag result, int priority = 1, string variant = ""> {
  string AsmString = assembly;
  dag ResultInst = result;
  int EmitPriority = priority;
  string AsmVariantName = variant;
  list<Predicate> Predicates = [];
}

class MnemonicAlias<string from, string to, string variant = ""> {
  string FromMnemonic = from;
  string ToMnemonic = to;
  string AsmVariantName = variant;
  list<Predicate> Predicates = [];
}

class TokenAlias<string from, string to> {
  string FromToken = from;
  string ToToken = to;
}
