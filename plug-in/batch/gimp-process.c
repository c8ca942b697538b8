#include "gimp-process.h"

#include "protocol.h"

#ifdef G_OS_WIN32
#include <windows.h>
#else
#include <unistd.h>
#endif

#define FLATPAK "org.gimp.GIMP"

/* Where GIMP's own installers put it, off the PATH. */
static GStrv
installed_folders (void)
{
  g_autoptr (GStrvBuilder) folders = g_strv_builder_new ();
#ifdef G_OS_WIN32
  const char *const places[][2] = { { "LOCALAPPDATA", "Programs\\GIMP 3\\bin" },
                                    { "ProgramFiles", "GIMP 3\\bin" },
                                    { "LOCALAPPDATA", "Microsoft\\WindowsApps" } };

  for (gsize i = 0; i < G_N_ELEMENTS (places); i++)
    if (g_getenv (places[i][0]))
      {
        g_autofree char *folder = g_build_filename (g_getenv (places[i][0]), places[i][1], NULL);

        g_strv_builder_add (folders, folder);
      }
#elif defined(__APPLE__)
  g_strv_builder_add (folders, "/Applications/GIMP.app/Contents/MacOS");
#endif
  return g_strv_builder_end (folders);
}

/* On the PATH if the folder is empty. There, plain "gimp-console" may be GIMP 2. */
static char *
find_in (const char *folder)
{
  static const char *const names[] = { "gimp-console-3", "gimp-console-3.2", "gimp-console-3.0",
                                       "gimp-console" };
  char *found = NULL;

  for (gsize i = 0; !found && i < G_N_ELEMENTS (names) - !*folder; i++)
    {
#ifdef G_OS_WIN32
      /* It would take ".2" for an extension. */
      g_autofree char *name = g_strconcat (names[i], ".exe", NULL);
#else
      const char *name = names[i];
#endif
      g_autofree char *path = g_build_filename (folder, name, NULL);

      found = g_find_program_in_path (path);
    }
  return found;
}

static gboolean
has_flatpak (void)
{
  g_autoptr (GSubprocess) query =
      g_subprocess_new (G_SUBPROCESS_FLAGS_STDOUT_SILENCE | G_SUBPROCESS_FLAGS_STDERR_SILENCE, NULL,
                        "flatpak", "info", FLATPAK, NULL);

  return query && g_subprocess_wait_check (query, NULL, NULL);
}

static void
add_found_command (GStrvBuilder *command)
{
  g_auto (GStrv) folders = installed_folders ();
  g_autofree char *program = find_in (""),
                  *sees_job = g_strconcat ("--filesystem=", g_get_tmp_dir (), NULL);

  for (char **folder = folders; !program && *folder; folder++)
    program = find_in (*folder);
  if (!program && has_flatpak ())
    g_strv_builder_add_many (command, "flatpak", "run", "--die-with-parent", sees_job,
                             "--command=gimp-console", FLATPAK, NULL);
  else
    g_strv_builder_add (command, program ? program : "gimp-console");
}

/* A program's path as it is, or else a command line. */
static gboolean
add_given_command (GStrvBuilder *command, const char *given, GError **error)
{
  /* On Windows, a backslash escapes nothing. */
  g_autofree char *line = g_strdelimit (g_strdup (given), G_DIR_SEPARATOR_S, '/');
  g_auto (GStrv) words = NULL;

  if (g_file_test (given, G_FILE_TEST_IS_REGULAR))
    g_strv_builder_add (command, given);
  else if (g_shell_parse_argv (line, NULL, &words, error))
    g_strv_builder_addv (command, (const char **)words);
  else
    return FALSE;
  return TRUE;
}

#ifdef G_OS_WIN32
static void
take_children_along_at_end (void)
{
  static HANDLE job;
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = { .BasicLimitInformation.LimitFlags =
                                                      JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE };

  if (job)
    return;
  job = CreateJobObjectW (NULL, NULL);
  SetInformationJobObject (job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
  AssignProcessToJobObject (job, GetCurrentProcess ());
}
#else
static void
lead_a_group (gpointer unused)
{
  setpgid (0, 0);
}
#endif

GSubprocess *
ink_gimp_start (const char *job_path, GError **error)
{
  const char *given = g_getenv ("INKFACET_GIMP_CONSOLE");
  g_autoptr (GStrvBuilder) command = g_strv_builder_new ();

  if (!given)
    add_found_command (command);
  else if (!add_given_command (command, given, error))
    return NULL;
  g_strv_builder_add_many (
      command, "-i", "-d", "--stack-trace-mode=never", "--batch-interpreter=plug-in-script-fu-eval",
      "-b", "(plug-in-inkfacet-batch #:run-mode RUN-NONINTERACTIVE)", "--quit", NULL);

  g_auto (GStrv) arguments = g_strv_builder_end (command);
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_MERGE);

  g_subprocess_launcher_setenv (launcher, INK_JOB_VARIABLE, job_path, TRUE);
#ifdef G_OS_WIN32
  take_children_along_at_end ();
#else
  g_subprocess_launcher_set_child_setup (launcher, lead_a_group, NULL, NULL);
#endif
  return g_subprocess_launcher_spawnv (launcher, (const char *const *)arguments, error);
}
