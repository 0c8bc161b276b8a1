package dev.jtblgen.ir.internal.bitcode;

import dev.jtblgen.ir.Attributes;
import dev.jtblgen.ir.CallAttributes;
import dev.jtblgen.ir.CallingConvention;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.internal.Limits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** The lists of attributes that functions, calls and variables name by number. */
final class AttributeTable {
  private static final int LIST = 2;
  private static final int GROUP = 3;

  private static final int KEYWORD = 0;
  private static final int WITH_NUMBER = 1;
  private static final int STRING = 3;
  private static final int STRING_WITH_VALUE = 4;
  private static final int WITHOUT_TYPE = 5;
  private static final int WITH_TYPE = 6;
  private static final int WITH_RANGE = 7;
  private static final int WITH_RANGES = 8;

  private static final long ON_RESULT = 0;
  private static final long ON_FUNCTION = 0xffffffffL;

  /**
   * Before LLVM 12, these attributes could omit their type, which was then the pointer's pointee.
   */
  private static final List<String> WITH_POINTEE = List.of("byval", "sret", "inalloca");

  /** Attributes for the function, the result, or a parameter counted from 1. */
  private record Group(long slot, Attributes attributes) {}

  private final TypeTable types;
  private final ExpansionBudget budget;
  private final Map<Long, Group> groups = new HashMap<>();
  private final List<long[]> lists = new ArrayList<>();

  AttributeTable(TypeTable types, ExpansionBudget budget) {
    this.types = types;
    this.budget = budget;
  }

  void readLists(Block block) {
    while (block.advance()) {
      Entry entry = block.entry();
      if (entry.code() != LIST) {
        throw MalformedBitcode.unknown("attribute record", entry.code());
      }
      long[] list = new long[entry.remaining()];
      for (int i = 0; i < list.length; i++) {
        list[i] = entry.next();
      }
      lists.add(list);
    }
  }

  void readGroups(Block block) {
    while (block.advance()) {
      Entry entry = block.entry();
      if (entry.code() != GROUP) {
        throw MalformedBitcode.unknown("attribute record", entry.code());
      }
      long id = entry.next();
      long slot = entry.next(ON_FUNCTION, "the number of a parameter");
      List<Attributes.Attribute> all = new ArrayList<>();
      while (entry.hasNext()) {
        all.add(attribute(entry));
      }
      if (all.size() > Limits.ATTRIBUTES) {
        throw MalformedBitcode.refused(
            "nothing may have over " + Limits.ATTRIBUTES + " attributes");
      }
      groups.put(id, new Group(slot, new Attributes(all)));
    }
  }

  private Attributes.Attribute attribute(Entry entry) {
    int kind = entry.nextInt();
    if (kind == STRING || kind == STRING_WITH_VALUE) {
      String name = entry.nextTerminatedText();
      return new Attributes.Attribute(
          name, kind == STRING ? "" : entry.nextTerminatedText(), null, true);
    }
    String name = AttributeSpellings.name(entry.next());
    String value =
        switch (kind) {
          case KEYWORD, WITHOUT_TYPE, WITH_TYPE -> "";
          case WITH_NUMBER -> AttributeSpellings.argument(name, entry.next());
          case WITH_RANGE -> {
            Type.Int type = nextWidth(entry);
            yield type + " " + AttributeSpellings.nextRange(entry, type);
          }
          case WITH_RANGES -> ranges(entry);
          default -> throw MalformedBitcode.unknown("kind of attribute", kind);
        };
    boolean needsNumber = name.equals("align") || name.equals("alignstack");
    if (needsNumber && kind != WITH_NUMBER) {
      throw MalformedBitcode.damaged("the attribute '" + name + "' lacks its number");
    }
    Type type = kind == WITH_TYPE ? types.get(entry.next()) : null;
    return new Attributes.Attribute(name, value, type, false);
  }

  private Type.Int nextWidth(Entry entry) {
    Type.Int type = TypeTable.integer(entry.next());
    budget.spend(type.bits() / Long.SIZE);
    return type;
  }

  private String ranges(Entry entry) {
    int count = entry.nextInt();
    Type.Int type = TypeTable.integer(entry.next(Long.SIZE, "the width of an offset"));
    StringJoiner text = new StringJoiner(", ");
    for (int i = 0; i < count; i++) {
      text.add("(" + AttributeSpellings.nextRange(entry, type) + ")");
    }
    return text.toString();
  }

  /** The attributes of a variable. List 0 is the empty one. */
  Attributes ofVariable(long list) {
    return ofCall(list, 0, 0, 0).function();
  }

  /** The attributes of a function or a call that has this many arguments. */
  CallAttributes ofCall(long list, long convention, long signature, int arguments) {
    Attributes onFunction = Attributes.NONE;
    Attributes onResult = Attributes.NONE;
    Attributes[] onArguments = new Attributes[arguments];
    Arrays.fill(onArguments, Attributes.NONE);
    long[] ids = list == 0 ? new long[0] : Entry.element(lists, list - 1, "attribute list");
    budget.spend(Math.max(0, ids.length - arguments - 2));
    for (long id : ids) {
      Group group = groups.get(id);
      if (group == null) {
        throw MalformedBitcode.damaged("attribute group " + id + " is not defined");
      } else if (group.slot() == ON_FUNCTION) {
        onFunction = group.attributes();
      } else if (group.slot() == ON_RESULT) {
        onResult = group.attributes();
      } else if (group.slot() <= arguments) {
        int index = (int) group.slot() - 1;
        onArguments[index] = withPointee(group.attributes(), signature, index);
      } else {
        throw MalformedBitcode.damaged("a parameter that does not exist has attributes");
      }
    }
    return new CallAttributes(
        CallingConvention.numbered((int) convention),
        onFunction,
        onResult,
        Arrays.asList(onArguments));
  }

  private Attributes withPointee(Attributes attributes, long signature, int parameter) {
    for (String name : WITH_POINTEE) {
      if (attributes.has(name) && attributes.type(name) == null) {
        Type pointee = types.pointee(signature, parameter);
        return attributes.with(new Attributes.Attribute(name, "", pointee, false));
      }
    }
    return attributes;
  }
}
