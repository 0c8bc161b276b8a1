// PTX versions, architectures and features.

def : BooleanAttribute<"SupportsDouble", false, "Whether double-precision instructions exist.">;
def : BooleanAttribute<"SupportsFMA", true, "Whether a multiply and an add may be fused.">;
def : BooleanAttribute<"Is64Bit", false, "Whether addresses have 64 bits.">;

def : BooleanAttribute<"DemotesDoubles", false, "Whether floats may stand in for doubles.">;
def : BooleanAttribute<"HasCudaAtomics", false, "Whether a plain atomicrmw is one of CUDA's functions.">;

def : BooleanAttribute<"HasInitKernels", false, "Whether the loader runs constructors and destructors.">;
def _FeatureInitKernels
    : SubtargetFeature<"init-kernels", "HasInitKernels", "true",
                       "Run constructors from the kernel nvptx$device$init, which the loader launches">;
def FeatureCudaAtomics
    : SubtargetFeature<"cuda-atomics", "HasCudaAtomics", "true",
                       "Give clang's atomicrmw the meaning of CUDA's atomicAdd: relaxed, on the device">;
def FeatureDemoteDoubles
    : SubtargetFeature<"demote-doubles", "DemotesDoubles", "true",
                       "Compute doubles as floats on a processor that has no doubles">;
def FeatureDouble : SubtargetFeature<"double", "SupportsDouble", "true",
                                     "Use double-precision instructions">;
def FeatureNoFMA : SubtargetFeature<"no-fma", "SupportsFMA", "false",
                                    "Never fuse a multiply and an add, even where the IR allows it">;
def Feature64Bit : SubtargetFeature<"64bit", "Is64Bit", "true",
                                    "Use 64-bit addresses; the target's name decides this">;

// Versions and architectures are numbered as NVIDIA does it: 86 is 8.6.
class Dotted<int number, string separator> {
  defvar major = !div(number, 10);
  defvar minor = !sub(number, !mul(major, 10));
  string Text = major # separator # minor;
}

//
// Versions of the language.
//

defvar ptxVersions = [20, 21, 22, 23, 30, 31, 32, 40, 41, 42, 43, 50, 60, 61, 62, 63, 64, 65, 70, 71,
                      72, 73, 74, 75, 76, 77, 78, 80, 81, 82, 83, 84, 85, 86, 87, 88, 90];

class VersionName<int number> {
  string Text = "PTX_VERSION_" # Dotted<number, "_">.Text;
}

def : EnumAttribute<"PTXVersion", !foreach(number, ptxVersions, VersionName<number>.Text),
                    "PTX_VERSION_2_0", "The version of PTX to write."> {
  let Spellings = !foreach(number, ptxVersions, Dotted<number, ".">.Text);
}

// The oldest version and the oldest architecture are the defaults, but have names too.
let NoWarn = ["idle-feature"] in
foreach number = ptxVersions in
  def "FeaturePTX" # number : SubtargetFeature<"ptx" # number, "PTXVersion", VersionName<number>.Text,
                                               "Write PTX " # Dotted<number, ".">.Text # " or later">;

//
// Architectures, oldest first. Each implies the one before it.
//

class Architecture<string family, int number, int firstVersion> {
  string Key = family # "_" # number;
  string Constant = "PTX_" # !toupper(family) # "_" # Dotted<number, "_">.Text;
  string FeatureName = "Feature" # !if(!eq(family, "sm"), "SM", "Compute") # number;
  int Number = number;
  int FirstVersion = firstVersion;
}
class Compute<int number> : Architecture<"compute", number, 20>;
class SM<int number, int firstVersion> : Architecture<"sm", number, firstVersion>;

defvar architectures = [
  Compute<10>, SM<10, 20>, Compute<11>, SM<11, 20>, Compute<12>, SM<12, 20>, Compute<13>, SM<13, 20>,
  Compute<20>, SM<20, 20>, SM<21, 20>, SM<22, 20>, SM<23, 20>,
  SM<30, 30>, SM<32, 40>, SM<35, 31>, SM<37, 41>, SM<50, 40>, SM<52, 41>, SM<53, 42>,
  SM<60, 50>, SM<61, 50>, SM<62, 50>, SM<70, 60>, SM<72, 61>, SM<75, 63>,
  SM<80, 70>, SM<86, 71>, SM<87, 74>, SM<88, 90>, SM<89, 78>, SM<90, 78>,
  SM<100, 86>, SM<101, 86>, SM<103, 88>, SM<110, 90>, SM<120, 87>, SM<121, 88>];

def : EnumAttribute<"PTXTarget", !foreach(each, architectures, each.Constant), "PTX_COMPUTE_1_0",
                    "The architecture to write for."> {
  let Spellings = !foreach(each, architectures, each.Key);
}

// A PTXProcessor sets these two, since its architecture and its version need not be in the lists.
def : NumberAttribute<"ProcessorNumber", 0, "The number in the name of a processor that was added.">;
let Formula = [{Math.max(value, Long.parseLong(subtarget.ptxVersion().spelling().replace(".", "")))}] in
  def : NumberAttribute<"VersionNumber", 0, "The lowest version of PTX to write: 86 for 8.6.">;

