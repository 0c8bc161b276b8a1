/** The jllc, jmc, jcc and jsim commands. */
module dev.jtblgen.tools {
  requires dev.jtblgen.amdil;
  requires dev.jtblgen.cli;
  requires dev.jtblgen.codegen;
  requires dev.jtblgen.ir;
  requires dev.jtblgen.iss;
  requires dev.jtblgen.lang;
  requires dev.jtblgen.link;
  requires dev.jtblgen.loader;
  requires dev.jtblgen.mc;
  requires dev.jtblgen.outputs;
  requires dev.jtblgen.ptx;
  requires dev.jtblgen.sim;
  requires static org.jspecify;
}
