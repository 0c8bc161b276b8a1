package dev.jtblgen.emit.internal.java;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import javax.lang.model.element.Modifier;

/** Members that several generated classes have. */
public final class Members {
  private Members() {}

  public static TypeSpec.Builder finalClass(ClassName name, String javadoc) {
    return hiddenClass(name, javadoc).addModifiers(Modifier.PUBLIC);
  }

  /** A class that only the generated code names, and that the runtime reaches by its interface. */
  public static TypeSpec.Builder hiddenClass(ClassName name, String javadoc) {
    return TypeSpec.classBuilder(name)
        .addModifiers(Modifier.FINAL)
        .addJavadoc(JavaText.comment(javadoc));
  }

  public static MethodSpec.Builder override(String name, TypeName result) {
    return MethodSpec.methodBuilder(name)
        .addAnnotation(Override.class)
        .addModifiers(Modifier.PUBLIC)
        .returns(result);
  }

  /** An overriding method that returns {@code value}. */
  public static MethodSpec getter(String name, TypeName type, CodeBlock value) {
    return override(name, type).addStatement("return $L", value).build();
  }

  public static MethodSpec privateConstructor() {
    return MethodSpec.constructorBuilder().addModifiers(Modifier.PRIVATE).build();
  }

  /** Adds a final field, and the constructor parameter that sets it. */
  public static void keep(
      TypeSpec.Builder owner, MethodSpec.Builder constructor, TypeName type, String name) {
    owner.addField(type, name, Modifier.PRIVATE, Modifier.FINAL);
    constructor.addParameter(type, name).addStatement("this.$1L = $1L", name);
  }

  /** Adds the fields {@code subtarget} and {@code hooks}, and starts the constructor. */
  public static MethodSpec.Builder keepSubtargetAndHooks(
      TypeSpec.Builder owner, TargetTypes types) {
    MethodSpec.Builder constructor =
        MethodSpec.constructorBuilder()
            .addJavadoc("Binds the description to one subtarget.\n")
            .addModifiers(Modifier.PUBLIC);
    keep(owner, constructor, types.subtarget(), "subtarget");
    keep(owner, constructor, types.hooks(), "hooks");
    return constructor;
  }
}
