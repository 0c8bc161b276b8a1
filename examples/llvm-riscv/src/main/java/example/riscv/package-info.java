/** The hooks that stand for the C++ of LLVM's RISC-V. Depends on mc. */
package example.riscv;
