declare global {
  /** So that a program compiles with a `lib` that lacks it. Node's types say the same. */
  interface SymbolConstructor {
    readonly dispose: unique symbol;
  }
}

/** Where a browser has no `using`, a bundler rewrites it to look for the registered symbol. */
export const DISPOSE: typeof Symbol.dispose =
  (Symbol as Partial<SymbolConstructor>).dispose ??
  (Symbol.for('Symbol.dispose') as typeof Symbol.dispose);
