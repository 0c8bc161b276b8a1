// Features, processors and predicates. Included by Target.td.

// `+key` in a feature string turns the feature on, with all that it implies. While it is on, it
// gives `value` to the subtarget's `attribute`: see jtblgen/Attributes.td.
class SubtargetFeature<string key, string attribute, string value, string description,
                       list<SubtargetFeature> implies = []> {
  string Name = key;
  string FieldName = attribute;
  string Value = value;
  string Desc = description;
  list<SubtargetFeature> Implies = implies;
}

// Processors name these, as they do for LLVM. Nothing is scheduled from them.
class ProcessorItineraries;
def NoItineraries : ProcessorItineraries;
class SchedMachineModel;
def NoSchedModel : SchedMachineModel;

// A value of -mcpu. The one called "generic", if any, is the default.
class Processor<string name, ProcessorItineraries itineraries, list<SubtargetFeature> features,
                list<SubtargetFeature> tuning = []> {
  string Name = name;
  ProcessorItineraries ProcItin = itineraries;
  SchedMachineModel SchedModel = NoSchedModel;
  list<SubtargetFeature> Features = features;
  list<SubtargetFeature> TuneFeatures = tuning;
}

class ProcessorModel<string name, SchedMachineModel model, list<SubtargetFeature> features,
                     list<SubtargetFeature> tuning = []>
    : Processor<name, NoItineraries, features, tuning> {
  let SchedModel = model;
}

// A Java expression over `subtarget`, such as "subtarget.hasFp64()".
class Predicate<string condition> {
  string CondString = condition;
}

// Mixed into an instruction or pattern that exists only when all the predicates hold.
class Requires<list<Predicate> predicates> {
  list<Predicate> Predicates = predicates;
}
