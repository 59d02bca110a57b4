; Of two unreachables behind branches, the one that is reached is named.
define i32 @main(i32 %argc) {
  %none = icmp eq i32 %argc, 0
  br i1 %none, label %first, label %next
first:
  unreachable
next:
  %one = icmp eq i32 %argc, 1
  br i1 %one, label %second, label %done
second:
  unreachable ; error[trap]: the program reached `unreachable`
done:
  ret i32 0
}
