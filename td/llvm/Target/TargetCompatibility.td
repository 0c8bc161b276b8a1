// Nodes that descriptions written for LLVM often name. Included by Target.td. All of it is
// accepted: the code generator makes none of these nodes, so a pattern that needs one never matches.

def SDNPVariadic : SDNodeProperty;
def SDNPWantParent : SDNodeProperty;
def SDNPWantRoot : SDNodeProperty;

// The address of something for which LLVM has a kind of node of its own.
class _AddressNode<string name> : SDNode<"ISD::" # name, SDTPtrLeaf>;
foreach prefix = ["", "t"] in {
  def prefix # "blockaddress" : _AddressNode<"BlockAddress">;
  def prefix # "constpool" : _AddressNode<"ConstantPool">;
  def prefix # "externalsym" : _AddressNode<"ExternalSymbol">;
  def prefix # "frameindex" : _AddressNode<"FrameIndex">;
  def prefix # "jumptable" : _AddressNode<"JumpTable">;
}

// The profiles of a target's nodes around a call.
class SDCallSeqStart<list<SDTypeConstraint> constraints> : SDTypeProfile<0, 2, constraints>;
class SDCallSeqEnd<list<SDTypeConstraint> constraints> : SDTypeProfile<0, 2, constraints>;

// The exception: a Machine makes this node for a computed goto.
def SDTBrind : SDTypeProfile<0, 1, [SDTCisPtrTy<0>]>;
def brind : SDNode<"ISD::BRIND", SDTBrind>;
