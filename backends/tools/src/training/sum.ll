; bin/jllc compiles this with --td, to learn which classes a described machine needs.
@total = global i32 0
declare i32 @weigh(i32)
define void @sum(ptr %values, i32 %count) {
entry:
  br label %loop
loop:
  %index = phi i32 [ 0, %entry ], [ %next, %loop ]
  %place = getelementptr i32, ptr %values, i32 %index
  %value = load i32, ptr %place
  %weight = call i32 @weigh(i32 %value)
  store i32 %weight, ptr @total
  %next = add i32 %index, 1
  %more = icmp slt i32 %next, %count
  br i1 %more, label %loop, label %done
done:
  ret void
}
