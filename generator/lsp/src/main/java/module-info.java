/** The language server for descriptions. */
@SuppressWarnings({"module", "requires-automatic"})
module dev.jtblgen.lsp {
  requires com.google.gson;
  requires dev.jtblgen.lang;
  requires dev.jtblgen.model;
  requires dev.jtblgen.outputs;
  requires java.logging;
  requires org.eclipse.lsp4j;
  requires org.eclipse.lsp4j.jsonrpc;
  requires static org.jspecify;

  exports dev.jtblgen.lsp.internal to
      dev.jtblgen.cli;
  exports dev.jtblgen.lsp.internal.workspace to
      dev.jtblgen.cli;
}
