package dev.jtblgen.model.internal.register;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.model.internal.common.Description;
import java.util.LinkedHashMap;
import java.util.Map;

/** The members of one register class, for readers that run without the whole register model. */
public final class ClassMembers {
  private ClassMembers() {}

  /** The record of each member, by its name. A tuple has that of its first part. */
  public static Map<String, Definition> of(Description description, Definition registerClass) {
    Map<String, Definition> members = new LinkedHashMap<>();
    new RegisterSets(description)
        .evaluate(registerClass, "MemberList")
        .forEach(each -> members.put(each.name(), each.record()));
    return members;
  }
}
