/** What Java, Python, Node and the shells need from the judge, and how each reports a failure. */

/** The words on standard error by which a crash is told from others. */
const SYMPTOMS = {
  'out-of-memory': /OutOfMemoryError: Java heap space/,
  /** It waited for Enter, and there is no keyboard. */
  'wants-input':
    /EOF(?:Error|Exception|:)|NoSuchElementException|Stream closed|closed file|readLine\(|System\.console|\/dev\/tty/,
  /** The program never started. For a language without a compiler, this is a failed build. */
  'not-loaded':
    /^(?:Syntax|Indentation|Tab|Import|ModuleNotFound)Error|NoClassDefFoundError|UnsupportedClassVersionError|Could not find or load main class|Cannot find module|can't open file|: (?:command )?not found$|sh: .{0,300}No such file/m,
};

export function hasSymptom(errorText: string, symptom: keyof typeof SYMPTOMS): boolean {
  return SYMPTOMS[symptom].test(errorText);
}
