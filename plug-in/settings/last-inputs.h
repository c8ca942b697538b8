#pragma once

#include "request.h"

/* GIMP cannot save an item among a procedure's last values. These keep the inputs until it quits.
 */
void ink_remember_inputs (const InkRequest *request);
void ink_recall_inputs (const InkRequest *request);
