package dev.jtblgen.codegen.internal.support;

import dev.jtblgen.ir.IrModule;
import dev.jtblgen.mc.machine.MachineDescription;
import java.util.Optional;

/** The functions of {@code string.h} that clang and jllc call for loops, copies and fills. */
public final class MemoryRoutines {
  // Inside these functions, the intrinsics are always expanded inline, so they do not recurse.
  private static final String COPY =
      """
      define ptr @$name(ptr %to, ptr %from, $size %count) {
        call void @llvm.$name.p0.p0.$size(ptr %to, ptr %from, $size %count, i1 false)
        ret ptr %to
      }
      declare void @llvm.$name.p0.p0.$size(ptr, ptr, $size, i1)
      """;

  private static final String FILL =
      """
      define ptr @memset(ptr %to, $int %value, $size %count) {
        %byte = trunc $int %value to i8
        call void @llvm.memset.p0.$size(ptr %to, i8 %byte, $size %count, i1 false)
        ret ptr %to
      }
      declare void @llvm.memset.p0.$size(ptr, i8, $size, i1)
      """;

  private static final String COMPARE =
      """
      define signext $int @$name(ptr %first, ptr %second, $size %count) {
      entry:
        br label %test
      test:
        %index = phi $size [ 0, %entry ], [ %next, %compare ]
        %isEnd = icmp eq $size %index, %count
        br i1 %isEnd, label %exit, label %compare
      compare:
        %p = getelementptr i8, ptr %first, $size %index
        %q = getelementptr i8, ptr %second, $size %index
        %a = load i8, ptr %p
        %b = load i8, ptr %q
        %x = zext i8 %a to $int
        %y = zext i8 %b to $int
        %difference = sub $int %x, %y
        %next = add $size %index, 1
        %isSame = icmp eq $int %difference, 0
        br i1 %isSame, label %test, label %exit
      exit:
        %result = phi $int [ 0, %test ], [ %difference, %compare ]
        ret $int %result
      }
      """;

  private static final String LENGTH =
      """
      define $size @strlen(ptr %text) {
      entry:
        br label %test
      test:
        %index = phi $size [ 0, %entry ], [ %next, %test ]
        %p = getelementptr i8, ptr %text, $size %index
        %byte = load i8, ptr %p
        %next = add $size %index, 1
        %isEnd = icmp eq i8 %byte, 0
        br i1 %isEnd, label %exit, label %test
      exit:
        ret $size %index
      }
      """;

  private final CTypes types;

  public MemoryRoutines(MachineDescription machine) {
    this.types = new CTypes(machine);
  }

  public Optional<IrModule> define(String name) {
    String template =
        switch (name) {
          case "memcpy", "memmove" -> COPY;
          case "memset" -> FILL;
          case "bcmp", "memcmp" -> COMPARE;
          case "strlen" -> LENGTH;
          default -> null;
        };
    return Optional.ofNullable(template).map(it -> types.instantiate(it, name));
  }
}
