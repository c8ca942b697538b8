/* Preloaded into GIMP by the tests, this makes things go wrong in the plug-in's process.
 *
 * The file "fault" in GIMP's folder holds a kind and a count: it strikes at that occurrence.
 */
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)
#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define EXPORT __attribute__ ((visibility ("default")))

EXPORT void *g_try_malloc0_n (size_t count, size_t size);
EXPORT void *g_try_realloc_n (void *memory, size_t count, size_t size);
EXPORT void *g_try_malloc (size_t size);
EXPORT int gimp_image_undo_group_start (void *image);
EXPORT int gimp_progress_update (double share);
EXPORT int gimp_drawable_merge_shadow (void *drawable, int undo);

static char kind[32];
static int countdown;
static char ended[4096];

__attribute__ ((constructor)) static void
read_fault (void)
{
  char path[4096], count[32];

  if (strcmp (program_invocation_short_name, "inkfacet") != 0)
    return;
  snprintf (path, sizeof path, "%s/fault", getenv ("GIMP3_DIRECTORY"));

  snprintf (ended, sizeof ended, "%s/ended", getenv ("GIMP3_DIRECTORY"));

  FILE *file = fopen (path, "r");
  if (file && fscanf (file, "%31s %31s", kind, count) == 2)
    countdown = (int)strtol (count, NULL, 10);
  if (file)
    fclose (file);
}

static int
strikes (const char *name)
{
  return strcmp (kind, name) == 0 && __atomic_sub_fetch (&countdown, 1, __ATOMIC_RELAXED) == 0;
}

/* An abort does not get here. */
__attribute__ ((destructor)) static void
linger (void)
{
  if (strcmp (kind, "stop-in-apply") == 0)
    mkdir (ended, 0700);
  if (strikes ("slow-end"))
    sleep (6);
}

static int
is_denied (const void *caller)
{
  Dl_info place;

  return *kind && dladdr (caller, &place) && strstr (place.dli_fname, "inkfacet")
         && strikes ("allocation");
}

void *
g_try_malloc0_n (size_t count, size_t size)
{
  return !count || !size || is_denied (__builtin_return_address (0)) ? NULL : calloc (count, size);
}

void *
g_try_realloc_n (void *memory, size_t count, size_t size)
{
  return is_denied (__builtin_return_address (0)) ? NULL : reallocarray (memory, count, size);
}

int
gimp_progress_update (double share)
{
  int done = ((int (*) (double))dlsym (RTLD_NEXT, "gimp_progress_update")) (share);

  if (strikes ("kill-in-progress"))
    raise (SIGKILL);
  if (strikes ("wait-in-progress"))
    pause ();
  if (strikes ("remove-in-progress"))
    {
      void *image = *((void **(*)(void))dlsym (RTLD_NEXT, "gimp_get_images")) ();
      void *layer = *((void **(*)(void *))dlsym (RTLD_NEXT, "gimp_image_get_layers")) (image);

      ((int (*) (void *, void *))dlsym (RTLD_NEXT, "gimp_image_remove_layer")) (image, layer);
    }
  return done;
}

int
gimp_drawable_merge_shadow (void *drawable, int undo)
{
  if (strikes ("kill-in-merge"))
    raise (SIGKILL);
  return ((int (*) (void *, int))dlsym (RTLD_NEXT, "gimp_drawable_merge_shadow")) (drawable, undo);
}

/* Time for the user to close the image, just when the result is about to go in. */
int
gimp_image_undo_group_start (void *image)
{
  int done = ((int (*) (void *))dlsym (RTLD_NEXT, "gimp_image_undo_group_start")) (image);

  if (strikes ("stop-in-apply"))
    raise (SIGSTOP);
  return done;
}

void *
g_try_malloc (size_t size)
{
  Dl_info place;

  return *kind && dladdr (__builtin_return_address (0), &place)
                 && strstr (place.dli_fname, "inkfacet") && strikes ("scratch")
             ? NULL
             : malloc (size);
}
