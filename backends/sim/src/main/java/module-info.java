/** Runs PTX and AMDIL text on the CPU. */
module dev.jtblgen.sim {
  requires com.fasterxml.jackson.core;
  requires static org.jspecify;

  exports dev.jtblgen.sim;
}
