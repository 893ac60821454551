// Cell Life as docs/rules.md states it, natively: the yardstick for the `travel` benchmark.
//
// Cells are kept sorted by the square of a uniform grid that holds their centre, so the squares of
// one grid row are one run of memory. OpenMP shares each step among the cores. It gives rgby's
// bits, as long as the compiler does not fuse or reorder arithmetic; compile.ts has the flags.
// It reads only clean scene files, and suits cells that are alike in size and see only a little way.
//
// Usage: grid SCENE RULE, with a rule such as 3-70-1-10
#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <numeric>
#include <string>
#include <string_view>
#include <vector>

namespace {

constexpr double STEP = 1.0 / 15;
constexpr double EPS = 1e-9;
/** Covers the rounding of a position, wherever a search or a test must not miss a cell. */
constexpr double SLACK = 1e-6;
constexpr double CELLS_PER_SQUARE = 1.5;

enum Colour { RED, GREEN, BLUE, YELLOW };
constexpr std::string_view COLOUR_LETTERS = "rgby";

struct Rule {
  int ownAtLeast, ownOverPercent, previousAtLeast, previousUnderPercent;
};

struct Cells {
  std::vector<double> x, y, radius, range;
  /** As wide as a double, so that both fill the same lanes of a vector. */
  std::vector<int64_t> colour;
  std::vector<int> id;

  explicit Cells(int count)
      : x(count), y(count), radius(count), range(count), colour(count), id(count) {}

  int count() const { return int(id.size()); }
};

/** Which cells are in which square. Cells beyond a wall count as in the nearest one. */
class Grid {
 public:
  Grid(double width, double height, int count)
      : squaresPerUnit(std::sqrt(std::max(count, 1) / CELLS_PER_SQUARE / (width * height))),
        columns(int(width * squaresPerUnit) + 1),
        rows(int(height * squaresPerUnit) + 1),
        starts(size_t(columns) * rows + 1),
        squareOf(count),
        order(count),
        sorted(count) {}

  /** A counting sort. Few cells change square in a tick, so it moves through memory in order. */
  void sort(Cells& cells) {
    const int count = cells.count();
#pragma omp parallel for
    for (int i = 0; i < count; i++) squareOf[i] = row(cells.y[i]) * columns + column(cells.x[i]);

    std::fill(starts.begin(), starts.end(), 0);
    for (int square : squareOf) starts[square]++;
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (int i = count - 1; i >= 0; i--) order[--starts[squareOf[i]]] = i;

#pragma omp parallel for
    for (int i = 0; i < count; i++) {
      const int from = order[i];
      sorted.x[i] = cells.x[from];
      sorted.y[i] = cells.y[from];
      sorted.radius[i] = cells.radius[from];
      sorted.range[i] = cells.range[from];
      sorted.colour[i] = cells.colour[from];
      sorted.id[i] = cells.id[from];
    }
    std::swap(cells, sorted);
  }

  /** Calls `visit(begin, end)` for runs that hold every cell that was sorted within the box. */
  template <class Visit>
  void forRunsNear(double x, double y, double halfSide, Visit visit) const {
    const int firstColumn = column(x - halfSide), endColumn = column(x + halfSide) + 1;
    const int lastRow = row(y + halfSide);
    for (int at = row(y - halfSide); at <= lastRow; at++) {
      visit(starts[at * columns + firstColumn], starts[at * columns + endColumn]);
    }
  }

 private:
  int column(double x) const { return int(std::clamp(x * squaresPerUnit, 0.0, columns - 1.0)); }
  int row(double y) const { return int(std::clamp(y * squaresPerUnit, 0.0, rows - 1.0)); }

  double squaresPerUnit;
  int columns, rows;
  std::vector<int> starts, squareOf, order;
  Cells sorted;
};

class World {
 public:
  World(double width, double height, Cells start)
      : cells(std::move(start)),
        width(width),
        height(height),
        grid(width, height, cells.count()),
        planned(cells.count()),
        nextColour(cells.count()) {
    for (double radius : cells.radius) largestRadius = std::max(largestRadius, radius);
    grid.sort(cells);
  }

