/**
 * The annotation processor that generates a target while javac runs. Users take jtblgen-processor,
 * which holds it.
 */
module dev.jtblgen.processor.core {
  requires dev.jtblgen.emit;
  requires dev.jtblgen.lang;
  requires dev.jtblgen.outputs;
  requires java.compiler;
  requires jdk.compiler;
  requires static org.jspecify;

  exports dev.jtblgen.processor;

  provides javax.annotation.processing.Processor with
      dev.jtblgen.processor.internal.TargetDescriptionProcessor;
}
