/* The histogram, with the thresholds or the response curve on it to drag. */
#pragma once

#include "form.h"
#include "histogram.h"

GtkWidget *ink_histogram_view_new (const InkRequest *request);
void ink_histogram_view_show (GtkWidget *view, const InkHistogram *histogram);
