import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Scanner;

/**
 * A student's program that makes the mistakes it is asked to: java Student.java [MISTAKE...] < scene
 *
 * It tests the judge, so it shares no code with rgby. It has an object for each cell, takes only a
 * whole width and height, and prints a log line and a timing among its answers.
 */
public class Student {
  static final double STEP = 1.0 / 15;
  static final double EPS = 1e-9;

  enum Bug {
    WRONG_TICK, QUERY_ORDER, FLOAT32, MOVES_AT_ONCE, STOPS_SHORT, GRAZE_BLOCKS, END_OF_STEP_ONLY,
    WALL_IGNORES_RADIUS, SEES_CENTRES_ONLY, SEES_IN_CIRCLE, SQUARE_CORNERS, TOUCH_NOT_SEEN,
    SEARCH_TOO_NARROW, COUNTS_ITSELF, SEES_OLD_POSITIONS, RECOLOURS_IN_PLACE, RECOLOURS_TWICE,
    INCLUSIVE_THRESHOLD,
    REVERSE_ORDER, GREEN_IS_SLOW, NEEDS_FOUR, OVER_75, BLUE_TURNS_RED, SWAPPED_WALLS, BOUNCES,
    COLLIDES_AS_SQUARES, USES_OTHERS_RANGE, IGNORES_UNSORTED, RULE_2_FIRST;

    boolean on;
  }

  enum Colour {
    r(0, 1), g(0, -1), b(-1, 0), y(1, 0);

    static final Colour[] CYCLE = values();
    final int dx, dy;

    Colour(int dx, int dy) {
      this.dx = dx;
      this.dy = dy;
    }

    Colour plus(int places) {
      return CYCLE[(ordinal() + places) % 4];
    }
  }

  interface Point {
    double x();
    double y();
    Point plus(double dx, double dy);
  }

  static class DoublePoint implements Point {
    final double x, y;

    DoublePoint(double x, double y) {
      this.x = x;
      this.y = y;
    }

    public double x() { return x; }
    public double y() { return y; }
    public Point plus(double dx, double dy) { return new DoublePoint(x + dx, y + dy); }
    public String toString() { return x + " " + y; }
  }

  static class FloatPoint implements Point {
    final float x, y;

    FloatPoint(float x, float y) {
      this.x = x;
      this.y = y;
    }

    public double x() { return x; }
    public double y() { return y; }
    public Point plus(double dx, double dy) { return new FloatPoint(x + (float) dx, y + (float) dy); }
    public String toString() { return x + " " + y; }
  }

  static class Cell {
    Point at, was;
    double radius, range;
    Colour colour, nextColour;
    int forwards = 1;
  }

  static class Query {
    double time;
    int id;
    String answer;
  }

  static int width, height;
  static final List<Cell> cells = new ArrayList<>();

  public static void main(String[] args) {
    long start = System.currentTimeMillis();
    for (String id : args) Bug.valueOf(id.toUpperCase(Locale.ROOT).replace('-', '_')).on = true;
    List<Query> queries = read(new Scanner(System.in));
    System.out.println("Loaded " + cells.size() + " cells and " + queries.size() + " queries");

    List<Query> byTime = new ArrayList<>(queries);
    byTime.sort(Comparator.comparingDouble(query -> query.time));
    double clock = 0;
    int ticks = 0;
    for (Query query : Bug.IGNORES_UNSORTED.on ? queries : byTime) {
      while (Bug.WRONG_TICK.on ? clock + STEP <= query.time : ticks + 1 <= 15 * query.time + EPS) {
        tick();
        ticks++;
        clock += STEP;
      }
      query.answer = cells.get(query.id).at + " " + cells.get(query.id).colour;
    }
    for (Query query : Bug.QUERY_ORDER.on ? byTime : queries) System.out.println(query.answer);
    System.out.println("Time: " + (System.currentTimeMillis() - start) + " ms");
  }

  static List<Query> read(Scanner in) {
    int first = Integer.parseInt(in.next());
    int second = Integer.parseInt(in.next());
    width = Bug.SWAPPED_WALLS.on ? second : first;
    height = Bug.SWAPPED_WALLS.on ? first : second;
    for (int left = in.nextInt(); left > 0; left--) {
      Cell cell = new Cell();
      cell.at = Bug.FLOAT32.on
          ? new FloatPoint(Float.parseFloat(in.next()), Float.parseFloat(in.next()))
          : new DoublePoint(Double.parseDouble(in.next()), Double.parseDouble(in.next()));
      cell.radius = Double.parseDouble(in.next());
      cell.range = Double.parseDouble(in.next());
      cell.colour = Colour.valueOf(in.next());
      cells.add(cell);
    }
    List<Query> queries = new ArrayList<>();
    for (int left = in.hasNext() ? in.nextInt() : 0; left > 0; left--) {
      Query query = new Query();
      query.time = Double.parseDouble(in.next());
      query.id = in.nextInt();
      queries.add(query);
    }
    return queries;
  }

