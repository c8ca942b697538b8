/* A request as a script that runs it on the selected layers of the newest image. */
#pragma once

#include "request.h"

char *ink_call_as_script_fu (const InkRequest *request);
char *ink_call_as_python (const InkRequest *request);
