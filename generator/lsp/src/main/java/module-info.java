/** The language server for descriptions. */
@SuppressWarnings("requires-automatic")
module dev.jtblgen.lsp {
  requires com.google.gson;
  requires dev.jtblgen.lang;
  requires dev.jtblgen.model;
  requires dev.jtblgen.outputs;
  requires org.eclipse.lsp4j;
  requires static org.jspecify;
}
