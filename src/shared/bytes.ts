/**
 * The binary form of saved states. Numbers are little-endian. A column is its length, zeros up to
 * the next multiple of eight bytes, and its elements as they lie in memory, which is little-endian
 * too on every machine that runs WebAssembly at speed.
 */
import * as v from 'valibot';
import { message, type Message } from '#messages/message.ts';
import { InputError } from './input-error.ts';
import { describeIssue } from './schemas.ts';
import { STEP_BYTES, complete, type Steps } from './steps.ts';

export type Column =
  Int8Array | Uint8Array | Int16Array | Uint16Array | Int32Array | Uint32Array | Float64Array;

interface ColumnType<C extends Column> {
  readonly BYTES_PER_ELEMENT: number;
  new (length: number): C;
}

const ALIGNMENT = 8;

function paddingAfter(byteLength: number): number {
  return (ALIGNMENT - (byteLength % ALIGNMENT)) % ALIGNMENT;
}

function bytesOf(column: Column): Uint8Array {
  return new Uint8Array(column.buffer, column.byteOffset, column.byteLength);
}

export class ByteWriter {
  readonly #parts: Uint8Array[] = [];
  #byteLength = 0;

  get byteLength(): number {
    return this.#byteLength;
  }

  u8(value: number): this {
    return this.#append(Uint8Array.of(value));
  }

  u32(value: number): this {
    return this.#append(bytesOf(Uint32Array.of(value)));
  }

  f64(value: number): this {
    return this.#append(bytesOf(Float64Array.of(value)));
  }

  /**
   * The column is copied only once, by `finish`, and must not change until then. Another writer
   * stands for a column of the bytes that it holds.
   */
  column(values: Column | ByteWriter): this {
    const isWriter = values instanceof ByteWriter;
    this.u32(isWriter ? values.byteLength : values.length);
    this.#append(new Uint8Array(paddingAfter(this.#byteLength)));
    for (const part of isWriter ? values.#parts : [bytesOf(values)]) this.#append(part);
    return this;
  }

  /** Equal states must give equal bytes, so keys must always come in the same order. */
  json(value: unknown): this {
    return this.column(new TextEncoder().encode(JSON.stringify(value)));
  }

  finish(): Uint8Array<ArrayBuffer> {
    return complete(this.finishInSteps());
  }

  *finishInSteps(): Steps<Uint8Array<ArrayBuffer>> {
    const bytes = new Uint8Array(this.#byteLength);
    let offset = 0;
    for (const part of this.#parts) {
      for (let start = 0; start < part.length; start += STEP_BYTES) {
        if (start > 0) yield;
        bytes.set(part.subarray(start, start + STEP_BYTES), offset + start);
      }
      offset += part.length;
    }
    return bytes;
  }

  #append(part: Uint8Array): this {
    this.#parts.push(part);
    this.#byteLength += part.length;
    return this;
  }
}

/** Reads what a `ByteWriter` wrote. It never allocates more than the bytes that it was given. */
export class ByteReader {
  readonly #bytes: Uint8Array;
  readonly #subject: Message;
  #offset = 0;

  /** `subject` names the bytes in any error, as in "The saved game is damaged: ...". */
  constructor(bytes: Uint8Array, subject: Message) {
    this.#bytes = bytes;
    this.#subject = subject;
  }

  u8(): number {
    return this.#take(1)[0];
  }

  u32(): number {
    return this.#view(4).getUint32(0, true);
  }

  /** May be NaN or infinite. */
  f64(): number {
    return this.#view(8).getFloat64(0, true);
  }

  /** Returns a copy. */
  column<C extends Column>(Type: ColumnType<C>, maxLength = Infinity): C {
    const length = this.u32();
    this.check(length <= maxLength, message('damage.tooManyValues', length, maxLength));
    this.#take(paddingAfter(this.#offset));
    const source = this.#take(length * Type.BYTES_PER_ELEMENT);
    const values = new Type(length);
    bytesOf(values).set(source);
    return values;
  }

  json<Output>(schema: v.GenericSchema<unknown, Output>): Output {
    const text = new TextDecoder().decode(this.column(Uint8Array));
    const result = v.safeParse(schema, this.#parseJson(text), { abortEarly: true });
    if (result.success) return result.output;
    throw this.damaged(describeIssue(result.issues[0]));
  }

  /** Refuses bytes that are left over. */
  finish(): void {
    const left = this.#bytes.length - this.#offset;
    this.check(left === 0, message('damage.bytesLeftOver', left));
  }

  /** For the caller's own conditions. A `fault` is like "the snake crosses itself". */
  check(condition: boolean, fault: Message): void {
    if (!condition) throw this.damaged(fault);
  }

  damaged(fault: Message): InputError {
    return new InputError(message('damage.found', this.#subject, fault));
  }

  #parseJson(text: string): unknown {
    try {
      return JSON.parse(text);
    } catch {
      throw this.damaged(message('damage.notJson'));
    }
  }

  #take(byteLength: number): Uint8Array {
    this.check(byteLength <= this.#bytes.length - this.#offset, message('damage.endsEarly'));
    this.#offset += byteLength;
    return this.#bytes.subarray(this.#offset - byteLength, this.#offset);
  }

  #view(byteLength: number): DataView {
    const bytes = this.#take(byteLength);
    return new DataView(bytes.buffer, bytes.byteOffset, byteLength);
  }
}
