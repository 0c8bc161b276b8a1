/** Checks the rules of a description against what its instructions do. */
@SuppressWarnings("module")
module dev.jtblgen.verify {
  requires dev.jtblgen.emit;
  requires dev.jtblgen.lang;
  requires dev.jtblgen.loader;
  requires dev.jtblgen.mc;
  requires dev.jtblgen.model;
  requires java.compiler;
  requires jdk.compiler;
  requires static org.jspecify;

  exports dev.jtblgen.verify.internal to
      dev.jtblgen.cli;
}
