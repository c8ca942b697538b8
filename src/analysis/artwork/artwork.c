/* Find the art's colours, label its pixels, give the labels the palette's colours, and trace. */
#include "artwork.h"

#include "lab.h"
#include "stencil.h"
#include "steps.h"

/* In pixels. A photo is traced small. */
#define LARGEST_ART 64e6
#define LARGEST_PHOTO 6e5
#define LARGEST_STENCIL 6.5e6
#define PHOTO_COLORS 8
/* An edge that is wider than this was enlarged or blurred, and is traced at a smaller size. */
#define CRISP_EDGE 1.7f
/* In cells: how far a border's points stray if all is well, if it is stairs, and in a photo. */
#define FINE_SLACK 0.14f
#define STAIRS_SLACK 0.85f
#define PHOTO_SLACK 0.8f
#define TOON_TOLERANCE 0.3f

typedef struct
{
  InkJob *job;
  InkRect picture;
  InkRaster raster;
  InkSwatches swatches;
  /* For each pixel, its swatch; and for each swatch, its label. */
  guint8 *swatch_at, label_of[INK_MAX_COLORS];
  InkLabels labels;
  int ground;
  /* Of a stencil: above 0 where it is cut out. */
  InkGrid cut;
} Tracing;

static void
tracing_clear (Tracing *self)
{
  if (self->labels.at != self->swatch_at)
    g_free (self->labels.at);
  g_free (self->raster.at);
  g_free (self->swatch_at);
  ink_grid_clear (&self->cut);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Tracing, tracing_clear)

static Tracing
survey (InkJob *job, const InkSource *picture, double max_pixels, int colors)
{
  Tracing self = { job, ink_source_rect (picture),
                   .raster = ink_raster_read (job, picture, max_pixels) };

  self.swatches = ink_swatches_find (job, &self.raster, colors ? colors : PHOTO_COLORS);
  return self;
}

static void
label_pixels (Tracing *self)
{
  InkRaster *raster = &self->raster;

  ink_raster_shrink (self->job, raster,
                     self->swatches.is_photo
                         ? (int)ceil (sqrt ((double)raster->width * raster->height / LARGEST_PHOTO))
                         : (int)(self->swatches.edge_width / CRISP_EDGE + 0.3f));
  self->swatch_at = ink_raster_label (self->job, raster, &self->swatches);
  self->labels =
      (InkLabels){ NULL, raster->width, raster->height, (float)raster->factor, self->picture };
}

static InkColor
opaque_color (const InkSwatches *swatches, int index)
{
  return swatches->rgba[index] / 255;
}

/* Unites the two groups that lose least by it (Ward). The larger one's colour stands for both. */
static void
merge_nearest (InkPalette *palette, InkSample *groups)
{
  int kept = 0, lost = 1;
  float least = INFINITY;

  for (int a = 0; a < palette->count; a++)
    for (int b = 0; b < palette->count; b++)
      {
        float loss = ink_color_squared (groups[a].color - groups[b].color)
                     / (1 / groups[a].weight + 1 / groups[b].weight);

        if (a != b && groups[a].weight >= groups[b].weight && loss < least)
          {
            least = loss;
            kept = a;
            lost = b;
          }
      }
  groups[kept].weight += groups[lost].weight;
  groups[kept].color +=
      (groups[lost].color - groups[kept].color) * (groups[lost].weight / groups[kept].weight);
  groups[lost] = groups[--palette->count];
  palette->rgb[lost] = palette->rgb[palette->count];
  palette->lab[lost] = palette->lab[palette->count];
}

