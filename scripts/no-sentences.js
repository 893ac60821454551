/** The ESLint rule that keeps what users read in the catalogue. */

/** Two words, or a word beside a value. `#` stands for a template's value. */
const SENTENCE =
  /(^|[\s(])(\p{L}{2,}|#)[,.:;!?)]* \(?\p{L}{2,}([\s,.:;!?)…]|$)|(^|\s)\p{L}{2,}:? #/u;

/** One word with a capital is a label, unless it is compared with something, as a key's name is. */
const LABEL = /^\p{Lu}\p{Ll}+[.:!?…]?$/u;

/** The places where text is for a machine, or for the developer who meets a bug. */
const NOT_FOR_USERS = [
  'TSLiteralType *',
  'NewExpression[callee.name=/^(Range)?Error$/] *',
  'Property[key.name=/^(class|keys)$/] *',
  'AssignmentExpression[left.property.name=/^(font|className)$/] *',
  'CallExpression[callee.property.name=/^(querySelector|querySelectorAll|closest|matches)$/] > *',
  'CallExpression[callee.name=matchMedia] > *',
  'CallExpression[callee.property.name=examples] > *',
].join(', ');

/** @type {import('eslint').Rule.RuleModule} */
export const noSentences = {
  meta: {
    messages: {
      sentence: 'Put this in src/messages/en, and use its code.',
      tooEarly: 'No language is chosen while modules load. Keep the code, and say it when needed.',
    },
  },
  create(context) {
    const allowed = new WeakSet();

    /** @type {(node: import('eslint').Rule.Node, text: string) => void} */
    const check = (node, text) => {
      const isCompared = /^(BinaryExpression|SwitchCase)$/.test(node.parent?.type ?? '');
      const isWording = SENTENCE.test(text) || (LABEL.test(text) && !isCompared);
      if (isWording && !allowed.has(node)) context.report({ node, messageId: 'sentence' });
    };

    return {
      [NOT_FOR_USERS]: (/** @type {object} */ node) => allowed.add(node),
      'Literal:exit': (node) => {
        if (typeof node.value === 'string') check(node, node.value);
      },
      'TemplateLiteral:exit': (node) => {
        check(node, node.quasis.map(({ value }) => value.cooked).join('#'));
      },
      'CallExpression[callee.name=/^say(Message)?$/]:not(:function *, PropertyDefinition[static=false] *)':
        (/** @type {import('eslint').Rule.Node} */ node) => {
          context.report({ node, messageId: 'tooEarly' });
        },
    };
  },
};
