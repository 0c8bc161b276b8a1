// Address spaces, and fragments for the accesses to one of them.

// `constant` is one of the Java enum AddressSpace.
class AddressSpace<string constant> {
  string Test = "N.access().space() == AddressSpace." # constant;
}

def GenericSpace : AddressSpace<"GENERIC">;
def GlobalSpace : AddressSpace<"GLOBAL">;
def ConstantSpace : AddressSpace<"CONSTANT">;
def SharedSpace : AddressSpace<"SHARED">;
def PrivateSpace : AddressSpace<"PRIVATE">;
def RegionSpace : AddressSpace<"REGION">;
def ParameterSpace : AddressSpace<"PARAMETER">;

// Conversions between an address in one space and a generic one.
def to_generic : GenericNode<"TO_GENERIC", SDTIntUnaryOp>;
def from_generic : GenericNode<"FROM_GENERIC", SDTIntUnaryOp>;

// Two or four neighbours of one type, aligned as a whole: (set a, b, (load_v2 address)), and
// (store_v2 a, b, address). They are made only where a pattern covers them.
foreach count = [2, 4] in {
  defvar alike = [SDTCisPtrTy<count>] # !foreach(i, !range(1, count), SDTCisSameAs<0, i>);
  def "load_v" # count : GenericNode<"LOAD_V" # count, SDTypeProfile<count, 1, alike>, [SDNPMayLoad]>;
  def "store_v" # count
      : GenericNode<"STORE_V" # count, SDTypeProfile<0, !add(count, 1), alike>, [SDNPMayStore]>;
}

// (dynamic_stackalloc bytes, alignment) gives a private address.
def dynamic_stackalloc : GenericNode<"DYNAMIC_STACKALLOC", SDTIntBinOp, [SDNPSideEffect]>;

// Code for a fragment: the access is to `space`, and `more`, a Java condition on `N`, holds if it is
// given. A pattern never sees an access that is not aligned to its size, or a vector to its element's,
// unless an UnalignedAccess of jtblgen/Addressing.td allows that.
class AccessTest<AddressSpace space, string more> {
  code Code = "return " # space.Test # !if(!empty(more), "", " && " # more) # ";";
}

// An access of one operand, such as a load, in one space. `more` is as for AccessTest.
class UnaryIn<SDPatternOperator operator, AddressSpace space, string more = "">
    : PatFrag<(ops node:$a), (operator node:$a), AccessTest<space, more>.Code>;

// The same for two operands, as in (BinaryIn<truncstorei8, GlobalSpace> value, address).
class BinaryIn<SDPatternOperator operator, AddressSpace space, string more = "">
    : PatFrag<(ops node:$a, node:$b), (operator node:$a, node:$b), AccessTest<space, more>.Code>;

// The same for three, as atomic_cmp_swap has.
class TernaryIn<SDPatternOperator operator, AddressSpace space, string more = "">
    : PatFrag<(ops node:$a, node:$b, node:$c), (operator node:$a, node:$b, node:$c),
              AccessTest<space, more>.Code>;