/* With fewer colours than the art has, each is still one of its own. */
static InkPalette
choose_palette (const Tracing *self, const InkPaletteSettings *settings)
{
  const InkSwatches *swatches = &self->swatches;
  InkSample groups[INK_MAX_COLORS];
  InkPalette own = { 0 };

  for (int k = 0; k < swatches->count; k++)
    if (swatches->rgba[k][3] > 0)
      {
        own.rgb[own.count] = opaque_color (swatches, k);
        own.lab[own.count] = ink_lab_from_rgb (own.rgb[own.count]);
        groups[own.count] = (InkSample){ own.lab[own.count], sqrtf (swatches->area[k]) };
        own.count++;
      }
  if (ink_given_colors_check (self->job, &settings->given) && settings->given.count && own.count)
    return ink_palette_choose (self->job, settings, NULL, groups, own.count);
  while (settings->colors && own.count > MAX (settings->colors, 1))
    merge_nearest (&own, groups);
  return own;
}

/* The label that has most of the picture's rim. */
static int
find_ground (const Tracing *self)
{
  gsize width = self->labels.width, height = self->labels.height, rim[INK_NO_AREA + 1] = { 0 };
  int ground = INK_NO_AREA;

  for (gsize x = 0; x < 2 * width; x++)
    rim[self->label_of[self->swatch_at[x / 2 + x % 2 * (height - 1) * width]]]++;
  for (gsize y = 0; y < 2 * height; y++)
    rim[self->label_of[self->swatch_at[y / 2 * width + y % 2 * (width - 1)]]]++;
  for (int k = 0; k < INK_MAX_COLORS; k++)
    ground = rim[k] > rim[ground] ? k : ground;
  return ground;
}

static void
relabel_row (int y, InkScratch *scratch, gpointer data)
{
  const Tracing *self = data;
  const guint8 *in = self->swatch_at + (gsize)y * self->labels.width, *label_of = self->label_of;
  guint8 *out = self->labels.at + (gsize)y * self->labels.width;

  for (int x = 0, width = self->labels.width; x < width; x++)
    out[x] = label_of[in[x]];
}

static void
apply_palette (Tracing *self, const InkPalette *palette, gboolean omit_background)
{
  const InkSwatches *swatches = &self->swatches;
  gboolean is_same = TRUE;

  if (ink_job_stopped (self->job))
    return;
  for (int k = 0; k < swatches->count; k++)
    self->label_of[k] = swatches->rgba[k][3] > 0
                            ? (guint8)ink_palette_match (palette, opaque_color (swatches, k))
                            : INK_NO_AREA;
  self->ground = find_ground (self);
  for (int k = 0; k < swatches->count; k++)
    {
      if (omit_background && self->label_of[k] == self->ground)
        self->label_of[k] = INK_NO_AREA;
      is_same &= self->label_of[k] == k;
    }
  self->ground = omit_background ? INK_NO_AREA : self->ground;
  self->labels.at =
      is_same ? self->swatch_at
              : ink_job_new (self->job, guint8, (gsize)self->labels.width * self->labels.height);
  if (!is_same)
    ink_job_for_each (self->job, self->labels.height, relabel_row, self);
}

static float
share_at (const Tracing *self, gsize cell, int swatch, int other)
{
  return ink_share_of (ink_ycc (ink_unpack (self->raster.at[cell])), self->swatches.color[swatch],
                       self->swatches.color[other]);
}

/* From how much of two pixels lies on the first one's side. Across a crisp edge that adds up to the
 * border's place; across a soft one, the border is where it passes a half. */
static float
place_between (float own, float next)
{
  float place = own - next < 0.45f && own > 0.5f && next < 0.5f ? (own - 0.5f) / (own - next)
                                                                : own + next - 0.5f;

  return CLAMP (place, -0.2f, 1.2f);
}

