/* What the judge provides around a solution in C++, and how its arguments are made and its answer
 * told. It is C++11. It comes before the user's file, and only the macros come after, so that the
 * user's own can break nothing. */
#include <bits/stdc++.h>
#ifndef PL_AS_WRITTEN
using namespace std;
#endif

#ifdef PL_GIVES_ListNode
struct ListNode {
    int val;
    ListNode *next;
    ListNode(int x = 0, ListNode *rest = nullptr) : val(x), next(rest) {
    }
};
#endif
#ifdef PL_GIVES_TreeNode
struct TreeNode {
    int val;
    TreeNode *left, *right;
    TreeNode(int x = 0, TreeNode *l = nullptr, TreeNode *r = nullptr) : val(x), left(l), right(r) {
    }
};
#endif

namespace pl_judge {

template <class T> using plain = typename std::decay<T>::type;

/* Any struct will do that is laid out as the judge's. */
#define PL_HAS(member, type, place)                                                                \
    (std::is_same<decltype(T::member), type>::value &&                                             \
     offsetof(T, member) == (place) * sizeof(void *))
template <bool holds> using only_if = typename std::enable_if<holds>::type;
template <class T, class = void> struct node { static const unsigned code = 0; };
template <class T>
struct node<
    T, only_if<sizeof(T) == 2 * sizeof(void *) && PL_HAS(val, int, 0) && PL_HAS(next, T *, 1)>> {
    static const unsigned code = PL_TYPE_CODE(PL_LIST_KIND, sizeof(void *), 0);
};
template <class T>
struct node<T, only_if<sizeof(T) == 3 * sizeof(void *) && PL_HAS(val, int, 0) &&
                       PL_HAS(left, T *, 1) && PL_HAS(right, T *, 2)>> {
    static const unsigned code = PL_TYPE_CODE(PL_TREE_KIND, sizeof(void *), 0);
};

template <class T> struct item {
    static const unsigned kind = std::is_same<T, bool>::value       ? PL_TRUTH_KIND
                                 : std::is_same<T, char>::value     ? PL_CHARACTER_KIND
                                 : std::is_floating_point<T>::value ? PL_REAL_KIND
                                 : std::is_signed<T>::value         ? PL_SIGNED_KIND
                                                                    : PL_UNSIGNED_KIND;
    static const unsigned code =
        std::is_arithmetic<T>::value && sizeof(T) <= 8 ? PL_TYPE_CODE(kind, sizeof(T), 0) : 0;
};
template <> struct item<void> { static const unsigned code = 0; };
template <class T> struct item<T *> {
    typedef typename std::remove_cv<T>::type bare;
    static const unsigned below =
        item<typename std::conditional<std::is_void<T>::value, unsigned char, bare>::type>::code;
    static const bool is_const =
        std::is_const<T>::value && (!std::is_pointer<bare>::value || below & PL_CONST_TYPE);
    static const unsigned code =
        below ? (below & ~PL_CONST_TYPE) + PL_TYPE_CODE(0, 0, 1) + is_const * PL_CONST_TYPE
              : +node<bare>::code;
};

/* `held` is what stands in memory for a T. */
template <class T> struct value {
    typedef T held;
    static const unsigned code = item<T>::code >> 8 ? 0 : +item<T>::code;
    static void read(const pl_host *host, pl_input *in, T &to) {
        host->read_item(in, item<T>::code, &to);
    }
    static void write(const pl_host *host, pl_output *out, const T &from) {
        host->write_item(out, item<T>::code, &from);
    }
};

template <> struct value<std::string> {
    typedef std::string held;
    static const unsigned code = PL_TYPE_CODE(PL_CHARACTER_KIND, 1, 1) | PL_CONTAINER_TYPE;
    static void read(const pl_host *host, pl_input *in, held &to) {
        size_t length;
        const char *text = host->read_string(in, &length);
        to = held(text, length);
    }
    static void write(const pl_host *host, pl_output *out, const held &from) {
        host->write_string(out, from.data(), from.size());
    }
};
template <> struct value<const char *> : value<std::string> {};
#if __cplusplus >= 201703L
template <> struct value<std::string_view> : value<std::string> {};
#endif

template <class T> struct value<std::vector<T>> {
    typedef std::vector<T> held;
    static const unsigned code = value<T>::code && std::is_same<typename value<T>::held, T>::value
                                     ? (value<T>::code + PL_TYPE_CODE(0, 0, 1)) | PL_CONTAINER_TYPE
                                     : 0;
    /* No room to spare, so that a sanitizer sees a read past the end. */
    static void read(const pl_host *host, pl_input *in, held &to) {
        size_t length = host->open_list(in);
        to.reserve(length);
        while (length-- > 0) {
            T next = T();
            value<T>::read(host, in, next);
            to.push_back(std::move(next));
        }
        host->close_list(in);
    }
    static void write(const pl_host *host, pl_output *out, const held &from) {
        host->write_mark(out, '[');
        for (size_t i = 0; i < from.size(); i++) value<T>::write(host, out, from[i]);
        host->write_mark(out, ']');
    }
};

template <class F> struct first;
template <class T> struct first<void(T)> { typedef T type; };
template <> struct first<void()> { typedef void type; };

template <class... T> struct arguments {
    void read(const pl_host *, pl_input *, unsigned) {
    }
    void write(const pl_host *, pl_output *, unsigned) const {
    }
};
template <class T, class... Rest> struct arguments<T, Rest...> {
    typename value<plain<T>>::held own;
    arguments<Rest...> rest;
    unsigned pl_count; /* of those that are given, from here on; the others have defaults */
    void read(const pl_host *host, pl_input *in, unsigned values) {
        pl_count = values;
        if (values == 0) return;
        value<plain<T>>::read(host, in, own);
        rest.read(host, in, values - 1);
    }
    void write(const pl_host *host, pl_output *out, unsigned number) const {
        if (number == 1)
            value<plain<T>>::write(host, out, own);
        else
            rest.write(host, out, number - 1);
    }
};

template <unsigned N> struct nth {
    template <class A> static auto of(A &all) -> decltype(nth<N - 1>::of(all.rest)) {
        return nth<N - 1>::of(all.rest);
    }
};
template <> struct nth<1> {
    template <class T, class... Rest>
    static auto of(arguments<T, Rest...> &all) ->
        typename std::conditional<std::is_rvalue_reference<T>::value, T,
                                  decltype((all.own))>::type {
        return static_cast<typename std::conditional<std::is_rvalue_reference<T>::value, T,
                                                     decltype((all.own))>::type>(all.own);
    }
};

/* `call, keep` stores a result, and is the plain comma where there is none. */
template <class T> struct keep { T &to; };
template <class R, class T> void operator,(R &&result, keep<T> kept) {
    kept.to = std::forward<R>(result);
}

template <class R> using or_char = typename std::conditional<std::is_void<R>::value, char, R>::type;

template <class R, class A> struct call {
    typename value<or_char<R>>::held pl_kept;
    A pl_given;
    void write(const pl_host *host, pl_output *out, unsigned part) const {
        if (part == 0)
            value<or_char<R>>::write(host, out, pl_kept);
        else
            pl_given.write(host, out, part);
    }
};

/* Only a call that gives a number, or nothing, is repeated. */
template <class R>
using number = typename std::conditional<std::is_arithmetic<R>::value, R, char>::type;
template <class T> struct keep_number { T &to; };
template <class T> void operator,(number<T> result, keep_number<T> kept) {
    kept.to = result;
}

/* Only through a reference can a call change what the caller holds. */
template <class T> struct parameter {
    static const unsigned bare = value<plain<T>>::code;
    static const bool is_const = !std::is_reference<T>::value ||
                                 std::is_const<typename std::remove_reference<T>::type>::value;
    static const unsigned code = bare & PL_CONTAINER_TYPE && is_const ? bare | PL_CONST_TYPE : bare;
};

template <class C> void *make(const pl_host *host, pl_input *in, unsigned values) {
    C *made = new C();
    made->pl_given.read(host, in, values);
    return made;
}
template <class C>
void write(const pl_host *host, pl_output *out, const void *made, unsigned part) {
    static_cast<const C *>(made)->write(host, out, part);
}
template <class C> void drop(void *made) {
    delete static_cast<C *>(made);
}
} // namespace pl_judge

