/* The parts of a figure that a colouring page always tells apart: face, hair, body and ground. */
#include "artist.h"

#include "grid-specks.h"

/* On a face: the texture of a shadow, and the L* under which anything rougher covers it. */
#define SHADED_FACE 0.014f
#define DEEPEST_SHADOW 30
/* Of the square of a face's size. */
#define LEAST_OF_FACE 0.05f
/* Of a face's size. */
#define AROUND_EAR 0.035f
#define CHEEK_BULGE 0.12f
/* In that size too, from the mouth. */
#define LONGEST_BEARD 1.0f
#define LONGEST_GOATEE 0.5f
/* A texture. */
#define BUSHY 0.016f
/* From this turn of a face, no ear shows beyond its cheek. */
#define FAR_TURN 0.3f

/* A shadow on a face is no area, and an arm is found by its edges. */
static InkZone
zone_at (const InkArtist *self, gsize i)
{
  const InkFaces *faces = self->sight.faces;
  InkVec at = ink_times (ink_grid_middle (&self->figure->edges, i), 2 * self->cues->scale);
  InkZone zone = self->figure->zones[i];
  InkBeard beard =
      faces ? self->figure->beards[ink_nearest_face (faces, at) - faces->list.at] : INK_BEARD_NONE;

  if (beard && zone != INK_ZONE_GROUND)
    {
      InkVec place = ink_face_place (ink_nearest_face (faces, at), at);
      /* A collar or the shadow on a throat is smoother. */
      float length = beard == INK_BEARD_FULL && ink_artist_texture_at (self, i) > BUSHY
                         ? LONGEST_BEARD
                         : LONGEST_GOATEE;

      /* The beard is parted from the face later. It may be longer than the chin. */
      if (place.y > -0.1f
          && (ink_faces_at (faces, &faces->ovals, at) > 0.5f
              || (beard != INK_BEARD_MOUSTACHE && zone == INK_ZONE_HAIR && place.y > 0.3f
                  && ink_length ((InkVec){ place.x / 0.42f, (place.y - 0.2f) / length }) < 1)))
        return INK_ZONE_FACE;
    }
  /* A shadow that runs from a cheek onto the neck would leave the face without a chin. */
  if (zone == INK_ZONE_FACE && faces && ink_faces_at (faces, &faces->ovals, at) < 0.5f
      && at.y > ink_nearest_face (faces, at)->centre.y)
    return INK_ZONE_BODY;
  if (zone == INK_ZONE_GROUND || zone == INK_ZONE_FACE)
    return zone;
  /* A thing has no fur. */
  if (self->rulings && !faces)
    return INK_ZONE_BODY;
  if (!faces || ink_faces_at (faces, &faces->ovals, at) <= 0.5f)
    return zone == INK_ZONE_HAIR ? zone : INK_ZONE_BODY;
  /* The side of a face that is turned from the light is as dark as hair, but smooth. */
  if (zone == INK_ZONE_SKIN
      || (ink_artist_texture_at (self, i) < SHADED_FACE
          && ink_face_place (ink_nearest_face (faces, at), at).y > -0.3f))
    return INK_ZONE_FACE;
  return zone == INK_ZONE_BODY && self->figure->colors[i][0] > DEEPEST_SHADOW ? INK_ZONE_FACE
                                                                              : zone;
}

/* A shine on a forehead is no area, and nor is a glimpse of it through the hair. */
static void
fill_faces (const InkArtist *self, const InkGrid *spare, guint8 *zones)
{
  const InkFaces *faces = self->sight.faces;
  float largest = faces->list.at->size / (2 * self->cues->scale),
        smallest = faces->list.at[faces->list.count - 1].size / (2 * self->cues->scale);

  INK_EACH_CELL (i, self->job, spare)
    spare->at[i] = zones[i] == INK_ZONE_FACE;
  ink_grid_drop_specks (self->job, spare, LEAST_OF_FACE * smallest * smallest,
                        LEAST_OF_FACE * largest * largest, NULL);
  INK_EACH_CELL (i, self->job, spare)
    if (spare->at[i] > 0 && zones[i] != INK_ZONE_FACE)
      zones[i] = INK_ZONE_FACE;
    else if (spare->at[i] <= 0 && zones[i] == INK_ZONE_FACE)
      zones[i] = INK_ZONE_HAIR;
}

