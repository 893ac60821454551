/** HTML in which a string is always text: only `element` makes markup. */

export interface Markup {
  readonly html: string;
}

export type Content = Markup | string | number | readonly Content[];

export function element(
  tag: string,
  attributes: Record<string, string>,
  ...children: Content[]
): Markup {
  const pairs = Object.entries(attributes).map(([name, value]) => ` ${name}="${htmlOf(value)}"`);
  return { html: `<${tag}${pairs.join('')}>${htmlOf(children)}</${tag}>` };
}

/** Fills each `{{name}}` in one pass, so that text which looks like a slot stays as it is. */
export function fillTemplate(template: string, slots: Record<string, Content>): string {
  return template.replace(/\{\{ ?(\w+) ?\}\}/g, (_, name: string) => htmlOf(slots[name]));
}

function htmlOf(content: Content): string {
  if (typeof content === 'object') {
    return 'html' in content ? content.html : content.map(htmlOf).join('');
  }
  return String(content).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
