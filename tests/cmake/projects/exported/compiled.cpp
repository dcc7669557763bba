#include <archcompat.h>

void start() { archcompat_guard(); }
