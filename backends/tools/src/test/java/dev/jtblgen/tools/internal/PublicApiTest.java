package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.domain.JavaType;
import com.tngtech.archunit.core.domain.properties.HasModifiers;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A public type can be used without naming anything in a package called internal. */
final class PublicApiTest {
  @Test
  void noPublicSignatureNamesAHiddenType() {
    List<JavaClass> api = ArchitectureTest.PRODUCT.stream().filter(PublicApiTest::isApi).toList();
    assertThat(api.size()).isGreaterThan(50);
    List<String> leaks = new ArrayList<>();
    for (JavaClass type : api) {
      Stream.<JavaType>concat(type.getSuperclass().stream(), type.getInterfaces().stream())
          .forEach(parent -> note(type.getName(), parent.getAllInvolvedRawTypes(), leaks));
      for (JavaMember member : type.getMembers()) {
        if (isVisible(member) && !member.getModifiers().contains(JavaModifier.SYNTHETIC)) {
          note(member.getFullName(), member.getAllInvolvedRawTypes(), leaks);
        }
      }
    }
    assertThat(leaks).isEmpty();
  }

  private static void note(String place, Set<JavaClass> named, List<String> leaks) {
    named.stream()
        .filter(type -> !type.isPrimitive() && !type.getName().startsWith("java.") && !isApi(type))
        .forEach(type -> leaks.add(place + " names " + type.getName()));
  }

  private static boolean isApi(JavaClass type) {
    return type.getName().startsWith("dev.jtblgen.")
        && !type.getName().contains(".internal.")
        && isVisible(type)
        && type.getEnclosingClass().map(PublicApiTest::isApi).orElse(true);
  }

  private static boolean isVisible(HasModifiers element) {
    return element.getModifiers().contains(JavaModifier.PUBLIC)
        || element.getModifiers().contains(JavaModifier.PROTECTED);
  }
}
