// Tests for a calling convention that look beyond one word of an argument.

#ifndef JTBLGEN_ARGUMENT_TESTS_TD
#define JTBLGEN_ARGUMENT_TESTS_TD

// Any argument of a function that takes a variable number, even a fixed one.
class CCIfVariadicCall<CCAction action> : CCIf<"call.has(Argument.Attribute.IN_VARIADIC_CALL)", action>;

// All the words of the argument fit in what is left of the first `count` registers.
class CCIfFitsInRegs<int count, CCAction action> : CCIf<"call.fitsInRegisters(" # count # ")", action>;

#endif
