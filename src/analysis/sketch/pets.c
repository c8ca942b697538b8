#include "pets.h"

#include "subject/faces.h"
#include "subject/push.h"
#include "subject/subject.h"

#define WORKING_PIXELS 500000
/* The log of the odds that a face needs. A page of an animal takes less: it has nothing without
 * one, where ink still has the photo's own marks. */
#define PLAIN_FACE 0.8f
#define LIKELY_ON_PAGE (-0.9f)
/* Without a subject it is nearly always a place, which a face would ruin. */
#define PLAIN_IN_SCENE 2.0f

static InkGrid
find_body (InkJob *job, const InkReduced *picture, const InkSubject *subject)
{
  InkGrid body = ink_grid_new (job, picture->source.width, picture->source.height);

  INK_EACH_CELL (i, job, &body)
    body.at[i] =
        ink_subject_at (subject, ink_times (ink_grid_middle (&body, i), (float)picture->factor));
  return body;
}

static gpointer
find_pets (const InkRun *run)
{
  InkJob *job = run->job;
  const InkPetSettings *settings = run->params;
  const InkSight *sight = &run->sight;
  InkPets *pets = g_new0 (InkPets, 1);

  if (!sight->subject && (sight->faces || !sight->seeks_faces || !settings->is_for_page))
    return pets;

  g_autoptr (InkReduced) picture = ink_reduced_to (job, sight->photo, WORKING_PIXELS);
  if (!picture)
    return pets;
  ink_push (job, picture, sight->gain);

  g_auto (InkGrid) body =
      sight->subject ? find_body (job, picture, sight->subject) : (InkGrid){ 0 };
  InkPetClues clues = { sight->subject ? PLAIN_FACE : PLAIN_IN_SCENE, .body = body,
                        .people = sight->faces, .scale = (float)picture->factor };
  if (sight->subject && !sight->faces)
    {
      clues.head = ink_find_head (job, &picture->source, &body);
      clues.least_odds = settings->is_for_page ? LIKELY_ON_PAGE : PLAIN_FACE;
    }
  pets->head = ink_head_scaled (clues.head, clues.scale);
  /* A person's face is much like a dog's, so it has to be ruled out first. */
  if (sight->seeks_faces)
    pets->faces = ink_find_animal_faces (job, &picture->source, clues);
  for (int k = 0; k < pets->faces.count; k++)
    pets->faces.at[k] = ink_animal_face_scaled (pets->faces.at[k], clues.scale);
  return pets;
}

const InkAnalysis ink_pets_analysis = { .name = "pets", .run = find_pets, .free = g_free };
