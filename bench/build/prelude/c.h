/* What the judge provides around a solution in C, and how its types are told. It comes before the
 * user's file, and only the macros come after, so that the user's own can break nothing. */
#ifndef PL_AS_WRITTEN
#include <assert.h>
#include <ctype.h>
#include <float.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#if __has_include(<uthash.h>)
#include <uthash.h>
#endif
#endif

#ifdef PL_GIVES_ListNode
struct ListNode {
    int val;
    struct ListNode *next;
};
#endif
#ifdef PL_GIVES_TreeNode
struct TreeNode {
    int val;
    struct TreeNode *left, *right;
};
#endif

/* clang-format off */
/* The user's own struct will do if it is laid out as the judge's. */
#define PL_HAS(name, member, type, place)                                                          \
    (__builtin_offsetof(struct name, member) == (place) * sizeof(void *) &&                        \
     __builtin_types_compatible_p(__typeof__(((struct name *)0)->member), type))
#define PL_CODE_NODES(name, kind, links, is_linked)                                                \
    struct name *: PL_NODE_CODE(name, kind, links, is_linked, 0),                                  \
    const struct name *: PL_NODE_CODE(name, kind, links, is_linked, 0),                            \
    struct name **: PL_NODE_CODE(name, kind, links, is_linked, 1),
#define PL_NODE_CODE(name, kind, links, is_linked, depth)                                          \
    (sizeof(struct name) == (1 + (links)) * sizeof(void *) && PL_HAS(name, val, int, 0) &&         \
     (is_linked)) * PL_TYPE_CODE(kind, sizeof(void *), depth)
#ifdef PL_KNOWS_ListNode
#define PL_CODE_LISTS                                                                              \
    PL_CODE_NODES(ListNode, PL_LIST_KIND, 1, PL_HAS(ListNode, next, struct ListNode *, 1))
#else
#define PL_CODE_LISTS
#endif
#ifdef PL_KNOWS_TreeNode
#define PL_CODE_TREES                                                                              \
    PL_CODE_NODES(TreeNode, PL_TREE_KIND, 2, PL_HAS(TreeNode, left, struct TreeNode *, 1) &&       \
                                             PL_HAS(TreeNode, right, struct TreeNode *, 2))
#else
#define PL_CODE_TREES
#endif

#define PL_EACH_TYPE(X)                                                                            \
    X(pl_char, char, PL_CHARACTER_KIND) X(pl_truth, _Bool, PL_TRUTH_KIND)                          \
    X(pl_float, float, PL_REAL_KIND) X(pl_double, double, PL_REAL_KIND)                            \
    X(pl_byte, signed char, PL_SIGNED_KIND) X(pl_ubyte, unsigned char, PL_UNSIGNED_KIND)           \
    X(pl_short, short, PL_SIGNED_KIND) X(pl_ushort, unsigned short, PL_UNSIGNED_KIND)              \
    X(pl_int, int, PL_SIGNED_KIND) X(pl_uint, unsigned, PL_UNSIGNED_KIND)                          \
    X(pl_long, long, PL_SIGNED_KIND) X(pl_ulong, unsigned long, PL_UNSIGNED_KIND)                  \
    X(pl_llong, long long, PL_SIGNED_KIND) X(pl_ullong, unsigned long long, PL_UNSIGNED_KIND)
#define PL_NAME_TYPE(name, type, kind) typedef type name;
#define PL_CODE_TYPE(name, type, kind)                                                             \
    name: PL_TYPE_CODE(kind, sizeof(name), 0),                                                     \
    name *: PL_TYPE_CODE(kind, sizeof(name), 1),                                                   \
    const name *: PL_TYPE_CODE(kind, sizeof(name), 1) | PL_CONST_TYPE,                             \
    name **: PL_TYPE_CODE(kind, sizeof(name), 2),                                                  \
    name *const *: PL_TYPE_CODE(kind, sizeof(name), 2),                                            \
    const name **: PL_TYPE_CODE(kind, sizeof(name), 2),                                            \
    const name *const *: PL_TYPE_CODE(kind, sizeof(name), 2) | PL_CONST_TYPE,                      \
    name ***: PL_TYPE_CODE(kind, sizeof(name), 3),
PL_EACH_TYPE(PL_NAME_TYPE)
#define PL_CODE_OF(type)                                                                           \
    _Generic(*(type *)0, PL_EACH_TYPE(PL_CODE_TYPE) PL_CODE_LISTS PL_CODE_TREES                    \
             void *: PL_TYPE_CODE(PL_UNSIGNED_KIND, 1, 1),                                         \
             const void *: PL_TYPE_CODE(PL_UNSIGNED_KIND, 1, 1) | PL_CONST_TYPE,                   \
             default: 0)

/* A comma turns an array into a pointer, and drops a const. */
#define PL_PARAMETER(i)                                                                            \
    typedef __typeof__((void)0, *(pl_declared##i *)0) pl_type##i;                                  \
    _Static_assert(PL_CODE_OF(pl_type##i), PL_UNSUPPORTED #i);
#define PL_TYPE(i) PL_CODE_OF(pl_type##i)

/* As a void pointer, it also suits a parameter of the judge to which the user has added const. */
#define PL_SLOT(i) (*(pl_type##i *)&pl_slots[i])
#define PL_ARGUMENT(i) __builtin_choose_expr(PL_TYPE(i) >> 8, *(void **)&pl_slots[i], PL_SLOT(i))

#define PL_IS_VOID(call) __builtin_types_compatible_p(__typeof__(call), void)
#define PL_VALUE(call) __builtin_choose_expr(PL_IS_VOID(call), ((void)(call), 0), call)

/* C would let a missing function or a wrong parameter pass with a warning, and a user's -Werror
 * would stop at the slots. */
#define PL_ENTER(count, call, ...)                                                                 \
    _Pragma("GCC diagnostic error \"-Wimplicit-function-declaration\"")                            \
    _Pragma("GCC diagnostic error \"-Wint-conversion\"")                                           \
    _Pragma("GCC diagnostic ignored \"-Wstrict-aliasing\"")                                        \
    extern uint64_t pl_slots[];                                                                    \
    typedef __typeof__(PL_VALUE(call)) pl_type0;                                                   \
    _Static_assert(PL_TYPE(0), PL_UNSUPPORTED "0");                                                \
    static int32_t pl_call(const void *pl_made, void *pl_workspace, uint64_t *pl_states) {         \
        uint64_t *pl_slots = (uint64_t *)pl_made;                                                  \
        (void)pl_workspace, (void)pl_states;                                                       \
        PL_SLOT(0) = PL_VALUE(call);                                                               \
        return 0;                                                                                  \
    }                                                                                              \
    PL_DEFINE_REPEAT(pl_type0, uint64_t *pl_slots = pl_made; pl_now = PL_VALUE(call))              \
    static const pl_uint pl_types[] = {                                                            \
        PL_TYPES_MARK, PL_IS_VOID(call) ? PL_VOID_KIND : PL_TYPE(0), __VA_ARGS__};                 \
    __attribute__((visibility("default"))) const pl_solution pl_judge_solution = {                 \
        pl_call, pl_repeat, count, pl_types, 0, 0, 0};
/* clang-format on */
