/** The hooks that stand for the C++ of LLVM's LoongArch. Depends on mc. */
package example.loongarch;
