@input = global i32 10

define i32 @factorial(i32 %n) {
entry:
  %done = icmp sle i32 %n, 1
  br i1 %done, label %one, label %more
more:
  %less = sub i32 %n, 1
  %rest = call i32 @factorial(i32 %less)
  %product = mul i32 %n, %rest
  ret i32 %product
one:
  ret i32 1
}

define i32 @main() {
  %n = load i32, ptr @input
  %result = call i32 @factorial(i32 %n)
  ret i32 %result
}