defvar numberCases = !foreach(each, architectures, "case " # each.Constant # " -> " # each.Number # ";");
let Formula = "Math.max(subtarget.processorNumber(), switch (subtarget.ptxTarget()) {\n  "
              # !interleave(numberCases, "\n  ") # "\n})" in
  def : NumberAttribute<"ArchitectureNumber", 10, "The number in the architecture's name: 90 for sm_90.">;

foreach index = !range(architectures) in {
  defvar this = architectures[index];
  defvar earlier = !foreach(before, !filter(i, [!sub(index, 1)], !ge(i, 0)),
                            !cast<SubtargetFeature>(architectures[before].FeatureName));
  let NoWarn = !if(index, []<string>, ["idle-feature"]) in
  def this.FeatureName
      : SubtargetFeature<this.Key, "PTXTarget", this.Constant, "Use the instructions of " # this.Key,
                         earlier # !if(!eq(this.Key, "compute_13"), [FeatureDouble], [])>;
  def : Processor<this.Key, NoItineraries, [!cast<SubtargetFeature>(this.FeatureName)]> {
    string PTXVersion = VersionName<this.FirstVersion>.Text;
  }
}

def : Processor<"generic", NoItineraries, []>;

//
// Targets with a suffix. sm_103f adds what its family has up to sm_103, and sm_103a adds to that what
// sm_103 alone has. No later architecture inherits either. A family is the numbers of one decade, and
// sm_101 is the former name of sm_110.
//

let Formula = "value != subtarget.architectureNumber() ? 0 : value == 101 ? 110 : value" in {
  def : NumberAttribute<"SpecificArchitecture", 0, "The number of a target with the suffix a, or 0.">;
  def : NumberAttribute<"SpecificFamily", 0, "The number of a target with the suffix a or f, or 0.">;
}

let Formula = [{subtarget.specificArchitecture() != 0 ? "sm_" + subtarget.architectureNumber() + "a"
    : subtarget.specificFamily() != 0 ? "sm_" + subtarget.architectureNumber() + "f"
    : subtarget.processorNumber() == subtarget.architectureNumber() ? subtarget.processor()
    : subtarget.ptxTarget().spelling()}] in
  def : TextAttribute<"ArchitectureName", "", "What .target says.">;

multiclass _Suffixed<Architecture base, string suffix, string attribute, string implied, int since> {
  defvar key = base.Key # suffix;
  def base.FeatureName # suffix
      : SubtargetFeature<key, attribute, !cast<string>(base.Number), "Use the instructions of " # key,
                         [!cast<SubtargetFeature>(base.FeatureName # implied)]>;
  def : Processor<key, NoItineraries, [!cast<SubtargetFeature>(base.FeatureName # suffix)]> {
    string PTXVersion = VersionName<!if(!gt(since, base.FirstVersion), since, base.FirstVersion)>.Text;
  }
}

foreach base = !filter(each, architectures, !ge(each.Number, 90)) in {
  defvar hasFamily = !ge(base.Number, 100);
  if hasFamily then
    defm "" : _Suffixed<base, "f", "SpecificFamily", "", 88>;
  defm "" : _Suffixed<base, "a", "SpecificArchitecture", !if(hasFamily, "f", ""), 80>;
}

// The processor sm_`number``suffix`, which PTX knows from `version` on. It has all that the
// architectures up to its number have, what the suffix a or f adds, and `features`.
class PTXProcessor<int number, int version, list<SubtargetFeature> features = [], string suffix = "">
    : Processor<"sm_" # number # suffix, NoItineraries,
                !foldl([]<SubtargetFeature>, architectures, latest, each,
                       !if(!le(each.Number, number), [!cast<SubtargetFeature>(each.FeatureName)], latest))
                # features> {
  int ProcessorNumber = number;
  int VersionNumber = version;
  int SpecificArchitecture = !if(!eq(suffix, "a"), number, 0);
  int SpecificFamily = !if(!or(!eq(suffix, "a"), !eq(suffix, "f")), number, 0);
}

//
// Predicates.
//

class AtLeast<string constant> : Predicate<"subtarget.ptxTarget().isAtLeast(PTXTarget." # constant # ")">;
def HasSM11 : AtLeast<"PTX_COMPUTE_1_1">;
def HasSM12 : AtLeast<"PTX_COMPUTE_1_2">;
def HasSM20 : AtLeast<"PTX_COMPUTE_2_0">;
def HasSM32 : AtLeast<"PTX_SM_3_2">;
def HasSM60 : AtLeast<"PTX_SM_6_0">;
def HasSM70 : AtLeast<"PTX_SM_7_0">;

class HasSM<int number> : Predicate<"subtarget.architectureNumber() >= " # number>;

// Holds on sm_Na for each N of `a`. For each N of `f`, it holds on sm_Nf, sm_Na and the later targets
// of that family that have a suffix.
class HasSpecificSM<list<int> a = [], list<int> f = []>
    : Predicate<!interleave(
          !foreach(n, a, "subtarget.specificArchitecture() == " # n)
          # !foreach(n, f, "(subtarget.specificFamily() >= " # n # " && subtarget.specificFamily() < "
                           # !mul(!add(!div(n, 10), 1), 10) # ")"),
          " || ")>;

def HasDouble : Predicate<"subtarget.supportsDouble()">;
def MayFuse : Predicate<"subtarget.supportsFMA()">;
