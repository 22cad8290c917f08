/* A function's types, and what each of its parameters is for: a value of the instance, a length, or
 * an output. C does not say, so this goes by the types, their order and the parameters' names. */
#ifndef PL_BENCH_BUILD_PROTOTYPE_H
#define PL_BENCH_BUILD_PROTOTYPE_H

#include "bench/build/definitions.h"
#include "bench/build/prelude/interface.h"
#include "bench/workloads/answer_form.h"

/* A slot is the result, which is slot 0, or a parameter. */
enum { PL_MOST_SLOTS = 1 + PL_MOST_PARAMETERS_DECLARED };

typedef struct {
    pl_definition declared;
    unsigned types[PL_MOST_SLOTS]; /* 0 where Python has no annotation */
    bool takes_pointers;           /* and else takes the values of an instance as they are */
} pl_prototype;

static inline unsigned pl_kind_of(unsigned type) {
    return type & 15;
}
static inline unsigned pl_bytes_of(unsigned type) {
    return type >> 4 & 15;
}
/* Of lists, one within another. A string counts as one. */
static inline unsigned pl_depth_of(unsigned type) {
    return type >> 8 & 15;
}
static inline unsigned pl_pointed_to(unsigned type) {
    return (type & ~(unsigned)PL_CONST_TYPE) - PL_TYPE_CODE(0, 0, 1);
}
static inline bool pl_has_nodes(unsigned type) {
    return pl_kind_of(type) == PL_LIST_KIND || pl_kind_of(type) == PL_TREE_KIND;
}
static inline bool pl_is_a_tree(unsigned type) {
    return pl_kind_of(type) == PL_TREE_KIND && pl_depth_of(type) == 0;
}
/* In an instance, where a linked list or a tree is one more list. */
static inline unsigned pl_nesting_of(unsigned type) {
    return pl_depth_of(type) + pl_has_nodes(type);
}
static inline bool pl_can_be_changed(unsigned type) {
    return pl_nesting_of(type) > 0 && !(type & PL_CONST_TYPE);
}
static inline bool pl_is_text(unsigned type) {
    return pl_kind_of(type) == PL_CHARACTER_KIND;
}
static inline bool pl_has_whole_items(unsigned type) {
    return pl_kind_of(type) == PL_SIGNED_KIND || pl_kind_of(type) == PL_UNSIGNED_KIND;
}
static inline bool pl_is_whole_number(unsigned type) {
    return pl_has_whole_items(type) && pl_depth_of(type) == 0;
}

static inline bool pl_has_slot(const pl_prototype *p, size_t slot) {
    return slot >= 1 && slot <= p->declared.count;
}

static inline const pl_declared *pl_parameter_in(const pl_prototype *p, size_t slot) {
    return &p->declared.parameters[slot - 1];
}

/* What one parameter is passed. */
typedef struct {
    enum {
        PL_A_VALUE,   /* the instance's value number `of` */
        PL_AN_OUTPUT, /* room that the lab makes; it holds the capacity of slot `of`, unless 0 */
        PL_A_LENGTH,  /* of slot `of`, or its capacity; the result's is passed by pointer */
        PL_THE_ROW_LENGTHS /* of slot `of`, likewise */
    } what;
    uint8_t of;
} pl_passing;

typedef struct {
    pl_passing slots[PL_MOST_SLOTS];
} pl_passings;

/* For an instance that gives as little as it can. No value has a number yet. */
pl_passings pl_usual_passings(const pl_prototype *p);

bool pl_has_length(const pl_prototype *p, const pl_passings *passings, size_t list);

/* A list without const, in a signature that marks an input so. */
bool pl_is_output(const pl_prototype *p, size_t slot);
bool pl_has_outputs(const pl_prototype *p);

/* Whether an instance may give what the lab would pass: all but the result's lengths, and the
 * length that follows a list which could have no other. */
bool pl_may_be_given(const pl_prototype *p, const pl_passings *usual, size_t slot);

/* Whether an instance that names none of its values is taken to give this slot. */
bool pl_is_usually_given(const pl_prototype *p, const pl_passings *usual, size_t slot);

#endif
