#pragma once

#include "request.h"

/* Chooses layers by their names for the request's inputs, unless one in its image is chosen. */
void ink_guess_inputs (const InkRequest *request, gboolean in_any_image);

/* GIMP cannot save an item among a procedure's last values. These keep the inputs until it quits.
 */
void ink_remember_inputs (const InkRequest *request);
void ink_recall_inputs (const InkRequest *request);
