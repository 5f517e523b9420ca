/* Metamorph's annotations, for C and C++. This header stands alone: copy it into a project, and
 * the project builds without Metamorph.
 *
 * Every macro expands to nothing, so it is silent on any compiler, may stand in front of anything
 * that a declaration starts with, and leaves the object code as it was. Metamorph reads the
 * arguments as the preprocessor passes over them. Clauses are C++, also in a C file. */
#ifndef METAMORPH_ANNOTATIONS_H
#define METAMORPH_ANNOTATIONS_H

/* One test. Further clauses: samples(n), cases(n), timeout(seconds).
 *   MT_RELATION(shifts, when(int k = mt::pick(-9, 9); mt::add(values, k)),
 *               then(after == before + k)) */
#define MT_RELATION(...)

/* Draws a parameter of the source case.
 *   MT_INPUT(values, mt::vector<int>(1, 64)) */
#define MT_INPUT(...)

/* Discards a case whose source or follow-up misses the condition.
 *   MT_PRECONDITION(!values.empty()) */
#define MT_PRECONDITION(...)

/* A known source case, with or without its result.
 *   MT_EXAMPLE(call({2, 1, 3}), returns(1)) */
#define MT_EXAMPLE(...)

/* Joins a pointer and its length, end, or length expression into one sequence.
 *   MT_BUFFER(pixels, width * height) */
#define MT_BUFFER(...)

/* What is observed after a call, from the parameters and `result`.
 *   MT_OUTPUT(std::make_pair(result, port)) */
#define MT_OUTPUT(...)

/* The exceptions that mean "input refused".
 *   MT_REJECTS(std::invalid_argument) */
#define MT_REJECTS(...)

/* One instantiation of a function template, or of a member's class template.
 *   MT_TYPES(int) MT_TYPES(std::string) */
#define MT_TYPES(...)

/* A header of helpers that only the tests include.
 *   MT_INCLUDE("graph_relations.h") */
#define MT_INCLUDE(...)

/* The catalogue of general relations. They say mt_before and mt_after, and start their own
 * variables with mt_, so that they suit a function whatever its parameters are called. */

/* clang-format off */

/* The order of the elements of x does not matter. */
#define MT_ORDER_FREE(x) MT_RELATION(order_free_##x, when(mt::permute(x)))

/* f(a, b) == f(b, a) */
#define MT_COMMUTATIVE(a, b) MT_RELATION(commutative_##a##_##b, when(std::swap(a, b)))

/* f(f(x)) == f(x) */
#define MT_IDEMPOTENT(x) MT_RELATION(idempotent_##x, when(x = mt_before))

/* inverse(f(x)) == x. The second argument is the inverse. */
#define MT_ROUND_TRIP(x, ...) MT_RELATION(round_trip_##x, then(mt::same(__VA_ARGS__(mt_before), x)))

/* f(-x) == f(x) */
#define MT_EVEN(x) MT_RELATION(even_##x, when(mt::negate(x)))

/* f(-x) == -f(x) */
#define MT_ODD(x) \
  MT_RELATION(odd_##x, when(mt::negate(x); auto mt_negated = mt_before; mt::negate(mt_negated)), \
              then(mt::same(mt_after, mt_negated)))

/* The output never falls as x grows. The second x comes from the same domain as the first. */
#define MT_MONOTONIC(x) \
  MT_RELATION(monotonic_##x, when(auto mt_first = x; mt::redraw(x)), \
              then(x < mt_first ? !(mt_before < mt_after) : !(mt_after < mt_before)))

/* For a search, a filter or any function that returns a collection of hits. `name` says what the
 * change is about, and ends the name of the test. */

/* After the statements, the query is narrower, so it finds nothing new.
 *   MT_NARROWS(keyword, query.terms.push_back(random_word())) */
#define MT_NARROWS(name, ...) \
  MT_RELATION(narrower_##name, when(__VA_ARGS__), then(mt::subset(mt_after, mt_before)))

/* After the statements, the query asks for another order, so it finds the same hits.
 *   MT_REORDERS(price, query.order = Order::cheapest) */
#define MT_REORDERS(name, ...) \
  MT_RELATION(reordered_##name, when(__VA_ARGS__), then(mt::same_elements(mt_after, mt_before)))

/* split(x) returns a pair: x with a filter, and x with the opposite filter. Their hits are disjoint,
 * and together they are the hits of x. That takes a third call, which is the last argument.
 *   MT_SPLITS(price, query, split_by_price, search(index, query)) */
#define MT_SPLITS(name, x, split, ...) \
  MT_RELATION(disjoint_##name, \
              when(auto mt_halves = split(x); x = mt_halves.second; \
                   auto mt_opposite = __VA_ARGS__; x = mt_halves.first), \
              then(mt::disjoint(mt_after, mt_opposite))) \
  MT_RELATION(complete_##name, \
              when(auto mt_halves = split(x); x = mt_halves.second; \
                   auto mt_opposite = __VA_ARGS__; x = mt_halves.first), \
              then(mt::same_elements([&] { \
                auto mt_both = mt_opposite; \
                for (const auto& mt_hit : mt_after) mt_both.insert(mt_both.end(), mt_hit); \
                return mt_both; \
              }(), mt_before)))

/* clang-format on */

#endif
