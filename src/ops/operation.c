/* The one GEGL class behind every filter.
 *
 * It keeps the filter's analyses until the input or one of their settings changes.
 * Between changes it is an area operation: it draws only what is asked for.
 */
#include "operation.h"

#include "aux-inputs.h"
#include "buffer-source.h"
#include "control.h"
#include "nearest.h"
#include "stage.h"
#include "values.h"

#include <gegl-plugin.h>

/* GIMP's own limit. */
#define MAX_SIDE 524288
/* An infinite plane is cut off here, so that coordinates cannot overflow. */
#define FAR_AWAY (1 << 29)

typedef struct
{
  GeglOperationFilterClass parent;
  const InkEntry *entry;
} OperationClass;

typedef struct
{
  GeglOperationFilter parent;
  const InkEntry *entry;
  InkValues *values;
  InkControl control;
  gboolean is_notifying;
  /* Set while the operation processes. */
  GeglOperationContext *context;

  InkStage *stage;
  GeglRectangle analysed;
  /* Kept until something changes, so that an analysis does not fail again for every tile. */
  GError *error;
  /* The last failure that the user was told of. */
  char *told;
} Operation;

static gpointer parent_class;

static void
forget_error (Operation *self)
{
  g_clear_error (&self->error);
  self->control.error = NULL;
}

static void
forget_all (Operation *self)
{
  ink_stage_forget (self->stage);
  forget_error (self);
}

static GeglRectangle
input_frame (GeglOperation *operation)
{
  const GeglRectangle *box = gegl_operation_source_get_bounding_box (operation, "input");
  GeglRectangle frame = { 0 };

  if (box)
    gegl_rectangle_intersect (&frame, box,
                              GEGL_RECTANGLE (-FAR_AWAY, -FAR_AWAY, 2 * FAR_AWAY, 2 * FAR_AWAY));
  return frame;
}

static gboolean
is_too_large (const GeglRectangle *frame)
{
  return MAX (frame->width, frame->height) > MAX_SIDE
         || (gint64)frame->width * frame->height > INK_MAX_ANALYSED_MEGAPIXELS * (gint64)1000000;
}

static gconstpointer
current_params (Operation *self)
{
  GeglRectangle frame = input_frame (GEGL_OPERATION (self));

  /* An endless plane has no size to follow. */
  return ink_values_params (self->values, is_too_large (&frame) ? 0 : frame.width, frame.height);
}

static gboolean
is_analysed (Operation *self)
{
  InkRun run = { .params = current_params (self) };

  ink_aux_announce (GEGL_OPERATION (self), self->control.aux, &run);
  return ink_stage_is_analysed (self->stage, &run, ink_values_attention (self->values));
}

/* Also drops the analyses that the settings or the frame have outdated. */
static gboolean
has_analyses_to_run (Operation *self, const GeglRectangle *frame)
{
  InkRun run = { .params = current_params (self) };

  if (!gegl_rectangle_equal (frame, &self->analysed))
    forget_all (self);
  self->analysed = *frame;
  ink_aux_announce (GEGL_OPERATION (self), self->control.aux, &run);
  return !ink_stage_select (self->stage, &run, ink_values_attention (self->values)) && !self->error;
}

static GeglRectangle
get_bounding_box (GeglOperation *operation)
{
  Operation *self = (Operation *)operation;
  GeglRectangle box = input_frame (operation);

  if (!self->entry->filter->margin || gegl_rectangle_is_empty (&box) || is_too_large (&box))
    return GEGL_OPERATION_CLASS (parent_class)->get_bounding_box (operation);

  InkPolylines marked = { .points = self->control.points ? *self->control.points : (InkVecs){ 0 } };
  InkRect around = ink_polylines_box (&marked, 1);
  int margin = self->entry->filter->margin (current_params (self));

  gegl_rectangle_bounding_box (
      &box, &box, GEGL_RECTANGLE (box.x + around.x, box.y + around.y, around.width, around.height));
  return (GeglRectangle){ box.x - margin, box.y - margin, box.width + 2 * margin,
                          box.height + 2 * margin };
}

static int
current_halo (Operation *self)
{
  const InkFilter *filter = self->entry->filter;

  /* One more for the neighbours of a missing pixel. */
  return 1 + (filter->halo ? filter->halo (current_params (self)) : 0);
}

