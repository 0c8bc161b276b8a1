/** Records to a checked target. */
@SuppressWarnings("module")
module dev.jtblgen.model {
  requires dev.jtblgen.lang;
  requires dev.jtblgen.td;
  requires static org.jspecify;

  exports dev.jtblgen.model.internal to
      dev.jtblgen.emit,
      dev.jtblgen.lsp,
      dev.jtblgen.verify;
  exports dev.jtblgen.model.internal.assembly to
      dev.jtblgen.emit,
      dev.jtblgen.lsp,
      dev.jtblgen.verify;
  exports dev.jtblgen.model.internal.backend to
      dev.jtblgen.emit;
  exports dev.jtblgen.model.internal.behaviour to
      dev.jtblgen.emit;
  exports dev.jtblgen.model.internal.board to
      dev.jtblgen.emit;
  exports dev.jtblgen.model.internal.call to
      dev.jtblgen.emit;
  exports dev.jtblgen.model.internal.common to
      dev.jtblgen.emit,
      dev.jtblgen.lsp,
      dev.jtblgen.verify;
  exports dev.jtblgen.model.internal.cpp to
      dev.jtblgen.emit;
  exports dev.jtblgen.model.internal.formula to
      dev.jtblgen.emit,
      dev.jtblgen.verify;
  exports dev.jtblgen.model.internal.instruction to
      dev.jtblgen.emit,
      dev.jtblgen.lsp,
      dev.jtblgen.verify;
  exports dev.jtblgen.model.internal.machine to
      dev.jtblgen.emit,
      dev.jtblgen.verify;
  exports dev.jtblgen.model.internal.pattern to
      dev.jtblgen.emit,
      dev.jtblgen.verify;
  exports dev.jtblgen.model.internal.register to
      dev.jtblgen.emit,
      dev.jtblgen.lsp,
      dev.jtblgen.verify;
  exports dev.jtblgen.model.internal.search to
      dev.jtblgen.emit,
      dev.jtblgen.lsp;
  exports dev.jtblgen.model.internal.subtarget to
      dev.jtblgen.emit,
      dev.jtblgen.verify;
}
