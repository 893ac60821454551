/* A right program by brute force, in what C and C++ share. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct { double at[2], radius, range; int colour, next; } Cell;
typedef struct { int tick, id; Cell answer; } Query;

static const char LETTERS[] = "rgby";
static const double EPS = 1e-9;
static double sizes[2];
static Cell *cells;
static int cellCount;

static void slide(Cell *own) {
  int axis = own->colour < 2, sign = own->colour % 3 == 0 ? 1 : -1;
  double toWall = sign > 0 ? sizes[axis] - own->radius - own->at[axis] : own->at[axis] - own->radius;
  double travel = fmin(1.0 / 15, toWall);
  for (Cell *other = cells; other < cells + cellCount; other++) {
    double reach = own->radius + other->radius;
    double side = fabs(other->at[!axis] - own->at[!axis]);
    double ahead = (other->at[axis] - own->at[axis]) * sign;
    if (ahead > 0 && side < reach - EPS) travel = fmin(travel, ahead - sqrt(reach * reach - side * side));
  }
  if (travel > 0) own->at[axis] += sign * travel;
}

static int nextColour(const Cell *own) {
  int counts[4] = {0}, seen = 0, previous = (own->colour + 3) % 4;
  for (Cell *other = cells; other < cells + cellCount; other++) {
    double dx = fmax(fabs(other->at[0] - own->at[0]) - own->range, 0);
    double dy = fmax(fabs(other->at[1] - own->at[1]) - own->range, 0);
    if (other == own || dx * dx + dy * dy > (other->radius + EPS) * (other->radius + EPS)) continue;
    counts[other->colour]++;
    seen++;
  }
  if (counts[own->colour] >= 3 && 10 * counts[own->colour] > 7 * seen) return (own->colour + 1) % 4;
  return counts[previous] >= 1 && 10 * counts[previous] < seen ? previous : own->colour;
}

int main(void) {
  int queryCount, lastTick = 0;
  scanf("%lf %lf %d", &sizes[0], &sizes[1], &cellCount);
  cells = (Cell *)calloc(cellCount, sizeof(Cell));
  for (Cell *cell = cells; cell < cells + cellCount; cell++) {
    char letter;
    scanf("%lf %lf %lf %lf %c", &cell->at[0], &cell->at[1], &cell->radius, &cell->range, &letter);
    cell->colour = strchr(LETTERS, letter) - LETTERS;
  }
  scanf("%d", &queryCount);
  Query *queries = (Query *)calloc(queryCount, sizeof(Query)), *end = queries + queryCount;
  for (Query *query = queries; query < end; query++) {
    double seconds;
    scanf("%lf %d", &seconds, &query->id);
    query->tick = (int)(15 * seconds + EPS);
    if (query->tick > lastTick) lastTick = query->tick;
  }
  for (int tick = 0; tick <= lastTick; tick++) {
    if (tick > 0) {
      for (int id = 0; id < cellCount; id++) slide(&cells[id]);
      for (int id = 0; id < cellCount; id++) cells[id].next = nextColour(&cells[id]);
      for (int id = 0; id < cellCount; id++) cells[id].colour = cells[id].next;
    }
    for (Query *query = queries; query < end; query++) {
      if (query->tick == tick) query->answer = cells[query->id];
    }
  }
  for (Query *query = queries; query < end; query++) {
    printf("%.9f %.9f %c\n", query->answer.at[0], query->answer.at[1], LETTERS[query->answer.colour]);
  }
  return 0;
}
