; A loop whose phis swap, on numbers of two words.
define i64 @fibonacci(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %a = phi i64 [0, %entry], [%b, %loop]
  %b = phi i64 [1, %entry], [%sum, %loop]
  %sum = add i64 %a, %b
  %next = add i32 %i, 1
  %more = icmp slt i32 %i, %n
  br i1 %more, label %loop, label %end
end:
  ret i64 %a
}

; The result of one call is the argument of another.
define i32 @ackermann(i32 %m, i32 %n) {
  %m1 = sub i32 %m, 1
  %first = icmp eq i32 %m, 0
  br i1 %first, label %successor, label %other
successor:
  %s = add i32 %n, 1
  ret i32 %s
other:
  %edge = icmp eq i32 %n, 0
  br i1 %edge, label %down, label %nested
down:
  %d = call i32 @ackermann(i32 %m1, i32 1)
  ret i32 %d
nested:
  %n1 = sub i32 %n, 1
  %inner = call i32 @ackermann(i32 %m, i32 %n1)
  %outer = call i32 @ackermann(i32 %m1, i32 %inner)
  ret i32 %outer
}

; The sieve of Eratosthenes, in the frame.
define i32 @primesBelow1000() {
entry:
  %composite = alloca [1000 x i8]
  call void @llvm.memset.p0.i32(ptr %composite, i8 0, i32 1000, i1 false)
  br label %candidate
candidate:
  %n = phi i32 [2, %entry], [%n1, %next]
  %count = phi i32 [0, %entry], [%count1, %next]
  %at = getelementptr i8, ptr %composite, i32 %n
  %mark = load i8, ptr %at
  %prime = icmp eq i8 %mark, 0
  br i1 %prime, label %strike, label %next
strike:
  %multiple = phi i32 [%n, %candidate], [%multiple1, %strike]
  %place = getelementptr i8, ptr %composite, i32 %multiple
  store i8 1, ptr %place
  %multiple1 = add i32 %multiple, %n
  %inside = icmp ult i32 %multiple1, 1000
  br i1 %inside, label %strike, label %next
next:
  %one = zext i1 %prime to i32
  %count1 = add i32 %count, %one
  %n1 = add i32 %n, 1
  %last = icmp eq i32 %n1, 1000
  br i1 %last, label %end, label %candidate
end:
  ret i32 %count1
}

; CRC-32 of a string that is reached through a pointer in an initializer.
@0 = private constant [12 x i8] c"no123456789\00"
@"the text" = global ptr getelementptr (i8, ptr @0, i32 2)

define i32 @crc32() {
entry:
  %start = load ptr, ptr @"the text"
  br label %byte
byte:
  %p = phi ptr [%start, %entry], [%p1, %bit]
  %crc = phi i32 [-1, %entry], [%shifted, %bit]
  %c = load i8, ptr %p
  %wide = zext i8 %c to i32
  %mixed = xor i32 %crc, %wide
  %p1 = getelementptr i8, ptr %p, i32 1
  %over = icmp eq i8 %c, 0
  br i1 %over, label %end, label %bit
bit:
  %k = phi i32 [8, %byte], [%k1, %bit]
  %value = phi i32 [%mixed, %byte], [%shifted, %bit]
  %odd = trunc i32 %value to i1
  %polynomial = select i1 %odd, i32 u0xEDB88320, i32 0
  %half = lshr i32 %value, 1
  %shifted = xor i32 %half, %polynomial
  %k1 = sub i32 %k, 1
  %again = icmp ne i32 %k1, 0
  br i1 %again, label %bit, label %byte
end:
  %result = xor i32 %crc, -1
  ret i32 %result
}

; Calls through a table, with arguments and results of two words.
@operations = global [3 x ptr] [ptr @product, ptr @quotient, ptr @difference]

define internal i64 @product(i64 %a, i64 %b) {
  %r = mul i64 %a, %b
  ret i64 %r
}

define internal i64 @quotient(i64 %a, i64 %b) {
  %r = sdiv i64 %a, %b
  ret i64 %r
}

define internal i64 @difference(i64 %a, i64 %b) {
  %r = sub i64 %a, %b
  ret i64 %r
}

define i64 @calculate(i32 %which, i64 %a, i64 %b) {
  %entry = getelementptr ptr, ptr @operations, i32 %which
  %operation = load ptr, ptr %entry
  %r = call i64 %operation(i64 %a, i64 %b)
  ret i64 %r
}

; The callee changes only its own copy. The result is 7 + 100, then the caller's 7, then -2.
define { i32, i16 } @bump(ptr byval({ i32, i16 }) align 4 %pair) noinline {
  %old = load i32, ptr %pair
  %new = add i32 %old, 100
  store i32 %new, ptr %pair
  %whole = load { i32, i16 }, ptr %pair
  ret { i32, i16 } %whole
}

define [3 x i32] @passByValue() {
  %pair = alloca { i32, i16 }
  store { i32, i16 } { i32 7, i16 -2 }, ptr %pair
  %copy = call { i32, i16 } @bump(ptr byval({ i32, i16 }) align 4 %pair)
  %changed = extractvalue { i32, i16 } %copy, 0
  %short = extractvalue { i32, i16 } %copy, 1
  %signed = sext i16 %short to i32
  %kept = load i32, ptr %pair
  %r0 = insertvalue [3 x i32] poison, i32 %changed, 0
  %r1 = insertvalue [3 x i32] %r0, i32 %kept, 1
  %r2 = insertvalue [3 x i32] %r1, i32 %signed, 2
  ret [3 x i32] %r2
}

; Variable arguments: 1000 - 30 - 4.
define i32 @subtractTwo(i32 %from, ...) {
  %list = alloca ptr
  call void @llvm.va_start.p0(ptr %list)
  %a = va_arg ptr %list, i32
  %b = va_arg ptr %list, i64
  %low = trunc i64 %b to i32
  %less = sub i32 %from, %a
  %r = sub i32 %less, %low
  ret i32 %r
}

define i32 @passMore() {
  %r = call i32 (i32, ...) @subtractTwo(i32 1000, i32 30, i64 4)
  ret i32 %r
}

declare void @llvm.memset.p0.i32(ptr, i8, i32, i1)
declare void @llvm.va_start.p0(ptr)