static float
place_border (gsize cell, gsize neighbour, gconstpointer data)
{
  const Tracing *self = data;
  int own = self->swatch_at[cell], other = self->swatch_at[neighbour];

  if (self->cut.at && (self->cut.at[cell] > 0) != (self->cut.at[neighbour] > 0))
    {
      float sign = self->cut.at[cell] > 0 ? 1 : -1;

      return place_between (MIN (0.5f + sign * self->cut.at[cell], 1.0f),
                            MAX (0.5f + sign * self->cut.at[neighbour], 0.0f));
    }

  float shares[2] = { share_at (self, cell, own, other), share_at (self, neighbour, own, other) };
  /* Past a row's end these are in the next row, which at worst misplaces a point at the rim. */
  gsize size = (gsize)self->labels.width * self->labels.height, behind = 2 * cell - neighbour,
        beyond = 2 * neighbour - cell;

  /* A line that is one pixel wide has both its borders in that. */
  if (behind < size && self->swatch_at[behind] == other)
    {
      float back = share_at (self, behind, own, other), width = back + shares[0] + shares[1];

      return (shares[1] - back) / (width + 1e-3f) + MAX (MIN (width, 2.0f), 0.4f) / 2;
    }
  if (beyond < size && self->swatch_at[beyond] == own)
    {
      float past = 1 - share_at (self, beyond, own, other),
            width = 2 - shares[0] - shares[1] + past;

      return 1 + (past - 1 + shares[0]) / (width + 1e-3f) - MAX (MIN (width, 2.0f), 0.4f) / 2;
    }
  return place_between (shares[0], shares[1]);
}

/* Ringing moves a border the more, the less its two sides differ in lightness. */
static float
slack_between (gsize cell, gsize neighbour, gconstpointer data)
{
  const Tracing *self = data;
  const InkSwatches *swatches = &self->swatches;
  InkColor step =
      swatches->color[self->swatch_at[cell]] - swatches->color[self->swatch_at[neighbour]];
  float contrast = sqrtf (ink_color_squared (step * (InkColor){ 1, 0.2f, 0.2f, 1 }));

  if (swatches->is_photo)
    return PHOTO_SLACK;
  if (swatches->edge_width == 0)
    return STAIRS_SLACK;
  return contrast > 0 ? MIN (FINE_SLACK + 2 * swatches->ringing / contrast, STAIRS_SLACK)
                      : FINE_SLACK;
}

static InkAreas
trace_borders (const Tracing *self, float tolerance)
{
  return ink_areas_trace (
      self->job, &self->labels,
      (InkBorderFinish){ place_border, self, .slack = slack_between, .tolerance = tolerance });
}

/* The share of a cell that is not the ground, less a half. */
static float
cut_share (const Tracing *self, gsize i)
{
  guint32 around[4];
  gboolean is_cut = self->labels.at[i] != self->ground;
  float share = 1;

  ink_cells_around ((guint32)i, self->labels.width, self->labels.height, around);
  for (int k = 0; k < 4; k++)
    if ((self->labels.at[around[k]] != self->ground) != is_cut)
      share = MIN (share, share_at (self, i, self->swatch_at[i], self->swatch_at[around[k]]));
  return MAX (share - 0.5f, 0.01f) * (is_cut ? 1.0f : -1.0f);
}

static void
make_stencil (Tracing *self, float bridge_width)
{
  guint8 *labels = self->labels.at;
  gsize width = self->labels.width;
  int last = self->ground;

  self->cut = ink_grid_new (self->job, self->labels.width, self->labels.height);
  INK_EACH_CELL (i, self->job, &self->cut)
    {
      self->cut.at[i] = cut_share (self, i);
      last = last == self->ground ? labels[i] : last;
    }
  ink_stencil_tie (self->job, &self->cut,
                   (InkStencil){ bridge_width / self->labels.scale, .keeps_corners = TRUE });
  /* What falls out takes a neighbour's colour. */
  INK_EACH_CELL (i, self->job, &self->cut)
    if (self->cut.at[i] <= 0)
      labels[i] = (guint8)self->ground;
    else if (labels[i] != self->ground)
      last = labels[i];
    else
      labels[i] =
          (guint8)(i >= width && labels[i - width] != self->ground ? labels[i - width] : last);
}

