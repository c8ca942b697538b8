#include "finder.h"

/* The network has an anchor every so many pixels, and so many numbers for each. */
#define ANCHOR_STEP 4
#define BOX_NUMBERS 16

int
ink_find_face_boxes (InkJob *job, const InkPyramid *pyramid, InkGlance part, float faintest,
                     InkScratch *scratch, InkFaceBox **boxes)
{
  const InkNetwork *network = &ink_face_finder_network;
  const float *memory = ink_glance (job, network, pyramid, part, -1, scratch);
  int size = network->input.width, anchors = size / ANCHOR_STEP, count = 0;

  *boxes = ink_scratch_take (scratch, sizeof **boxes * anchors * anchors);
  for (int i = 0; memory && i < anchors * anchors; i++)
    {
      const float *box = memory + network->outputs[0].place + (gssize)i * BOX_NUMBERS;
      int column = i % anchors, row = i / anchors;
      InkVec centre = { box[0] + ((float)column + 0.5f) * ANCHOR_STEP,
                        box[1] + ((float)row + 0.5f) * ANCHOR_STEP };
      float score = memory[network->outputs[1].place + i];

      if (score > faintest && box[2] > 0)
        (*boxes)[count++] = (InkFaceBox){ score, box[2] * ink_length (part.across) / (float)size,
                                          ink_glance_place (part, centre, size),
                                          ink_unit ((InkVec){ box[6] - box[4], box[7] - box[5] }) };
    }
  return count;
}
