// What the start-up code and the library of a Machine expect. Include this file after Target.td;
// docs/firmware.md is the guide.

#ifndef JTBLGEN_RUN_TIME_TD
#define JTBLGEN_RUN_TIME_TD

// (thread_address tglobaladdr:$variable) is where this thread's copy of a thread-local variable lies.
// With no pattern for it, such a variable is an ordinary one if the target IsSingleThreaded, and is
// otherwise found by __emutls_get_address.
def thread_address : SDNode<"RunTime::ThreadAddress", SDTypeProfile<1, 1, [SDTCisPtrTy<0>, SDTCisSameAs<0, 1>]>>;

// What __builtin_thread_pointer gives.
def thread_pointer : SDNode<"RunTime::ThreadPointer", SDTypeProfile<1, 0, [SDTCisPtrTy<0>]>>;

// A description has at most one.
class RunTime {
  // The sections that list the addresses of constructors and of destructors. A priority is added to
  // the name, as in .init_array.00101.
  string Constructors = ".init_array";
  string Destructors = ".fini_array";
  // Whether constructors are run from the last to the first, as those of .ctors are. The number in a
  // section's name is then 65535 less the priority.
  bit ListsRunBackward = false;
  // Whether the linker gathers the sections that have a priority. If not, all go in the plain section,
  // and a priority orders only the functions of one module.
  bit LinkerSortsPriorities = true;

  // The most bits that one load or store moves with no interrupt in between. A wider atomic access
  // calls the library. 0 means the widest integer that a register holds.
  int WidestAtomicAccess = 0;
  // Whether an atomic operation with no pattern calls routines such as __sync_fetch_and_add_4, and not
  // those such as __atomic_fetch_add_4.
  bit UsesSyncRoutines = false;
}

#endif
