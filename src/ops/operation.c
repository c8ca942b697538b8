/* The one GEGL class behind every filter.
 *
 * It keeps the results of the filter's whole-picture stages until the input or a property that
 * feeds them changes. Between changes it is an area operation: it draws only what is asked for.
 */
#include "operation.h"

#include "buffer-source.h"
#include "control.h"
#include "nearest.h"
#include "sides.h"

#include <gegl-plugin.h>

/* GIMP's own limit. */
#define MOST_SIDE 524288
/* An infinite plane is cut off here, so that coordinates cannot overflow. */
#define FAR_AWAY (1 << 29)

typedef struct
{
  GeglOperationFilterClass parent;
  const InkOperationInfo *info;
  int properties;
} OperationClass;

typedef struct
{
  GeglOperationFilter parent;
  const InkOperationInfo *info;
  GValue *values;
  gpointer params;
  InkControl control;
  gboolean is_notifying;
  /* Set while the operation processes. */
  GeglOperationContext *context;

  gpointer stage[INK_MOST_STAGES];
  int stages_done;
  GeglRectangle analysed;
  /* Kept until something changes, so that a stage does not fail again for every tile. */
  GError *error;
} Operation;

static gpointer parent_class;

static int
count_properties (Operation *self)
{
  return ((OperationClass *)G_OBJECT_GET_CLASS (self))->properties;
}

static void
forget_stages (Operation *self, int first)
{
  while (self->stages_done > first)
    {
      int last = --self->stages_done;

      g_clear_pointer (&self->stage[last], self->info->filter->stages[last].free);
    }
  g_clear_error (&self->error);
  self->control.error = NULL;
}

static gconstpointer
current_params (Operation *self)
{
  const Babl *format =
      ink_working_format (gegl_operation_get_source_format (GEGL_OPERATION (self), "input"));

  for (int i = 0; i < count_properties (self); i++)
    ink_property_store (&self->info->properties[i], &self->values[i], format, self->params);
  return self->params;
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
  return MAX (frame->width, frame->height) > MOST_SIDE
         || (gint64)frame->width * frame->height > INK_MOST_ANALYSED_MEGAPIXELS * (gint64)1000000;
}

static gboolean
has_stages_to_run (Operation *self, const GeglRectangle *frame)
{
  if (!gegl_rectangle_equal (frame, &self->analysed))
    forget_stages (self, 0);
  self->analysed = *frame;
  return !self->error && self->stages_done < INK_MOST_STAGES
         && self->info->filter->stages[self->stages_done].run;
}

static GeglRectangle
get_bounding_box (GeglOperation *operation)
{
  Operation *self = (Operation *)operation;
  GeglRectangle box = input_frame (operation);

  if (!self->info->filter->margin || gegl_rectangle_is_empty (&box) || is_too_large (&box))
    return GEGL_OPERATION_CLASS (parent_class)->get_bounding_box (operation);

  InkPolylines marked = { .points = self->control.points ? *self->control.points : (InkVecs){ 0 } };
  InkRect around = ink_polylines_box (&marked, 1);
  int margin = self->info->filter->margin (current_params (self));

  gegl_rectangle_bounding_box (
      &box, &box, GEGL_RECTANGLE (box.x + around.x, box.y + around.y, around.width, around.height));
  return (GeglRectangle){ box.x - margin, box.y - margin, box.width + 2 * margin,
                          box.height + 2 * margin };
}

static int
current_halo (Operation *self)
{
  const InkFilter *filter = self->info->filter;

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

  return has_stages_to_run (self, &frame) && !is_too_large (&frame) ? frame : with_halo (self, roi);
}

static GeglRectangle
get_invalidated_by_change (GeglOperation *operation, const char *pad, const GeglRectangle *changed)
{
  Operation *self = (Operation *)operation;
  GeglRectangle dirty = with_halo (self, changed), whole = self->info->filter->margin
                                                               ? get_bounding_box (operation)
                                                               : input_frame (operation);

  if (self->info->filter->stages[0].run)
    gegl_rectangle_bounding_box (&dirty, &dirty, &whole);
  return dirty;
}

static gboolean
makes_alpha (GeglOperation *operation)
{
  Operation *self = (Operation *)operation;

  return self->info->filter->makes_alpha && self->info->filter->makes_alpha (current_params (self));
}

static int
reach (GeglOperation *operation)
{
  Operation *self = (Operation *)operation;

  return self->info->filter->stages[0].run ? -1 : current_halo (self);
}

static void
prepare (GeglOperation *operation)
{
  const Babl *stored = gegl_operation_get_source_format (operation, "input");
  const Babl *working = ink_working_format (stored);
  const InkFilter *filter = ((Operation *)operation)->info->filter;

  gegl_operation_set_format (operation, "input", stored ? stored : working);

  /* A quarter of the memory to write and convert. Beyond its bounds a buffer without alpha is
   * black, so this is only for an input that is so too. */
  gboolean is_grey = stored && !babl_format_has_alpha (stored)
                     && working == ink_working_format (NULL) && filter->is_grey
                     && filter->is_grey (current_params ((Operation *)operation));

  gegl_operation_set_format (operation, "output", is_grey ? babl_format ("Y' float") : working);
}

