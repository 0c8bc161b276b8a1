/** Keeps what was generated current: records of inputs, and committed copies. */
@SuppressWarnings({"module", "requires-automatic"})
module dev.jtblgen.outputs {
  requires io.github.javadiffutils;
  requires static org.jspecify;

  exports dev.jtblgen.outputs.internal to
      dev.jtblgen.cli,
      dev.jtblgen.loader,
      dev.jtblgen.lsp,
      dev.jtblgen.processor.core,
      dev.jtblgen.tools;
}
