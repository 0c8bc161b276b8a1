/** The TableGen language: text to records. */
@SuppressWarnings("module")
module dev.jtblgen.lang {
  requires static org.jspecify;

  exports dev.jtblgen.lang;
  exports dev.jtblgen.lang.diagnostic;
  exports dev.jtblgen.lang.index;
  exports dev.jtblgen.lang.source;
  exports dev.jtblgen.lang.token;
  exports dev.jtblgen.lang.internal.base to
      dev.jtblgen.cli,
      dev.jtblgen.emit,
      dev.jtblgen.lsp,
      dev.jtblgen.model,
      dev.jtblgen.tools;
  exports dev.jtblgen.lang.internal.text to
      dev.jtblgen.emit;
}