static GeglRectangle
with_halo (Operation *self, const GeglRectangle *rect)
{
  GeglRectangle frame = input_frame (GEGL_OPERATION (self)), inside;
  int halo = current_halo (self);

  if (!gegl_rectangle_intersect (&inside, rect, &frame))
    return *rect;
  return (GeglRectangle){ inside.x - halo, inside.y - halo, inside.width + 2 * halo,
                          inside.height + 2 * halo };
}

static GeglRectangle
get_required_for_output (GeglOperation *operation, const char *pad, const GeglRectangle *roi)
{
  Operation *self = (Operation *)operation;
  GeglRectangle frame = input_frame (operation);

  return has_analyses_to_run (self, &frame) && !is_too_large (&frame) ? frame
                                                                      : with_halo (self, roi);
}

static GeglRectangle
get_invalidated_by_change (GeglOperation *operation, const char *pad, const GeglRectangle *changed)
{
  Operation *self = (Operation *)operation;
  GeglRectangle dirty = with_halo (self, changed), whole = self->entry->filter->margin
                                                               ? get_bounding_box (operation)
                                                               : input_frame (operation);

  if (is_analysed (self))
    gegl_rectangle_bounding_box (&dirty, &dirty, &whole);
  return dirty;
}

static gboolean
makes_alpha (GeglOperation *operation)
{
  Operation *self = (Operation *)operation;

  return self->entry->filter->makes_alpha
         && self->entry->filter->makes_alpha (current_params (self));
}

static int
reach (GeglOperation *operation)
{
  Operation *self = (Operation *)operation;

  return is_analysed (self) ? -1 : current_halo (self);
}

static int
halo_of (GeglOperation *operation)
{
  return current_halo ((Operation *)operation);
}

static gboolean
analyses_only_aux (GeglOperation *operation)
{
  Operation *self = (Operation *)operation;

  return self->entry->filter->analyses_only_aux
         && self->entry->filter->analyses_only_aux (current_params (self));
}

static float
scale (GeglOperation *operation, int width, int height)
{
  InkValues *values = ((Operation *)operation)->values;

  ink_values_params (values, width, height);
  return ink_values_scale (values);
}

static void
prepare (GeglOperation *operation)
{
  const Babl *stored = gegl_operation_get_source_format (operation, "input");
  const Babl *working = ink_working_format ();
  const InkFilter *filter = ((Operation *)operation)->entry->filter;

  gegl_operation_set_format (operation, "input", stored ? stored : working);

  /* A quarter of the memory to write and convert. Beyond its bounds a buffer without alpha is
   * black, so this is only for an input that is so too. */
  gboolean is_grey = stored && !babl_format_has_alpha (stored)
                     && babl_format_get_space (stored) == babl_space ("sRGB") && filter->is_grey
                     && filter->is_grey (current_params ((Operation *)operation))
                     && !ink_values_attention (((Operation *)operation)->values).shows_subject;

  gegl_operation_set_format (operation, "output", is_grey ? babl_format ("Y' float") : working);
}

/* A run, and what it points at. */
typedef struct
{
  InkJob job;
  InkBufferSource input, aux[INK_MAX_AUX];
  InkRun run;
} Work;

/* Connects the pictures, and runs the analyses that are missing. */
static void
begin_work (Operation *self, GeglBuffer *input, const GeglRectangle *frame, Work *work)
{
  gboolean is_missing_some = has_analyses_to_run (self, frame);

  work->job = (InkJob){ gegl_parallel_distribute,
                        self->control.cancellable,
                        self->control.heartbeat,
                        &self->control.failing_allocation,
                        self->error ? g_error_copy (self->error) : NULL,
                        self->control.glances };
  work->input = ink_buffer_source (input, frame);
  work->run = (InkRun){ .params = current_params (self),
                        .input = &work->input.source,
                        .points = self->control.points,
                        .job = &work->job };
  ink_aux_connect (GEGL_OPERATION (self), self->context, self->control.aux, frame, work->aux,
                   &work->run);
  if (is_missing_some && is_too_large (frame))
    ink_job_fail (&work->job, G_IO_ERROR_INVALID_DATA,
                  _ ("The layer is too large: this filter takes at most %d megapixels."),
                  INK_MAX_ANALYSED_MEGAPIXELS);
  ink_stage_fill (self->stage, &work->run);
}