  void tick() {
    move();
    grid.sort(cells);
    recolour();
  }

  Cells cells;
  Rule rule{};

 private:
  struct Move {
    double to;
    /** A lower id is so near that where it goes may matter. */
    bool waits;
  };

  struct Waiting {
    int id, index;
  };

  bool isVertical(int i) const { return cells.colour[i] == RED || cells.colour[i] == GREEN; }
  double& alongOf(int i) { return isVertical(i) ? cells.y[i] : cells.x[i]; }

  /** The rule for one cell, against the others as they stand. */
  Move plan(int i) const {
    const double* along = isVertical(i) ? cells.y.data() : cells.x.data();
    const double* across = isVertical(i) ? cells.x.data() : cells.y.data();
    const double size = isVertical(i) ? height : width;
    const double sign = cells.colour[i] == RED || cells.colour[i] == YELLOW ? 1 : -1;
    const double r = cells.radius[i];
    // Two cells can meet in a tick only if a step by each would close the gap between them.
    const double margin = 2 * STEP + SLACK;

    double travel = std::min(STEP, sign > 0 ? size - r - along[i] : along[i] - r);
    bool waits = false;
    grid.forRunsNear(cells.x[i], cells.y[i], r + largestRadius + margin, [&](int begin, int end) {
      for (int j = begin; j < end; j++) {
        const double reach = r + cells.radius[j];
        const double side = std::abs(across[j] - across[i]);
        const double ahead = (along[j] - along[i]) * sign;
        const bool mayMeet = ahead * ahead + side * side <= (reach + margin) * (reach + margin);
        if (!(mayMeet & (j != i))) continue;

        if (cells.id[j] < cells.id[i]) waits = true;
        if (ahead > 0 && side < reach - EPS) {
          travel = std::min(travel, ahead - std::sqrt(reach * reach - side * side));
        }
      }
    });
    return {travel > 0 ? along[i] + sign * travel : along[i], waits};
  }

  /**
   * A cell that waits for nobody moves as planned from where all stood. The others then move in id
   * order. They may find a higher id already moved, but only one that could not meet them, since
   * otherwise it would be waiting too.
   */
  void move() {
    const int count = cells.count();
    std::vector<Waiting> queue;
#pragma omp parallel
    {
      std::vector<Waiting> found;
#pragma omp for schedule(dynamic, 2048)
      for (int i = 0; i < count; i++) {
        const Move move = plan(i);
        planned[i] = move.waits ? alongOf(i) : move.to;
        if (move.waits) found.push_back({cells.id[i], i});
      }
#pragma omp for nowait
      for (int i = 0; i < count; i++) alongOf(i) = planned[i];
#pragma omp critical
      queue.insert(queue.end(), found.begin(), found.end());
    }
    std::sort(queue.begin(), queue.end(), [](Waiting a, Waiting b) { return a.id < b.id; });
    for (const Waiting& cell : queue) alongOf(cell.index) = plan(cell.index).to;
  }

  int64_t colourAfter(int i) const {
    const double x = cells.x[i], y = cells.y[i], range = cells.range[i];
    const int64_t colour = cells.colour[i], before = (colour + 3) % 4;
    // The loop counts the cell itself, so that it needs no branch and the compiler vectorises it.
    int64_t seen = -1, own = -1, prev = 0;
    grid.forRunsNear(x, y, range + largestRadius + SLACK, [&](int begin, int end) {
      for (int j = begin; j < end; j++) {
        const double dx = std::max(std::abs(cells.x[j] - x) - range, 0.0);
        const double dy = std::max(std::abs(cells.y[j] - y) - range, 0.0);
        const double reach = cells.radius[j] + EPS;
        const int64_t isSeen = dx * dx + dy * dy <= reach * reach;
        seen += isSeen;
        own += isSeen & (cells.colour[j] == colour);
        prev += isSeen & (cells.colour[j] == before);
      }
    });
    if (own >= rule.ownAtLeast && 100 * own > rule.ownOverPercent * seen) return (colour + 1) % 4;
    if (prev >= rule.previousAtLeast && 100 * prev < rule.previousUnderPercent * seen) return before;
    return colour;
  }

