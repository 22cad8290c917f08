/* Binary trees in the judge's notation: level by level, with null for a child that is missing. */
#ifndef PL_GENERATORS_PROBLEM_TREE_H
#define PL_GENERATORS_PROBLEM_TREE_H

#include <stdio.h>

#include "generators/judge.h"

/* The two take a JSON list and print one, and fail only for lack of memory.
 *
 * A tree of a random shape that has these items from left to right. If they are sorted, it is a
 * search tree. */
bool pl_print_random_tree(pl_random *random, const char *items, FILE *out);

/* The changes that make a tree smaller and keep its order: a node gives way to nothing, or to one
 * of its children. The boldest come first. */
size_t pl_count_tree_cuts(const char *tree);
bool pl_print_cut_tree(const char *tree, size_t cut, FILE *out);

#endif
