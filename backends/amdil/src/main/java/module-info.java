/** The AMDIL back end. */
module dev.jtblgen.amdil {
  requires transitive dev.jtblgen.codegen;
  requires transitive dev.jtblgen.mc;
  requires dev.jtblgen.ir;
  requires static dev.jtblgen.processor.core;
  requires static org.jspecify;

  exports dev.jtblgen.amdil;
  exports dev.jtblgen.amdil.generated;

  // The description names its back end, which the registry then instantiates.
  exports dev.jtblgen.amdil.internal to
      dev.jtblgen.mc;

  provides dev.jtblgen.mc.registry.TargetProvider with
      dev.jtblgen.amdil.generated.AMDILProvider;
}
