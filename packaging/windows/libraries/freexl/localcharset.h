#pragma once

// FreeXL includes this after <stdio.h>, and needs nothing of the real one.
FILE *openShared(const char *path);
#define fopen(path, mode) openShared(path)
