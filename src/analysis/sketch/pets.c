#include "pets.h"

#include "subject/faces.h"
#include "subject/subject.h"

#define WORKING_PIXELS 500000
/* The log of the odds that a face needs on what is known to be an animal, and anywhere else. */
#define LIKELY_ON_ANIMAL (-0.7f)
#define PLAIN_FACE 0.8f

static InkHead
find_head (InkJob *job, const InkReduced *picture, const InkSubject *subject)
{
  g_auto (InkGrid) body = ink_grid_new (job, picture->source.width, picture->source.height);

  INK_EACH_CELL (i, job, &body)
    body.at[i] =
        ink_subject_at (subject, ink_times (ink_grid_middle (&body, i), (float)picture->factor));
  return ink_find_head (job, &picture->source, &body);
}

/* Those on a background that is left out do not count. */
static InkAnimalFaces
find_faces (const InkRun *run, const InkReduced *picture, InkHead head)
{
  const InkSight *sight = &run->sight;
  InkPetClues clues = { sight->subject && !sight->faces ? LIKELY_ON_ANIMAL : PLAIN_FACE, head,
                        sight->faces, (float)picture->factor };
  InkAnimalFaces found = ink_find_animal_faces (run->job, &picture->source, clues), kept = { 0 };

  for (int k = 0; k < found.count; k++)
    {
      InkAnimalFace face = ink_animal_face_scaled (found.at[k], clues.scale);

      if (!sight->subject || ink_subject_at (sight->subject, ink_animal_head (&face).centre) > 0.5f)
        kept.at[kept.count++] = face;
    }
  return kept;
}

static gpointer
find_pets (const InkRun *run)
{
  const InkPetSettings *settings = run->params;
  const InkSight *sight = &run->sight;
  double pixels = (double)sight->photo->width * sight->photo->height;
  InkPets *pets = g_new0 (InkPets, 1);

  if (!sight->subject && (sight->faces || !settings->is_for_page))
    return pets;

  g_autoptr (InkReduced) picture =
      ink_reduced_new (run->job, sight->photo, MAX (sqrt (pixels / WORKING_PIXELS), 1));
  if (!picture)
    return pets;

  InkHead head = sight->subject && !sight->faces ? find_head (run->job, picture, sight->subject)
                                                 : (InkHead){ 0 };
  pets->head = ink_head_scaled (head, (float)picture->factor);
  /* A person's face is much like a dog's, so it has to be ruled out first. */
  if (sight->seeks_faces)
    pets->faces = find_faces (run, picture, head);
  return pets;
}

const InkAnalysis ink_pets_analysis = { .name = "pets", .run = find_pets, .free = g_free };
