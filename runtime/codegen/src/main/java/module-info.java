/** The target-independent code generator. */
@SuppressWarnings("module")
module dev.jtblgen.codegen {
  requires transitive dev.jtblgen.ir;
  requires transitive dev.jtblgen.mc;
  requires static org.jspecify;

  exports dev.jtblgen.codegen;
  exports dev.jtblgen.codegen.spi;
  exports dev.jtblgen.codegen.internal.coverage to
      dev.jtblgen.cli;
}
