type Bytes = Uint8Array<ArrayBuffer>;

export function toBase64(bytes: Bytes): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

export function fromBase64(text: string): Bytes {
  const binary = atob(text);
  return new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
}

/** Fails once more than `most` bytes have come out. */
export function through(input: BlobPart, stream: GenericTransformStream, most = Infinity): Promise<ArrayBuffer> {
  const bounded = new TransformStream<Bytes, Bytes>({
    transform: (chunk, output) =>
      (most -= chunk.length) < 0 ? output.error(new Error("too long")) : output.enqueue(chunk),
  });
  return new Response(new Blob([input]).stream().pipeThrough<Bytes>(stream).pipeThrough(bounded)).arrayBuffer();
}
