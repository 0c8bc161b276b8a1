// Calling conventions. Included by Target.td.

// One step of a convention.
class CCAction;

// For each argument the actions are tried in order, until one places it.
class CallingConv<list<CCAction> actions> {
  list<CCAction> Actions = actions;
  bit Entry = false; // Accepted: every convention is public.
}

// Conditions.

// What the conditions share: `action` is tried only if the condition holds.
class CCPredicateAction<CCAction action> : CCAction {
  CCAction SubAction = action;
}

// The argument has one of `types`, after any change by an earlier action.
class CCIfType<list<ValueType> types, CCAction action> : CCPredicateAction<action> {
  list<ValueType> VTs = types;
}

// `condition` is a Java expression over `subtarget` and `call`, a CallState.
class CCIf<string condition, CCAction action> : CCPredicateAction<action> {
  string Predicate = condition;
}

// The argument has that attribute.
class CCIfByVal<CCAction action> : CCIf<"call.has(Argument.Attribute.BY_VALUE)", action>;
class CCIfInReg<CCAction action> : CCIf<"call.has(Argument.Attribute.IN_REGISTER)", action>;
class CCIfSExt<CCAction action> : CCIf<"call.has(Argument.Attribute.SIGN_EXTEND)", action>;
class CCIfZExt<CCAction action> : CCIf<"call.has(Argument.Attribute.ZERO_EXTEND)", action>;
// The first word of a number that takes several. It has the alignment of the whole.
class CCIfSplit<CCAction action> : CCIf<"call.has(Argument.Attribute.SPLIT)", action>;
class CCIfSRet<CCAction action> : CCIf<"call.has(Argument.Attribute.STRUCT_RETURN)", action>;
class CCIfVarArg<CCAction action> : CCIf<"call.has(Argument.Attribute.VARIADIC)", action>;
class CCIfNotVarArg<CCAction action> : CCIf<"!call.has(Argument.Attribute.VARIADIC)", action>;

// Other names of the last two.
class CCIfArgVarArg<CCAction action> : CCIfVarArg<action>;
class CCIfArgFixed<CCAction action> : CCIfNotVarArg<action>;

// No argument is a static chain.
class CCIfNest<CCAction action> : CCIf<"false", action>;

// Changes of type, after which the next action is tried.

// Widens the argument.
class CCPromoteToType<ValueType type> : CCAction {
  ValueType DestTy = type;
}

// Takes its bits as another type.
class CCBitConvertToType<ValueType type> : CCAction {
  ValueType DestTy = type;
}

// Narrows it.
class CCTruncToType<ValueType type> : CCAction {
  ValueType DestTy = type;
}

// Places.

// The first free register. If none is free, the next action is tried.
class CCAssignToReg<list<Register> registers> : CCAction {
  list<Register> RegList = registers;
}

// The same, and the shadow at the same index is used up too.
class CCAssignToRegWithShadow<list<Register> registers, list<Register> shadows> : CCAction {
  list<Register> RegList = registers;
  list<Register> ShadowRegList = shadows;
}

// In bytes; 0 means the argument's own size or alignment.
class CCAssignToStack<int size, int alignment> : CCAction {
  int Size = size;
  int Align = alignment;
}

// The same, and these registers are used up.
class CCAssignToStackWithShadow<int size, int alignment, list<Register> shadows>
    : CCAssignToStack<size, alignment> {
  list<Register> ShadowRegList = shadows;
}

// A copy of what the argument points to, with at least this size and alignment.
class CCPassByVal<int size, int alignment> : CCAction {
  int Size = size;
  int Align = alignment;
}

// Tries the actions of another convention.
class CCDelegateTo<CallingConv convention> : CCAction {
  CallingConv CC = convention;
}

// Calls the hook of that name, which says whether it placed the argument.
class CCCustom<string hook> : CCAction {
  string FuncName = hook;
}

// The registers that a call keeps, as a set expression.
class CalleeSavedRegs<dag registers> {
  dag SaveList = registers;
}
