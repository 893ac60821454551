#version 300 es
// One square for each cell, a little larger than its disc.

in ivec2 position;
in float radius;
in int tag;

// The fixed-point place nearest the middle of the view. Subtracting it as an integer keeps
// every bit that matters, however far in the view is zoomed.
uniform ivec2 anchor;
uniform vec2 anchorPx;
uniform float pxPerUnit;
uniform float pxPerMetre;
uniform vec2 canvasPx;
uniform float dotRadiusPx;
uniform float brightDotPx;
uniform float faintestDot;
// How far a cell has still to glide, for each unit of its move's length.
uniform float toGoPx;
uniform int colourBits;
uniform int colourMask;
uniform int moveMask;
uniform vec3 inks[4];
uniform vec2 headings[4];

flat out vec2 centrePx;
flat out float radiusPx;
flat out vec3 ink;
flat out float strength;
flat out vec2 heading;

void main() {
  int move = (tag >> colourBits) & moveMask;
  vec2 behindPx = headings[move & colourMask] * float(move >> colourBits) * toGoPx;
  centrePx = anchorPx + vec2(position - anchor) * pxPerUnit - behindPx;
  radiusPx = radius * pxPerMetre;
  ink = inks[tag & colourMask];
  heading = headings[tag & colourMask];

  float reachPx = radiusPx + 0.5;
  strength = 1.0;
  if (radiusPx < dotRadiusPx) {
    strength = clamp(radiusPx / brightDotPx, faintestDot, 1.0);
    centrePx = floor(centrePx) + 0.5;
    radiusPx = 0.5;
    reachPx = 0.5;
  }
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
  vec2 cornerPx = clamp(centrePx + corner * reachPx, vec2(0.0), canvasPx);
  gl_Position = vec4(cornerPx / canvasPx * 2.0 - 1.0, 0.0, 1.0);
}
