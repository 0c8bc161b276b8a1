package dev.jtblgen.mc;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Generates a target's Java sources, in the annotated type's package, while javac runs.
 *
 * <p>If the annotated class implements {@code dev.jtblgen.mc.registry.TargetProvider}, it is also
 * registered with {@link java.util.ServiceLoader}.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface TargetDescription {
  /**
   * The root {@code .td} file. It is looked for in the folders of the {@code jtblgen.include}
   * option, on the class path, on the source path, and last among the bundled descriptions.
   */
  String value();

  /**
   * FreeMarker templates to render from the description, which are searched for in the same places
   * as the description. Each is named after its output in the annotated type's package: {@code
   * Names.java.ftl} makes a source, and any other, such as {@code opcodes.h.ftl}, makes a resource.
   */
  String[] templates() default {};
}
