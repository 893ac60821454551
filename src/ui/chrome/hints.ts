import { element } from '#ui/kit/index.ts';

const MARGIN_PX = 8;

/** Shows `data-hint` beside whatever is hovered or reached by keyboard, which `title` cannot do. */
export function watchHints(): void {
  const hint = element('div', { class: 'hint', popover: 'manual', 'aria-hidden': 'true' });
  document.body.append(hint);

  function show(target: EventTarget | null): void {
    const owner = target instanceof Element ? target.closest<HTMLElement>('[data-hint]') : null;
    hide();
    if (!owner) return;
    hint.textContent = owner.dataset.hint ?? '';
    hint.showPopover();
    place(hint, owner);
  }
  function hide(): void {
    hint.togglePopover(false);
    hint.textContent = '';
  }

  addEventListener('pointerover', (event) => {
    if (event.pointerType === 'mouse' && event.buttons === 0) show(event.target);
  });
  addEventListener('keyup', (event) => {
    if (event.key === 'Tab') show(event.target);
  });
  for (const type of ['pointerdown', 'keydown', 'focusout']) addEventListener(type, hide);
  document.documentElement.addEventListener('pointerleave', hide);
}

function place(hint: HTMLElement, owner: HTMLElement): void {
  const box = owner.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = hint;
  let left = box.left + (box.width - width) / 2;
  let top = box.top > innerHeight / 2 ? box.top - height - MARGIN_PX : box.bottom + MARGIN_PX;
  const rail = owner.closest('.toolbar')?.getBoundingClientRect();
  if (rail && rail.height > rail.width) {
    left = rail.right + MARGIN_PX;
    top = box.top + (box.height - height) / 2;
  }
  hint.style.left = `${Math.max(MARGIN_PX, Math.min(left, innerWidth - width - MARGIN_PX))}px`;
  hint.style.top = `${top}px`;
}
