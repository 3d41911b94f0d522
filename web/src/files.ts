// A user's file as text. Bytes that would have to be guessed at are refused.

const MAX_FILE_BYTES = 4 << 20;
const ADVICE = "Save it as UTF-8, or paste its text.";

function encodingOf([first, second]: Uint8Array): string {
  if (first === 0xff && second === 0xfe) return "UTF-16LE";
  return first === 0xfe && second === 0xff ? "UTF-16BE" : "UTF-8";
}

function decoded(bytes: Uint8Array): string {
  const encoding = encodingOf(bytes);
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    const cause = encoding === "UTF-8" ? "is not in UTF-8, nor in UTF-16 with a byte-order mark" : "is damaged UTF-16";
    throw new Error(`That file ${cause}. ${ADVICE}`);
  }
}

/** Its errors are sentences for the user. */
export async function textOf(file: File): Promise<string> {
  if (file.size > MAX_FILE_BYTES) throw new Error("That file is over 4 MB. Split it into smaller ones.");
  const bytes = await file.arrayBuffer().catch(() => Promise.reject(new Error("That file could not be read.")));
  const text = decoded(new Uint8Array(bytes));
  if (text.includes("\0"))
    throw new Error(
      `That file has zero bytes, so it is UTF-32, UTF-16 without a byte-order mark, or no text. ${ADVICE}`,
    );
  if (text.trim() === "") throw new Error("That file is empty.");
  return text;
}