/* From the outside in: next comes the colour that has the longest border with those before it. */
static void
order_colors (InkFlatColor *flat)
{
  const InkAreas *areas = &flat->areas;
  g_autofree float (*shared)[INK_MAX_COLORS + 1] = g_malloc0_n (INK_MAX_COLORS + 1, sizeof *shared);
  float *outer = shared[INK_MAX_COLORS];
  gboolean is_left[INK_MAX_COLORS + 1] = { 0 };

  for (gsize i = 0; i < areas->borders.count; i++)
    {
      int left = MIN (areas->borders.at[i].left, INK_MAX_COLORS),
          right = MIN (areas->borders.at[i].right, INK_MAX_COLORS);
      InkSpan path = areas->curves.paths.at[i];
      const InkAnchor *anchor = areas->curves.anchors.at + path.first;

      for (int k = 0; k < ink_span_sides (path); k++)
        shared[left][right] = shared[right][left] +=
            ink_distance (anchor[k].at, anchor[(k + 1) % path.count].at);
      is_left[left] = is_left[right] = TRUE;
    }
  for (flat->layers = 0; flat->layers < flat->palette.count; flat->layers++)
    {
      int next = -1;

      for (int k = 0; k < flat->palette.count; k++)
        next = is_left[k] && (next < 0 || outer[k] > outer[next]) ? k : next;
      if (next < 0)
        break;
      is_left[flat->order[flat->layers] = next] = FALSE;
      for (int k = 0; k < flat->palette.count; k++)
        outer[k] += shared[next][k];
    }
  for (int k = flat->layers - 1; k >= 0; k--)
    for (int above = k + 1; above < flat->layers; above++)
      if (shared[flat->order[k]][flat->order[above]] > 0)
        flat->lying_on[k] |= 1ull << flat->order[above] | flat->lying_on[above];
}

static gpointer
trace (const InkRun *run)
{
  const InkArtworkSettings *settings = run->params;
  InkArtwork *out = g_new0 (InkArtwork, 1);
  g_auto (Tracing) self =
      survey (run->job, run->input, settings->bridge_width > 0 ? LARGEST_STENCIL : LARGEST_ART,
              settings->palette.colors);

  label_pixels (&self);
  out->is_photo = self.swatches.is_photo;
  out->flat.palette = choose_palette (&self, &settings->palette);
  apply_palette (&self, &out->flat.palette, settings->omit_background);
  if (settings->bridge_width > 0)
    make_stencil (&self, settings->bridge_width);
  out->flat.areas = trace_borders (&self, settings->tolerance);
  out->flat.labels = self.labels;
  out->flat.labels.at = NULL;
  out->flat.scan = ink_areas_scan (run->job, &out->flat.areas, run->input->height);
  if (!ink_job_stopped (run->job))
    order_colors (&out->flat);
  return out;
}

InkPalette
ink_flat_art_colors (InkJob *job, const InkSource *picture)
{
  g_auto (Tracing) self = survey (job, picture, LARGEST_ART, 1);

  return self.swatches.is_photo ? (InkPalette){ 0 }
                                : choose_palette (&self, &(InkPaletteSettings){ 0 });
}

gboolean
ink_trace_if_flat (InkJob *job, const InkSource *picture, int colors, InkFlatColor *flat)
{
  g_auto (Tracing) self = survey (job, picture, LARGEST_ART, 1);
  InkLabels *labels = &flat->labels;

  flat->palette = choose_palette (&self, &(InkPaletteSettings){ 0 });
  if (self.swatches.is_photo || !flat->palette.count || flat->palette.count > colors)
    return FALSE;
  label_pixels (&self);
  apply_palette (&self, &flat->palette, FALSE);
  flat->areas = trace_borders (&self, TOON_TOLERANCE);
  labels->at = ink_job_new (job, guint8, (gsize)labels->width * labels->height);

  InkGrid own = { .width = self.labels.width, .height = self.labels.height };
  for (int y = 0; y < labels->height && !ink_job_stopped (job); y++)
    for (int x = 0; x < labels->width; x++)
      labels->at[(gsize)y * labels->width + x] =
          self.labels
              .at[ink_grid_index (&own, ink_times ((InkVec){ (float)x + 0.5f, (float)y + 0.5f },
                                                   labels->scale / self.labels.scale))];
  return TRUE;
}

const InkAnalysis ink_artwork_analysis = { .name = "artwork",
                                           .run = trace,
                                           .free = ink_flat_color_free };