static void
run_stages (Operation *self, const InkRun *run, const GeglRectangle *frame)
{
  while (has_stages_to_run (self, frame) && !ink_job_stopped (run->job))
    {
      const InkStage *stage = &self->info->filter->stages[self->stages_done];

      if (is_too_large (frame))
        {
          ink_job_fail (run->job, G_IO_ERROR_INVALID_DATA,
                        _ ("The layer is too large: this filter takes at most %d megapixels."),
                        INK_MOST_ANALYSED_MEGAPIXELS);
          return;
        }
      self->stage[self->stages_done++] = stage->run (run);
      if (ink_job_stopped (run->job))
        forget_stages (self, self->stages_done - 1);
    }
}

typedef struct
{
  const InkFilter *filter;
  const InkRun *run;
  GeglRectangle frame;
  GeglBuffer *output;
  const Babl *format;
} Drawing;

static void
draw_into (const Drawing *drawing, const GeglRectangle *rect, InkScratch *scratch, float *pixels)
{
  drawing->filter->draw (drawing->run,
                         (InkRect){ rect->x - drawing->frame.x, rect->y - drawing->frame.y,
                                    rect->width, rect->height },
                         scratch, pixels);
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
  const Drawing *drawing = data;
  GeglRectangle rect = { tile.x, tile.y, tile.width, tile.height };

  if (!is_own_tile (drawing->output, &rect))
    {
      float *pixels = ink_scratch_take (scratch, sizeof (float) * 4 * tile.width * tile.height);

      draw_into (drawing, &rect, scratch, pixels);
      gegl_buffer_set (drawing->output, &rect, 0, drawing->format, pixels, GEGL_AUTO_ROWSTRIDE);
      return;
    }

  GeglBufferIterator *parts = gegl_buffer_iterator_new (drawing->output, &rect, 0, drawing->format,
                                                        GEGL_ACCESS_WRITE, GEGL_ABYSS_NONE, 1);
  for (; gegl_buffer_iterator_next (parts); ink_scratch_reset (scratch))
    draw_into (drawing, &parts->items[0].roi, scratch, parts->items[0].data);
}

/* Whatever the mipmap level, the picture is drawn at full size and GEGL reduces it. */
static gboolean
process (GeglOperation *operation, GeglBuffer *input, GeglBuffer *output, const GeglRectangle *roi,
         int level)
{
  Operation *self = (Operation *)operation;
  GeglRectangle frame = input_frame (operation),
                area = self->info->filter->margin ? get_bounding_box (operation) : frame;

  if (!gegl_rectangle_intersect (&area, roi, &area))
    return TRUE;

  InkJob job = { gegl_parallel_distribute, self->control.cancellable, self->control.heartbeat,
                 &self->control.failing_allocation, NULL };
  InkBufferSource source = ink_buffer_source (input, &frame);
  InkBufferSource sides[INK_MOST_SIDES];
  InkRun run = { .params = current_params (self),
                 .input = &source.source,
                 .points = self->control.points,
                 .job = &job,
                 .stage = self->stage };
  Drawing drawing = { self->info->filter, &run, frame, output,
                      gegl_operation_get_format (operation, "output") };

  run.draws_grey = babl_format_get_n_components (drawing.format) == 1;

  if (!self->error)
    ink_sides_connect (operation, self->context, self->control.guides,
                       self->info->guides_are_passes, &frame, sides, &run);
  run_stages (self, &run, &frame);
  if (!self->error)
    ink_job_for_tiles (&job, (InkRect){ area.x, area.y, area.width, area.height },
                       current_halo (self), draw_tile, &drawing);
  if (job.error)
    self->control.error = self->error = job.error;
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
  return GEGL_OPERATION_CLASS (parent_class)->process (operation, context, pad, roi, level);
}

static gboolean
is_analysed (Operation *self)
{
  GeglRectangle frame = input_frame (GEGL_OPERATION (self));

  return !has_stages_to_run (self, &frame) && !self->error;
}

static gboolean
trace (GeglOperation *operation, InkDrawing *drawing, GError **error)
{
  Operation *self = (Operation *)operation;
  InkJob job = { gegl_parallel_distribute, NULL, self->control.heartbeat,
                 &self->control.failing_allocation, NULL };
  const Babl *to_srgb =
      babl_fish (ink_working_format (gegl_operation_get_format (operation, "output")),
                 ink_working_format (NULL));

  g_return_val_if_fail (self->info->filter->trace && is_analysed (self), FALSE);
  self->info->filter->trace (
      &(InkRun){ .params = current_params (self), .job = &job, .stage = self->stage }, drawing);
  babl_process (to_srgb, drawing->rgba, drawing->rgba, 1);
  for (gsize i = 0; i < drawing->faces.count; i++)
    babl_process (to_srgb, drawing->faces.at[i].rgba, drawing->faces.at[i].rgba, 1);
  if (job.error)
    g_propagate_error (error, job.error);
  return !job.error;
}

