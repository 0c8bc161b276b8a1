// The resources of a machine model. Included by Target.td. All of it is accepted: instructions are
// not scheduled.

class ProcResourceKind {
  SchedMachineModel SchedModel = ?;
  int BufferSize = -1;
}

class ProcResource<int count> : ProcResourceKind {
  int NumUnits = count;
  ProcResourceKind Super = ?;
}

class ProcResGroup<list<ProcResource> resources> : ProcResourceKind {
  list<ProcResource> Resources = resources;
}

class ProcWriteResources<list<ProcResourceKind> resources> {
  SchedMachineModel SchedModel = ?;
  list<ProcResourceKind> ProcResources = resources;
  list<int> AcquireAtCycles = [];
  list<int> ReleaseAtCycles = [];
  int Latency = 1;
  int NumMicroOps = 1;
  bit Unsupported = false;
}

class WriteRes<SchedWrite write, list<ProcResourceKind> resources> : ProcWriteResources<resources> {
  SchedWrite WriteType = write;
}

class SchedWriteRes<list<ProcResourceKind> resources> : SchedWrite, ProcWriteResources<resources>;

class ReadAdvance<SchedRead read, int cycles, list<SchedWrite> writes = []> {
  SchedMachineModel SchedModel = ?;
  SchedRead ReadType = read;
  int Cycles = cycles;
  list<SchedWrite> ValidWrites = writes;
}

def instrs;
def instregex;

class InstRW<list<SchedReadWrite> accesses, dag instructions> {
  SchedMachineModel SchedModel = ?;
  list<SchedReadWrite> OperandReadWrites = accesses;
  dag Instrs = instructions;
}
