// Open, so that a class loader finds the bundled descriptions as resources.
open module dev.jtblgen.processor {
  requires java.desktop;
  requires java.logging;
  requires java.sql;
  requires java.xml;
  requires jdk.compiler;

  exports dev.jtblgen.processor;

  provides javax.annotation.processing.Processor with
      dev.jtblgen.processor.internal.TargetDescriptionProcessor;
}