  static void tick() {
    List<Cell> movers = new ArrayList<>(cells);
    if (Bug.REVERSE_ORDER.on) Collections.reverse(movers);
    for (Cell cell : cells) cell.was = cell.at;
    for (Cell cell : movers) move(cell);
    for (Cell cell : cells) {
      int[] counts = new int[4];
      for (Cell other : cells) {
        if (other == cell && !Bug.COUNTS_ITSELF.on) continue;
        if (sees(cell, other)) counts[other.colour.ordinal()]++;
      }
      cell.nextColour = rule(cell.colour, counts);
      if (Bug.RECOLOURS_TWICE.on) cell.nextColour = rule(cell.nextColour, counts);
      if (Bug.RECOLOURS_IN_PLACE.on) cell.colour = cell.nextColour;
    }
    for (Cell cell : cells) cell.colour = cell.nextColour;
  }

  static void move(Cell cell) {
    int dx = cell.colour.dx * cell.forwards;
    int dy = cell.colour.dy * cell.forwards;
    double step = Bug.GREEN_IS_SLOW.on && cell.colour == Colour.g ? STEP * 0.9 : STEP;
    double edge = Bug.WALL_IGNORES_RADIUS.on ? 0 : cell.radius;
    double along = dx == 0 ? cell.at.y() : cell.at.x();
    double room = dx + dy > 0 ? (dx == 0 ? height : width) - edge - along : along - edge;
    double wanted = Math.min(step, room);
    double travel = wanted;
    for (Cell other : cells) {
      Point there = Bug.MOVES_AT_ONCE.on ? other.was : other.at;
      double offX = there.x() - cell.at.x();
      double offY = there.y() - cell.at.y();
      double ahead = offX * dx + offY * dy;
      double side = Math.abs(dx == 0 ? offX : offY);
      double reach = cell.radius + other.radius;
      double slack = Bug.GRAZE_BLOCKS.on ? EPS : -EPS;
      if (ahead <= 0 || side >= reach + slack) continue;
      double chord = Math.sqrt(Math.max(reach * reach - side * side, 0));
      double gap = ahead - (Bug.COLLIDES_AS_SQUARES.on ? reach : chord);
      if (gap >= travel) continue;
      if (Bug.END_OF_STEP_ONLY.on && Math.hypot(ahead - wanted, side) >= reach + EPS) continue;
      travel = gap;
    }
    if (Bug.STOPS_SHORT.on && travel < wanted) return;
    if (travel > 0) cell.at = cell.at.plus(dx * travel, dy * travel);
    if (Bug.BOUNCES.on && travel == room) cell.forwards = -cell.forwards;
  }

  static boolean sees(Cell cell, Cell other) {
    Point eye = Bug.SEES_OLD_POSITIONS.on ? cell.was : cell.at;
    Point there = Bug.SEES_OLD_POSITIONS.on ? other.was : other.at;
    double dx = Math.abs(there.x() - eye.x());
    double dy = Math.abs(there.y() - eye.y());
    double range = Bug.USES_OTHERS_RANGE.on ? other.range : cell.range;
    double radius = Bug.SEES_CENTRES_ONLY.on ? 0 : other.radius;
    double slack = Bug.TOUCH_NOT_SEEN.on ? -EPS : EPS;
    if (Bug.SEARCH_TOO_NARROW.on && Math.max(dx, dy) > range + cell.radius + EPS) return false;
    if (Math.max(dx, dy) > range + radius + slack) return false;
    if (Bug.SEES_IN_CIRCLE.on && Bug.SQUARE_CORNERS.on) {
      return length(Math.max(dx - radius, 0), Math.max(dy - radius, 0)) <= range + slack;
    }
    if (Bug.SEES_IN_CIRCLE.on) return length(dx, dy) <= range + radius + slack;
    if (Bug.SQUARE_CORNERS.on || dx <= range || dy <= range) return true;
    return length(dx - range, dy - range) <= radius + slack;
  }

  static double length(double dx, double dy) {
    return Math.sqrt(dx * dx + dy * dy);
  }

  static Colour rule(Colour colour, int[] counts) {
    int total = counts[0] + counts[1] + counts[2] + counts[3];
    int own = counts[colour.ordinal()];
    int previous = counts[colour.plus(3).ordinal()];
    boolean many = own >= (Bug.NEEDS_FOUR.on ? 4 : 3)
        && own * 100 > total * (Bug.OVER_75.on ? 75 : 70);
    boolean few = previous >= 1
        && (Bug.INCLUSIVE_THRESHOLD.on ? previous * 10 <= total : previous * 10 < total);
    if (many && !(few && Bug.RULE_2_FIRST.on)) {
      return Bug.BLUE_TURNS_RED.on && colour == Colour.b ? Colour.r : colour.plus(1);
    }
    return few ? colour.plus(3) : colour;
  }
}
