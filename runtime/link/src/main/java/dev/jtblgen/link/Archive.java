package dev.jtblgen.link;

import dev.jtblgen.mc.object.Bytes;
import dev.jtblgen.mc.object.ElfFile;
import dev.jtblgen.mc.object.ElfSymbol;
import dev.jtblgen.mc.object.MalformedObjectException;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A file of {@code ar}, in GNU's or BSD's format. */
final class Archive {
  private static final String MAGIC = "!<arch>\n";
  private static final String THIN_MAGIC = "!<thin>\n";
  private static final int HEADER_SIZE = 60;
  private static final String BSD_LONG_NAME = "#1/";

  /** Members may share a name and contents, so they are compared by identity. */
  static final class Member {
    final String name;
    final Bytes contents;

    private Member(String name, Bytes contents) {
      this.name = name;
      this.contents = contents;
    }
  }

  private final String name;
  private final Map<Long, Member> membersByOffset = new LinkedHashMap<>();
  private Bytes longNames = Bytes.EMPTY;
  private Bytes index = Bytes.EMPTY;
  private int indexWordSize;

  Archive(String name, Bytes file) throws MalformedObjectException {
    this.name = name;
    if (file.startsWith(THIN_MAGIC)) {
      throw new MalformedObjectException(
          "thin archives are not supported; make the archive without ar's T or --thin");
    }
    int offset = MAGIC.length();
    while (offset < file.size()) {
      require(file.has(offset, HEADER_SIZE), "it ends in a member's header");
      require(file.slice(offset + 58, 2).startsWith("`\n"), "a member's header is wrong");
      long size = number(file.slice(offset + 48, 10).text());
      require(file.has((long) offset + HEADER_SIZE, size), "a member runs past its end");
      add(
          offset,
          file.slice(offset, 16).text().strip(),
          file.slice(offset + HEADER_SIZE, (int) size));
      offset += HEADER_SIZE + (int) (size + size % 2);
    }
  }

  static boolean isArchive(Bytes file) {
    return file.startsWith(MAGIC) || file.startsWith(THIN_MAGIC);
  }

  List<Member> members() {
    return List.copyOf(membersByOffset.values());
  }

  /**
   * Returns the first member that defines each symbol. With GNU's index no member is read. BSD's
   * index is in the byte order of an unknown host, so there the members are asked.
   */
  Map<String, Member> definitions(Diagnostics diagnostics) throws MalformedObjectException {
    return indexWordSize > 0 ? readIndex() : readMembers(diagnostics);
  }

  private void add(long offset, String field, Bytes contents) throws MalformedObjectException {
    if (field.equals("/") || field.equals("/SYM64/")) {
      index = contents;
      indexWordSize = field.equals("/") ? 4 : 8;
    } else if (field.equals("//")) {
      longNames = contents;
    } else if (field.startsWith("/")) {
      long start = number(field.substring(1));
      int end = start < longNames.size() ? longNames.indexOf('\n', (int) start) : -1;
      require(end >= 0, "a member's name is not in the table of names");
      addMember(offset, longNames.slice((int) start, end - (int) start).text(), contents);
    } else if (field.startsWith(BSD_LONG_NAME)) {
      long length = number(field.substring(BSD_LONG_NAME.length()));
      require(length <= contents.size(), "a member's name is longer than the member");
      addMember(
          offset,
          contents.slice(0, (int) length).text().replace("\0", ""),
          contents.slice((int) length, contents.size() - (int) length));
    } else {
      addMember(offset, field, contents);
    }
  }

  private void addMember(long offset, String member, Bytes contents) {
    if (!member.startsWith("__.SYMDEF")) {
      String plain = member.endsWith("/") ? member.substring(0, member.length() - 1) : member;
      membersByOffset.put(offset, new Member(name + "(" + plain + ")", contents));
    }
  }

  private Map<String, Member> readIndex() throws MalformedObjectException {
    require(index.size() >= indexWordSize, "its index is too short");
    long count = index.number(0, indexWordSize, ByteOrder.BIG_ENDIAN);
    require(count >= 0 && count < index.size() / indexWordSize, "its index is too short");
    Map<String, Member> definitions = new HashMap<>();
    int start = ((int) count + 1) * indexWordSize;
    for (int i = 1; i <= count; i++) {
      Member member =
          membersByOffset.get(index.number(i * indexWordSize, indexWordSize, ByteOrder.BIG_ENDIAN));
      int end = index.indexOf(0, start);
      if (member == null || end < 0) {
        throw damaged("its index does not match its members");
      }
      definitions.putIfAbsent(index.slice(start, end - start).text(), member);
      start = end + 1;
    }
    return definitions;
  }

  private Map<String, Member> readMembers(Diagnostics diagnostics) {
    Map<String, Member> definitions = new HashMap<>();
    for (Member member : membersByOffset.values()) {
      try {
        for (ElfSymbol symbol : ElfFile.read(member.contents).symbols()) {
          if (symbol.isDefined() && !symbol.isLocal()) {
            definitions.putIfAbsent(symbol.name(), member);
          }
        }
      } catch (MalformedObjectException e) {
        diagnostics.warning(member.name + ": the member is ignored: " + e.getMessage());
      }
    }
    return definitions;
  }

  private static long number(String field) throws MalformedObjectException {
    try {
      return Long.parseUnsignedLong(field.strip());
    } catch (NumberFormatException e) {
      throw damaged("a member's header is wrong");
    }
  }

  private static void require(boolean holds, String fault) throws MalformedObjectException {
    if (!holds) {
      throw damaged(fault);
    }
  }

  private static MalformedObjectException damaged(String fault) {
    return new MalformedObjectException("the archive is truncated or damaged: " + fault);
  }
}