  void recolour() {
    const int count = cells.count();
#pragma omp parallel for schedule(dynamic, 2048)
    for (int i = 0; i < count; i++) nextColour[i] = colourAfter(i);
    cells.colour.swap(nextColour);
  }

  double width, height, largestRadius = 0;
  Grid grid;
  std::vector<double> planned;
  std::vector<int64_t> nextColour;
};

[[noreturn]] void fail(const char* message) {
  std::fprintf(stderr, "grid: %s\n", message);
  std::exit(2);
}

/** The words of a scene file, in order. */
class Reader {
 public:
  explicit Reader(const char* path) {
    std::ifstream file(path, std::ios::binary);
    if (!file) fail("cannot read the scene");
    text.resize(std::filesystem::file_size(path));
    file.read(text.data(), std::streamsize(text.size()));
  }

  template <class Number>
  Number number() {
    skipSpace();
    Number value{};
    const auto [end, error] = std::from_chars(&text[at], text.data() + text.size(), value);
    if (error != std::errc()) fail("expected a number");
    at = size_t(end - text.data());
    return value;
  }

  int64_t colour() {
    skipSpace();
    const size_t colour = COLOUR_LETTERS.find(text[at++]);
    if (colour == std::string_view::npos) fail("expected a colour");
    return int64_t(colour);
  }

 private:
  void skipSpace() {
    while (std::isspace(static_cast<unsigned char>(text[at]))) at++;
  }

  std::string text;
  size_t at = 0;
};

World readWorld(Reader& reader) {
  const double width = reader.number<double>();
  const double height = reader.number<double>();
  Cells cells(reader.number<int>());
  for (int id = 0; id < cells.count(); id++) {
    cells.x[id] = reader.number<double>();
    cells.y[id] = reader.number<double>();
    cells.radius[id] = reader.number<double>();
    cells.range[id] = reader.number<double>();
    cells.colour[id] = reader.colour();
    cells.id[id] = id;
  }
  return World(width, height, std::move(cells));
}

struct Query {
  int64_t tick;
  int id;
  double x, y;
  char colour;
};

std::vector<Query> readQueries(Reader& reader, int cellCount) {
  std::vector<Query> queries(reader.number<int>());
  for (Query& query : queries) {
    query.tick = int64_t(std::floor(15 * reader.number<double>() + EPS));
    query.id = reader.number<int>();
    if (query.id < 0 || query.id >= cellCount) fail("a query names no cell");
  }
  return queries;
}

void answer(World& world, std::vector<Query>& queries) {
  std::vector<Query*> byTick;
  for (Query& query : queries) byTick.push_back(&query);
  std::sort(byTick.begin(), byTick.end(), [](Query* a, Query* b) { return a->tick < b->tick; });

  const Cells& cells = world.cells;
  std::vector<int> indexOf(cells.count());
  auto next = byTick.begin();
  for (int64_t tick = 0; next != byTick.end(); tick++) {
    if (tick > 0) world.tick();
    if ((*next)->tick > tick) continue;
    for (int i = 0; i < cells.count(); i++) indexOf[cells.id[i]] = i;
    for (; next != byTick.end() && (*next)->tick <= tick; ++next) {
      const int i = indexOf[(*next)->id];
      (*next)->x = cells.x[i];
      (*next)->y = cells.y[i];
      (*next)->colour = COLOUR_LETTERS[cells.colour[i]];
    }
  }
}

}  // namespace

int main(int argc, char** argv) {
  Rule rule;
  if (argc != 3 || std::sscanf(argv[2], "%d-%d-%d-%d", &rule.ownAtLeast, &rule.ownOverPercent,
                               &rule.previousAtLeast, &rule.previousUnderPercent) != 4) {
    fail("usage: grid SCENE RULE");
  }
  Reader reader(argv[1]);
  World world = readWorld(reader);
  world.rule = rule;
  std::vector<Query> queries = readQueries(reader, world.cells.count());
  answer(world, queries);
  for (const Query& query : queries) std::printf("%.17g %.17g %c\n", query.x, query.y, query.colour);
}
