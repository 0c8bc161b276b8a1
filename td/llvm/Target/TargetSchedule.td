// The resources of a machine model. Included by Target.td. All of it is accepted: instructions are
// not scheduled.

// A resource, or a group of them.
class ProcResourceKind {
  SchedMachineModel SchedModel = ?;
  int BufferSize = -1;
}

// `count` units of one kind.
class ProcResource<int count> : ProcResourceKind {
  int NumUnits = count;
  ProcResourceKind Super = ?;
}

// Any one of `resources`.
class ProcResGroup<list<ProcResource> resources> : ProcResourceKind {
  list<ProcResource> Resources = resources;
}

// What a write takes.
class ProcWriteResources<list<ProcResourceKind> resources> {
  SchedMachineModel SchedModel = ?;
  list<ProcResourceKind> ProcResources = resources;
  list<int> AcquireAtCycles = [];
  list<int> ReleaseAtCycles = [];
  int Latency = 1;
  int NumMicroOps = 1;
  bit Unsupported = false;
}

// The resources of a write in one model.
class WriteRes<SchedWrite write, list<ProcResourceKind> resources> : ProcWriteResources<resources> {
  SchedWrite WriteType = write;
}

// A write that has its own resources.
class SchedWriteRes<list<ProcResourceKind> resources> : SchedWrite, ProcWriteResources<resources>;

// A read that may start `cycles` early.
class ReadAdvance<SchedRead read, int cycles, list<SchedWrite> writes = []> {
  SchedMachineModel SchedModel = ?;
  SchedRead ReadType = read;
  int Cycles = cycles;
  list<SchedWrite> ValidWrites = writes;
}

def instrs;
def instregex;

// The reads and writes of some instructions in one model.
class InstRW<list<SchedReadWrite> accesses, dag instructions> {
  SchedMachineModel SchedModel = ?;
  list<SchedReadWrite> OperandReadWrites = accesses;
  dag Instrs = instructions;
}
