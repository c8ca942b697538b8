#include "chains.h"

/* Whether there are not exactly two links. On plain x86-64, counting bits is a library call. */
static gboolean
is_node (guint links)
{
  guint but_one = links & (links - 1);

  return !but_one || but_one & (but_one - 1);
}

/* Follows unwalked links to the next node, or all the way round. */
static void
walk (InkJob *job, const InkLineMap *map, guint8 *unwalked, gssize start, gboolean closed,
      InkChains *out)
{
  gsize first = out->pixels.count;
  gssize at = start;

  do
    {
      int way = __builtin_ctz (unwalked[at]);

      (void)ink_list_push (job, &out->pixels, (guint32)at);
      unwalked[at] &= ~(1u << way);
      at += ink_line_map_step (map, way);
      unwalked[at] &= ~(1u << (way ^ 4));
    }
  while (at != start && !is_node (ink_line_map_links (map, at)));
  if (!closed)
    (void)ink_list_push (job, &out->pixels, (guint32)at);
  (void)ink_list_push (job, &out->chains,
                       (InkSpan){ first, (int)(out->pixels.count - first), closed, 0 });
}

InkChains
ink_chains_new (InkJob *job, const InkLineMap *map)
{
  g_autofree guint8 *unwalked =
      ink_job_new (job, guint8, ink_framed_size (map->width, map->height));
  InkChains out = { 0 };

  if (!unwalked)
    return out;
  INK_EACH_LINE_PIXEL (x, y, map)
    {
      gssize index = ink_framed_index (map->stride, x, y);

      unwalked[index] = ink_line_map_links (map, index);
      if (is_node (unwalked[index]))
        (void)ink_list_push (job, &out.nodes, (guint32)index);
    }
  for (gsize i = 0; i < out.nodes.count; i++)
    while (unwalked[out.nodes.at[i]] && !ink_job_stopped (job))
      walk (job, map, unwalked, out.nodes.at[i], FALSE, &out);
  INK_EACH_LINE_PIXEL (x, y, map)
    if (unwalked[ink_framed_index (map->stride, x, y)] && !ink_job_stopped (job))
      walk (job, map, unwalked, ink_framed_index (map->stride, x, y), TRUE, &out);
  return out;
}

void
ink_chains_clear (InkChains *chains)
{
  g_free (chains->pixels.at);
  g_free (chains->chains.at);
  g_free (chains->nodes.at);
}

int
ink_chains_node (const InkChains *chains, guint32 pixel)
{
  gsize low = 0;

  for (gsize left = chains->nodes.count; left > 1; left -= left / 2)
    low += chains->nodes.at[low + left / 2] <= pixel ? left / 2 : 0;
  return (int)low;
}