/* The landmarks of a turned face end short of its far cheek, which would get two lines. */
static void
fill_far_cheeks (const InkArtist *self, guint8 *zones)
{
  const InkFaces *faces = self->sight.faces;
  const InkGrid *like = &self->figure->edges;

  INK_EACH_CELL (i, self->job, like)
    if (zones[i] == INK_ZONE_BODY)
      {
        InkVec at = ink_times (ink_grid_middle (like, i), 2 * self->cues->scale);
        const InkFace *face = ink_nearest_face (faces, at);
        InkVec place = ink_face_place (face, at), down = face->down,
               aside = ink_times ((InkVec){ down.y, -down.x },
                                  copysignf (CHEEK_BULGE * face->size, place.x));

        if (fabsf (place.y) < 0.4f && ink_face_turn_to (face, place.x >= 0) > FAR_TURN
            && ink_faces_at (faces, &faces->ovals, ink_minus (at, aside)) > 0.5f
            && self->figure->zones[ink_grid_index (
                   like, ink_times (ink_plus (at, aside), 0.5f / self->cues->scale))]
                   == INK_ZONE_GROUND)
          zones[i] = INK_ZONE_FACE;
      }
}

/* An ear is drawn later. Its place goes to what lies behind it. */
static void
take_off_ear (const InkArtist *self, const InkEar *ear, float size, guint8 *zones)
{
  const InkGrid *like = &self->figure->edges;
  const InkFaces *faces = self->sight.faces;
  InkFaceOutline outline = ink_ear_outline (ear, 0.5f);
  InkVec outwards = ink_unit (ear->out);
  float margin = 1 + AROUND_EAR * size / 2;

  INK_EACH_CELL_NEAR (i, at, &outline, margin, like)
    if (ink_outline_depth (&outline, at) > -margin
        && ink_faces_at (faces, &faces->ovals, ink_times (at, 2 * self->cues->scale)) < 0.5f)
      {
        InkVec behind = at;

        while (ink_outline_depth (&outline, behind) > -margin - 1)
          behind = ink_plus (behind, outwards);
        zones[i] = zones[ink_grid_index (like, behind)];
      }
}

static void
tidy_heads (const InkArtist *self, guint8 *zones)
{
  const InkFaces *faces = self->sight.faces;

  fill_far_cheeks (self, zones);
  for (gsize k = 0; k < faces->list.count && !ink_job_stopped (self->job); k++)
    for (int side = 0; side < 2; side++)
      if (ink_ear_shows (&self->figure->ears[k][side]))
        take_off_ear (self, &self->figure->ears[k][side],
                      faces->list.at[k].size / self->cues->scale, zones);
}

/* A zone has no fringes or freckles, which would be areas of their own. */
static guint8 *
find_zones (const InkArtist *self)
{
  const InkGrid *like = &self->figure->edges;
  guint8 *zones = ink_job_new (self->job, guint8, ink_grid_cells (self->job, like));
  g_autofree guint8 *rough = ink_job_new (self->job, guint8, ink_grid_cells (self->job, like));
  g_auto (InkGrid) votes = ink_grid_like (self->job, like), most = ink_grid_like (self->job, like);

  if (!ink_artist_knows_figure (self))
    return zones;
  INK_EACH_CELL (i, self->job, like)
    rough[i] = zone_at (self, i);
  if (ink_artist_knows_person (self))
    tidy_heads (self, rough);
  for (int zone = INK_ZONE_GROUND; zone <= INK_ZONE_HAIR; zone++)
    {
      INK_EACH_CELL (i, self->job, like)
        votes.at[i] = rough[i] == zone;

      g_auto (InkGrid) smooth =
          ink_grid_blur (self->job, &votes, CLAMP (ink_artist_face_size (self) / 70, 1.4f, 3.0f));
      INK_EACH_CELL (i, self->job, like)
        if (smooth.at[i] > most.at[i])
          {
            most.at[i] = smooth.at[i];
            zones[i] = (guint8)zone;
          }
    }
  if (ink_artist_knows_person (self))
    fill_faces (self, &votes, zones);
  return zones;
}

static gpointer
part (const InkRun *run)
{
  InkArtist artist = ink_artist_new (run);

  return find_zones (&artist);
}

static void
list_needs (gconstpointer settings, InkNeeds *needs)
{
  ink_need_artist (needs, settings);
}

const InkAnalysis ink_zones_analysis = {
  .name = "zones", .list_needs = list_needs, .run = part, .free = g_free
};
