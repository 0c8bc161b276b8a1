/** Runs the programs of a described machine. */
module dev.jtblgen.iss {
  requires transitive dev.jtblgen.mc;
  requires org.objectweb.asm;
  requires static org.jspecify;

  exports dev.jtblgen.iss;
  exports dev.jtblgen.iss.gdb;
}
