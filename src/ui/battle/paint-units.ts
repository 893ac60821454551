/** Units, and the effects on them. Each is a function of the time since something happened. */
import { say } from '#messages/say.ts';
import { EVENT, UNIT } from '#shared/battle/frame.ts';
import { TICKS_PER_SECOND } from '#shared/battle/types.ts';
import { prefersReducedMotion } from '#ui/kit/drawing.ts';
import { TOMBSTONES, WEAPONS } from './art/cast.ts';
import { INK, oval, patch, sparkle } from './art/drawing.ts';
import { BODIES } from './art/figures.ts';
import type { Brush, Pose } from './brush.ts';
import type { Scene } from './scene.ts';

export const LONGEST_EFFECT_SECONDS = 1.2;

const AURA_GREEN = '#7dff8a';
const SHADOW = patch('#0a200c55', oval(0, 42, 30, 8));
const IMPACT = patch('#fff6d8', sparkle(0, 0, 42));
const CROSS = patch(AURA_GREEN, 'M-3-10h6v7h7v6H3v7h-6V3h-7v-6h7z');

/** From 0 to 1 while an event's effect lasts, and undefined after it. */
function phase(scene: Scene, id: number, event: number, seconds: number): number | undefined {
  const share = scene.secondsSince(id, event) / seconds;
  return share < 1 ? share : undefined;
}

/** Up from 0 and back, over a phase. */
const swell = (share = 0): number => Math.sin(Math.PI * share);
const fading = (share: number): number => Math.min(1, 2.5 * (1 - share));

/** Brightest as it heals, which it does on each whole second. */
export function paintAura({ context }: Brush, scene: Scene): void {
  const sincePulse = ((scene.tick + scene.glide) / TICKS_PER_SECOND) % 1;
  const glow = prefersReducedMotion() ? 0.5 : 1 - sincePulse;
  context.beginPath();
  context.roundRect(-147, -147, 294, 294, 40);
  context.fillStyle = context.strokeStyle = AURA_GREEN;
  context.globalAlpha = 0.1 + 0.1 * glow;
  context.fill();
  context.globalAlpha = 0.3 + 0.3 * glow;
  context.lineWidth = 3;
  context.stroke();
  context.globalAlpha = 1;
}

export function paintBody(brush: Brush, scene: Scene, id: number): void {
  const body = BODIES[scene.kindOf(id).figure];
  const facing = scene.read(id, UNIT.facing);
  if (scene.isAlive(id)) {
    brush.stamp(SHADOW);
    brush.stamp(body, { facing, ...(!prefersReducedMotion() && livelyPose(scene, id, facing)) });
    return;
  }
  const dying = phase(scene, id, EVENT.hurt, LONGEST_EFFECT_SECONDS);
  const risen = Math.min(1, 4 * (dying ?? 1));
  brush.stamp(TOMBSTONES[scene.sideOf(id)], { scale: risen, y: 40 * (1 - risen) });
  if (dying !== undefined) brush.stamp(body, { facing, y: -90 * dying, alpha: 0.7 * (1 - dying) });
}

/** It breathes, hops as it steps, leans into a throw, reels from a hit and fades aside to dodge. */
function livelyPose(scene: Scene, id: number, facing: number): Pose {
  const breath = Math.sin((scene.tick + scene.glide) / 4 + id);
  const hop = swell(phase(scene, id, EVENT.moved, 0.22));
  const lunge = swell(phase(scene, id, EVENT.shot, 0.2));
  const reel = swell(phase(scene, id, EVENT.hurt, 0.25));
  const sidestep = swell(phase(scene, id, EVENT.dodged, 0.4));
  return {
    x: facing * (9 * lunge - 8 * reel - 24 * sidestep),
    y: 1.2 * breath - 15 * hop - 16 * sidestep,
    angle: facing * (0.14 * lunge - 0.2 * reel - 0.4 * sidestep),
    scale: 1 + 0.28 * swell(phase(scene, id, EVENT.ultimate, 0.5)),
    alpha: 1 - 0.6 * sidestep,
  };
}

export function paintHealthBar({ context }: Brush, scene: Scene, id: number): void {
  const share = scene.read(id, UNIT.health) / scene.kindOf(id).health;
  context.fillStyle = INK;
  context.fillRect(-33, 45, 66, 11);
  context.fillStyle = '#e2382d';
  context.fillRect(-31, 47, 62, 7);
  context.fillStyle = '#6ff05c';
  context.fillRect(-31, 47, 62 * share, 7);
}

export function paintEffects(brush: Brush, scene: Scene, id: number): void {
  const hit = phase(scene, id, EVENT.hurt, 0.2);
  if (hit !== undefined) brush.stamp(IMPACT, { scale: 0.5 + hit, angle: 0.6, alpha: 1 - hit });

  const absorbing = phase(scene, id, EVENT.absorbed, 0.55);
  if (absorbing !== undefined) {
    const radius = 66 - 22 * absorbing;
    brush.disc('#d9a8ff', radius, 0.4 * (1 - absorbing));
    brush.ring('#f3e2ff', radius, 5, 1 - absorbing);
  }

  const healing = phase(scene, id, EVENT.healed, 0.7);
  if (healing !== undefined) {
    brush.stamp(CROSS, { x: -32, y: 10 - 40 * healing, alpha: fading(healing) });
    brush.stamp(CROSS, { x: 30, y: 26 - 46 * healing, scale: 0.7, alpha: fading(healing) });
  }

  const ultimate = phase(scene, id, EVENT.ultimate, 0.7);
  if (ultimate !== undefined) paintUltimate(brush, scene, id, ultimate);
}

/** A shock wave, and a wheel of whatever the character throws. */
function paintUltimate(brush: Brush, scene: Scene, id: number, share: number): void {
  const { missile, glow } = WEAPONS[scene.kindOf(id).figure];
  const radius = 45 + 75 * Math.sqrt(share);
  brush.disc(glow, radius, 0.3 * (1 - share));
  brush.ring(glow, radius, 12 * (1 - share), 1 - share);
  for (let spoke = 0; spoke < 8; spoke++) {
    const angle = (Math.PI * spoke) / 4 + share;
    const [x, y] = [radius * Math.cos(angle), radius * Math.sin(angle)];
    brush.stamp(missile, { x, y, angle, scale: 0.9, alpha: fading(share) });
  }
}

export function paintLabels(brush: Brush, scene: Scene, id: number): void {
  const { figure } = scene.kindOf(id);
  const { glow } = WEAPONS[figure];
  const float = (event: number, text: string, colour: string, pose: Pose): void => {
    const share = phase(scene, id, event, event === EVENT.ultimate ? LONGEST_EFFECT_SECONDS : 0.8);
    if (share === undefined) return;
    brush.label(text, colour, { ...pose, y: (pose.y ?? 0) - 34 * share, alpha: fading(share) });
  };
  const [lost, gained] = [scene.read(id, UNIT.lastHurt), scene.read(id, UNIT.lastHealed)];
  float(EVENT.hurt, `−${lost}`, '#ffb3a6', { x: 24, y: -26 });
  float(EVENT.healed, `+${gained}`, AURA_GREEN, { x: -26, y: -14, scale: 0.85 });
  float(EVENT.dodged, say('battle.dodged'), '#cfe3ff', { y: -40, scale: 0.85 });
  float(EVENT.absorbed, say('battle.absorbed'), '#e6c6ff', { y: -40, scale: 0.85 });
  float(EVENT.ultimate, say(`figure.${figure}.shout`), glow, { y: -66, scale: 1.1 });
}
