// Processors. Included by Target.td.

// A value of -mcpu. The one called "generic", if any, is the default.
class Processor<string name, ProcessorItineraries itineraries, list<SubtargetFeature> features,
                list<SubtargetFeature> tuning = []> {
  string Name = name;
  ProcessorItineraries ProcItin = itineraries;
  SchedMachineModel SchedModel = NoSchedModel;
  list<SubtargetFeature> Features = features;
  list<SubtargetFeature> TuneFeatures = tuning;
}

// A Processor that names a machine model in place of itineraries.
class ProcessorModel<string name, SchedMachineModel model, list<SubtargetFeature> features,
                     list<SubtargetFeature> tuning = []>
    : Processor<name, NoItineraries, features, tuning> {
  let SchedModel = model;
}
