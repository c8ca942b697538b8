#include "response.h"

#include "kernels.h"

void
ink_response_apply (const InkResponse *response, const InkPlane *plane)
{
  float midpoint = response->midpoint;

  for (int y = 0; y < plane->rect.height; y++)
    {
      float *row = plane->data + y * plane->stride;

      if (response->curve == INK_RESPONSE_SIGMOID)
        ink_kernels ()->sigmoid (row, midpoint, response->steepness, plane->rect.width);
      else if (response->curve == INK_RESPONSE_THRESHOLD)
        for (int i = 0; i < plane->rect.width; i++)
          row[i] = row[i] > midpoint ? 1.0f : 0.0f;
    }
}
