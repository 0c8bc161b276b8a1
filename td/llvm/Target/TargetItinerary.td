// Pipelines and machine models. Included by Target.td. All of it is accepted: instructions are not
// scheduled.

// A unit of a pipeline.
class FuncUnit;
// A path that forwards a result.
class Bypass;
def NoBypass : Bypass;

// How a stage holds its units.
class ReservationKind<bits<1> kind> { bits<1> Value = kind; }
def Required : ReservationKind<0>;
def Reserved : ReservationKind<1>;

// Some cycles in one of `units`.
class InstrStage<int cycles, list<FuncUnit> units, int advance = -1,
                 ReservationKind kind = Required> {
  int Cycles = cycles;
  list<FuncUnit> Units = units;
  int TimeInc = advance;
  int Kind = kind.Value;
}

// What an instruction names as its Itinerary.
class InstrItinClass;
def NoItinerary : InstrItinClass;

// The stages of one such class.
class InstrItinData<InstrItinClass itinerary, list<InstrStage> stages, list<int> operandCycles = [],
                    list<Bypass> bypasses = [], int microOperations = 1> {
  InstrItinClass TheClass = itinerary;
  list<InstrStage> Stages = stages;
  list<int> OperandCycles = operandCycles;
  list<Bypass> Bypasses = bypasses;
  int NumMicroOps = microOperations;
}

// The pipeline of a processor.
class ProcessorItineraries<list<FuncUnit> units = [], list<Bypass> bypasses = [],
                           list<InstrItinData> data = []> {
  list<FuncUnit> FU = units;
  list<Bypass> BP = bypasses;
  list<InstrItinData> IID = data;
}
def NoItineraries : ProcessorItineraries;

// The widths and latencies of a processor.
class SchedMachineModel {
  int IssueWidth = -1;
  int MicroOpBufferSize = -1;
  int LoopMicroOpBufferSize = -1;
  int LoadLatency = -1;
  int HighLatency = -1;
  int MispredictPenalty = -1;
  ProcessorItineraries Itineraries = NoItineraries;
  list<Predicate> UnsupportedFeatures = [];
  bit CompleteModel = true;
  bit PostRAScheduler = false;
}
def NoSchedModel : SchedMachineModel;

// What an instruction lists in SchedRW. TargetSchedule.td ties these to a model.
class SchedReadWrite;
class SchedWrite : SchedReadWrite;
class SchedRead : SchedReadWrite;
def NoWrite : SchedWrite;
def ReadDefault : SchedRead;

// Mixed into an instruction to set its SchedRW.
class Sched<list<SchedReadWrite> accesses> {
  list<SchedReadWrite> SchedRW = accesses;
}
