// i386 with its usual prologue. Calls push the return address, which is the top of a frame record.

include "../I386.td"
include "jtblgen/Frames.td"

let Uses = [ESP], Defs = [ESP] in {
  def PUSH : I<(outs), (ins GR32:$register), "pushl $register">;
  def POP : I<(outs GR32:$register), (ins), "popl $register">;
}

def : FrameLayout {
  let Pushes = [PushAndPop<PUSH, POP>];
  let FramePointer = EBP;
  let FrameRecordOffset = 0;
}