typedef struct
{
  const InkStage *stage;
  const InkRun *run;
  GeglRectangle frame;
  GeglBuffer *output;
  const Babl *format;
} Painting;

typedef struct
{
  const Painting *painting;
  InkRect tile;
  InkScratch *scratch;
  float *pixels;
} Piece;

static void
draw_piece (gpointer data)
{
  const Piece *piece = data;

  ink_stage_draw (piece->painting->stage, piece->painting->run, piece->tile, piece->scratch,
                  piece->pixels);
}

/* Under a guard of its own, as GEGL's tile has to be given back. */
static void
draw_into (const Painting *painting, const GeglRectangle *rect, InkScratch *scratch, float *pixels)
{
  InkRect tile = { rect->x - painting->frame.x, rect->y - painting->frame.y, rect->width,
                   rect->height };

  ink_job_guard (painting->run->job, draw_piece, &(Piece){ painting, tile, scratch, pixels });
}

/* One of a buffer's own tiles is drawn in place. Anything less, GEGL would hand out row by row. */
static gboolean
is_own_tile (GeglBuffer *buffer, const GeglRectangle *rect)
{
  GeglRectangle around;

  gegl_rectangle_align_to_buffer (&around, GEGL_RECTANGLE (rect->x, rect->y, 1, 1), buffer,
                                  GEGL_RECTANGLE_ALIGNMENT_SUPERSET);
  return gegl_rectangle_equal (&around, rect);
}

static void
draw_tile (InkRect tile, InkScratch *scratch, gpointer data)
{
  const Painting *painting = data;
  GeglRectangle rect = { tile.x, tile.y, tile.width, tile.height };

  if (!is_own_tile (painting->output, &rect))
    {
      float *pixels = ink_scratch_take (scratch, sizeof (float) * 4 * tile.width * tile.height);

      draw_into (painting, &rect, scratch, pixels);
      gegl_buffer_set (painting->output, &rect, 0, painting->format, pixels, GEGL_AUTO_ROWSTRIDE);
      return;
    }

  GeglBufferIterator *parts = gegl_buffer_iterator_new (
      painting->output, &rect, 0, painting->format, GEGL_ACCESS_WRITE, GEGL_ABYSS_NONE, 1);
  for (; gegl_buffer_iterator_next (parts); ink_scratch_reset (scratch))
    draw_into (painting, &parts->items[0].roi, scratch, parts->items[0].data);
}

/* GIMP opens a message box for this domain and level alone, and only the main thread may do it. */
static gboolean
show_message (gpointer text)
{
  g_log ("GEGL", G_LOG_LEVEL_MESSAGE, "%s", (const char *)text);
  return G_SOURCE_REMOVE;
}

/* An editable filter has no procedure to report for it. */
static void
tell_failure (Operation *self)
{
  if (!self->error)
    g_clear_pointer (&self->told, g_free);
  else if (ink_runs_in_gimp () && g_set_str (&self->told, self->error->message))
    g_idle_add_full (G_PRIORITY_DEFAULT, show_message,
                     g_strdup_printf (_ ("%s leaves the layer unchanged. %s"),
                                      _ (self->entry->title), self->told),
                     g_free);
}

/* Whatever the mipmap level, the picture is drawn at full size and GEGL reduces it. */
static gboolean
process (GeglOperation *operation, GeglBuffer *input, GeglBuffer *output, const GeglRectangle *roi,
         int level)
{
  Operation *self = (Operation *)operation;
  GeglRectangle frame = input_frame (operation),
                area = self->entry->filter->margin ? get_bounding_box (operation) : frame;

  if (!gegl_rectangle_intersect (&area, roi, &area))
    return TRUE;

  Work work;
  Painting painting = { self->stage, &work.run, frame,
                        self->control.target ? self->control.target : output,
                        self->control.plate.kind
                            ? ink_working_format ()
                            : gegl_operation_get_format (operation, "output") };

  begin_work (self, input, &frame, &work);
  work.run.plate = self->control.plate;
  work.run.draws_grey = babl_format_get_n_components (painting.format) == 1;
  ink_job_for_tiles (&work.job, (InkRect){ area.x, area.y, area.width, area.height },
                     current_halo (self), draw_tile, &painting);
  forget_error (self);
  self->control.error = self->error = work.job.error;
  tell_failure (self);
  /* Returning FALSE would tell nobody, and leave the layer black. */
  if (self->error)
    gegl_operation_context_set_object (self->context, "output", G_OBJECT (input));
  return TRUE;
}

