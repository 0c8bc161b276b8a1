/** The PTX back end. */
module dev.jtblgen.ptx {
  requires transitive dev.jtblgen.codegen;
  requires transitive dev.jtblgen.mc;
  requires dev.jtblgen.ir;
  requires static dev.jtblgen.processor.core;
  requires static org.jspecify;

  exports dev.jtblgen.ptx;
  exports dev.jtblgen.ptx.generated;

  // The description names its back end, which the registry then instantiates.
  exports dev.jtblgen.ptx.internal to
      dev.jtblgen.mc;

  provides dev.jtblgen.mc.registry.TargetProvider with
      dev.jtblgen.ptx.generated.PTXProvider;
}
