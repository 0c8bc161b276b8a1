// The base library: every description starts by including this file.
//
// Classes and fields have LLVM's names, so a description reads as one written for LLVM does. The
// difference is that code in a description is Java. docs/descriptions.md is the guide.
// What is marked "accepted" is there so that such a description loads, and has no effect.
// A name that starts with an underscore is private to this library, and may change.

#ifndef LLVM_TARGET_TARGET_TD
#define LLVM_TARGET_TARGET_TD

// The generator tells this library from LLVM's by this class.
class _CodeIsJava;

include "llvm/IR/Intrinsics.td"
include "llvm/Target/TargetSubtarget.td"
include "llvm/Target/TargetItinerary.td"
include "llvm/Target/TargetProcessors.td"
include "llvm/Target/TargetRegisters.td"
include "llvm/Target/TargetOperands.td"
include "llvm/Target/TargetInstructions.td"
include "llvm/Target/TargetSchedule.td"
include "llvm/Target/TargetAsmParser.td"
include "llvm/Target/TargetCallingConv.td"
include "llvm/Target/TargetSelectionDAG.td"
include "llvm/Target/TargetCompatibility.td"

include "jtblgen/Attributes.td"
include "jtblgen/Enums.td"
include "jtblgen/Operands.td"
include "jtblgen/Assembly.td"
include "jtblgen/Memory.td"
include "jtblgen/Nodes.td"
include "jtblgen/Expansions.td"

// One way of printing the instructions. `Variant` picks from each {a|b} of an AsmString.
class AsmWriter {
  string AsmWriterClassName = "InstPrinter";
  int PassSubtarget = 0;
  int Variant = 0;
  bit isMCAsmWriter = true;
}
def DefaultAsmWriter : AsmWriter;

// The root of a description. Its name starts the name of every generated class.
class Target {
  InstrInfo InstructionSet;
  list<AsmWriter> AssemblyWriters = [DefaultAsmWriter];
  list<AsmParser> AssemblyParsers = [DefaultAsmParser];
  list<AsmParserVariant> AssemblyParserVariants = [DefaultAsmParserVariant];
  int AllowRegisterRenaming = 0;
}

#endif
