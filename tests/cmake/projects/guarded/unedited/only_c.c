#include <stdio.h>

int main(void) { puts("It runs."); }
