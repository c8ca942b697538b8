/* What the cache of analyses keeps and drops. */
#include "cache.h"
#include "line-strokes.h"

/* A chain: top needs middle, which is transient and needs bottom. */
typedef struct
{
  int bottom, middle, top;
} Numbers;

static GString *events;
static const char *failing;

static gpointer
note (const InkRun *run, const char *name, int value)
{
  g_string_append (events, name);
  if (g_strcmp0 (name, failing) == 0)
    ink_job_fail (run->job, G_IO_ERROR_FAILED, "failed");
  return g_memdup2 (&value, sizeof value);
}

static void
note_free (gpointer result)
{
  g_string_append_c (events, '-');
  g_free (result);
}

INK_DECLARE_ANALYSIS (bottom, int, int)
INK_DECLARE_ANALYSIS (middle, int, Numbers)
INK_DECLARE_ANALYSIS (top, int, Numbers)

static gpointer
run_bottom (const InkRun *run)
{
  return note (run, "b", *(const int *)run->params);
}

static void
need_bottom (gconstpointer numbers, InkNeeds *needs)
{
  ink_need_bottom (needs, ((const Numbers *)numbers)->bottom);
}

static gpointer
run_middle (const InkRun *run)
{
  const Numbers *numbers = run->params;

  return note (run, "m", *ink_get_bottom (run, numbers->bottom) + numbers->middle);
}

static Numbers
without_top (const Numbers *numbers)
{
  return (Numbers){ numbers->bottom, numbers->middle, 0 };
}

static void
need_middle (gconstpointer numbers, InkNeeds *needs)
{
  ink_need_middle (needs, without_top (numbers));
}

static gpointer
run_top (const InkRun *run)
{
  const Numbers *numbers = run->params;

  return note (run, "t", *ink_get_middle (run, without_top (numbers)) + numbers->top);
}

const InkAnalysis ink_bottom_analysis = { "bottom", NULL, run_bottom, note_free, FALSE };
const InkAnalysis ink_middle_analysis = { "middle", need_bottom, run_middle, note_free, TRUE };
const InkAnalysis ink_top_analysis = { "top", need_middle, run_top, note_free, FALSE };

static void
list_top (const InkRun *run, InkNeeds *needs)
{
  ink_need_top (needs, *(const Numbers *)run->params);
}

/* Each run is its letter, and each result that is freed a dash. */
static void
assert_events (InkCache *cache, Numbers numbers, const char *expected)
{
  InkJob job = { 0 };
  InkRun run = { .params = &numbers, .job = &job, .cache = cache };

  g_string_truncate (events, 0);
  g_assert_cmpint (ink_cache_select (cache, list_top, &run), ==, !*expected);
  g_assert_cmpint (ink_cache_fill (cache, &run), ==, !failing);
  g_assert_cmpstr (events->str, ==, expected);
  if (!failing)
    g_assert_cmpint (*ink_get_top (&run, numbers), ==,
                     numbers.bottom + numbers.middle + numbers.top);
  g_clear_error (&job.error);
}

static void
test_only_what_a_change_reaches_goes (void)
{
  g_autoptr (InkCache) cache = ink_cache_new ();

  assert_events (cache, (Numbers){ 1, 10, 100 }, "bmt-");
  assert_events (cache, (Numbers){ 1, 10, 100 }, "");
  assert_events (cache, (Numbers){ 1, 20, 100 }, "-mt-");
  assert_events (cache, (Numbers){ 2, 20, 100 }, "--bmt-");
  ink_cache_forget (cache);
  assert_events (cache, (Numbers){ 2, 20, 100 }, "bmt-");
}

static void
test_a_failed_run_is_not_kept (void)
{
  g_autoptr (InkCache) cache = ink_cache_new ();

  failing = "m";
  assert_events (cache, (Numbers){ 1, 10, 100 }, "bm-");
  failing = NULL;
  assert_events (cache, (Numbers){ 1, 10, 100 }, "mt-");
}

static void
fetch_and_cancel (const InkSource *source, InkRect rect, InkFetch as, gpointer out)
{
  memset (out, 0, (gsize)rect.width * rect.height);
  g_cancellable_cancel (g_cancellable_get_current ());
}

static void
list_contours (const InkRun *run, InkNeeds *needs)
{
  ink_need_contours (needs, (InkContourSettings){ 0 });
}

static void
test_a_cancelled_reduction_is_the_end (void)
{
  g_autoptr (InkCache) cache = ink_cache_new ();
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  int countdown = 1000;
  InkJob job = { .cancellable = cancellable, .failing_allocation = &countdown };
  InkRun run = { .input = &(InkSource){ 6000, 4000, 1, 1, fetch_and_cancel }, .job = &job };

  g_cancellable_push_current (cancellable);
  ink_cache_select (cache, list_contours, &run);
  g_assert_false (ink_cache_fill (cache, &run));
  g_cancellable_pop_current (cancellable);
  /* The reduced copy's pixels were the one large allocation. */
  g_assert_cmpint (countdown, ==, 999);
  g_assert_false (ink_cache_select (cache, list_contours, &run));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  events = g_string_new (NULL);
  g_test_add_func ("/cache/only-what-a-change-reaches-goes", test_only_what_a_change_reaches_goes);
  g_test_add_func ("/cache/a-failed-run-is-not-kept", test_a_failed_run_is_not_kept);
  g_test_add_func ("/cache/a-cancelled-reduction-is-the-end",
                   test_a_cancelled_reduction_is_the_end);
  return g_test_run ();
}
