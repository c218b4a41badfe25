/** A fault in what the user or the feed gave us. Commands print its message alone, with no stack trace. */
export class InputError extends Error {
  override readonly name = "InputError";
}
