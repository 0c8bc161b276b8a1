/** A description or a jar to a target in the running JVM. */
@SuppressWarnings("module")
module dev.jtblgen.loader {
  requires dev.jtblgen.emit;
  requires dev.jtblgen.lang;
  requires dev.jtblgen.mc;
  requires dev.jtblgen.outputs;
  requires java.compiler;
  requires org.objectweb.asm;
  requires static org.jspecify;

  exports dev.jtblgen.loader.internal to
      dev.jtblgen.cli,
      dev.jtblgen.tools,
      dev.jtblgen.verify;
}
