import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { writeRoster } from '#shared/battle/roster-file.ts';
import { GRAND_ROSTER, STANDARD_ROSTER } from '#shared/battle/roster.ts';
import { StoredRosters } from './stored-rosters.ts';

/** As in a browser, the keys are its own properties. */
class FakeStorage {
  #mostKeys = Infinity;

  holdAtMost(keys) {
    this.#mostKeys = keys;
  }
  getItem(key) {
    return this[key] ?? null;
  }
  setItem(key, text) {
    if (!(key in this) && Object.keys(this).length >= this.#mostKeys) throw new Error('Full');
    this[key] = text;
  }
  removeItem(key) {
    Reflect.deleteProperty(this, key);
  }
}

function withAttack(attack, model = STANDARD_ROSTER) {
  const roster = structuredClone(model);
  roster.brothers.units[1].attack = attack;
  return roster;
}

function earlierAttacks(stored, match = STANDARD_ROSTER) {
  stored.openDraft(match);
  return stored.earlier().map((roster) => roster.brothers.units[1].attack);
}

beforeEach(() => {
  vi.stubGlobal('localStorage', new FakeStorage());
  vi.stubGlobal('sessionStorage', new FakeStorage());
});
afterEach(() => vi.unstubAllGlobals());

describe('typed numbers', () => {
  it('are on the table in their own match, and listed in any other', () => {
    new StoredRosters().setDraft(withAttack(50), withAttack(77));
    const stored = new StoredRosters();
    expect(earlierAttacks(stored)).toEqual([77]);
    expect(earlierAttacks(stored, withAttack(50))).toEqual([]);
    expect(stored.openDraft(withAttack(50))).toEqual(withAttack(77));
  });

  it('leave one draft, not one for each keystroke', () => {
    const stored = new StoredRosters();
    for (const attack of [1, 12, 123]) stored.setDraft(STANDARD_ROSTER, withAttack(attack));
    expect(earlierAttacks(stored, GRAND_ROSTER)).toEqual([123]);
  });

  it('stay however many follow, the latest first, until they are forgotten', () => {
    localStorage.setItem('rgby-earlier-roster/0', writeRoster(withAttack(101)));
    localStorage.setItem('rgby-earlier-roster/1', writeRoster(withAttack(100)));
    const stored = new StoredRosters();
    for (let attack = 102; attack <= 111; attack++) stored.addEarlier(withAttack(attack));
    stored.addEarlier(withAttack(105));
    stored.forget(withAttack(108));
    expect(earlierAttacks(new StoredRosters())).toEqual([
      105, 111, 110, 109, 107, 106, 104, 103, 102, 101, 100,
    ]);
    expect(Object.keys(localStorage)).toHaveLength(11);
  });

  it('are not written over by another tab', () => {
    const tabs = [new StoredRosters(), new StoredRosters()];
    for (const tab of tabs) tab.openDraft(STANDARD_ROSTER);
    tabs[0].setDraft(STANDARD_ROSTER, withAttack(50));
    tabs[1].setDraft(STANDARD_ROSTER, withAttack(77));
    expect(earlierAttacks(tabs[0], GRAND_ROSTER)).toEqual([77, 50]);
  });

  it('stay stored when there is no room for their copy, until room is made', () => {
    const stored = new StoredRosters();
    stored.addEarlier(withAttack(50));
    stored.setDraft(STANDARD_ROSTER, withAttack(77));
    localStorage.holdAtMost(2);
    stored.retireDraft(STANDARD_ROSTER);
    expect(stored.isAllStored).toBe(false);
    expect(earlierAttacks(stored)).toEqual([77, 50]);
    expect(new StoredRosters().openDraft(STANDARD_ROSTER)).toEqual(withAttack(77));

    stored.forget(withAttack(50));
    expect(stored.isAllStored).toBe(true);
    expect(earlierAttacks(new StoredRosters())).toEqual([77]);
  });

  it('for other armies are listed, and never stand in for those of the match', () => {
    new StoredRosters().setDraft(GRAND_ROSTER, withAttack(77));
    const stored = new StoredRosters();
    expect(stored.openDraft(GRAND_ROSTER)).toEqual(GRAND_ROSTER);
    stored.setDraft(GRAND_ROSTER, withAttack(50, GRAND_ROSTER));
    expect(earlierAttacks(stored, GRAND_ROSTER)).toEqual([77]);
  });
});
