#version 300 es
// Lays the exact picture over the one before, as cpu-renderer.ts does.
precision highp float;
precision highp sampler2D;

uniform sampler2D exact;
uniform sampler2D before;
// Where the picture before now lies: its left, its top and its scale.
uniform vec3 moved;
// The left, top, right and bottom of the part that is not eased.
uniform vec4 exactPart;
uniform vec3 floorLevels;
uniform float share;
uniform float rounding;

out vec4 colour;

bool isWithin(vec2 place, vec2 first, vec2 end) {
  return all(greaterThanEqual(place, first)) && all(lessThan(place, end));
}

// The levels, from 0 to 255, at a place that is counted from the top left.
vec3 levelsAt(sampler2D picture, vec2 place) {
  ivec2 texel = ivec2(place.x, textureSize(picture, 0).y - 1 - int(place.y));
  return round(255.0 * texelFetch(picture, texel, 0).rgb);
}

void main() {
  vec2 place = vec2(gl_FragCoord.x, float(textureSize(exact, 0).y) - gl_FragCoord.y);
  vec2 placeBefore = (place - moved.xy) / moved.z;
  vec3 levels = levelsAt(exact, place);
  bool wasShown = isWithin(placeBefore, vec2(0.0), vec2(textureSize(before, 0)));
  if (!isWithin(place, exactPart.xy, exactPart.zw)) {
    vec3 from = wasShown ? levelsAt(before, placeBefore) : floorLevels;
    levels = from + floor((levels - from) * share + rounding);
  }
  colour = vec4(levels / 255.0, 1.0);
}
