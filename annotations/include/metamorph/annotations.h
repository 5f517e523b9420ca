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

/* More that leaves the output as it was: reversing x, rotating it, inserting a copy of an element,
 * writing it twice, changing the case of its letters, and padding it with `item`. */
#define MT_REVERSAL_FREE(x) MT_UNCHANGED(reversal_free_##x, mt::reverse(x))
#define MT_ROTATION_FREE(x) MT_UNCHANGED(rotation_free_##x, mt::rotate(x))
#define MT_DUPLICATE_FREE(x) MT_UNCHANGED(duplicate_free_##x, mt::duplicate(x))
#define MT_REPETITION_FREE(x) MT_UNCHANGED(repetition_free_##x, x = mt::joined(x, x))
#define MT_CASE_FREE(x) MT_UNCHANGED(case_free_##x, mt::change_case(x))
#define MT_IGNORES_LEADING(x, item) MT_UNCHANGED(ignores_leading_##x, x.insert(x.begin(), item))
#define MT_IGNORES_TRAILING(x, item) MT_UNCHANGED(ignores_trailing_##x, x.push_back(item))

/* f(x + period) == f(x) */
#define MT_PERIODIC(x, period) MT_UNCHANGED(periodic_##x, mt::add(x, period))

/* f(x + k) == f(x), and f(x + k) == f(x) + k */
#define MT_SHIFT_FREE(x) MT_UNCHANGED(shift_free_##x, mt::add(x, mt::pick(-100, 100)))
#define MT_SHIFTS(x) \
  MT_LINEAR(shifts_##x, 1, mt_k, int mt_k = mt::pick(-100, 100); mt::add(x, mt_k))

/* f(k * x) == f(x), and f(k * x) == k * f(x), for a positive k */
#define MT_SCALE_FREE(x) MT_UNCHANGED(scale_free_##x, mt::scale(x, mt::pick(2, 5)))
#define MT_SCALES(x) MT_LINEAR(scales_##x, mt_k, 0, int mt_k = mt::pick(2, 5); mt::scale(x, mt_k))

/* f(a, b) == -f(b, a) */
#define MT_ANTISYMMETRIC(a, b) MT_LINEAR(antisymmetric_##a##_##b, -1, 0, std::swap(a, b))

/* The output never rises as x grows. */
#define MT_DECREASING(x) \
  MT_RELATION(decreasing_##x, when(auto mt_first = x; mt::redraw(x)), \
              then(x < mt_first ? !(mt_after < mt_before) : !(mt_before < mt_after)))

/* f(f(x)) == x */
#define MT_INVOLUTION(x) \
  MT_RELATION(involution_##x, when(auto mt_first = x; x = mt_before), \
              then(mt::same(mt_after, mt_first)))

/* Reversing x reverses the output. */
#define MT_MIRRORS(x) \
  MT_RELATION(mirrors_##x, when(mt::reverse(x)), then(mt::same(mt_after, mt::reversed(mt_before))))

/* f(g(x)) == f(x), and f(g(x)) == g(f(x)). g is a plain name. */
#define MT_ABSORBS(x, g) MT_UNCHANGED(absorbs_##g##_##x, x = g(x))
#define MT_COMMUTES_WITH(x, g) \
  MT_RELATION(commutes_with_##g##_##x, when(x = g(x)), then(mt::same(mt_after, g(mt_before))))

/* f(head followed by tail) == f(head) + f(tail). The last argument calls f on mt_tail.
 *   MT_ADDITIVE(values, sum(mt_tail)) */
#define MT_ADDITIVE(x, ...) \
  MT_RELATION(additive_##x, when(auto mt_tail = mt::split(x)), \
              then(mt::same(mt_before, mt_after + __VA_ARGS__)))

/* The output has all the elements of x, or some of them, and no others. */
#define MT_REARRANGES(x) MT_RELATION(rearranges_##x, then(mt::same_elements(mt_before, x)))
#define MT_SELECTS(x) MT_RELATION(selects_##x, then(mt::subset(mt_before, x)))

/* What any statements do to the output. `name` is the whole name of the test, and the other
 * arguments may use the variables that the statements declare. */

/* The tolerance is that of mt::close. */
#define MT_UNCHANGED(name, ...) MT_RELATION(name, when(__VA_ARGS__))
#define MT_NEARLY_UNCHANGED(name, tolerance, ...) \
  MT_RELATION(name, when(__VA_ARGS__), then(mt::close(mt_after, mt_before, tolerance)))

/* Each number of the output becomes factor * number + offset. A case that would overflow is
 * discarded.
 *   MT_LINEAR(sums, 1, item, int item = mt::any<int>(); mt::insert(values, item)) */
#define MT_LINEAR(name, factor, offset, ...) \
  MT_RELATION(name, when(__VA_ARGS__; auto mt_expected = mt_before; \
                         mt::scale(mt_expected, factor); mt::add(mt_expected, offset)), \
              then(mt::same(mt_after, mt_expected)))
#define MT_NEARLY_LINEAR(name, factor, offset, tolerance, ...) \
  MT_RELATION(name, when(__VA_ARGS__; auto mt_expected = mt_before; \
                         mt::scale(mt_expected, factor); mt::add(mt_expected, offset)), \
              then(mt::close(mt_after, mt_expected, tolerance)))

/* For any output that has <. */
#define MT_NEVER_FALLS(name, ...) \
  MT_RELATION(name, when(__VA_ARGS__), then(!(mt_after < mt_before)))
#define MT_NEVER_RISES(name, ...) \
  MT_RELATION(name, when(__VA_ARGS__), then(!(mt_before < mt_after)))

/* after - before is from `least` to `most`. */
#define MT_STEPS(name, least, most, ...) \
  MT_RELATION(name, when(__VA_ARGS__), \
              then(1.0L * mt_after - mt_before >= (least) && 1.0L * mt_after - mt_before <= (most)))

/* The output loses no element. It is the opposite of MT_NARROWS, and is named like it. */
#define MT_WIDENS(name, ...) \
  MT_RELATION(wider_##name, when(__VA_ARGS__), then(mt::subset(mt_before, mt_after)))

/* clang-format on */

#endif
