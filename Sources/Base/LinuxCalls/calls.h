// The calls of the C library that Swift's Glibc module leaves out.
#include <sys/timerfd.h>

// <stdio.h> declares these only under _GNU_SOURCE, which the Glibc module is built without.
int renameat2(int oldFolder, const char *oldPath, int newFolder, const char *newPath, unsigned int flags);
#define RENAME_EXCHANGE (1 << 1)
