/* Failing with a message. Its code decides the procedure's status. */
#pragma once

#include <gio/gio.h>

/* Both are FALSE: one for a wrong call, the other for a file that cannot be used. */
#define ink_refuse(error, ...)                                                                     \
  (g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT, __VA_ARGS__), FALSE)
#define ink_refuse_file(error, ...)                                                                \
  (g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, __VA_ARGS__), FALSE)
