/** A typed array over shared memory: just an address, with no length and no bounds check. */
@unmanaged
export class Column<T> {
  [key: number]: T;

  addressOf(index: i32): usize {
    return changetype<usize>(this) + usize(index) * sizeof<T>();
  }

  /** Sixteen bytes' worth of items, from this one on. */
  vectorAt(index: i32): v128 {
    return v128.load(this.addressOf(index));
  }

  @operator('[]')
  protected read(index: i32): T {
    return load<T>(this.addressOf(index));
  }

  @operator('[]=')
  protected write(index: i32, value: T): void {
    store<T>(this.addressOf(index), value);
  }
}
