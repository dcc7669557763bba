#include <archcompat.h>
#include <stdio.h>

int main(void) {
  archcompat_guard();
  puts("It runs.");
}