/* The same under names that no user's macro has, for what comes after the user's file. */
template <class F> using pl_declared = typename pl_judge::first<F>::type;
template <class T> using pl_plain = pl_judge::plain<T>;
template <class T> using pl_or_char = pl_judge::or_char<T>;
template <class T> using pl_number = pl_judge::number<T>;
template <class T> using pl_keep_number = pl_judge::keep_number<T>;
template <class T> using pl_keep = pl_judge::keep<T>;
template <class... T> using pl_list = pl_judge::arguments<T...>;
template <class R, class A> using pl_record = pl_judge::call<R, A>;
typedef unsigned pl_uint;
template <class T> constexpr unsigned pl_code() {
    return std::is_void<T>::value ? +PL_VOID_KIND : +pl_judge::item<T>::code;
}
template <class T> constexpr unsigned pl_container_code() {
    return std::is_void<T>::value ? +PL_VOID_KIND : +pl_judge::parameter<pl_or_char<T>>::code;
}
template <class R, class A> struct pl_marked;
template <class R, class... T> struct pl_marked<R, pl_list<T...>> {
    static const unsigned types[PL_MARK_WORDS + 1 + sizeof...(T)];
};
template <class R, class... T>
const unsigned pl_marked<R, pl_list<T...>>::types[PL_MARK_WORDS + 1 + sizeof...(T)] = {
    PL_TYPES_MARK, pl_container_code<R>(), pl_container_code<T>()...};