static gboolean
process_in_context (GeglOperation *operation, GeglOperationContext *context, const char *pad,
                    const GeglRectangle *roi, int level)
{
  ((Operation *)operation)->context = context;
  gboolean done =
      GEGL_OPERATION_CLASS (parent_class)->process (operation, context, pad, roi, level);
  ((Operation *)operation)->context = NULL;
  return done;
}

static gboolean
trace (GeglOperation *operation, GeglBuffer *input, InkDrawing *drawing, GError **error)
{
  Operation *self = (Operation *)operation;
  GeglRectangle frame = input_frame (operation);
  Work work;

  begin_work (self, input, &frame, &work);
  if (!self->entry->filter->trace)
    ink_job_fail (&work.job, G_IO_ERROR_INVALID_ARGUMENT,
                  _ ("This filter draws no paths, so it cannot write an SVG file."));
  else if (ink_values_attention (self->values).shows_subject)
    ink_job_fail (&work.job, G_IO_ERROR_NOT_SUPPORTED,
                  _ ("While the subject is shown, there are no paths."));
  else if (!ink_job_stopped (&work.job))
    self->entry->filter->trace (&work.run, drawing);
  if (work.job.error)
    g_propagate_error (error, work.job.error);
  return !work.job.error && !g_cancellable_set_error_if_cancelled (work.job.cancellable, error);
}

/* A run that can only read the analyses; FALSE if they are not all there. */
static gboolean
finished_run (Operation *self, InkRun *run)
{
  GeglRectangle frame = input_frame (GEGL_OPERATION (self));

  *run = (InkRun){ .params = current_params (self) };
  ink_aux_announce (GEGL_OPERATION (self), self->control.aux, run);
  if (has_analyses_to_run (self, &frame) || self->error)
    return FALSE;
  ink_stage_fill (self->stage, run);
  return !ink_values_attention (self->values).shows_subject;
}

static char *
describe (GeglOperation *operation)
{
  Operation *self = (Operation *)operation;
  InkRun run;

  return self->entry->filter->describe && finished_run (self, &run)
             ? self->entry->filter->describe (&run)
             : NULL;
}

static const char *
remark (GeglOperation *operation)
{
  Operation *self = (Operation *)operation;
  InkRun run;

  return finished_run (self, &run) ? ink_stage_remark (self->stage, &run) : NULL;
}

static gboolean
has_figure (GeglOperation *operation)
{
  InkRun run;

  return finished_run ((Operation *)operation, &run) && (run.sight.faces || run.sight.calms);
}

static InkRect
inked (GeglOperation *operation)
{
  Operation *self = (Operation *)operation;
  InkRun run;

  return self->entry->filter->inked && finished_run (self, &run) ? self->entry->filter->inked (&run)
                                                                 : (InkRect){ 0 };
}

static InkPlates
plates (GeglOperation *operation)
{
  Operation *self = (Operation *)operation;
  InkRun run;

  return self->entry->filter->list_plates && finished_run (self, &run)
             ? ink_stage_plates (self->stage, &run)
             : (InkPlates){ 0 };
}

static InkPalette
palette (GeglOperation *operation)
{
  Operation *self = (Operation *)operation;
  InkRun run;
  const InkPalette *chosen = self->entry->filter->palette && finished_run (self, &run)
                                 ? self->entry->filter->palette (&run)
                                 : NULL;

  return chosen ? *chosen : (InkPalette){ 0 };
}

static gboolean
thresholds (GeglOperation *operation, float levels[2])
{
  Operation *self = (Operation *)operation;
  InkRun run;

  if (!self->entry->filter->thresholds || !finished_run (self, &run))
    return FALSE;
  self->entry->filter->thresholds (&run, levels);
  return TRUE;
}

static void
get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  ink_values_get (((Operation *)object)->values, id, value);
}