static char *
describe (GeglOperation *operation)
{
  Operation *self = (Operation *)operation;

  if (!self->info->filter->describe || !is_analysed (self))
    return NULL;
  return self->info->filter->describe (
      &(InkRun){ .params = current_params (self), .stage = self->stage });
}

static InkRect
inked (GeglOperation *operation)
{
  Operation *self = (Operation *)operation;

  if (!self->info->filter->inked || !is_analysed (self))
    return (InkRect){ 0 };
  return self->info->filter->inked (
      &(InkRun){ .params = current_params (self), .stage = self->stage });
}

static gboolean
thresholds (GeglOperation *operation, float levels[2])
{
  Operation *self = (Operation *)operation;

  if (!self->info->filter->thresholds || !is_analysed (self))
    return FALSE;
  self->info->filter->thresholds (
      &(InkRun){ .params = current_params (self), .stage = self->stage }, levels);
  return TRUE;
}

static void
get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  g_value_copy (&((Operation *)object)->values[id - 1], value);
}

static void
set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  Operation *self = (Operation *)object;
  GValue *kept = &self->values[id - 1];
  int feeds = self->info->properties[id - 1].feeds;

  if (!G_IS_VALUE (kept))
    g_value_init (kept, spec->value_type);
  else if (feeds && g_param_values_cmp (spec, kept, value) != 0)
    forget_stages (self, feeds - 1);
  g_value_copy (value, kept);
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
    forget_stages (self, 0);
}

static void
attach (GeglOperation *operation)
{
  GEGL_OPERATION_CLASS (parent_class)->attach (operation);
  ink_sides_add_pads (operation, ((Operation *)operation)->info->pads);
  g_signal_connect_object (operation->node, "invalidated", G_CALLBACK (on_invalidated), operation,
                           G_CONNECT_SWAPPED);
}

gpointer
ink_operation_new_params (const InkOperationInfo *info)
{
  gpointer params = g_malloc0 (info->filter->params_size);

  for (int i = 0; info->parts[i].info; i++)
    for (const InkProperty *property = info->parts[i].info->properties; property->name; property++)
      ink_property_store_initial (property, G_STRUCT_MEMBER_P (params, info->parts[i].offset));
  return params;
}

static void
instance_init (GTypeInstance *instance, gpointer class_data)
{
  Operation *self = (Operation *)instance;
  const OperationClass *klass = class_data;

  self->info = klass->info;
  self->values = g_new0 (GValue, klass->properties);
  self->params = ink_operation_new_params (self->info);
  self->control = (InkControl){ .makes_alpha = makes_alpha,
                                .reach = reach,
                                .trace = trace,
                                .describe = describe,
                                .inked = inked,
                                .thresholds = thresholds };
  g_object_set_data (G_OBJECT (self), INK_CONTROL_KEY, &self->control);
}

static void
finalize (GObject *object)
{
  Operation *self = (Operation *)object;

  forget_stages (self, 0);
  for (int i = 0; i < count_properties (self); i++)
    g_value_unset (&self->values[i]);
  g_free (self->values);
  g_free (self->params);
  G_OBJECT_CLASS (parent_class)->finalize (object);
}

static void
class_init (gpointer class_data, gpointer info_data)
{
  const InkOperationInfo *info = info_data;
  OperationClass *klass = class_data;
  GObjectClass *object_class = class_data;
  GeglOperationClass *operation_class = class_data;
  g_autofree char *name = g_strconcat ("inkfacet:", info->name, NULL);

  parent_class = g_type_class_peek_parent (klass);
  klass->info = info;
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
  /* process() shares out its own tiles, once the stages are done. */
  operation_class->threaded = FALSE;
  klass->parent.process = process;

  for (const InkProperty *property = info->properties; property->name; property++)
    g_object_class_install_property (object_class, ++klass->properties,
                                     ink_property_new_spec (property));
  /* No "op-version": GIMP discards a stored filter whose version differs. */
  gegl_operation_class_set_keys (operation_class, "name", name, "title", _ (info->title),
                                 "description", _ (info->description), "categories",
                                 info->categories, NULL);
}

void
ink_operation_register (const InkOperationInfo *info)
{
  g_autofree char *type_name = g_strconcat ("InkfacetOperation-", info->name, NULL);
  GTypeInfo type = {
    .class_size = sizeof (OperationClass),
    .class_init = class_init,
    .class_data = info,
    .instance_size = sizeof (Operation),
    .instance_init = instance_init,
  };

  /* Where two copies of the module are installed, the first one serves. */
  if (!g_type_from_name (type_name))
    g_type_register_static (GEGL_TYPE_OPERATION_FILTER, type_name, &type, 0);
}
