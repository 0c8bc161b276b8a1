/** The jtblgen command. */
@SuppressWarnings("module")
module dev.jtblgen.cli {
  requires dev.jtblgen.codegen;
  requires dev.jtblgen.emit;
  requires dev.jtblgen.lang;
  requires dev.jtblgen.loader;
  requires dev.jtblgen.lsp;
  requires dev.jtblgen.mc;
  requires dev.jtblgen.outputs;
  requires dev.jtblgen.verify;
  requires java.compiler;
  requires java.xml;
  requires static org.jspecify;

  exports dev.jtblgen.cli.internal.command to
      dev.jtblgen.tools;
}
