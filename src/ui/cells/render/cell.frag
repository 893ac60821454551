#version 300 es
// The disc and its direction mark, by the same formulas as look.ts.
precision highp float;

uniform vec3 floorInk;
uniform vec2 markFadePx;
uniform float markTip;
uniform float markHalfWidth;
uniform float markArmLength;
uniform float markOpacity;

flat in vec2 centrePx;
flat in float radiusPx;
flat in vec3 ink;
flat in float strength;
flat in vec2 heading;

out vec4 colour;

const float SQRT1_2 = 0.70710678;

float markCoverage(vec2 offset) {
  float behindTip = markTip * radiusPx - dot(offset, heading);
  float aside = abs(offset.x * heading.y - offset.y * heading.x);
  float offArm = abs(aside - behindTip) * SQRT1_2 - markHalfWidth * radiusPx;
  float pastEnd = (aside + behindTip) * SQRT1_2 - markArmLength * radiusPx;
  return clamp(0.5 - max(offArm, pastEnd), 0.0, 1.0);
}

void main() {
  vec2 offset = gl_FragCoord.xy - centrePx;
  float fade = clamp((radiusPx - markFadePx.x) / (markFadePx.y - markFadePx.x), 0.0, 1.0);
  vec3 marked = mix(ink, floorInk, markCoverage(offset) * fade * markOpacity);
  colour = vec4(marked, strength * clamp(radiusPx + 0.5 - length(offset), 0.0, 1.0));
}
