; Each loop makes a million calls, which no stack of 8 MiB survives unless they are jumps.

%Row = type { [5 x i32] }

declare void @report(i64)

; The arguments rotate, so those on the stack overwrite each other.
define i32 @even(i32 %n, i32 %a, i32 %b, i32 %c, i64 %d, i32 %e, i32 %f, i32 %g, i32 %h, i32 %i) {
  %done = icmp eq i32 %n, 0
  br i1 %done, label %end, label %more
more:
  %m = sub i32 %n, 1
  %x = add i32 %i, %n
  %r = musttail call i32 @odd(i32 %m, i32 %x, i32 %a, i32 %b, i64 %d, i32 %c, i32 %e, i32 %f, i32 %g, i32 %h)
  ret i32 %r
end:
  call void @report(i64 %d)
  %s = xor i32 %a, %i
  %t = add i32 %s, %g
  ret i32 %t
}

@next = global ptr @even

define i32 @odd(i32 %n, i32 %a, i32 %b, i32 %c, i64 %d, i32 %e, i32 %f, i32 %g, i32 %h, i32 %i) {
  %room = alloca [5000 x i32]
  store volatile i32 %h, ptr %room
  %again = load volatile i32, ptr %room
  %wide = zext i32 %e to i64
  %sum = add i64 %d, %wide
  %to = load volatile ptr, ptr @next
  %r = musttail call i32 %to(i32 %n, i32 %a, i32 %b, i32 %c, i64 %sum, i32 %e, i32 %f, i32 %g, i32 %i, i32 %again)
  ret i32 %r
}

; The structures change places, and the result goes to the first caller's memory.
define [4 x i32] @swap(i32 %n, ptr byval(%Row) align 4 %p, ptr byval(%Row) align 4 %q, i128 %w) {
  %last = getelementptr %Row, ptr %p, i32 0, i32 0, i32 4
  %old = load i32, ptr %last
  %first = load i32, ptr %q
  %new = add i32 %old, %first
  store i32 %new, ptr %last
  %done = icmp eq i32 %n, 0
  br i1 %done, label %end, label %more
more:
  %m = sub i32 %n, 1
  %v = add i128 %w, 18446744073709551617
  %r = musttail call [4 x i32] @swap(i32 %m, ptr byval(%Row) align 4 %q, ptr byval(%Row) align 4 %p, i128 %v)
  ret [4 x i32] %r
end:
  %high = lshr i128 %w, 64
  %count = trunc i128 %high to i32
  %one = insertvalue [4 x i32] zeroinitializer, i32 %new, 0
  %two = insertvalue [4 x i32] %one, i32 %count, 3
  ret [4 x i32] %two
}

@left = global %Row { [5 x i32] [i32 1, i32 2, i32 3, i32 4, i32 5] }
@right = global %Row { [5 x i32] [i32 7, i32 0, i32 0, i32 0, i32 9] }

define i32 @main() {
  %r = call i32 @even(i32 1000000, i32 1, i32 2, i32 3, i64 4, i32 5, i32 6, i32 7, i32 8, i32 9)
  %wide = zext i32 %r to i64
  call void @report(i64 %wide)
  %s = call [4 x i32] @swap(i32 1000000, ptr byval(%Row) align 4 @left, ptr byval(%Row) align 4 @right, i128 0)
  %a = extractvalue [4 x i32] %s, 0
  %b = extractvalue [4 x i32] %s, 3
  %x = zext i32 %a to i64
  %y = zext i32 %b to i64
  call void @report(i64 %x)
  call void @report(i64 %y)
  ret i32 0
}
