#pragma once

// Graphviz uses these only to size pictures in nodes. Nothing compiles, and nothing matches.
typedef int regex_t;
typedef struct {
    int rm_so, rm_eo;
} regmatch_t;
#define regcomp(...) 1
#define regexec(...) 1
