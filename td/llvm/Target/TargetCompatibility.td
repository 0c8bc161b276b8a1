// Nodes that descriptions written for LLVM often name. Included by Target.td. All of it is
// accepted: the code generator makes none of these nodes, so a pattern that needs one never matches.

def SDNPVariadic : SDNodeProperty;
def SDNPWantParent : SDNodeProperty;
def SDNPWantRoot : SDNodeProperty;

// The address of something for which LLVM has a kind of node of its own.
class AddressNode<string name> : SDNode<"ISD::" # name, SDTPtrLeaf>;
foreach prefix = ["", "t"] in {
  def prefix # "blockaddress" : AddressNode<"BlockAddress">;
  def prefix # "constpool" : AddressNode<"ConstantPool">;
  def prefix # "externalsym" : AddressNode<"ExternalSymbol">;
  def prefix # "frameindex" : AddressNode<"FrameIndex">;
  def prefix # "jumptable" : AddressNode<"JumpTable">;
}

class SDCallSeqStart<list<SDTypeConstraint> constraints> : SDTypeProfile<0, 2, constraints>;
class SDCallSeqEnd<list<SDTypeConstraint> constraints> : SDTypeProfile<0, 2, constraints>;

def SDTBrind : SDTypeProfile<0, 1, [SDTCisPtrTy<0>]>;
def brind : SDNode<"ISD::BRIND", SDTBrind>;

// (brcc condition, left, right, block) and (selectcc left, right, then, else, condition).
def SDTBrCC : SDTypeProfile<0, 4, [SDTCisVT<0, OtherVT>, SDTCisSameAs<1, 2>, SDTCisVT<3, OtherVT>]>;
def brcc : SDNode<"ISD::BR_CC", SDTBrCC>;
def SDTSelectCC : SDTypeProfile<1, 5, [SDTCisSameAs<1, 2>, SDTCisSameAs<0, 3>, SDTCisSameAs<0, 4>,
                                       SDTCisVT<5, OtherVT>]>;
def selectcc : SDNode<"ISD::SELECT_CC", SDTSelectCC>;
