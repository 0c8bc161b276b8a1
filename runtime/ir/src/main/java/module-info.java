/** LLVM IR: types, builder, reader, verifier and printer. */
@SuppressWarnings("module")
module dev.jtblgen.ir {
  requires static org.jspecify;

  exports dev.jtblgen.ir;
  exports dev.jtblgen.ir.analysis;
  exports dev.jtblgen.ir.link;
  exports dev.jtblgen.ir.opencl;
  exports dev.jtblgen.ir.text;
  exports dev.jtblgen.ir.transform;
  exports dev.jtblgen.ir.verify;
  exports dev.jtblgen.ir.internal to
      dev.jtblgen.codegen;
  exports dev.jtblgen.ir.internal.analysis to
      dev.jtblgen.codegen;
}