template <unsigned N, class A> auto pl_nth(A &all) -> decltype(pl_judge::nth<N>::of(all)) {
    return pl_judge::nth<N>::of(all);
}
template <class C> constexpr pl_solution pl_with_containers(pl_solution bare) {
    return {bare.call,         bare.repeat,        bare.parameters,  bare.marked_types,
            pl_judge::make<C>, pl_judge::write<C>, pl_judge::drop<C>};
}

/* clang-format off */
#define PL_DECLARED(i) pl_declared<pl_scope::pl_declared##i>
#define PL_PLAIN(i) pl_plain<PL_DECLARED(i)>
#define PL_EXPORT extern "C" __attribute__((visibility("default"))) const pl_solution pl_judge_solution

#ifdef PL_POINTERS
#define PL_TYPE(i) pl_code<PL_PLAIN(i)>()
#define PL_PARAMETER(i) static_assert(PL_TYPE(i) != 0, PL_UNSUPPORTED #i);
#define PL_ARGUMENT(i) (*(PL_PLAIN(i) *)&pl_slots[i])
#define PL_ENTER(count, call, ...)                                                                 \
    _Pragma("GCC diagnostic ignored \"-Wunused-value\"")                                           \
    _Pragma("GCC diagnostic ignored \"-Wstrict-aliasing\"")                                        \
    extern uint64_t pl_slots[];                                                                    \
    typedef pl_plain<decltype(call)> pl_result;                                                    \
    static_assert(pl_code<pl_result>() != 0, PL_UNSUPPORTED "0");                                  \
    static int32_t pl_call(const void *pl_made, void *, uint64_t *) {                              \
        uint64_t *pl_slots = (uint64_t *)pl_made;                                                  \
        call, pl_keep<pl_or_char<pl_result>>{*(pl_or_char<pl_result> *)pl_slots};                  \
        return 0;                                                                                  \
    }                                                                                              \
    PL_DEFINE_REPEAT(pl_or_char<pl_result>, uint64_t *pl_slots = (uint64_t *)pl_made;              \
                     (call, pl_keep<pl_or_char<pl_result>>{pl_now}))                               \
    static const pl_uint pl_types[] = {PL_TYPES_MARK, pl_code<pl_result>(), __VA_ARGS__};          \
    PL_EXPORT = {pl_call, pl_repeat, count, pl_types, 0, 0, 0};
#else
#define PL_TYPE(i) PL_DECLARED(i)
#define PL_PARAMETER(i) static_assert(pl_container_code<PL_DECLARED(i)>() != 0, PL_UNSUPPORTED #i);
#define PL_ARGUMENT(i) pl_nth<i>(pl_given)
#define PL_ENTER(count, call, ...)                                                                 \
    _Pragma("GCC diagnostic ignored \"-Wunused-value\"")                                           \
    typedef pl_list<__VA_ARGS__> pl_arguments;                                                     \
    extern pl_arguments pl_given;                                                                  \
    typedef pl_plain<decltype(call)> pl_result;                                                    \
    static_assert(pl_container_code<pl_result>() != 0, PL_UNSUPPORTED "0");                        \
    typedef pl_record<pl_result, pl_arguments> pl_held;                                            \
    static int32_t pl_call(const void *pl_made, void *, uint64_t *) {                              \
        pl_held &pl_own = *(pl_held *)pl_made;                                                     \
        pl_arguments &pl_given = pl_own.pl_given;                                                  \
        call, pl_keep<decltype(pl_own.pl_kept)>{pl_own.pl_kept};                                   \
        return (void)pl_given, 0;                                                                  \
    }                                                                                              \
    PL_DEFINE_REPEAT(pl_number<pl_result>, pl_arguments &pl_given = ((pl_held *)pl_made)->pl_given; \
                     (call, pl_keep_number<pl_number<pl_result>>{pl_now}); (void)pl_given)         \
    PL_EXPORT = pl_with_containers<pl_held>(                                                       \
        {pl_call, pl_repeat, count, pl_marked<pl_result, pl_arguments>::types, 0, 0, 0});
#endif
/* clang-format on */
