/** A checked target to Java. */
@SuppressWarnings({"module", "requires-automatic"})
module dev.jtblgen.emit {
  requires transitive dev.jtblgen.lang;
  requires com.palantir.javapoet;
  requires dev.jtblgen.model;
  requires freemarker;
  requires java.compiler;
  requires java.desktop; // For FreeMarker.
  requires java.management;
  requires static org.jspecify;

  exports dev.jtblgen.emit;
  exports dev.jtblgen.emit.internal.generator to
      dev.jtblgen.cli,
      dev.jtblgen.loader,
      dev.jtblgen.processor.core,
      dev.jtblgen.verify;
  exports dev.jtblgen.emit.internal.javac to
      dev.jtblgen.loader,
      dev.jtblgen.processor.core;
  exports dev.jtblgen.emit.internal.site to
      dev.jtblgen.cli;

  // Templates read these through reflection.
  opens dev.jtblgen.emit.internal.template to
      freemarker;
}