static void
set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  Operation *self = (Operation *)object;

  if (ink_values_set (self->values, id, value, spec))
    forget_error (self);
}

/* GEGL invalidates the node while it hears of a changed property. Any other invalidation means
 * that the input has changed. */
static void
dispatch_properties_changed (GObject *object, guint count, GParamSpec **specs)
{
  ((Operation *)object)->is_notifying = TRUE;
  G_OBJECT_CLASS (parent_class)->dispatch_properties_changed (object, count, specs);
  ((Operation *)object)->is_notifying = FALSE;
}

static void
on_invalidated (Operation *self)
{
  if (!self->is_notifying)
    forget_all (self);
}

static void
attach (GeglOperation *operation)
{
  GEGL_OPERATION_CLASS (parent_class)->attach (operation);
  ink_aux_add_pads (operation, ((Operation *)operation)->entry);
  g_signal_connect_object (operation->node, "invalidated", G_CALLBACK (on_invalidated), operation,
                           G_CONNECT_SWAPPED);
}

static void
instance_init (GTypeInstance *instance, gpointer class_data)
{
  Operation *self = (Operation *)instance;
  const OperationClass *klass = class_data;

  self->entry = klass->entry;
  self->values = ink_values_new (self->entry);
  self->stage = ink_stage_new (self->entry->filter);
  self->control = (InkControl){ .makes_alpha = makes_alpha,
                                .reach = reach,
                                .halo = halo_of,
                                .analyses_only_aux = analyses_only_aux,
                                .scale = scale,
                                .trace = trace,
                                .describe = describe,
                                .remark = remark,
                                .inked = inked,
                                .has_figure = has_figure,
                                .plates = plates,
                                .palette = palette,
                                .thresholds = thresholds };
  g_object_set_data (G_OBJECT (self), INK_CONTROL_KEY, &self->control);
}

static void
finalize (GObject *object)
{
  Operation *self = (Operation *)object;

  forget_error (self);
  ink_stage_free (self->stage);
  ink_values_free (self->values);
  g_free (self->told);
  G_OBJECT_CLASS (parent_class)->finalize (object);
}

static void
class_init (gpointer class_data, gpointer entry_data)
{
  const InkEntry *entry = entry_data;
  OperationClass *klass = class_data;
  GObjectClass *object_class = class_data;
  GeglOperationClass *operation_class = class_data;
  g_autofree char *name = g_strconcat ("inkfacet:", entry->name, NULL);
  /* Translators: GIMP's search shows this beside the entry of the filter's own dialog. */
  g_autofree char *description =
      g_strdup_printf (_ ("Plain controls, without presets. %s"), _ (entry->description));

  parent_class = g_type_class_peek_parent (klass);
  klass->entry = entry;
  object_class->get_property = get_property;
  object_class->set_property = set_property;
  object_class->dispatch_properties_changed = dispatch_properties_changed;
  object_class->finalize = finalize;
  operation_class->attach = attach;
  operation_class->prepare = prepare;
  operation_class->get_bounding_box = get_bounding_box;
  operation_class->process = process_in_context;
  operation_class->get_required_for_output = get_required_for_output;
  operation_class->get_invalidated_by_change = get_invalidated_by_change;
  /* process() shares out its own tiles, once the analyses are done. */
  operation_class->threaded = FALSE;
  klass->parent.process = process;

  ink_values_install (object_class, entry);
  /* No "op-version": GIMP discards a stored filter whose version differs. The title stays too, as
   * GIMP names a stored filter by it. */
  gegl_operation_class_set_keys (operation_class, "name", name, "title", _ (entry->title),
                                 "description", description, "categories", entry->categories, NULL);
}

void
ink_operation_register (const InkEntry *entry)
{
  g_autofree char *type_name = g_strconcat ("InkfacetOperation-", entry->name, NULL);
  GTypeInfo type = {
    .class_size = sizeof (OperationClass),
    .class_init = class_init,
    .class_data = entry,
    .instance_size = sizeof (Operation),
    .instance_init = instance_init,
  };

  /* Where two copies of the module are installed, the first one serves. */
  if (!g_type_from_name (type_name))
    g_type_register_static (GEGL_TYPE_OPERATION_FILTER, type_name, &type, 0);
}
